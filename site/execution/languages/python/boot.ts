/**
 * Starts Pyodide and installs packages from supplied bytes, since this worker has no network
 * access.
 */
import type { PyodideAPI } from "pyodide";
import type { Wheel } from "../../../platform/content";
import { startPyodide } from "../../../platform/pyodide";
import type { BootOptions } from "./requests";

export async function bootPyodide(bootOptions: BootOptions): Promise<PyodideAPI> {
  const { wasm, stdlib, snapshot, shouldMakeSnapshot } = bootOptions;
  const pyodideAssets = { wasm: Promise.resolve(wasm), library: () => new Response(stdlib) };
  if (snapshot) return startPyodide(pyodideAssets, { _loadSnapshot: snapshot });
  const pyodide = await startPyodide(pyodideAssets, { _makeSnapshot: shouldMakeSnapshot });
  unpackIntoSitePackages(pyodide, bootOptions.runner);
  if (!shouldMakeSnapshot) return pyodide;
  pyodide.runPython("__import__('_runner'); None");
  const { buffer } = pyodide.makeMemorySnapshot();
  // An instance that makes a snapshot accesses JavaScript through a proxy, so use a restored one.
  const restored = await startPyodide(pyodideAssets, { _loadSnapshot: buffer as ArrayBuffer });
  postMessage(buffer, { transfer: [buffer] });
  return restored;
}

export async function installWheels(
  pyodide: PyodideAPI,
  micropip: ArrayBuffer,
  wheels: readonly Wheel[],
) {
  unpackIntoSitePackages(pyodide, micropip);
  const installer = pyodide.pyimport("micropip");
  for (const wheel of wheels) {
    const path = `/tmp/${wheel.name}`;
    pyodide.FS.writeFile(path, new Uint8Array(wheel.bytes));
    // No package index is reachable, so the user adds dependencies as wheels too.
    await installer.install.callKwargs(`emfs:${path}`, { deps: false, reinstall: true });
  }
}

function unpackIntoSitePackages(pyodide: PyodideAPI, zip: ArrayBuffer): void {
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(zip, "zip", { extractDir });
}
