/**
 * A compiled program, as a job runs it.
 *
 * Sanitizers cost time, memory and stack. A run that exhausts one of those is repeated on a build
 * without sanitizers, so that they never cause a failure themselves.
 */
import { config } from "../../../platform/config";
import { resolveSiteUrl } from "../../../platform/dom";
import { t } from "../../../platform/i18n";
import { WorkerChannel } from "../../sandbox/channel";
import type { RunInput, RunReport } from "../../sandbox/protocol";
import type { JobContext, ProgramRun, RunnableProgram, RunOptions } from "../language";
import { findErrorLine, type WasmExecutable } from "./build";
import { compilerConfig } from "./compiler-assets";
import type { LoadRequest } from "./program-worker";

export class CompiledProgram implements RunnableProgram {
  readonly hasIsolatedRuns = true;
  readonly #primary: ProgramWorkerClient;
  #unsanitized: ProgramWorkerClient | undefined;
  /** The length of the shortest input that exhausted a resource only in the sanitized build. */
  #minExhaustingLength = Infinity;
  /** Whether some input has exhausted a resource in both builds. */
  #hasConfirmedExhaustion = false;

  /** `buildUnsanitized` is null if `executable` has no sanitizers. */
  constructor(
    executable: WasmExecutable,
    private readonly buildUnsanitized: (() => Promise<WasmExecutable | null>) | null,
    private readonly context: JobContext,
  ) {
    this.#primary = new ProgramWorkerClient(executable, context.signal);
  }

  async runInputs(inputs: readonly RunInput[], options: RunOptions): Promise<ProgramRun[]> {
    const longInputIndex = inputs.findIndex(
      (input) => input.stdin.length >= 0.8 * this.#minExhaustingLength,
    );
    if (longInputIndex === 0) return [await this.#runUnsanitized(inputs[0] as RunInput, options)];
    const runs = await this.#primary.runInputs(
      longInputIndex < 0 ? inputs : inputs.slice(0, longInputIndex),
      options,
    );
    const lastRun = runs.at(-1) as RunReport;
    const results = runs.map((run, index) => ({
      ...run,
      was_fresh: options.needsFreshRun && !index,
    }));
    if (!hasExhaustedResource(lastRun)) return results;
    const input = inputs[runs.length - 1] as RunInput;
    const needsRetry =
      this.buildUnsanitized && (options.needsFreshRun || !this.#hasConfirmedExhaustion);
    // Without a retry here, a stress test repeats the run with `needsFreshRun` before it reports a failure.
    const lastResult = needsRetry
      ? await this.#runUnsanitized(input, options, lastRun)
      : (results.at(-1) as ProgramRun);
    return [...results.slice(0, -1), lastResult];
  }

  async #runUnsanitized(
    input: RunInput,
    options: RunOptions,
    sanitizedRun?: RunReport,
  ): Promise<ProgramRun> {
    if (!this.#unsanitized) {
      const executable = await this.buildUnsanitized?.();
      if (!executable) throw new Error(t("code.compiler.failed", { detail: "-O2" }));
      this.#unsanitized = new ProgramWorkerClient(executable, this.context.signal);
    }
    const run = (
      await this.#unsanitized.runInputs([input], { ...options, needsFreshRun: true })
    )[0] as RunReport;
    if (sanitizedRun && hasExhaustedResource(run)) {
      this.#hasConfirmedExhaustion = true;
      // The optimiser may turn infinite recursion into a loop, so prefer the stack overflow.
      return { ...(sanitizedRun.cause === "stack_overflow" ? sanitizedRun : run), was_fresh: true };
    }
    this.#minExhaustingLength = Math.min(
      this.#minExhaustingLength,
      sanitizedRun ? input.stdin.length : Infinity,
    );
    return { ...run, notes: { ...run.notes, unchecked: "" }, was_fresh: true };
  }
}

function hasExhaustedResource({ outcome, cause, fault }: RunReport): boolean {
  const { outcomes, causes } = compilerConfig.retryWithoutSanitizers;
  return (outcomes.includes(outcome) || causes.includes(cause)) && !fault;
}

/** Owns the worker of one executable, and replaces that worker after it has been terminated. */
class ProgramWorkerClient {
  #channel: WorkerChannel | undefined;

  constructor(
    private readonly executable: WasmExecutable,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.#channel?.dispose());
  }

  async runInputs(inputs: readonly RunInput[], options: RunOptions): Promise<RunReport[]> {
    const channel = this.#channel?.isAlive ? this.#channel : await this.#startWorker();
    options.onStart?.();
    const runs = await channel.runBatch(inputs, options);
    for (const run of runs) {
      Object.assign(run.notes, this.executable.notes);
      run.line = await findErrorLine(this.executable, run.fault, run.frames, this.signal);
    }
    return runs;
  }

  async #startWorker(): Promise<WorkerChannel> {
    this.signal.throwIfAborted();
    const path = compilerConfig.workers.program;
    const worker = new Worker(resolveSiteUrl(path), { type: "module" });
    const channel = new WorkerChannel(worker, () => worker.terminate());
    this.#channel = channel;
    worker.onerror = () => channel.dispose();
    const { bytes, module, source } = this.executable;
    const limits = {
      stackBytes: compilerConfig.stackBytes,
      memoryCapacityBytes: compilerConfig.memoryCapacityBytes,
      outputBytes: config.limits.outputBytes,
    };
    await channel
      .sendSetupRequest({ kind: "load", bytes, module, source, ...limits } satisfies LoadRequest)
      .catch(() => {
        throw new Error(t("load.network_error", { file: path }));
      });
    return channel;
  }
}
