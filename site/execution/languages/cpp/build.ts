/** Builds a program: relays build steps from the backend worker to the compiler, and results back. */

import type { Diagnostic, JudgedRun } from "../../../backend/results";
import { rejectOnAbort } from "../../../platform/abort";
import { t } from "../../../platform/i18n";
import type { JobContext } from "../language";
import { runBuildStep } from "./compiler";
import { cancelDownload, downloadState, loadCompilerAssets } from "./compiler-assets";
import type { BuildStep, StepResult } from "./compiler-worker";
import { getCodeSectionOffset } from "./wasm-format";

export interface CompileRequest {
  source: string;
  headers: Record<string, string>;
  /** The value of each macro, by name. Null except for a debug run. */
  debug_macros: Record<string, string> | null;
  /** The fields of `CompileSettings` in pysrc/puzzlepad/languages/clang/commands.py. */
  settings: {
    language: string;
    standard: string | null;
    has_sanitizers: boolean;
    polls_termination: boolean;
  };
}

export interface WasmExecutable {
  bytes: Uint8Array<ArrayBuffer>;
  module: WebAssembly.Module;
  source: string;
  /** Added to the notes of every run. */
  notes: Record<string, string>;
  /** Caches `findErrorLine`. A key is the offsets of a stack trace, joined by commas. */
  linesByTrace: Map<string, number | null>;
}

type CompileResult = { diagnostics: Diagnostic[] } & (
  | { executable: WasmExecutable }
  | { compileError: JudgedRun }
);
type BuildPlan = { step: BuildStep } | { diagnostics: Diagnostic[]; compileError?: JudgedRun };

const MAX_CACHED_BUILDS = 24;
/** Keyed by the serialized request, so that a stress test after a Run does not compile again. */
const buildCache = new Map<string, CompileResult>();

export async function compileProgram(
  request: CompileRequest,
  { callBackend, reportProgress, signal }: JobContext,
): Promise<CompileResult> {
  const key = JSON.stringify(request);
  const cachedResult = buildCache.get(key);
  if (cachedResult) return cachedResult;
  signal.throwIfAborted(); // The listener below would never cancel the download.
  if (downloadState.peek().phase !== "cached") reportProgress(t("code.compiler.waiting"));
  signal.addEventListener("abort", cancelDownload);
  await rejectOnAbort(loadCompilerAssets(), signal).finally(() =>
    signal.removeEventListener("abort", cancelDownload),
  );
  reportProgress(t(buildCache.size ? "code.compiling" : "code.compiling.first"));

  const results: Omit<StepResult, "output">[] = [];
  let bytes: StepResult["output"];
  let notes: WasmExecutable["notes"] = {};
  const planNextStep = () =>
    callBackend("plan_build", { ...request, results }) as Promise<BuildPlan>;
  let plan = await planNextStep();
  while ("step" in plan) {
    const { output, ...result } = await runBuildStep(plan.step, signal);
    bytes = output;
    notes = plan.step.notes ?? {};
    results.push(result);
    plan = await planNextStep();
  }
  const { diagnostics, compileError } = plan;
  if (compileError || !bytes) return { diagnostics, compileError: compileError as JudgedRun };
  const module = await WebAssembly.compile(bytes).catch(({ message }: Error) => {
    throw new Error(t("code.compiler.failed", { detail: message }));
  });
  const executable = { bytes, module, source: request.source, notes, linesByTrace: new Map() };
  const compileResult = { diagnostics, executable };
  buildCache.set(key, compileResult);
  for (const oldKey of [...buildCache.keys()].slice(0, -MAX_CACHED_BUILDS))
    buildCache.delete(oldKey);
  return compileResult;
}

/** A location in the user's source file, as opposed to a header or the library. */
const SOURCE_LOCATION = /^(?:\.?\/)?main\.\w+:([1-9]\d*):/m;

/**
 * Returns the source line that `sanitizerReport` names or, if it names none, that of the innermost
 * of `frames` in the user's source. `frames` are byte offsets in the module.
 */
export async function findErrorLine(
  { bytes, linesByTrace }: WasmExecutable,
  sanitizerReport: string,
  frames: readonly number[],
  signal: AbortSignal,
): Promise<number | null> {
  const reportedLine = parseSourceLine(sanitizerReport);
  if (reportedLine || !frames.length) return reportedLine;
  const key = frames.join();
  if (!linesByTrace.has(key)) {
    const codeOffset = getCodeSectionOffset(bytes);
    const addresses = frames.map((offset) => `0x${(offset - codeOffset).toString(16)}`);
    const commands = [["symbolizer", "--functions=none", "--obj=module", ...addresses]];
    const step = { files: { module: bytes }, header: null, commands, output_file: null };
    linesByTrace.set(key, parseSourceLine((await runBuildStep(step, signal)).log));
  }
  return linesByTrace.get(key) ?? null;
}

function parseSourceLine(text: string): number | null {
  return Number(SOURCE_LOCATION.exec(text)?.[1]) || null;
}
