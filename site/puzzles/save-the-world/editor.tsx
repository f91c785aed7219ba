/** A form for editing by keyboard. It toggles a hero, as a click on the map does. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Cell, localize } from "./figure";

interface Props {
  onToggle(cell: Cell): void;
  onClear(): void;
  onUndo(): void;
}

export function MapEditor({ onToggle, onClear, onUndo }: Props) {
  const section = useScrollAnchor();
  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    onToggle([Number(fields.get("x")), Number(fields.get("y"))]);
  }
  return (
    <section class="editor" ref={section}>
      <p class="notice">{localize("edit.hint")}</p>
      <form class="row" onSubmit={handleSubmit}>
        {["x", "y"].map((name) => (
          <label key={name}>
            {name} <input name={name} type="number" required />
          </label>
        ))}
        <button type="submit">{localize("edit.toggle")}</button>
      </form>
      <div class="row">
        <button type="button" onClick={onClear}>
          {localize("edit.clear")}
        </button>
        <button type="button" onClick={onUndo}>
          {localize("edit.undo")}
        </button>
      </div>
    </section>
  );
}

/**
 * On a phone the input and the answer are above the map, and an edit changes their height. This
 * hook scrolls by the same amount, so the map keeps its position in the viewport.
 */
function useScrollAnchor() {
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const view = section.current?.closest(".hero-replay") as HTMLElement;
    const getPageOffset = () => view.getBoundingClientRect().top + scrollY;
    let [lastOffset, lastScrollY] = [getPageOffset(), scrollY];
    const recordScroll = () => {
      lastScrollY = scrollY;
    };
    const observer = new ResizeObserver(() => {
      const shift = getPageOffset() - lastOffset;
      lastOffset += shift;
      // Use `lastScrollY`, since the browser may have clamped `scrollY` if the page got shorter.
      if (Math.abs(shift) > 0.5) scrollTo(scrollX, lastScrollY + shift);
      recordScroll();
    });
    observer.observe(document.body);
    addEventListener("scroll", recordScroll);
    return () => {
      observer.disconnect();
      removeEventListener("scroll", recordScroll);
    };
  }, []);
  return section;
}
