import { signal } from "@preact/signals";
import pLimit from "p-limit";

/** Runs asynchronous tasks one at a time, and tells observers whether any is unfinished. */
export class TaskQueue {
  /** Resolves when the last queued task has finished. Undefined while the queue is idle. */
  readonly completion = signal<Promise<void> | undefined>(undefined);
  readonly #runExclusively = pLimit(1);

  constructor(private readonly handleError: (error: Error) => void) {}

  /** Never rejects: an error of `task` goes to `handleError`, before the next task starts. */
  enqueueTask(task: () => Promise<void>): Promise<void> {
    const completion = this.#runExclusively(() => task().catch(this.handleError)).finally(() => {
      if (this.completion.peek() === completion) this.completion.value = undefined;
    });
    this.completion.value = completion;
    return completion;
  }
}
