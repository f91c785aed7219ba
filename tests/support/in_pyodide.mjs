// Reads {library?, bundle?, wheels?, code} as JSON, runs the code in Pyodide, and prints its `result`.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { text } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const { library, bundle, wheels, code } = JSON.parse(await text(process.stdin));
const pyodide = await loadPyodide({ stdLibURL: library });
if (bundle) {
  pyodide.FS.writeFile("/bundle.zip", readFileSync(bundle));
  pyodide.pyimport("sys").path.insert(0, "/bundle.zip");
}
if (wheels) {
  await pyodide.loadPackage(wheels.micropip, { messageCallback() {} });
  pyodide.FS.writeFile(basename(wheels.ours), readFileSync(wheels.ours));
  await pyodide.pyimport("micropip").install(`emfs:${basename(wheels.ours)}`);
}
// Not runPython, which the page's trimmed library leaves out.
pyodide.FS.writeFile("snippet.py", code);
process.stdout.write(pyodide.pyimport("snippet").result);
