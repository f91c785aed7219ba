/** A computed signal whose computation is asynchronous, and restarts when its arguments change. */
import { computed, effect, signal, untracked } from "@preact/signals";

export type Evaluation<Args, Result> =
  | { args: Args; result: Result; error?: undefined }
  | { args: Args; result?: undefined; error: Error };

/** If the function returns synchronously, its result is available before the next paint. */
type ComputeFunction<Args, Result> = (args: Args, signal: AbortSignal) => Result | Promise<Result>;

export class AsyncComputed<Args extends object, Result> {
  /** The most recent evaluation. While `isPending`, it is for earlier arguments. */
  readonly latest = signal<Evaluation<Args, Result> | null>(null);
  readonly #args;

  /** The results of `getArgs` are compared shallowly. If it returns null, nothing is computed. */
  constructor(getArgs: () => Args | null, computeResult: ComputeFunction<Args, Result>) {
    let previousArgs: Args | null = null;
    this.#args = computed(() => {
      const args = getArgs();
      if (!isShallowEqual(args, previousArgs)) previousArgs = args;
      return previousArgs;
    });
    const pendingArgs = computed(() => (this.isPending ? this.#args.value : null));
    effect(() => {
      const args = pendingArgs.value;
      if (!args) return;
      const controller = new AbortController();
      untracked(() => this.#evaluateArgs(args, computeResult, controller.signal));
      return () => controller.abort();
    });
  }

  /** The evaluation for the current arguments, or null if there is none yet. */
  get current(): Evaluation<Args, Result> | null {
    const latest = this.latest.value;
    return latest && isShallowEqual(latest.args, this.#args.value) ? latest : null;
  }

  get isPending(): boolean {
    return this.#args.value !== null && this.current === null;
  }

  /** Computes again if the latest evaluation failed, since a worker crash may have caused that. */
  retryIfFailed(): void {
    if (this.latest.peek()?.error) this.latest.value = null;
  }

  #evaluateArgs(
    args: Args,
    computeResult: ComputeFunction<Args, Result>,
    signal: AbortSignal,
  ): void {
    const publishEvaluation = (evaluation: Evaluation<Args, Result>) => {
      if (!signal.aborted) this.latest.value = evaluation;
    };
    const result = computeResult(args, signal);
    if (!(result instanceof Promise)) publishEvaluation({ args, result });
    else {
      result.then(
        (result) => publishEvaluation({ args, result }),
        (error) => publishEvaluation({ args, error }),
      );
    }
  }
}

function isShallowEqual(a: object | null, b: object | null): boolean {
  if (!a || !b) return a === b;
  return Object.entries(a).every(([field, value]) => value === Reflect.get(b, field));
}
