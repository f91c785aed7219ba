/** Asks the backend how a job would load the problem's files. The tests' texts are not sent. */
import { computed, effect, signal, untracked } from "@preact/signals";
import type { Calls } from "../../../backend/rpc";
import { isBlank } from "./file-names";
import type { StressStore } from "./store";

export type Inspection = Calls["inspect_problem"]["result"];

/** Rejects if the problem, with files of `addedSizes` added, exceeds a limit. */
export function inspectProblem(
  store: StressStore,
  addedSizes: Record<string, number> = {},
): Promise<Inspection> {
  const { files, solutionPath: solution, unreadableFiles: unreadable } = store.problem.peek();
  const sizes = Object.entries(files).map(([path, text]) => [
    path,
    isBlank(text) ? 0 : text.length,
  ]);
  return store.services.sendRequest("inspect_problem", {
    sizes: { ...Object.fromEntries(sizes), ...addedSizes },
    solution,
    solution_source: files[solution] ?? "",
    unreadable,
  });
}

/** Inspects the open problem again whenever its set of files changes. */
export class ProblemInspector {
  /** Undefined once the reply for the current files has arrived. Never rejects. */
  readonly pendingReply = signal<Promise<void> | undefined>(undefined);
  readonly #reply = signal<{ problemNumber: number; inspection: Inspection } | null>(null);
  /** The latest inspection of the open problem. While `pendingReply`, it is of earlier files. */
  readonly latest = computed(() => {
    const reply = this.#reply.value;
    return reply?.problemNumber === this.store.openedProblemCount.value ? reply.inspection : null;
  });

  constructor(private readonly store: StressStore) {
    // An edit changes `key` only when a file becomes blank or stops being blank.
    const key = computed(() => {
      const { files, solutionPath, unreadableFiles } = store.problem.value;
      const paths = Object.keys(files).map((path) => +isBlank(files[path] as string) + path);
      const problemNumber = store.openedProblemCount.value;
      return JSON.stringify([problemNumber, solutionPath, unreadableFiles]) + paths.join("\0");
    });
    effect(() => {
      void key.value;
      untracked(() => this.requestInspection());
    });
  }

  requestInspection(): void {
    const problemNumber = this.store.openedProblemCount.peek();
    const pendingReply = inspectProblem(this.store)
      .catch((error: Error) => ({
        skipped: [error.message],
        missing: [],
        tests: this.latest.peek()?.tests ?? [],
      }))
      .then((inspection) => {
        if (this.pendingReply.peek() !== pendingReply) return;
        this.#reply.value = { problemNumber, inspection };
        this.pendingReply.value = undefined;
      });
    this.pendingReply.value = pendingReply;
  }
}
