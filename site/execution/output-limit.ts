/** Applies a contest's output limit where it is larger than the output that the page can store. */
import { config } from "../platform/config";
import type { ProgramRun, RunnableProgram, RunOptions } from "./languages/language";
import type { RunInput } from "./sandbox/protocol";

/** Endless output reaches this in a fraction of a second, so shrinking can try many inputs. */
const PROVISIONAL_LIMIT_BYTES = 2 ** 20;

/**
 * Wraps `program` so that a run with `first` set exceeds the output limit only if it has printed
 * over `maxOutputBytes`.
 *
 * Counting that much output can take seconds, so only `needsFreshRun` runs do it. Once one run has exceeded
 * the limit, the others end at PROVISIONAL_LIMIT_BYTES and have `first` unset. A stress test
 * shrinks with such runs, and confirms its result with a fresh run before reporting it.
 */
export function applyOutputLimit(
  program: RunnableProgram,
  maxOutputBytes: number,
): RunnableProgram {
  if (maxOutputBytes <= config.limits.outputBytes) return program;
  let hasExceededLimit = false;

  async function runWithLimit(
    inputs: readonly RunInput[],
    options: RunOptions,
  ): Promise<ProgramRun[]> {
    if (options.needsFreshRun) {
      const runs = await program.runInputs(inputs, { ...options, maxOutputBytes });
      hasExceededLimit ||= runs.some(({ outcome }) => outcome === "output_limit_exceeded");
      return runs;
    }
    const limit = hasExceededLimit ? PROVISIONAL_LIMIT_BYTES : config.limits.outputBytes;
    const runs = await program.runInputs(inputs, { ...options, maxOutputBytes: limit });
    const lastIndex = runs.length - 1;
    const lastRun = runs[lastIndex] as ProgramRun;
    if (lastRun.outcome !== "output_limit_exceeded") return runs;
    if (hasExceededLimit) return runs.with(lastIndex, { ...lastRun, was_fresh: false });
    const [rerun] = await runWithLimit([inputs[lastIndex] as RunInput], {
      ...options,
      needsFreshRun: true,
    });
    return runs.with(lastIndex, rerun as ProgramRun);
  }

  return { hasIsolatedRuns: program.hasIsolatedRuns, runInputs: runWithLimit };
}
