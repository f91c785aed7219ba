/** A WebAssembly instance of a compiled program. It can call only the imports defined here. */
import { WASIProcExit } from "@bjorn3/browser_wasi_shim";
import type { RunInput, RunReport } from "../../sandbox/protocol";
import { type StreamWriter, WasiSystem } from "./system";

/** A million simple calls need about 250 stacks. Each stack may hold 700 KB. */
const MAX_STACK_COUNT = 800;
const MAX_NOTE_COUNT = 8;
const MAX_NOTE_BYTES = 600;
const TIMEOUT_NOTES = ["input_file", "windows_format", "size_overflow", "command"];
const FREOPEN_NOTES = ["input_file", "output_file"];

export interface InstanceHost {
  write: StreamWriter;
  /** The maximum number of bytes that one run may write to files, in total. */
  maxWrittenBytes: number;
  /** Called on the first undefined behaviour. The program continues, and may never exit. */
  onFault(run: PartialReport): void;
  /** Called for a note that may explain a timeout, since a timed-out run sends no report. */
  onNote(notes: RunReport["notes"]): void;
}

/** `frames` is the stack trace of the crash or the fault, as byte offsets in the module. */
export type PartialReport = Partial<RunReport>;

/** JavaScript Promise Integration, for which TypeScript has no declarations yet. */
const jspi = WebAssembly as unknown as {
  Suspending?: new (callback: (index: number) => Promise<void>) => WebAssembly.ImportValue;
  promising(callback: unknown): () => Promise<void>;
};
export const canSwitchStacks = jspi.Suspending !== undefined;

class StackLimitError extends Error {}

export class ProgramInstance {
  readonly exports: WebAssembly.Exports;
  readonly memory: WebAssembly.Memory;
  readonly #system = new WasiSystem();
  #events = createRunEvents();
  #stackCount = 0;
  /** An estimate of the number of nested calls, in the stacks that are full. */
  #callDepth = 0;

  /** `callsPerStack` is defined if `addStackSwitching` has rewritten `module`. */
  constructor(
    module: WebAssembly.Module,
    private readonly host: InstanceHost,
    private readonly callsPerStack?: readonly number[],
  ) {
    const imports = {
      wasi_snapshot_preview1: this.#system.wasiImport,
      puzzlepad: this.#createImports(),
    };
    this.exports = new WebAssembly.Instance(module, imports).exports;
    this.memory = this.exports.memory as WebAssembly.Memory;
    this.#system.inst = { exports: { memory: this.memory } };
  }

  /** The stack grows down from `stackBytes` to address 0, below which any access traps. */
  async runInput(input: RunInput, stackBytes: number): Promise<PartialReport> {
    const { exports } = this;
    const stackPointer = exports.__stack_pointer as WebAssembly.Global;
    const events = createRunEvents();
    let run: PartialReport = { outcome: "finished" };
    this.#events = events;
    stackPointer.value = stackBytes;
    this.#system.beginRun(input, this.host.write, this.host.maxWrittenBytes);
    try {
      if (this.callsPerStack) await jspi.promising(exports._start)();
      else (exports._start as () => void)();
    } catch (error) {
      const pointer = stackPointer.value >>> 0;
      const isStackFull = pointer < 2 ** 17 || pointer > stackBytes;
      const hasTrace = error instanceof Error && !(error instanceof WASIProcExit);
      run = {
        frames: hasTrace ? parseFrameOffsets(error) : events.lastNoteFrames,
        ...classifyError(error, isStackFull, events.notes),
      };
      if (run.cause === "stack_overflow") run.detail = `${this.#callDepth}`;
    }
    const { directory, seconds } = this.#system;
    if (directory.hasExceededLimit)
      run = { outcome: "output_limit_exceeded", cause: "written_files" };
    // These notes explain a `freopen` where only the standard streams are judged.
    if (directory.hasOpenedSuppliedFile)
      for (const kind of FREOPEN_NOTES) delete events.notes[kind];
    const files = this.#system.getFileReport();
    const usage = { seconds, memory_bytes: events.fault ? null : this.#measurePeakMemory() };
    return { ...run, ...events.fault, ...files, ...usage, notes: events.notes };
  }

  /** See runtime/memory-usage.c. It traps if the program has overwritten its table. */
  #measurePeakMemory(): number | null {
    try {
      return (this.exports.measure_peak_memory as () => number)() >>> 0;
    } catch {
      return null;
    }
  }

  /** runtime/host.h declares these functions. */
  #createImports(): WebAssembly.ModuleImports {
    return {
      fault: (reportAddress: number) => {
        const events = this.#events;
        if (events.fault) return;
        events.fault = {
          fault: this.#readString(reportAddress),
          frames: parseFrameOffsets(new Error()),
        };
        this.host.onFault({ ...events.fault, notes: events.notes });
      },
      note: (kindAddress: number, detailAddress: number) => {
        const { notes } = this.#events;
        const name = this.#readString(kindAddress);
        if (Object.keys(notes).length < MAX_NOTE_COUNT)
          notes[name] = this.#readString(detailAddress);
        if (TIMEOUT_NOTES.includes(name) && !this.#events.fault) this.host.onNote(notes);
        this.#events.lastNoteFrames = parseFrameOffsets(new Error());
      },
      switch_stack:
        this.callsPerStack && jspi.Suspending ? new jspi.Suspending(this.#switchStack) : () => {},
      // WebKit checks for a worker's termination when a built-in function returns. An empty
      // function would be optimised into one that never checks.
      poll_termination: () => JSON.parse("0"),
    };
  }

  readonly #switchStack = async (index: number) => {
    if (++this.#stackCount > MAX_STACK_COUNT) throw new StackLimitError();
    const callCount = this.callsPerStack?.[index] ?? 0;
    this.#callDepth += callCount;
    try {
      await null; // The caller must suspend before a new stack can start.
      await jspi.promising(this.exports[`resume${index}`])();
    } catch (error) {
      // An Error ends the run, whose report needs the depth, so this cancels the subtraction below.
      // A C++ exception is not an Error, and may be caught.
      if (error instanceof Error) this.#callDepth += callCount;
      throw error;
    } finally {
      this.#stackCount--;
      this.#callDepth -= callCount;
    }
  };

  #readString(address: number): string {
    const bytes = new Uint8Array(this.memory.buffer).subarray(address, address + MAX_NOTE_BYTES);
    return new TextDecoder().decode(bytes.subarray(0, Math.max(0, bytes.indexOf(0))));
  }
}

/** The notes and the fault that a run has reported through its imports. */
function createRunEvents(): {
  notes: Record<string, string>;
  fault?: PartialReport;
  lastNoteFrames: number[];
} {
  return { notes: {}, lastNoteFrames: [] };
}

/** Each `cause` is the suffix of a `cpp.cause` message key. */
function classifyError(
  error: unknown,
  isStackFull: boolean,
  notes: Record<string, string>,
): PartialReport {
  if (error instanceof WASIProcExit) {
    const status = error.code & 255;
    return status
      ? { outcome: "crashed", cause: "exit_status", detail: `${status}`, frames: [] }
      : { outcome: "finished", frames: [] };
  }
  if (error instanceof StackLimitError || isStackFull)
    return { outcome: "crashed", cause: "stack_overflow" };
  // The message has "call stack" in Chromium and WebKit, and "too much recursion" in Firefox.
  if (/call stack|too much recursion/i.test(String(error))) {
    return { outcome: "unjudged", cause: "engine_stack" };
  }
  if (!(error instanceof Error)) {
    const type = notes.throw ?? "";
    if (type.endsWith("bad_alloc")) return { outcome: "out_of_memory", cause: "memory" };
    return { outcome: "crashed", cause: "exception", detail: type };
  }
  return { outcome: "crashed", cause: "abort" in notes ? "abort" : "trap", detail: error.message };
}

/** Returns an empty list in WebKit, whose stack traces have no offsets. */
function parseFrameOffsets({ stack = "" }: Error): number[] {
  return [...stack.matchAll(/wasm-function\[\d+\]:(0x[\da-f]+)/g)].map((frame) => Number(frame[1]));
}
