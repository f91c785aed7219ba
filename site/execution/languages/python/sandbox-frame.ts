/** The iframe that hosts the interpreters. It has an opaque origin and no network access. */
import type { InterpreterAssets, WorkerRequest } from "./requests";

export class SandboxFrame {
  readonly #frame = document.createElement("iframe");
  readonly #loaded: Promise<unknown>;
  #materials: InterpreterAssets | undefined;
  #workerCount = 0;
  #isRetired = false;

  /** `html` is the frame's whole document, including its Content-Security-Policy. */
  constructor(html: string, assets: InterpreterAssets) {
    this.#materials = assets;
    // Without allow-same-origin the frame has an opaque origin, and cannot access the site's
    // storage.
    this.#frame.setAttribute("sandbox", "allow-scripts");
    this.#frame.hidden = true;
    this.#frame.srcdoc = html;
    this.#loaded = new Promise((resolve) => this.#frame.addEventListener("load", resolve));
    document.body.append(this.#frame);
  }

  /** Starts a worker that serves `port`, and returns a function that terminates it. */
  startWorker(port: MessagePort, needsNewSeed: boolean): () => void {
    const request: WorkerRequest = { assets: this.#materials, needsNewSeed };
    this.#materials = undefined;
    const { port1: terminationPort, port2 } = new MessageChannel();
    void this.#loaded.then(() =>
      this.#frame.contentWindow?.postMessage(request, "*", [port, port2]),
    );
    this.#workerCount++;
    let isTerminated = false;
    return () => {
      if (isTerminated) return;
      isTerminated = true;
      terminationPort.postMessage(null); // See `allowTermination`.
      this.#workerCount--;
      this.#removeIfUnused();
    };
  }

  /**
   * Removes the frame once all its workers are terminated. Called when its process may have died.
   */
  retireFrame(): void {
    this.#isRetired = true;
    this.#removeIfUnused();
  }

  #removeIfUnused(): void {
    if (this.#isRetired && !this.#workerCount) this.#frame.remove();
  }
}
