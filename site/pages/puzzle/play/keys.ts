/** Keyboard input for a game's board. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { getKeyLetter } from "../../../platform/dom";

const FIELD_SELECTOR =
  "textarea, select, input:not([type=checkbox], [type=radio]), [contenteditable], dialog";

/**
 * Calls `onKey` for each key without Ctrl, Alt or ⌘ that no field or button consumes. `key` is an
 * upper-case letter under any layout, or else the key's name. `onKey` returns true if it handled
 * the key.
 */
export function useGameKeys(onKey: (key: string, event: KeyboardEvent) => boolean): void {
  const handlerRef = useRef(onKey);
  handlerRef.current = onKey;
  useLayoutEffect(() => {
    const handleKeyDown = (event: KeyboardEvent) => {
      const { altKey, ctrlKey, metaKey, defaultPrevented, key, target } = event;
      if (altKey || ctrlKey || metaKey || defaultPrevented) return;
      const ignoredSelector =
        key === " " || key === "Enter"
          ? `${FIELD_SELECTOR}, button, a, summary, input`
          : FIELD_SELECTOR;
      if (target instanceof Element && target.closest(ignoredSelector)) return;
      if (handlerRef.current(getKeyLetter(event) ?? key, event)) event.preventDefault();
    };
    document.addEventListener("keydown", handleKeyDown);
    return () => document.removeEventListener("keydown", handleKeyDown);
  }, []);
}
