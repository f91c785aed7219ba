/** The page's client of the backend worker. Queued calls survive a restart of the worker. */
import pLimit from "p-limit";
import { rejectOnAbort } from "../platform/abort";
import { config, lang } from "../platform/config";
import { resolveSiteUrl } from "../platform/dom";
import { t } from "../platform/i18n";
import { downloadLazyBundles } from "./lazy-bundle";
import {
  type CallMessage,
  type Calls,
  countRequiredBundles,
  getImplicitFields,
  InputError,
  type Reply,
  type StartResult,
} from "./rpc";
import { spawnWorker } from "./spawn";
import { initializeWorker, verifyRuntimeFiles } from "./startup";

export type LoadingState =
  | { phase: "downloading"; fraction: number }
  | { phase: "starting" }
  | { phase: "ready" }
  | { phase: "failed"; cause: string };

/** An aborted call may take this long to finish. After that, restarting the worker is faster. */
const ABORTED_CALL_TIMEOUT_MS = 400;

export class BackendClient {
  readonly #limitCalls = pLimit(1);
  #worker: Worker | undefined;
  #hasSnapshot = false;
  #installedBundleCount = 0;
  #markReady = () => {};
  /** Pending while the worker loads. After a failed load, it stays pending until `start` succeeds. */
  #ready = this.#createReadyPromise();
  /** Set while the worker runs a call. */
  #resolveReply: ((reply: Reply) => void) | undefined;

  /** Loading the worker includes the download of the first `minBundleCount` lazy bundles. */
  constructor(
    private readonly onLoadingChange: (state: LoadingState) => void,
    private readonly minBundleCount: number,
  ) {}

  /** Loads the worker. `bypassCache` is for a retry: the HTTP cache may hold the bad response. */
  async startWorker({ bypassCache = false } = {}): Promise<void> {
    this.#worker?.terminate();
    this.onLoadingChange({ phase: "downloading", fraction: 0 });
    const downloads = new AbortController();
    try {
      if (bypassCache) {
        const onProgress = (fraction: number) =>
          this.onLoadingChange({ phase: "downloading", fraction });
        await verifyRuntimeFiles({ signal: downloads.signal, onProgress }, "reload");
      }
      await Promise.all([
        this.#loadWorker(downloads.signal),
        downloadLazyBundles(this.minBundleCount),
      ]);
    } catch (error) {
      this.#worker?.terminate();
      this.onLoadingChange({ phase: "failed", cause: (error as Error).message });
      return;
    } finally {
      downloads.abort();
    }
    this.#markReady();
    this.onLoadingChange({ phase: "ready" });
  }

  /** Uses a separate worker, so that the snapshot contains no state from this visit. */
  async createSnapshot(): Promise<void> {
    if (this.#hasSnapshot) return;
    this.#hasSnapshot = true;
    const spawned = spawnWorker(resolveSiteUrl(config.runtime.worker.path));
    await initializeWorker(spawned, { isSnapshotOnly: true }).catch(() => {});
    spawned.worker.terminate();
  }

  /**
   * Rejects with an InputError for invalid input, and with `signal.reason` once it aborts. If the
   * call's download of a lazy bundle fails, it rejects, and the next call retries.
   */
  call<Name extends keyof Calls>(
    name: Name,
    args: Calls[Name]["args"],
    signal?: AbortSignal,
  ): Promise<Calls[Name]["result"]> {
    const request = { call: name, lang, ...getImplicitFields(name, config.puzzle), ...args };
    const enqueueRequest = (lazyBundles: ArrayBuffer[]) =>
      this.#limitCalls(() => this.#sendRequest({ request, lazyBundles }, signal));
    const bundleCount = Math.max(countRequiredBundles(name), this.minBundleCount);
    // The download is awaited outside the queue, so that it does not delay the puzzle calls.
    const result = (
      bundleCount
        ? this.#ready.then(() => downloadLazyBundles(bundleCount)).then(enqueueRequest)
        : enqueueRequest([])
    ) as Promise<Calls[Name]["result"]>;
    return signal ? rejectOnAbort(result, signal) : result;
  }

  async #loadWorker(signal: AbortSignal): Promise<void> {
    const earlyWorker = window.earlyBackendWorker;
    window.earlyBackendWorker = null;
    if (typeof WebAssembly === "undefined") throw new Error(t("load.no_wasm"));
    const spawned = earlyWorker ?? spawnWorker(resolveSiteUrl(config.runtime.worker.path));
    this.#worker = spawned.worker;
    this.#installedBundleCount = 0;
    const onProgress = (fraction: number) =>
      signal.aborted ||
      this.onLoadingChange(
        fraction < 1 ? { phase: "downloading", fraction } : { phase: "starting" },
      );
    const reply = await initializeWorker(spawned, { signal, onProgress });
    if (!("result" in reply)) {
      await verifyRuntimeFiles({ signal });
      throw new Error(t("load.crashed", { detail: "crash" in reply ? reply.crash : "" }));
    }
    this.#hasSnapshot ||= (reply.result as StartResult).isFromSnapshot;
    this.#worker.onmessage = ({ data }) => "wasmFraction" in data || this.#handleReply(data);
    this.#worker.onerror = ({ message }) => this.#handleReply({ crash: message });
  }

  async #sendRequest(
    { request, lazyBundles }: CallMessage,
    signal?: AbortSignal,
  ): Promise<unknown> {
    await this.#ready;
    signal?.throwIfAborted();
    let timeout: ReturnType<typeof setTimeout> | undefined;
    const listening = new AbortController();
    const reply = await new Promise<Reply>((resolve, reject) => {
      const abandonWorker = () => {
        this.#restartWorker();
        reject(signal?.reason);
      };
      const startTimeout = () => {
        timeout = setTimeout(abandonWorker, ABORTED_CALL_TIMEOUT_MS);
      };
      signal?.addEventListener("abort", startTimeout, listening);
      this.#resolveReply = resolve;
      this.#worker?.postMessage({
        request,
        lazyBundles: lazyBundles.slice(this.#installedBundleCount),
      } satisfies CallMessage);
      this.#installedBundleCount = Math.max(this.#installedBundleCount, lazyBundles.length);
    }).finally(() => {
      this.#resolveReply = undefined;
      clearTimeout(timeout);
      listening.abort();
    });
    if ("result" in reply) return reply.result;
    if ("error" in reply) throw new InputError(reply.error.message, reply.error.line);
    throw new Error(t("page.crashed", { detail: reply.crash.trim().split("\n").at(-1) ?? "" }));
  }

  #handleReply(reply: Reply): void {
    this.#resolveReply?.(reply);
    if (!("crash" in reply)) return;
    console.error(reply.crash);
    this.#restartWorker();
  }

  #restartWorker(): void {
    this.#ready = this.#createReadyPromise();
    void this.startWorker();
  }

  #createReadyPromise(): Promise<void> {
    return new Promise((resolve) => {
      this.#markReady = resolve;
    });
  }
}
