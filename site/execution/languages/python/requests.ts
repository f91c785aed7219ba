/** The requests that the page sends to the sandbox frame and to its interpreters. */
import type { Wheel } from "../../../platform/content";
import type { BatchRequest } from "../../sandbox/protocol";

/**
 * The files needed to start an interpreter, which has no network access. They are sent as bytes,
 * because in WebKit a worker with an opaque origin cannot read a Blob.
 */
export interface InterpreterAssets {
  /** worker.ts, bundled with Pyodide's scripts. */
  script: string;
  wasm: ArrayBuffer;
  stdlib: ArrayBuffer;
  /** A zip of pysrc/puzzlepad/pyodide_runner, compiled. */
  runner: ArrayBuffer;
}

/**
 * Asks the frame to start a worker. Sent with two ports: the worker's, and one that terminates it.
 */
export interface WorkerRequest {
  /** Present only in the first request to a frame. */
  assets?: InterpreterAssets;
  /**
   * Whether the interpreter needs its own hash seed, and so cannot be restored from the snapshot.
   */
  needsNewSeed: boolean;
}

/** What the frame sends to a new worker. */
export interface BootOptions extends Pick<InterpreterAssets, "stdlib" | "runner"> {
  wasm: WebAssembly.Module;
  /** The memory of an earlier interpreter, copied immediately after its start-up. */
  snapshot: ArrayBuffer | undefined;
  shouldMakeSnapshot: boolean;
}

export type InterpreterRequest =
  | { kind: "boot"; outputBytes: number }
  | { kind: "ping" }
  | { kind: "install"; micropip: ArrayBuffer; wheels: readonly Wheel[] }
  | { kind: "load"; source: string }
  | BatchRequest;
