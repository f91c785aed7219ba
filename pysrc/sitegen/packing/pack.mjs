// Installs our wheel into Pyodide with micropip, then packs the files that a page starts from.
// Usage: node pack.mjs MICROPIP_WHEEL OUR_WHEEL OUTPUT_DIRECTORY
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { loadPyodide } from "pyodide";

// Node would print the line that threw, which is a megabyte of minified Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [micropip = "", wheel = "", outputDirectory = ""] = process.argv.slice(2);

/** @type {(pyodide: import("pyodide").PyodideAPI) => string} */
const listLoadedFiles = (pyodide) =>
  Array.from(
    pyodide.pyimport("sys").modules.copy().values(),
    (module) => module.__spec__?.origin,
  ).join("\n");

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
await pyodide.loadPackage(micropip, { messageCallback() {} });
pyodide.FS.writeFile(basename(wheel), readFileSync(wheel));
await pyodide.pyimport("micropip").install(`emfs:${basename(wheel)}`);

pyodide.FS.mkdirTree("/home/pyodide/sitegen/packing");
for (const name of ["archives.py", "backend.py", "sandbox.py", "shims.py", "sitecustomize.py"]) {
  pyodide.FS.writeFile(`sitegen/packing/${name}`, readFileSync(new URL(name, import.meta.url)));
}
/** @type {(name: string, bytes: import("pyodide/ffi").PyBuffer) => void} */
const saveFile = (name, bytes) => writeFileSync(join(outputDirectory, name), bytes.toJs());
/** @type {(files: import("pyodide/ffi").PyDict) => void} */
const saveFiles = (files) => {
  for (const name of files) saveFile(name, files.get(name));
};
saveFiles(pyodide.pyimport("sitegen.packing.sandbox").pack_files());

// Start as the page will, import what our package imports, and keep only what that loaded.
const backend = pyodide.pyimport("sitegen.packing.backend");
saveFile("probe.zip", backend.pack_probe_library());
const probe = await loadPyodide({ stdLibURL: join(outputDirectory, "probe.zip") });
const loadedPaths = Array.from(backend.list_bundle_imports(), (names) => {
  for (const name of /** @type {Iterable<string>} */ (names)) probe.pyimport(name);
  return listLoadedFiles(probe);
});
saveFiles(backend.pack_files(pyodide.toPy(loadedPaths)));
rmSync(join(outputDirectory, "probe.zip"));
