/** Small helpers for the page's static markup. */

export function getElement<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`No element has the id "${id}"`);
  return element as T;
}

/** Sets `element`'s text, and hides `element` if `text` is empty. */
export function setTextOrHide(element: HTMLElement, text: string | undefined): void {
  element.textContent = text ?? "";
  element.hidden = !text;
}

export function createParagraph(text: string, className = ""): HTMLParagraphElement {
  return Object.assign(document.createElement("p"), { textContent: text, className });
}

/**
 * Returns the key's letter in upper case. With a non-Latin layout, the physical key's `code` is
 * used.
 */
export function getKeyLetter({ key, code }: KeyboardEvent): string | undefined {
  return /^[a-z]$/i.test(key) ? key.toUpperCase() : /^Key(.)$/.exec(code)?.[1];
}

/** Returns a click handler that calls `action` once for a double click or a double tap. */
export function ignoreRepeatedClicks(action: () => unknown): (event: MouseEvent) => void {
  return ({ detail: clickCount }) => {
    if (clickCount <= 1) action();
  };
}

// Resolved once, because a language switch changes `location` before the next page loads.
const SITE_ROOT = new URL(document.documentElement.dataset.root ?? "", location.href);

/** Returns the absolute URL of `path`, which is relative to the site's root. */
export function resolveSiteUrl(path: string): string {
  return new URL(path, SITE_ROOT).href;
}

export function downloadFile(name: string, content: BlobPart, type = "text/plain"): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads the object URL some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `onFile` with a file that is selected through `button` or dropped on `dropZone`. */
export function connectFileInput(
  elements: { button: HTMLElement; picker: HTMLInputElement; dropZone: HTMLElement },
  onFile: (file: File) => void,
): void {
  const { button, picker, dropZone } = elements;
  button.addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (file) onFile(file);
    picker.value = "";
  });
  dropZone.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    dropZone.classList.add("dropping");
  });
  dropZone.addEventListener("dragleave", () => dropZone.classList.remove("dropping"));
  dropZone.addEventListener("drop", (event) => {
    dropZone.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    onFile(file);
  });
}
