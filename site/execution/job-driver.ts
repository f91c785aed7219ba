/** Runs the backend's requests with the user's programs, and submits the reports, step by step. */
import type { JobRunRequest, JobStep } from "../backend/rpc";
import type { ProgramRun, RunnableProgram } from "./languages/language";

export interface DriverOptions {
  programs: ReadonlyMap<string, RunnableProgram>;
  signal: AbortSignal;
  /** The solution's memory limit. Helper programs have only the page's own limits. */
  memoryLimitBytes: number | undefined;
  /** Sends each report with its request's id, and returns the next step. */
  submitReports(reports: [id: number, report: ProgramRun][]): Promise<JobStep>;
  /** Called for each step but the last. Steps with `canRunAhead` may be skipped. */
  onProgress?(step: JobStep): void;
  /** Called when a program starts a batch, after any wait for its interpreter. */
  onRunStart?(): void;
}

export const SOLUTION = "solution";
/** Long enough to amortize a message's cost over many inputs, short enough for live progress. */
const TIME_SLICE_MS = 100;

export async function driveJob(firstStep: JobStep, options: DriverOptions): Promise<JobStep> {
  const resolveTexts = createTextResolver();
  let step = firstStep;
  let pendingRequests = resolveTexts(step);
  let unsubmitted = new Map<number, ProgramRun>();
  let lastProgress = { judged: step.judged, time: -Infinity };
  const fetchNextStep = async () => {
    const reports = [...unsubmitted];
    unsubmitted = new Map();
    const nextStep = await options.submitReports(reports);
    step = { ...nextStep, judged: nextStep.judged ?? step.judged };
    pendingRequests = resolveTexts(nextStep);
  };
  while (!step.isDone) {
    options.signal.throwIfAborted(); // An aborted run resolves as a crash, and does not reject.
    // Progress is throttled, because rendering it after every step would use 10% of a core.
    const isProgressDue =
      step.judged !== lastProgress.judged || performance.now() > lastProgress.time + TIME_SLICE_MS;
    if (isProgressDue || !step.canRunAhead) {
      options.onProgress?.(step);
      lastProgress = { judged: step.judged, time: performance.now() };
    }
    const requests = pendingRequests.filter(({ id }) => !unsubmitted.has(id));
    const runNextBatches = () => runBatches(requests, step.batchSize, options);
    const haveAllFinished = [...unsubmitted.values()].every((run) => run.outcome === "finished");
    if (!unsubmitted.size) unsubmitted = await runNextBatches();
    else if (!step.canRunAhead || !haveAllFinished || !requests.length) await fetchNextStep();
    // The backend and the programs are in separate workers, so they can run in parallel.
    else [unsubmitted] = await Promise.all([runNextBatches(), fetchNextStep()]);
  }
  return step;
}

/**
 * Returns a function that replaces the text ids in a step's requests with the texts. It must receive
 * every step in order, because it mirrors the cache of rpc/text_interning.py.
 */
function createTextResolver(): (step: JobStep) => JobRunRequest[] {
  let cachedTexts: Record<number, string> = {};
  return ({ requests, texts }) => {
    const availableTexts = { ...cachedTexts, ...texts };
    cachedTexts = {};
    const resolveText = (textOrId: string | number) => {
      if (typeof textOrId === "string") return textOrId;
      cachedTexts[textOrId] = availableTexts[textOrId] as string;
      return cachedTexts[textOrId];
    };
    return requests.map((request) => ({
      ...request,
      stdin: resolveText(request.stdin),
      files: request.files.map(([name, text]) => [name, resolveText(text)]),
    }));
  };
}

/** Each program runs between 1 and `batchSize` of its `requests`. Returns the reports by id. */
async function runBatches(
  requests: JobRunRequest[],
  batchSize: number,
  { programs, memoryLimitBytes, onRunStart }: DriverOptions,
): Promise<Map<number, ProgramRun>> {
  const batchReports = [...programs].map(async ([name, program]) => {
    const programRequests = requests.filter((request) => request.program === name);
    if (!programRequests[0]) return [];
    const { timeLimit, isFresh } = programRequests[0];
    const batch = programRequests
      .filter((request) => request.timeLimit === timeLimit && request.isFresh === isFresh)
      // Only the first run of a batch is fresh, which is enough to give the solution a new hash
      // seed. A helper program needs every one of its fresh requests to be so.
      .slice(0, isFresh && name !== SOLUTION ? 1 : batchSize);
    const runs = await program.runInputs(batch, {
      timeLimitSeconds: timeLimit,
      memoryLimitBytes: name === SOLUTION ? memoryLimitBytes : undefined,
      needsFreshRun: isFresh,
      timeSliceMs: TIME_SLICE_MS,
      // A helper program's crash is routine: a validator crashes on each invalid input.
      continuesAfterCrash: name !== SOLUTION,
      onStart: onRunStart,
    });
    return runs.map((run, index) => [(batch[index] as JobRunRequest).id, run] as const);
  });
  return new Map((await Promise.all(batchReports)).flat());
}
