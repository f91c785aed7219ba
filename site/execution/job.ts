/** One Run, Run all or Stress test, on a puzzle page or on the stress page. */

import type { BackendClient } from "../backend/client";
import type { InputOrigin, JudgedRun, TestRow } from "../backend/results";
import type { Calls, JobOutcome, JobStep, ProblemDescription } from "../backend/rpc";
import { t } from "../platform/i18n";
import { type DriverOptions, driveJob, SOLUTION } from "./job-driver";
import type { JobContext, RunnableProgram } from "./languages/language";
import { type BuildOptions, buildPrograms } from "./program-builder";
import type { ListedTest } from "./test-source";

export interface JobDescription extends BuildOptions {
  problem: ProblemDescription;
  /** `problem` without the texts of its tests, which planning does not need. */
  problemOutline?: ProblemDescription;
  timeLimit: number;
  /** The solution's memory limit in MB, if the problem has one. */
  memoryLimit?: number | null | undefined;
}

let lastJobId = 0;

/** Its methods reject as soon as `context.signal` aborts. */
export class Job {
  readonly #id = ++lastJobId;

  constructor(
    private readonly backend: BackendClient,
    private readonly context: JobContext,
    private readonly description: JobDescription,
  ) {}

  /** Rejects with an InputError if `inputText` is invalid. */
  async judgeInput(inputText: string, origin: InputOrigin): Promise<JudgedRun> {
    const { signal } = this.context;
    const { judged } = await this.#executeJob(
      { input_text: inputText },
      () =>
        this.backend.call(
          "start_run",
          { ...this.#startArguments, input_text: inputText, input_origin: origin },
          signal,
        ),
      { onRunStart: () => this.context.reportProgress(t("code.running")) },
    );
    return judged as JudgedRun;
  }

  /** Passes each result to `onRow`, and returns a compile or syntax error if there is one. */
  async judgeTests(
    tests: readonly ListedTest[],
    onRow: (test: ListedTest, row: TestRow) => void,
  ): Promise<JudgedRun | null> {
    const { problem, problemOutline = problem } = this.description;
    const args = {
      ...this.#startArguments,
      problem: problemOutline,
      tests: tests.map(({ name, input, expected, kind, answerName = null }) => ({
        name,
        input,
        expected,
        answerName,
        isGenerated: kind === "counterexample",
      })),
    };
    const reportRows = ({ rows = [] }: Pick<JobStep, "rows">) => {
      for (const { index, ...row } of rows) onRow(tests[index] as ListedTest, row);
    };
    const outcome = await this.#executeJob(
      { input_text: null, is_test_list: true },
      () => this.backend.call("start_tests", args, this.context.signal),
      { onProgress: reportRows, onRunStart: () => this.context.reportProgress(t("code.running")) },
    );
    reportRows(outcome);
    return outcome.judged;
  }

  /** Tries `savedInputs` first. `seconds` is the time budget of each phase. */
  runStressTest(
    seconds: number,
    savedInputs: string[],
    onProgress: (step: JobStep) => void,
  ): Promise<JobOutcome> {
    const startHunt = (solution: RunnableProgram) => {
      const args = {
        ...this.#startArguments,
        seconds,
        seed: crypto.getRandomValues(new Uint32Array(1))[0] as number,
        saved_inputs: savedInputs,
        has_isolated_runs: solution.hasIsolatedRuns,
      };
      return this.backend.call("start_hunt", args, this.context.signal);
    };
    return this.#executeJob({ input_text: null }, startHunt, { onProgress });
  }

  get #startArguments() {
    const { problem, timeLimit } = this.description;
    return { job_id: this.#id, problem, time_limit: timeLimit };
  }

  /**
   * The backend holds no state until the programs are built. So a build does not use the time
   * budget, and the job survives a restart of the backend worker during a long compiler download.
   */
  async #executeJob(
    planArguments: Omit<Calls["plan_programs"]["args"], "problem">,
    startJob: (solution: RunnableProgram) => Promise<JobStep>,
    callbacks: Pick<DriverOptions, "onProgress" | "onRunStart">,
  ): Promise<JobOutcome & Pick<JobStep, "rows">> {
    const { backend, context, description } = this;
    const { signal } = context;
    const problem = description.problemOutline ?? description.problem;
    const plans = await backend.call("plan_programs", { problem, ...planArguments }, signal);
    const build = await buildPrograms(plans, description, context);
    if ("compileError" in build)
      return {
        summary: [],
        details: [],
        passedCount: 0,
        isConclusive: false,
        judged: build.compileError,
      };
    const { programs } = build;
    try {
      return await driveJob(await startJob(programs.get(SOLUTION) as RunnableProgram), {
        programs,
        signal,
        memoryLimitBytes: description.memoryLimit ? description.memoryLimit * 2 ** 20 : undefined,
        submitReports: (reports) => backend.call("step_job", { job_id: this.#id, reports }, signal),
        ...callbacks,
      });
    } catch (error) {
      backend.call("remove_job", { job_id: this.#id }).catch(() => {});
      throw error;
    }
  }
}
