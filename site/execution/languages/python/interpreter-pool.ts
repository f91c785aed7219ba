/**
 * Provides fresh interpreters, and starts one spare in advance. Interpreters are restored from a
 * snapshot of the first, which is several times faster but gives them all the same string hash
 * seed.
 */

import pLimit from "p-limit";
import { rejectOnAbort } from "../../../platform/abort";
import { config } from "../../../platform/config";
import type { Wheel } from "../../../platform/content";
import { fetchBytes } from "../../../platform/downloads";
import { t } from "../../../platform/i18n";
import { Interpreter } from "./interpreter";
import { SandboxFrame } from "./sandbox-frame";

/** Written by pysrc/sitegen/runner.py. Files are given as paths from the site's root. */
interface RunnerConfig {
  frame: string;
  script: string;
  runtime: Record<"wasm" | "stdlib" | "runner", string>;
  micropip: string;
  hosted: { module: string; name: string; path: string }[];
}

interface SpareInterpreter {
  wheels: readonly File[];
  interpreter: Promise<Interpreter>;
}

const runnerConfig = config.runner as RunnerConfig;
const downloads = new Map<string, Promise<File>>();
const wheelFiles = new WeakMap<Wheel, File>();
let sandboxFrame: SandboxFrame | undefined;

class InterpreterPool {
  #spare: SpareInterpreter | undefined;
  /** Serializes access to `#spare`, so that two callers never acquire the same interpreter. */
  readonly #enqueue = pLimit(1);
  #needsNewSeeds = false;

  /**
   * Starts the spare in advance. If that fails, `acquireInterpreter` retries and reports the error.
   */
  warmSpare(): void {
    this.#spare ??= this.#prepareSpare([]);
  }

  /** Sets whether each interpreter acquired from now on needs its own hash seed. */
  setSeedVariation(isEnabled: boolean): void {
    const isNewlyEnabled = isEnabled && !this.#needsNewSeeds;
    this.#needsNewSeeds = isEnabled;
    if (isNewlyEnabled)
      void this.#enqueue(() => this.#spare && this.#prepareSpare(this.#spare.wheels));
  }

  /** Returns a fresh interpreter with `wheels` installed. The caller must dispose of it. */
  acquireInterpreter(wheels: readonly File[], signal: AbortSignal): Promise<Interpreter> {
    return this.#enqueue(() => this.#acquireSpare(wheels, signal));
  }

  async #acquireSpare(wheels: readonly File[], signal: AbortSignal): Promise<Interpreter> {
    signal.throwIfAborted();
    // If `signal` aborts during the wait, the spare remains for the next caller.
    const spare = this.#prepareSpare(wheels);
    const interpreter = await rejectOnAbort(spare.interpreter, signal);
    signal.throwIfAborted();
    this.#spare = undefined;
    this.#prepareSpare(wheels);
    return interpreter;
  }

  /** Rejects with micropip's error message if `wheel` cannot be installed. */
  async validateWheel(wheel: File): Promise<void> {
    (await installWheels(await startInterpreter(false), [wheel])).dispose();
  }

  /**
   * Installs the missing `wheels` in the spare. Replaces the spare first if it is unresponsive, has
   * other wheels, or lacks a required new hash seed.
   */
  #prepareSpare(wheels: readonly File[]): SpareInterpreter {
    const previousSpare = this.#spare;
    const prepareInterpreter = async () => {
      const previous = await previousSpare?.interpreter.catch(() => undefined);
      const isAlive = await previous?.isResponsive();
      if (isAlive === false) retireSandboxFrame();
      const hasOnlyRequestedWheels = previousSpare?.wheels.every((wheel) => wheels.includes(wheel));
      if (
        previous &&
        isAlive &&
        hasOnlyRequestedWheels &&
        (previous.hasNewSeed || !this.#needsNewSeeds)
      ) {
        return installWheels(
          previous,
          wheels.filter((wheel) => !previousSpare?.wheels.includes(wheel)),
        );
      }
      previous?.dispose();
      return installWheels(await startInterpreter(this.#needsNewSeeds), wheels);
    };
    this.#spare = { wheels, interpreter: prepareInterpreter() };
    this.#spare.interpreter.catch(() => {});
    return this.#spare;
  }
}

export const interpreterPool = new InterpreterPool();

/**
 * Downloads the site's wheels whose module `source` names, or all if `hasUserWheels`, since a
 * user's wheel may depend on any of them.
 */
export function downloadHostedWheels(source: string, hasUserWheels: boolean): Promise<File[]> {
  const neededWheels = runnerConfig.hosted.filter(
    ({ module }) => hasUserWheels || mentionsModule(source, module),
  );
  return Promise.all(neededWheels.map(({ path, name }) => downloadFile(path, name)));
}

/** Ignores comment lines and host names, since many sources cite their problem's URL on atcoder.jp. */
function mentionsModule(source: string, module: string): boolean {
  return new RegExp(`^(?![ \\t]*#).*\\b${module}\\b(?!\\.jp)`, "m").test(source);
}

/** Returns the same File for each call with `wheel`, since the pool compares wheels by identity. */
export function getWheelFile(wheel: Wheel): File {
  const file = wheelFiles.get(wheel) ?? new File([wheel.bytes], wheel.name);
  wheelFiles.set(wheel, file);
  return file;
}

async function startInterpreter(needsNewSeed: boolean): Promise<Interpreter> {
  if (typeof WebAssembly === "undefined") throw new Error(t("load.no_wasm"));
  if (!sandboxFrame) {
    const [script, wasm, stdlib, runnerZip] = await Promise.all([
      downloadFile(runnerConfig.script).then((file) => file.text()),
      downloadBytes(runnerConfig.runtime.wasm),
      downloadBytes(runnerConfig.runtime.stdlib),
      downloadBytes(runnerConfig.runtime.runner),
    ]);
    sandboxFrame ??= new SandboxFrame(runnerConfig.frame, {
      script,
      wasm,
      stdlib,
      runner: runnerZip,
    });
  }
  const interpreter = new Interpreter(sandboxFrame, needsNewSeed);
  await interpreter.ready.catch(({ message }: Error) => {
    downloads.clear(); // A cached download may be corrupt.
    retireSandboxFrame();
    throw new Error(t("load.crashed", { detail: message }));
  });
  return interpreter;
}

function retireSandboxFrame(): void {
  sandboxFrame?.retireFrame();
  sandboxFrame = undefined;
}

async function installWheels(
  interpreter: Interpreter,
  wheels: readonly File[],
): Promise<Interpreter> {
  if (!wheels.length) return interpreter;
  try {
    const micropip = await downloadBytes(runnerConfig.micropip);
    const contents = await Promise.all(
      wheels.map(async (wheel) => ({ name: wheel.name, bytes: await wheel.arrayBuffer() })),
    );
    await interpreter.installWheels(micropip, contents).catch(({ message }: Error) => {
      throw new Error(t("code.packages.failed", { detail: message }));
    });
    return interpreter;
  } catch (error) {
    interpreter.dispose();
    throw error;
  }
}

async function downloadBytes(path: string): Promise<ArrayBuffer> {
  return (await downloadFile(path)).arrayBuffer();
}

function downloadFile(path: string, name = path): Promise<File> {
  let file = downloads.get(path);
  if (!file) {
    file = fetchBytes(path).then((bytes) => new File([bytes], name));
    file.catch(() => downloads.delete(path));
    downloads.set(path, file);
  }
  return file;
}
