/** Moves the keyboard focus to the player. */
import { getElement } from "../platform/dom";

/**
 * Call after a button press, so that Space starts playback instead of pressing the button again.
 */
export function focusPlayer(): void {
  getElement("explanation").focus({ preventScroll: true });
}

/**
 * Focuses the player when a menu or radio button in `container` changes. Changes made with the
 * arrow keys are exempt, so that the user can continue through the options.
 */
export function focusPlayerOnSelection(container: HTMLElement): void {
  let isKeyboardNavigation = false;
  container.addEventListener("keydown", ({ key, altKey }) => {
    isKeyboardNavigation = !altKey && key !== "Enter" && key !== " " && key !== "Tab";
  });
  for (const type of ["keyup", "focusout"]) {
    container.addEventListener(type, () => {
      isKeyboardNavigation = false;
    });
  }
  container.addEventListener("change", ({ target }) => {
    const isSelectionControl =
      target instanceof HTMLElement && target.matches("select, [type=radio]");
    if (isSelectionControl && !isKeyboardNavigation) focusPlayer();
  });
}
