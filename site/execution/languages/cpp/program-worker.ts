/** Runs one compiled program. The page terminates this worker when a run times out. */
import type { BatchRequest, RunInput, WorkerReply } from "../../sandbox/protocol";
import { RunReporter } from "../../sandbox/reporter";
import {
  canSwitchStacks,
  type InstanceHost,
  type PartialReport,
  ProgramInstance,
} from "./instance";
import { ReusableInstance } from "./instance-reuse";
import { attributeStackOverflow } from "./stack-limit";
import { addStackSwitching } from "./stack-switching";

export interface LoadRequest {
  kind: "load";
  bytes: Uint8Array;
  module: WebAssembly.Module;
  source: string;
  stackBytes: number;
  memoryCapacityBytes: number;
  outputBytes: number;
}

interface StackSwitchingModule {
  module: WebAssembly.Module;
  callsPerStack: number[];
  toOriginalOffset(offset: number): number[];
}

const sendReply = (reply: WorkerReply) => postMessage(reply);
let program: LoadRequest;
let reporter: RunReporter;
let reusableInstance: ReusableInstance;
/** Created only after a run has overflowed the JavaScript engine's stack, since few programs do. */
let switchingModule: StackSwitchingModule | undefined;
/**
 * Notes are sent early, as a "fault" reply, only once and only in a fresh run. In any other run,
 * that reply makes the page shorten the timeout.
 */
let maySendNotes = false;

// A fault inside the library may be many frames below the user's code.
Error.stackTraceLimit = 60;

self.onmessage = async ({ data }: MessageEvent<LoadRequest | BatchRequest>) => {
  if (data.kind === "run") {
    return reporter.runBatch(data, async (input) => {
      const isFresh = data.needsFreshRun && input === data.inputs[0];
      maySendNotes = isFresh;
      const run = await (isFresh ? runInNewInstance(input) : runInReusedInstance(input)).catch(
        classifyStartupError,
      );
      return attributeStackOverflow(run, program.source, input);
    });
  }
  program = data;
  reporter = new RunReporter(sendReply, data.outputBytes, data.memoryCapacityBytes);
  reusableInstance = new ReusableInstance(data.module, data.bytes, data.stackBytes, createHost());
  sendReply({ kind: "done" });
};

async function runInReusedInstance(input: RunInput): Promise<PartialReport> {
  if (!reusableInstance.isUsable) return runInNewInstance(input);
  const run = await reusableInstance.runInput(input);
  if (run) return run;
  reporter.restartRun();
  return runInNewInstance(input);
}

async function runInNewInstance(input: RunInput): Promise<PartialReport> {
  const mapFrames = ({ frames = [], ...run }: PartialReport) => ({
    ...run,
    frames: switchingModule ? frames.flatMap(switchingModule.toOriginalOffset) : frames,
  });
  const instance = new ProgramInstance(
    switchingModule?.module ?? program.module,
    createHost(mapFrames),
    switchingModule?.callsPerStack,
  );
  const run = await instance.runInput(input, program.stackBytes);
  if (run.cause !== "engine_stack" || switchingModule || !canSwitchStacks) return mapFrames(run);
  sendReply({ kind: "ended" });
  const { bytes, moved, callsPerStack } = addStackSwitching(program.bytes);
  switchingModule = {
    module: await WebAssembly.compile(bytes),
    callsPerStack,
    toOriginalOffset: (offset) =>
      offset >= moved.start && offset < moved.end ? [offset - moved.distance] : [],
  };
  reporter.restartRun();
  return runInNewInstance(input);
}

function createHost(mapFrames = (run: PartialReport) => run): InstanceHost {
  return {
    write: reporter.writeOutput,
    maxWrittenBytes: program.outputBytes,
    onFault: (run) => sendReply({ kind: "fault", run: mapFrames(run) }),
    onNote(notes) {
      if (maySendNotes) sendReply({ kind: "fault", run: { notes } });
      maySendNotes = false;
    },
  };
}

function classifyStartupError(error: Error): PartialReport {
  const isOutOfMemory = error instanceof RangeError || /memory/i.test(String(error));
  return { outcome: "unsupported", cause: isOutOfMemory ? "device_memory" : "imports" };
}
