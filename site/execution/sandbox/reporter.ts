/** The worker's side of the protocol: runs a batch, and reports each run with its output. */
import { applyMemoryLimit } from "./memory-limit";
import { OutputBuffer, OutputPreview } from "./output-buffer";
import {
  type BatchRequest,
  MAX_PREVIEW_BYTES,
  type RunInput,
  type RunReport,
  type WorkerReply,
} from "./protocol";

type StreamName = "stdout" | "stderr";

export interface Termination extends Partial<RunReport> {
  /** Appended to standard error, even if that was truncated. */
  traceback?: string;
  /** Whether the worker cannot be reused after this run. */
  mustTerminate?: boolean;
}

export class RunReporter {
  readonly buffers: Record<StreamName, OutputBuffer>;
  #previews: Record<StreamName, OutputPreview> | undefined;
  #hasRun = false;
  #maxOutputBytes = 0;
  #hasExceededOutputLimit = false;

  constructor(
    private readonly sendReply: (reply: WorkerReply) => void,
    outputBytes: number,
    private readonly memoryCapacityBytes: number,
  ) {
    this.buffers = {
      stdout: new OutputBuffer(outputBytes),
      stderr: new OutputBuffer(MAX_PREVIEW_BYTES),
    };
  }

  readonly writeOutput = (stream: StreamName, chunk: Uint8Array): number => {
    const buffer = this.buffers[stream];
    this.#previews?.[stream].appendChunk(chunk);
    const blockIndex = Math.floor(buffer.size / buffer.maxBytes);
    buffer.appendChunk(chunk);
    if (stream === "stderr") return chunk.length;
    if (buffer.size > this.#maxOutputBytes) this.#reportOutputLimitOnce("");
    else if (buffer.size >= (blockIndex + 1) * buffer.maxBytes)
      this.sendReply({ kind: "output_progress" });
    return chunk.length;
  };

  /** Reports that the files written by the current run have exceeded the output limit. */
  readonly reportOutputLimit = (): void => this.#reportOutputLimitOnce("written_files");

  async runBatch(
    request: BatchRequest,
    runInput: (input: RunInput) => Termination | Promise<Termination>,
  ): Promise<void> {
    const { inputs, timeSliceMs, needsFreshRun, continuesAfterCrash, memoryLimitBytes } = request;
    const deadline = performance.now() + timeSliceMs;
    if (needsFreshRun || !this.#hasRun) this.#openPreviews();
    this.#hasRun = true;
    this.#maxOutputBytes = request.maxOutputBytes;
    for (const [index, input] of inputs.entries()) {
      const termination = await runInput(input);
      if (memoryLimitBytes)
        Object.assign(
          termination,
          applyMemoryLimit(termination, memoryLimitBytes, this.memoryCapacityBytes),
        );
      // `writeOutput` reports excess standard output itself, so written files caused this outcome.
      if (termination.outcome === "output_limit_exceeded") termination.cause = "written_files";
      if (termination.outcome === "finished" && this.#isStdoutTruncated)
        termination.outcome = "unjudged";
      const canStartNext = index + 1 < inputs.length && performance.now() < deadline;
      const isOutcomeAllowed =
        termination.outcome === "finished" ||
        (continuesAfterCrash && termination.outcome === "crashed");
      const isLast = !!termination.mustTerminate || !isOutcomeAllowed || !canStartNext;
      this.#sendReport(termination, isLast);
      if (isLast) return;
    }
  }

  /** Discards the current run's output, and tells the page to restart its timer. */
  restartRun(): void {
    for (const buffer of Object.values(this.buffers)) buffer.drainText(0);
    if (this.#previews) this.#openPreviews();
    this.sendReply({ kind: "restart" });
  }

  get #isStdoutTruncated(): boolean {
    return this.buffers.stdout.size > this.buffers.stdout.maxBytes;
  }

  /** Asks the page to terminate the worker, since the program could catch a thrown error. */
  #reportOutputLimitOnce(cause: string): void {
    if (this.#hasExceededOutputLimit) return;
    this.#hasExceededOutputLimit = true;
    this.#sendReport({ outcome: "output_limit_exceeded", cause, mustTerminate: true }, true);
  }

  #openPreviews(): void {
    const createPreview = (stream: StreamName) =>
      new OutputPreview((text) => this.sendReply({ kind: "output", stream, text }));
    this.#previews = { stdout: createPreview("stdout"), stderr: createPreview("stderr") };
  }

  #sendReport(
    { traceback = "", mustTerminate = false, ...termination }: Termination,
    isLast: boolean,
  ): void {
    const isPartial = termination.outcome === "output_limit_exceeded" || this.#isStdoutTruncated;
    const stdout = this.buffers.stdout.drainText(isPartial ? MAX_PREVIEW_BYTES : undefined);
    const stderr = this.buffers.stderr.drainText() + traceback;
    this.sendReply({
      kind: "report",
      run: { stdout, stderr, ...termination },
      isLast,
      mustTerminate,
    });
    this.#previews = undefined;
  }
}
