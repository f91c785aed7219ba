/** Lets a job's mutually trusted programs share one interpreter, since starting one is slow. */

import pLimit from "p-limit";
import type { RunInput } from "../../sandbox/protocol";
import type { ProgramRun, ProgramSource, RunOptions } from "../language";
import type { Interpreter } from "./interpreter";
import { interpreterPool } from "./interpreter-pool";

const interpretersByJob = new WeakMap<AbortSignal, Map<string, SharedInterpreter>>();
/** Interpreters that the previous job left for reuse, each with the sources that have run in it. */
const idleInterpreters = new Map<string, { interpreter: Interpreter; sourceTexts: Set<string> }>();

export function getSharedInterpreter(
  source: ProgramSource,
  wheels: File[],
  signal: AbortSignal,
): SharedInterpreter {
  const jobInterpreters = interpretersByJob.get(signal) ?? new Map<string, SharedInterpreter>();
  const key = [
    source.interpreterGroup,
    ...wheels.map((wheel) => `${wheel.name}:${wheel.lastModified}`),
  ].join();
  const shared = jobInterpreters.get(key) ?? new SharedInterpreter(key, source, wheels, signal);
  interpretersByJob.set(signal, jobInterpreters.set(key, shared));
  return shared;
}

class SharedInterpreter {
  #interpreter: Interpreter | undefined;
  #sourceTexts = new Set<string>();
  #loadedText: string | undefined;
  #isSeedIndependent = false;
  readonly #enqueue = pLimit(1);

  constructor(
    key: string,
    private readonly firstSource: ProgramSource,
    private readonly wheels: File[],
    private readonly signal: AbortSignal,
  ) {
    const idle = idleInterpreters.get(key);
    idleInterpreters.delete(key);
    if (idle?.sourceTexts.has(firstSource.text)) {
      [this.#interpreter, this.#sourceTexts] = [idle.interpreter, idle.sourceTexts];
      // A phone may have killed the idle worker. A failed ping makes the next task replace it.
      void this.#enqueue(() => idle.interpreter.isResponsive());
    } else idle?.interpreter.dispose();
    signal.addEventListener("abort", () => {
      const interpreter = this.#interpreter;
      this.#interpreter = undefined;
      if (firstSource.canReuseInterpreter && interpreter?.isIdle)
        idleInterpreters.set(key, { interpreter, sourceTexts: this.#sourceTexts });
      else interpreter?.dispose();
    });
  }

  runProgram(
    text: string,
    inputs: readonly RunInput[],
    options: RunOptions,
  ): Promise<ProgramRun[]> {
    return this.#enqueueTask(options.needsFreshRun, async (interpreter) => {
      this.#sourceTexts.add(text);
      if (this.#loadedText !== text) {
        // A user's wheel may use sets even if the program does not.
        this.#isSeedIndependent =
          !(await interpreter.loadProgram(text)) && !this.firstSource.wheels.length;
        // Only the solution, whose interpreter never outlives its job, is tested under several
        // seeds.
        if (!this.firstSource.canReuseInterpreter)
          interpreterPool.setSeedVariation(!this.#isSeedIndependent);
      }
      this.signal.throwIfAborted();
      this.#loadedText = text;
      const wasFresh = interpreter.isFresh;
      options.onStart?.();
      const runs = await interpreter.runBatch(inputs, options);
      const firstRunFields = { was_fresh: wasFresh, is_seed_independent: this.#isSeedIndependent };
      return runs.map((run, index) => ({
        ...run,
        ...(index ? { was_fresh: false } : firstRunFields),
      }));
    });
  }

  waitUntilReady(): Promise<void> {
    return this.#enqueueTask(false, async () => {});
  }

  #enqueueTask<T>(
    needsFresh: boolean,
    runTask: (interpreter: Interpreter) => Promise<T>,
  ): Promise<T> {
    return this.#enqueue(async () => runTask(await this.#getInterpreter(needsFresh)));
  }

  async #getInterpreter(needsFresh: boolean): Promise<Interpreter> {
    const current = this.#interpreter;
    if (current?.isAlive && (current.isFresh || !needsFresh)) return current;
    current?.dispose();
    [this.#loadedText, this.#sourceTexts] = [undefined, new Set()];
    this.#interpreter = await interpreterPool.acquireInterpreter(this.wheels, this.signal);
    return this.#interpreter;
  }
}
