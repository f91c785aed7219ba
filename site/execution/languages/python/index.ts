/**
 * Python support: Pyodide runs programs, and a stress test reuses one interpreter for many runs.
 */
import { python as mode } from "@codemirror/lang-python";
import { rejectOnAbort } from "../../../platform/abort";
import type { LanguageSupport, RunnableProgram } from "../language";
import { downloadHostedWheels, getWheelFile, interpreterPool } from "./interpreter-pool";
import { getSharedInterpreter } from "./shared-interpreter";

export const python: LanguageSupport = {
  createEditorMode: mode,
  warmUp: () => interpreterPool.warmSpare(),
  async buildProgram(source, { signal }) {
    const hostedWheels = await rejectOnAbort(
      downloadHostedWheels(source.text, source.wheels.length > 0),
      signal,
    );
    const interpreter = getSharedInterpreter(
      source,
      [...hostedWheels, ...source.wheels.map(getWheelFile)],
      signal,
    );
    await interpreter.waitUntilReady(); // Excludes start-up from a stress test's time budget.
    const runInputs: RunnableProgram["runInputs"] = (inputs, options) =>
      interpreter.runProgram(source.text, inputs, options);
    return { program: { hasIsolatedRuns: false, runInputs }, diagnostics: [] };
  },
};
