/**
 * Implements the Debug button: runs the solution on one input, with the user's macros.
 *
 * A debug run is not a job. It has no verdict and is not stored, so its macros and its output can
 * reach no test, stress test or remembered failure.
 */
import { computed, effect, signal } from "@preact/signals";
import type { JobResult } from "../backend/results";
import { localizeText, t } from "../platform/i18n";
import { userLibrary, userPreferences } from "../platform/setup";
import { parseMacros } from "../platform/setup/macros";
import { createJobContext } from "./job-context";
import type { JobController, JobTarget } from "./job-controller";
import type { JobContext, ProgramRun } from "./languages/language";
import { buildDebugProgram } from "./program-builder";

export interface DebugResult {
  isError: boolean;
  title: string;
  lines: string[];
  compilerLog?: string;
  run?: Pick<ProgramRun, "stdout" | "stderr" | "seconds" | "written_files">;
}

export class DebugController<Result extends JobResult = JobResult> {
  /** Null unless a debug run is in progress. */
  readonly progress = signal<string | null>(null);
  readonly result = signal<DebugResult | null>(null);
  readonly isStale = computed(() => {
    const before = this.#dependencies.value;
    return this.#listDependencies().some((value, index) => value !== before[index]);
  });
  readonly #dependencies = signal<unknown[]>([]);
  #abortController = new AbortController();

  constructor(
    private readonly target: JobTarget<Result>,
    private readonly jobController: Pick<JobController, "progress" | "stopJob">,
  ) {
    effect(() => {
      if (jobController.progress.value) this.discardRun();
    });
  }

  async startRun(): Promise<void> {
    this.jobController.stopJob();
    await Promise.all([this.target.prepareJob?.(), userLibrary.ready]);
    this.discardRun();
    this.#abortController = new AbortController();
    const { signal } = this.#abortController;
    this.#dependencies.value = this.#listDependencies();
    const context = createJobContext(this.target.backend, signal, (text) => {
      if (!signal.aborted) this.progress.value = text;
    });
    context.reportProgress(t("load.starting"));
    const result = await this.#executeRun(context).catch(({ message }: Error) => ({
      isError: true,
      title: t("code.not_run"),
      lines: [message],
    }));
    if (signal.aborted) return;
    this.discardRun();
    this.result.value = result;
  }

  /** Stops the run in progress, and removes the last run's result. */
  discardRun(): void {
    this.#abortController.abort(); // This also disposes of the program.
    this.progress.value = null;
    this.result.value = null;
  }

  async #executeRun(context: JobContext): Promise<DebugResult> {
    const parsed = parseMacros(userPreferences.macroText);
    if ("invalidText" in parsed)
      throw new Error(t("setup.macros.invalid", { text: parsed.invalidText }));
    const { problem, problemOutline, settings, timeLimit } = this.target.describeJob(() => {});
    const { plan, input } = await context.callBackend("plan_debug_run", {
      problem: problemOutline ?? problem,
      input_text: this.target.store.page.input.text,
    });
    const build = await buildDebugProgram(plan, settings, parsed.macros, context);
    if ("compileError" in build) {
      const { verdict, run } = build.compileError;
      const [title, reason] = [localizeText(verdict.title), localizeText(verdict.reason)];
      return { isError: true, title, lines: [reason], compilerLog: run.stderr };
    }
    const [run] = (await build.program.runInputs([input], {
      timeLimitSeconds: timeLimit,
      timeSliceMs: 0,
      needsFreshRun: true,
      onStart: () => context.reportProgress(t("code.running")),
    })) as [ProgramRun];
    const { stdout, stderr, ...description } = await context.callBackend("describe_debug_run", {
      language: plan.language,
      report: { ...run, written_files: [] },
      time_limit: timeLimit,
    });
    return { ...description, run: { ...run, stdout, stderr } };
  }

  #listDependencies(): unknown[] {
    const { target } = this;
    const { standard, checks } = target.describeJob(() => {}).settings;
    const setup = [userPreferences.macroText, userLibrary.getRevision(["cpp"])];
    return [...target.listErrorDependencies(), standard, checks, ...setup];
  }
}
