/** The interface that each programming language implements for the editor and for jobs. */

import type { Extension } from "@codemirror/state";
import type { ComponentType } from "preact";
import type { Diagnostic, JudgedRun } from "../../backend/results";
import type { CallFunction } from "../../backend/rpc";
import type { SharedState, StateAccess, Wheel } from "../../platform/content";
import type { BatchOptions } from "../sandbox/channel";
import type { RunInput, RunReport } from "../sandbox/protocol";

/** A program's source code, with its build settings. */
export interface ProgramSource extends Pick<SharedState, "standard" | "checks"> {
  text: string;
  wheels: readonly Wheel[];
  /** Set only for a debug run: the value of each macro, by name. */
  debugMacros?: Record<string, string>;
  /** The text of each file that the program may include, by name. */
  headers?: Record<string, string>;
  /** The programs of a job that have the same value trust each other, and share an interpreter. */
  interpreterGroup?: string;
  /** Whether the next job may reuse the program's interpreter, if `text` is unchanged. */
  canReuseInterpreter?: boolean;
}

/** A job's services for a build. Aborting `signal` ends the build and disposes of its program. */
export interface JobContext {
  signal: AbortSignal;
  /** Sends a request to the backend worker, and rejects once `signal` aborts. */
  callBackend: CallFunction;
  /** Shows `text` as the job's progress. */
  reportProgress(text: string): void;
}

export interface RunOptions extends BatchOptions {
  /** Called when the first input starts, after any wait for an interpreter or a worker. */
  onStart?(): void;
}

export interface ProgramRun extends RunReport {
  /** Whether no earlier run can have affected this one, so that a failure needs no rerun. */
  was_fresh: boolean;
  /** Whether the program's behaviour cannot depend on the hash seed. */
  is_seed_independent?: boolean;
}

export interface RunnableProgram {
  /** Whether each run starts with fresh state, so that runs cannot interfere. */
  hasIsolatedRuns: boolean;
  /** Runs a non-empty prefix of `inputs`. It stops after a run that does not finish normally. */
  runInputs(inputs: readonly RunInput[], options: RunOptions): Promise<ProgramRun[]>;
}

/** A program with its warnings, or the verdict on its compile errors. */
export type BuildResult = { diagnostics: Diagnostic[] } & (
  | { program: RunnableProgram }
  | { compileError: JudgedRun }
);

export interface LanguagePanelProps {
  store: StateAccess<"checks">;
  /** Stops the current job. */
  stopJob(): void;
}

export interface LanguageSupport {
  /** Whether the language has C's preprocessor, and so takes headers and macros. */
  hasMacros?: boolean;
  /** Returns the editor's syntax support for the language. */
  createEditorMode(): Extension;
  /** Prepares for the first build, but starts no download that needs the user's request. */
  warmUp(starter: ProgramSource, context: JobContext): void;
  buildProgram(source: ProgramSource, context: JobContext): Promise<BuildResult>;
  /** The language's controls: above the editor, and below it. */
  Notice?: ComponentType<LanguagePanelProps>;
  Settings?: ComponentType<LanguagePanelProps>;
}
