/**
 * The sandbox frame's only script. Its workers inherit the frame's policy and opaque origin. It
 * caches the compiled module and a memory snapshot, so Python is compiled and initialised only
 * once. The pages' Content-Security-Policy contains this script's hash.
 */
import type { WorkerReply } from "../../sandbox/protocol";
import type { BootOptions, InterpreterAssets, WorkerRequest } from "./requests";

// In this frame, Chromium starts a module worker only from a data: URL, which is too small for
// Pyodide. So this loader imports the real script from a blob: URL or, in WebKit, which rejects
// those, from a data: URL.
const LOADER_SCRIPT = `onmessage = async ({ data: { script, bootOptions }, ports: [port] }) => {
  try {
    const type = "text/javascript";
    const { serveRequests } = await import(URL.createObjectURL(new Blob([script], { type })))
      .catch(() => import("data:" + type + "," + encodeURIComponent(script)));
    serveRequests(port, bootOptions);
  } catch (error) {
    port.postMessage({ kind: "failed", detail: String(error) });
  }
};
postMessage(null);`;

let assets: InterpreterAssets;
let compiledWasm: Promise<WebAssembly.Module>;
let snapshot: ArrayBuffer | undefined;

addEventListener(
  "message",
  ({ data, ports: [port, terminationPort], source }: MessageEvent<WorkerRequest>) => {
    if (source !== parent || !port || !terminationPort) return;
    if (data.assets) {
      assets = data.assets;
      compiledWasm = WebAssembly.compile(assets.wasm);
    }
    const reportFailure = (detail: string) =>
      port.postMessage({ kind: "failed", detail } satisfies WorkerReply);
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(LOADER_SCRIPT)}`, {
      type: "module",
    });
    terminationPort.onmessage = () => {
      worker.terminate();
      terminationPort.close();
    };
    // `port` is transferred only once the worker runs, so that a failure to start can be reported on
    // it.
    worker.onerror = (event) => reportFailure(event.message ?? "Worker");
    worker.onmessage = () =>
      initializeWorker(worker, port, data.needsNewSeed).catch((error) => reportFailure(`${error}`));
  },
);

async function initializeWorker(
  worker: Worker,
  port: MessagePort,
  needsNewSeed: boolean,
): Promise<void> {
  const { script, stdlib, runner } = assets;
  const bootOptions: BootOptions = {
    wasm: await compiledWasm,
    stdlib,
    runner,
    snapshot: needsNewSeed ? undefined : snapshot,
    shouldMakeSnapshot: !snapshot,
  };
  worker.onerror = worker.onmessage = null;
  // Accept only the worker's next message, which it sends before it loads any user code.
  if (bootOptions.shouldMakeSnapshot) {
    worker.addEventListener("message", ({ data }) => (snapshot ??= data), { once: true });
  }
  worker.postMessage({ script, bootOptions }, [port]);
}
