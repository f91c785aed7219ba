/** A button that opens a menu of actions, with the keys of the WAI-ARIA menu button pattern. */
import "./menu.css";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

export interface MenuItem {
  label: string;
  id?: string;
  /** Secondary text at the end of the row. */
  note?: string;
  isDisabled?: boolean;
  onSelect(): void;
}

export interface MenuGroup {
  title?: string;
  items: MenuItem[];
}

interface Props {
  id: string;
  /** The button's content, which also names the menu. */
  children: ComponentChildren;
  /** Called only while the menu is open. A group without items is omitted. */
  listGroups(): MenuGroup[];
}

const VIEWPORT_MARGIN_PX = 8;

export function MenuButton({ id, children, listGroups }: Props) {
  /** The index of the item that is focused first, or null while the menu is closed. */
  const [initialIndex, setInitialIndex] = useState<0 | -1 | null>(null);
  const isOpen = initialIndex !== null;
  const buttonRef = useRef<HTMLButtonElement>(null);
  const menuRef = useRef<HTMLDivElement>(null);
  const listItems = () => [...(menuRef.current?.querySelectorAll("button") ?? [])];

  function closeMenu(): void {
    buttonRef.current?.focus();
    setInitialIndex(null);
  }

  useLayoutEffect(() => {
    if (initialIndex === null || !menuRef.current || !buttonRef.current) return;
    positionMenu(menuRef.current, buttonRef.current);
    listItems().at(initialIndex)?.focus();
  }, [initialIndex]);

  useEffect(() => {
    if (!isOpen) return;
    const closeIfOutside = ({ target }: Event) => {
      if (!buttonRef.current?.parentElement?.contains(target as Node)) setInitialIndex(null);
    };
    const listeners = new AbortController();
    for (const type of ["pointerdown", "focusin"])
      document.addEventListener(type, closeIfOutside, { signal: listeners.signal });
    return () => listeners.abort();
  }, [isOpen]);

  function handleMenuKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // Tab's default action then continues from the button.
    if (event.key === "Escape" || event.key === "Tab") closeMenu();
    const nextItem = findNextItem(listItems(), event.target as HTMLButtonElement, event.key);
    if (!nextItem) return;
    event.preventDefault();
    nextItem.focus();
  }

  function handleButtonKey(event: KeyboardEvent): void {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    setInitialIndex(event.key === "ArrowDown" ? 0 : -1);
  }

  function selectItem(item: MenuItem): void {
    if (item.isDisabled) return;
    closeMenu();
    item.onSelect();
  }

  return (
    <div class="menu-button">
      <button
        ref={buttonRef}
        type="button"
        id={id}
        aria-haspopup="menu"
        aria-expanded={isOpen}
        aria-controls={isOpen ? `${id}-items` : undefined}
        onClick={() => setInitialIndex(isOpen ? null : 0)}
        onKeyDown={handleButtonKey}
      >
        {children}
      </button>
      {isOpen && (
        <div
          ref={menuRef}
          id={`${id}-items`}
          role="menu"
          aria-labelledby={id}
          onKeyDown={handleMenuKey}
        >
          {listGroups().map(
            (group, index) =>
              group.items.length > 0 && <ItemGroup key={index} {...group} onSelect={selectItem} />,
          )}
        </div>
      )}
    </div>
  );
}

function ItemGroup({ title, items, onSelect }: MenuGroup & { onSelect(item: MenuItem): void }) {
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form's fields
    <div role="group" aria-label={title}>
      {title && <p aria-hidden="true">{title}</p>}
      {items.map((item, index) => (
        <button
          key={index}
          type="button"
          role="menuitem"
          id={item.id}
          tabIndex={-1}
          aria-disabled={item.isDisabled}
          onClick={() => onSelect(item)}
        >
          <span>{item.label}</span> {item.note && <span class="hint">{item.note}</span>}
        </button>
      ))}
    </div>
  );
}

/** Returns the item that `key` moves to: by position, or the next whose label starts with `key`. */
function findNextItem<Item extends HTMLElement>(items: Item[], current: Item, key: string) {
  const index = items.indexOf(current);
  const following = [...items.slice(index + 1), ...items.slice(0, index + 1)];
  if (key === "ArrowDown") return following[0];
  if (key === "ArrowUp") return items.at(index - 1);
  if (key === "Home") return items[0];
  if (key === "End") return items.at(-1);
  if (!/^\S$/.test(key)) return undefined;
  return following.find((item) => item.textContent?.toLowerCase().startsWith(key.toLowerCase()));
}

/** Places `menu` below `button`, or above it if there is more room, and inside the viewport. */
function positionMenu(menu: HTMLElement, button: HTMLElement): void {
  const { left, top, bottom } = button.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const spaceBelow = clientHeight - bottom;
  const isAbove = menu.offsetHeight > spaceBelow && top > spaceBelow;
  menu.style[isAbove ? "bottom" : "top"] = "100%";
  menu.style.maxHeight = `${(isAbove ? top : spaceBelow) - 2 * VIEWPORT_MARGIN_PX}px`;
  menu.style.left = `${Math.min(0, clientWidth - VIEWPORT_MARGIN_PX - left - menu.offsetWidth)}px`;
}
