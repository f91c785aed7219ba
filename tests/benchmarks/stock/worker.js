// The stock recipe: loadPyodide, micropip, install the wheel, import.
import { loadPyodide } from "./pyodide.mjs";

const loading = loadPyodide();
const address = (path) => new URL(path, location.href).href;

self.onmessage = async ({ data: { micropip, wheel, puzzle, text } }) => {
  const pyodide = await loading;
  await pyodide.loadPackage(address(micropip));
  await pyodide.pyimport("micropip").install(address(wheel));
  postMessage(pyodide.pyimport("puzzlepad").solve(puzzle, text));
};
