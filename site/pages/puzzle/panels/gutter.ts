/** The input box's line numbers, and the marker on the line that has an error. */
import { getElement } from "../../../platform/dom";
import { countLines } from "../../../platform/text";

export class Gutter {
  #errorLine: number | null = null;
  #animationFrameId = 0;

  constructor(private readonly textarea: HTMLTextAreaElement) {
    textarea.addEventListener("scroll", () => this.#renderLineNumbers());
    new ResizeObserver(() => this.#renderLineNumbers()).observe(textarea);
  }

  scheduleRender(): void {
    cancelAnimationFrame(this.#animationFrameId);
    this.#animationFrameId = requestAnimationFrame(() => this.#renderLineNumbers());
  }

  /**
   * Marks `line` and moves the caret to it. The line is not selected, because the next key would
   * erase it.
   */
  highlightLine(line: number | null): void {
    const { textarea } = this;
    // The textarea is empty when its text is too large to display.
    this.#errorLine = textarea.value ? line : null;
    if (this.#errorLine !== null) {
      const precedingLines = textarea.value.split("\n", this.#errorLine - 1);
      const start = precedingLines.reduce((sum, text) => sum + text.length + 1, 0);
      textarea.setSelectionRange(start, start);
      textarea.scrollTop = (this.#errorLine - 0.5) * this.#lineHeight - textarea.clientHeight / 2;
    }
    this.scheduleRender();
  }

  get #lineHeight(): number {
    return Number.parseFloat(getComputedStyle(this.textarea).lineHeight);
  }

  /** Renders only the visible line numbers, so that the cost does not grow with the input. */
  #renderLineNumbers(): void {
    const { scrollTop, clientHeight, value } = this.textarea;
    const height = this.#lineHeight;
    const first = Math.floor(scrollTop / height);
    const last = countLines(value, first + Math.ceil(clientHeight / height) + 1);
    const gutter = getElement("gutter");
    gutter.textContent = Array.from({ length: last - first }, (_, i) => first + i + 1).join("\n");
    gutter.style.top = `${first * height - scrollTop}px`;
    const marker = getElement("faulty-line");
    marker.hidden = this.#errorLine === null;
    marker.style.top = `${((this.#errorLine ?? 1) - 1) * height - scrollTop}px`;
  }
}
