/** Distinguishes infinite recursion from a run that needs more stack than the page has. */
import type { RunInput } from "../../sandbox/protocol";
import type { PartialReport } from "./instance";

/** Below this depth, an overflow comes from large frames, which a judge's stack may hold. */
const MIN_ENDLESS_DEPTH = 1e6;
/** No judge's stack holds this many calls, so a larger number is not a recursion's depth. */
const MAX_FEASIBLE_DEPTH = 1e8;

/**
 * A stack overflow remains a crash only if its depth, in `run.detail`, exceeds every size that
 * `source` and `input` contain. Any other overflow becomes "unjudged".
 */
export function attributeStackOverflow(
  run: PartialReport,
  source: string,
  input: RunInput,
): PartialReport {
  if (run.cause !== "stack_overflow") return run;
  const depth = Number(run.detail);
  const text = [input.stdin, ...(input.args ?? []), ...(input.files ?? []).flat()].join(" ");
  // `depth` is an estimate, so a size of half as much may explain it.
  const explainsDepth = (size: number) => size >= depth / 2 && size <= MAX_FEASIBLE_DEPTH;
  const isEndless =
    depth >= MIN_ENDLESS_DEPTH &&
    text.length < depth / 2 &&
    !listSizes(source, text).some(explainsDepth);
  return isEndless ? run : { ...run, outcome: "unjudged", cause: "stack_limit" };
}

function listSizes(source: string, inputText: string): number[] {
  const inputNumbers = (inputText.match(/\d+/g) ?? []).map(Number);
  const [rowCount = 0, columnCount = rowCount] = inputNumbers;
  const code = source.replaceAll("'", "");
  const literals = (code.match(/\d+(?:\.\d*)?(?:e\d+)?/gi) ?? []).map(Number);
  const powers = [...code.matchAll(/<<\s*(\d+)/g)].map((shift) => 2 ** Number(shift[1]));
  return [inputNumbers, rowCount * columnCount, literals, powers].flat();
}
