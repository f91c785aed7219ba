/** Runs programs in the page's sandbox. Unlike the Run button, it reuses a live interpreter. */
import type { ProgramSource, RunOptions } from "../../../site/execution/languages/language";
import type { Interpreter } from "../../../site/execution/languages/python/interpreter";
import {
  downloadHostedWheels,
  interpreterPool,
} from "../../../site/execution/languages/python/interpreter-pool";
import { getSharedInterpreter } from "../../../site/execution/languages/python/shared-interpreter";
import type { RunInput, RunReport } from "../../../site/execution/sandbox/protocol";

let interpreter: Interpreter | undefined;
let mayDependOnSeed = false;

export async function runBatch(
  source: string,
  inputs: (string | RunInput)[],
  seconds: number,
  memoryLimitBytes: number,
): Promise<RunReport[]> {
  if (!interpreter?.isAlive)
    interpreter = await interpreterPool.acquireInterpreter([], new AbortController().signal);
  mayDependOnSeed = await interpreter.loadProgram(source);
  return interpreter.runBatch(
    inputs.map((input) => (typeof input === "string" ? { stdin: input } : input)),
    {
      timeLimitSeconds: seconds,
      timeSliceMs: Number.MAX_SAFE_INTEGER,
      needsFreshRun: false,
      memoryLimitBytes,
    },
  );
}

export function replaceInterpreter(): void {
  interpreterPool.setSeedVariation(mayDependOnSeed);
  interpreter?.dispose();
}

export function disableSeedVariation(): void {
  interpreterPool.setSeedVariation(false);
}

/** Runs one job whose interpreter the next job may reuse. Each request is a source, an input count and `needsFreshRun`. */
export async function runJob(requests: [string, number, boolean][]): Promise<RunReport[]> {
  const job = new AbortController();
  const runs: RunReport[] = [];
  for (const [text, inputCount, fresh] of requests) {
    const source: ProgramSource = {
      text,
      interpreterGroup: "helpers",
      canReuseInterpreter: true,
      standard: null,
      checks: false,
      wheels: [],
    };
    const inputs = Array.from({ length: inputCount }, () => ({ stdin: "" }));
    const options: RunOptions = {
      timeLimitSeconds: 30,
      timeSliceMs: Number.MAX_SAFE_INTEGER,
      needsFreshRun: fresh,
    };
    const wheels = await downloadHostedWheels(text, false);
    runs.push(
      ...(await getSharedInterpreter(source, wheels, job.signal).runProgram(text, inputs, options)),
    );
  }
  job.abort();
  return runs;
}
