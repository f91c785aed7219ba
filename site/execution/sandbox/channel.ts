/** The page's connection to a sandbox worker. It enforces timeouts and validates every reply. */
import * as v from "valibot";
import { config } from "../../platform/config";
import {
  type BatchRequest,
  MAX_PREVIEW_WRITE_COUNT,
  type RunInput,
  type RunReport,
  type WorkerReply,
} from "./protocol";
import {
  createReportParser,
  detailSchema,
  MAX_PREVIEW_LENGTH,
  previewSchema,
} from "./report-schema";

/** Far longer than a slow phone needs, so that only a hung start-up is reported as an error. */
const SETUP_TIMEOUT_MS = 60_000;
const PING_TIMEOUT_MS = 3000;
/** Added to the time limit, so that a report in transit is not mistaken for a timeout. */
const REPORT_GRACE_MS = 100;
/**
 * Time to format a traceback and free memory after the program exits, even with a million frames.
 */
const CLEANUP_TIMEOUT_MS = 20_000;
/**
 * Time left after undefined behaviour, which decides the verdict and often causes an endless loop.
 */
const POST_FAULT_TIMEOUT_MS = 500;

const parseReport = createReportParser(config.limits.outputBytes);
const parsePartialReport = createReportParser(MAX_PREVIEW_LENGTH);

export interface BatchOptions {
  timeLimitSeconds: number;
  /** The worker starts no further input of the batch after this many milliseconds. */
  timeSliceMs: number;
  /** Whether the first run must be isolated from all earlier runs, even if that is slower. */
  needsFreshRun: boolean;
  /** Whether the batch continues after a run crashes. */
  continuesAfterCrash?: boolean;
  /** See `BatchRequest.maxOutputBytes`. Defaults to the size of the worker's output buffer. */
  maxOutputBytes?: number;
  /** The problem's memory limit. A run whose peak exceeds it has the outcome "out_of_memory". */
  memoryLimitBytes?: number | undefined;
}

export class WorkerChannel {
  /** Whether the worker has not run any input yet. */
  isFresh = true;
  isAlive = true;
  #listener: ((reply: WorkerReply) => void) | null = null;

  /** `terminateWorker` must stop the worker even during an endless loop. */
  constructor(
    private readonly port: Pick<MessagePort, "postMessage"> & { onmessage: unknown },
    private readonly terminateWorker: () => void,
  ) {
    // Only the user's code can send a message while no request is pending.
    port.onmessage = ({ data }: MessageEvent) => {
      if (this.isAlive && this.#listener) this.#listener(data ?? {});
      else this.dispose();
    };
  }

  get isIdle(): boolean {
    return this.isAlive && !this.#listener;
  }

  /** Pings the worker. A phone may kill an idle frame's process without notifying the page. */
  async isResponsive(): Promise<boolean> {
    return (
      this.isAlive &&
      this.#sendRequest({ kind: "ping" }, PING_TIMEOUT_MS, {
        onReply: () => true,
        onTimeout: () => false,
      })
    );
  }

  /**
   * Runs a non-empty prefix of `inputs`, for about `timeSliceMs`. Each run has its own report and
   * timer, so a timeout or a worker crash is attributed to the right input.
   */
  runBatch(
    inputs: readonly RunInput[],
    {
      timeLimitSeconds,
      timeSliceMs,
      needsFreshRun,
      continuesAfterCrash = false,
      maxOutputBytes = config.limits.outputBytes,
      memoryLimitBytes,
    }: BatchOptions,
  ): Promise<RunReport[]> {
    this.isFresh = false;
    const runs: RunReport[] = [];
    let partialRun = new PartialRun();
    const request: BatchRequest = {
      kind: "run",
      inputs,
      timeSliceMs,
      continuesAfterCrash,
      needsFreshRun,
      maxOutputBytes,
      memoryLimitBytes,
    };
    return this.#sendRequest(request, timeLimitSeconds * 1000 + REPORT_GRACE_MS, {
      onReply: (reply, restartTimer) => {
        if (partialRun.acceptReply(reply)) {
          if (reply.kind === "ended") restartTimer(CLEANUP_TIMEOUT_MS);
          if (reply.kind === "restart" || reply.kind === "output_progress") restartTimer();
          if (reply.kind === "fault" && !needsFreshRun) restartTimer(POST_FAULT_TIMEOUT_MS);
          return undefined;
        }
        const reportReply = reply.kind === "report" ? reply : null;
        const report = reportReply
          ? { ...partialRun.fault, ...reportReply.run }
          : { cause: "interpreter_exit", detail: getFailureDetail(reply) };
        const runBatch = parseReport(report);
        const isOverTimeLimit =
          runBatch.seconds > timeLimitSeconds && !runBatch.fault && runBatch.outcome !== "unjudged";
        runs.push(isOverTimeLimit ? { ...runBatch, ...TIMED_OUT } : runBatch);
        partialRun = new PartialRun();
        restartTimer();
        if (!reportReply || reportReply.mustTerminate) this.#closeChannel();
        return !this.isAlive || reportReply?.isLast || runs.length === inputs.length
          ? runs
          : undefined;
      },
      onTimeout: () => [
        ...runs,
        parsePartialReport({
          ...partialRun.output,
          ...partialRun.fault,
          ...TIMED_OUT,
          seconds: timeLimitSeconds,
        }),
      ],
    });
  }

  dispose(): void {
    this.#closeChannel();
    this.#listener?.({ kind: "failed", detail: "" });
  }

  #closeChannel(): void {
    this.isAlive = false;
    this.terminateWorker();
  }

  /**
   * Sends `request` and returns the result of a "done" reply. Any other reply closes the channel
   * and throws.
   */
  async sendSetupRequest(request: object): Promise<unknown> {
    const reply = await this.#sendRequest<WorkerReply>(request, SETUP_TIMEOUT_MS, {
      onReply: (reply) => reply,
      onTimeout: () => ({ kind: "failed", detail: "TimeoutError" }),
    });
    if (reply.kind === "done") return reply.result;
    this.#closeChannel();
    throw new Error(getFailureDetail(reply));
  }

  /**
   * Resolves with the first defined result of `handlers.onReply`, or with that of
   * `handlers.onTimeout` after `timeoutMs`.
   */
  #sendRequest<T>(request: object, timeoutMs: number, handlers: ReplyHandlers<T>): Promise<T> {
    return new Promise((resolve) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const resolveRequest = (result: T) => {
        clearTimeout(timer);
        this.#listener = null;
        resolve(result);
      };
      const restartTimer = (delayMs = timeoutMs) => {
        clearTimeout(timer);
        timer = setTimeout(() => {
          this.#closeChannel();
          resolveRequest(handlers.onTimeout());
        }, delayMs);
      };
      this.#listener = (reply) => {
        const result = handlers.onReply(reply, restartTimer);
        if (result !== undefined) resolveRequest(result);
      };
      restartTimer();
      this.port.postMessage(request);
    });
  }
}

/** The output and fault that a run has sent before its report, for use if no report arrives. */
class PartialRun {
  output = { stdout: "", stderr: "" };
  fault: Partial<RunReport> = {};
  /** How many more replies of each kind are accepted. Only the user's code would send more. */
  readonly #remainingCounts = new Map([
    ["output", 6 * MAX_PREVIEW_WRITE_COUNT],
    ["ended", 1],
    ["restart", 2],
    ["fault", 3],
    ["output_progress", 32],
  ]);

  acceptReply(reply: WorkerReply): boolean {
    const remainingCount = this.#remainingCounts.get(reply.kind);
    if (!remainingCount) return false;
    this.#remainingCounts.set(reply.kind, remainingCount - 1);
    if (reply.kind === "restart") this.output = { stdout: "", stderr: "" };
    if (reply.kind === "fault") this.fault = reply.run;
    if (reply.kind === "output") {
      const stream = reply.stream === "stdout" ? "stdout" : "stderr";
      this.output[stream] += v.parse(previewSchema, reply.text);
    }
    return true;
  }
}

interface ReplyHandlers<T> {
  onReply(reply: WorkerReply, restartTimer: (delayMs?: number) => void): T | undefined;
  onTimeout(): T;
}

const TIMED_OUT = { outcome: "timed_out", cause: "time_limit", detail: "", line: null } as const;

function getFailureDetail(reply: WorkerReply): string {
  return v.parse(detailSchema, reply.kind === "failed" ? reply.detail : "");
}
