// Runs the page's compiler worker or program worker under Node: node SCRIPT WORKER OUTPUT_FILE.
// Each line of stdin is a message to the worker, and each line of stdout is one from it, as JSON.
// {"$file": path} stands for bytes, and {"$module": path} for a compiled WebAssembly module.
import { createHash } from "node:crypto";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [workerScript = "", outputPath = ""] = process.argv.slice(2);

function decodeValue(_key: string, value: { $file?: string; $module?: string } | null): unknown {
  if (value?.$file) return new Uint8Array(readFileSync(value.$file));
  return value?.$module ? new WebAssembly.Module(readFileSync(value.$module)) : value;
}

function encodeValue(_key: string, value: unknown): unknown {
  if (!(value instanceof Uint8Array)) return value;
  writeFileSync(outputPath, value);
  return { $file: outputPath };
}

/** The query of `url` is a header's command line. See tests/support/precompiled_headers.py. */
function getCachePath(directory: string, url: string): string {
  const commandLine = decodeURIComponent(url.slice(url.indexOf("?") + 1));
  return `${directory}/${createHash("sha256").update(commandLine).digest("hex")}`;
}

const scope = Object.assign(globalThis, {
  self: globalThis,
  // The part of the Cache API in which the compiler's worker stores precompiled headers.
  caches: {
    open: async (directory: string) => ({
      keys: async () => [],
      match: async (url: string) => new Response(readFileSync(getCachePath(directory, url))),
      put: async (url: string, response: Response) => {
        const temporaryPath = `${directory}/${process.pid}.tmp`;
        writeFileSync(temporaryPath, new Uint8Array(await response.arrayBuffer()));
        renameSync(temporaryPath, getCachePath(directory, url));
      },
    }),
  },
  postMessage: (message: unknown) =>
    process.stdout.write(`${JSON.stringify(message, encodeValue)}\n`),
});
await import(pathToFileURL(workerScript).href);
for await (const line of createInterface({ input: process.stdin })) {
  await scope.onmessage?.call(scope as never, { data: JSON.parse(line, decodeValue) } as never);
}
