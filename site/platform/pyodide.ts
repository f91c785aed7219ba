/** Starts Pyodide in a worker, from files that the caller has already fetched. */
import { type Lockfile, loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

export interface PyodideAssets {
  wasm: Promise<WebAssembly.Module>;
  library(): Response;
}

export function startPyodide(
  assets: PyodideAssets,
  options: PyodideConfig = {},
): Promise<PyodideAPI> {
  const { fetch } = self;
  const { Module } = WebAssembly;
  WebAssembly.Module = memoizeCompilation(Module);
  return new Promise<PyodideAPI>((resolve, reject) => {
    // Pyodide would fetch the library and the WebAssembly itself, and would only log a failure to
    // instantiate. These shims supply both files, and turn that failure into a rejection.
    self.fetch = async (url) => (String(url).endsWith(".zip") ? assets.library() : new Response());
    WebAssembly.instantiateStreaming = (_response, imports) => {
      const instantiation = assets.wasm.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports),
      }));
      instantiation.catch(reject);
      return instantiation;
    };
    loadPyodide({
      indexURL: "https://runtime.invalid/", // Never requested.
      lockFileContents: { info, packages: {} } as Lockfile,
      createPyodideModule,
      ...options,
    }).then(resolve, reject);
  }).finally(() => {
    self.fetch = fetch;
    WebAssembly.Module = Module;
  });
}

/**
 * Returns a `Module` constructor that compiles each distinct binary once. At start-up Pyodide
 * compiles an adapter module for each of several hundred JavaScript functions. An adapter depends
 * only on the function's signature, so most are identical.
 */
function memoizeCompilation(Module: typeof WebAssembly.Module): typeof WebAssembly.Module {
  const modulesByBytes = new Map<string, WebAssembly.Module>();
  return new Proxy(Module, {
    construct(_, [bytes]) {
      const key = new Uint8Array(bytes).join();
      const module = modulesByBytes.get(key) ?? new Module(bytes);
      modulesByBytes.set(key, module);
      return module;
    },
  });
}
