/** The sandboxed Python worker: loads a program, runs it on inputs, and reports each run. */
import type { PyodideAPI } from "pyodide";
import { MAX_PYTHON_MEMORY_BYTES, type RunInput, type WorkerReply } from "../../sandbox/protocol";
import { RunReporter, type Termination } from "../../sandbox/reporter";
import { bootPyodide, installWheels } from "./boot";
import { limitDeallocationDepth } from "./deallocation";
import { RunFileSystem } from "./file-system";
import { HeapMeter } from "./heap-meter";
import { allowTermination, limitMemory } from "./limits";
import type { BootOptions, InterpreterRequest } from "./requests";

/**
 * The class in pysrc/puzzlepad/pyodide_runner/runner.py. Calls are synchronous, because an
 * asynchronous call never settles after a fatal Pyodide error.
 */
interface PyodideRunner {
  may_depend_on_hash_seed: boolean;
  prepare_run(stdin: string, argsJson?: string): void;
  execute_program(): boolean;
  describe_termination(): string;
  finish_run(): void;
}

/**
 * A shorter run that raises no exception needs so little cleanup that it sends no "ended" reply.
 */
const SHORT_RUN_SECONDS = 0.01;

let reporter: RunReporter;
let sendReply: (reply: WorkerReply) => void;
let pyodide: PyodideAPI;
let createRunner: (source: string) => PyodideRunner;
let runner: PyodideRunner;
let fileSystem: RunFileSystem;
let heapMeter: HeapMeter;
let hasExceededMemoryLimit = false;
let startTimeMs = 0;

export function serveRequests(port: MessagePort, bootOptions: BootOptions): void {
  sendReply = port.postMessage.bind(port);
  port.onmessage = async ({ data }: MessageEvent<InterpreterRequest>) => {
    try {
      if (data.kind === "run") return await reporter.runBatch(data, runInput);
      if (data.kind === "boot") await startInterpreter(bootOptions, data.outputBytes);
      if (data.kind === "install") await installWheels(pyodide, data.micropip, data.wheels);
      if (data.kind === "load") loadProgram(data.source);
      sendReply({ kind: "done", result: data.kind === "load" && runner.may_depend_on_hash_seed });
    } catch (error) {
      sendReply({ kind: "failed", detail: getLastLine(error) });
    }
  };
}

async function startInterpreter(bootOptions: BootOptions, outputBytes: number): Promise<void> {
  reporter = new RunReporter(sendReply, outputBytes, MAX_PYTHON_MEMORY_BYTES);
  limitMemory(() => {
    hasExceededMemoryLimit = true;
  });
  pyodide = await bootPyodide(bootOptions);
  createRunner = pyodide.pyimport("_runner").PyodideRunner;
  allowTermination(pyodide);
  fileSystem = new RunFileSystem(pyodide, outputBytes, reporter.reportOutputLimit);
  heapMeter = new HeapMeter(pyodide);
  limitDeallocationDepth(pyodide);
  pyodide.setStdout({ write: (chunk) => reporter.writeOutput("stdout", chunk) });
  pyodide.setStderr({ write: (chunk) => reporter.writeOutput("stderr", chunk) });
}

function loadProgram(source: string): void {
  runner = createRunner(source);
  fileSystem.recordProgramFiles();
}

function runInput(input: RunInput): Termination {
  return { ...executeProgram(input), ...fileSystem.endRun() };
}

function executeProgram({ stdin, args = [], files }: RunInput): Termination {
  let termination: Termination | undefined;
  startTimeMs = performance.now();
  try {
    runner.prepare_run(stdin, args.length ? JSON.stringify(args) : undefined);
    fileSystem.beginRun(files);
    heapMeter.beginRun();
    startTimeMs = performance.now();
    const hasRaised = runner.execute_program();
    const seconds = getElapsedSeconds();
    const usage = { seconds, memory_bytes: heapMeter.measurePeakBytes() };
    if (hasRaised || seconds > SHORT_RUN_SECONDS) sendReply({ kind: "ended" });
    termination = { ...JSON.parse(runner.describe_termination()), ...usage } as Termination;
    if (hasExceededMemoryLimit) return { ...termination, mustTerminate: true };
    runner.finish_run();
    return { ...termination, mustTerminate: hasExceededMemoryLimit };
  } catch (error) {
    // On a fatal error, Pyodide writes Python's stack to standard output, innermost call first.
    const [stdout, stack = ""] = reporter.buffers.stdout
      .drainText()
      .split("Stack (most recent call first):");
    const line = Number(/\/solution\.py", line (\d+)/.exec(stack)?.[1]);
    termination ??= { ...classifyFatalError(error), line, seconds: getElapsedSeconds() };
    return { ...termination, stdout, mustTerminate: true };
  }
}

function classifyFatalError(error: unknown): Termination {
  if (hasExceededMemoryLimit) return { outcome: "out_of_memory", cause: "memory" };
  // Chromium and WebKit say "call stack", Firefox "too much recursion".
  return /call stack|too much recursion/i.test(String(error))
    ? { outcome: "unsupported", cause: "stack" }
    : { outcome: "crashed", cause: "interpreter_exit", detail: getLastLine(error) };
}

function getLastLine(error: unknown): string {
  return String(error).trim().split("\n").at(-1) ?? "";
}

function getElapsedSeconds(): number {
  return (performance.now() - startTimeMs) / 1000;
}
