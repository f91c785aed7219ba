/** Applies a problem's memory limit to a run. */
import type { RunReport } from "./protocol";

/**
 * Returns the fields of `run` that `limitBytes` changes. `capacityBytes` is the most memory that
 * the worker can give a program.
 */
export function applyMemoryLimit(
  run: Partial<RunReport>,
  limitBytes: number,
  capacityBytes: number,
): Partial<RunReport> {
  const exceeded = {
    outcome: "out_of_memory",
    cause: "memory_limit",
    detail: `${Math.round(limitBytes)}`,
  } as const;
  const isOverLimit = (run.memory_bytes ?? 0) > limitBytes;
  if (run.outcome === "out_of_memory") {
    // A container that doubles its buffer can exhaust the capacity while it holds only half of it.
    if (isOverLimit || limitBytes <= capacityBytes / 2) return exceeded;
    return { outcome: "unjudged", cause: "memory_capacity" };
  }
  // An endless recursion also fills memory, but its own cause is the more useful one.
  const hasCrashed = run.outcome === "crashed" && run.cause !== "stack_overflow";
  return isOverLimit && (hasCrashed || run.outcome === "finished") ? exceeded : {};
}
