/**
 * Resizable panes in a row, with the keys of the WAI-ARIA window splitter pattern. The container's
 * style sheet sizes its columns from `--pane-1`, `--pane-2` and so on, which are `fr` lengths.
 */
import "./panes.css";
import { array, finite, gtValue, length, number, pipe } from "valibot";
import { tryAccess, tryWrite } from "../platform/storage/access";
import { parseJson } from "../platform/validation";

const MIN_PANE_WIDTH_PX = 200;
const KEY_STEP_PX = 32;
const OFFSET_BY_KEY: Record<string, number> = {
  ArrowLeft: -KEY_STEP_PX,
  ArrowRight: KEY_STEP_PX,
  Home: -Infinity,
  End: Infinity,
};

/**
 * Connects the `.splitter` children of `container`, each of which is between two panes. The widths
 * are stored under `storageKey`. Returns a function that restores the style sheet's widths.
 */
export function connectPanes(container: HTMLElement, storageKey: string): () => void {
  const splitters = [...container.querySelectorAll<HTMLElement>(":scope > .splitter")];
  const panes = [
    splitters[0]?.previousElementSibling,
    ...splitters.map((splitter) => splitter.nextElementSibling),
  ] as HTMLElement[];
  const measureWidths = () => panes.map((pane) => pane.getBoundingClientRect().width);

  function applyWidths(widths: number[] | undefined): void {
    for (const index of panes.keys())
      container.style.setProperty(`--pane-${index + 1}`, widths ? `${widths[index]}fr` : null);
  }

  /** Moves the splitter at `index` by `offset` pixels, from where it is with `widths`. */
  function moveSplitter(index: number, widths: number[], offset: number): void {
    const [before, after] = widths.slice(index) as [number, number];
    const distance = Math.min(
      Math.max(offset, MIN_PANE_WIDTH_PX - before),
      after - MIN_PANE_WIDTH_PX,
    );
    const resized = widths.toSpliced(index, 2, before + distance, after - distance);
    applyWidths(resized);
    tryWrite(() => localStorage.setItem(storageKey, JSON.stringify(resized.map(Math.round))));
  }

  function resetWidths(): void {
    applyWidths(undefined);
    tryWrite(() => localStorage.removeItem(storageKey));
  }

  for (const [index, splitter] of splitters.entries()) {
    let drag: { startX: number; widths: number[] } | undefined;
    splitter.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      event.preventDefault(); // Dragging would select text.
      splitter.setPointerCapture(event.pointerId);
      drag = { startX: event.clientX, widths: measureWidths() };
    });
    splitter.addEventListener("pointermove", ({ clientX }) => {
      if (drag) moveSplitter(index, drag.widths, clientX - drag.startX);
    });
    splitter.addEventListener("lostpointercapture", () => {
      drag = undefined;
    });
    splitter.addEventListener("dblclick", resetWidths);
    splitter.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const offset = OFFSET_BY_KEY[event.key];
      if (offset) moveSplitter(index, measureWidths(), offset);
      else if (event.key === "Enter") resetWidths();
      else return;
      event.preventDefault();
    });
  }

  // A splitter's value is the percentage of its two panes' width that the first one has.
  const observer = new ResizeObserver(() => {
    const widths = measureWidths();
    for (const [index, splitter] of splitters.entries()) {
      const [before, after] = widths.slice(index) as [number, number];
      splitter.setAttribute("aria-valuenow", `${Math.round((100 * before) / (before + after))}`);
    }
  });
  for (const pane of panes) observer.observe(pane);

  const schema = pipe(array(pipe(number(), finite(), gtValue(0))), length(panes.length));
  const storedJson = tryAccess(() => localStorage.getItem(storageKey));
  applyWidths(parseJson(schema, storedJson));
  return resetWidths;
}
