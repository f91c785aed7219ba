/** The worker's part in enforcing a program's time and memory limits. */
import type { PyodideAPI } from "pyodide";
import { MAX_PYTHON_MEMORY_BYTES } from "../../sandbox/protocol";
import { canTerminateOnlyInScript } from "../../sandbox/webkit";

const PAGE_BYTES = 2 ** 16;

/**
 * An interrupt buffer makes Python poll JavaScript, where WebKit can terminate the worker. Polling
 * is slow, so other browsers get none.
 */
export function allowTermination(pyodide: PyodideAPI): void {
  if (canTerminateOnlyInScript) pyodide.setInterruptBuffer(new Int32Array(1));
}

/**
 * Limits memory to MAX_PYTHON_MEMORY_BYTES. By default MemoryError is raised only at 4 GB, more
 * than a phone allows.
 */
export function limitMemory(onLimitExceeded: () => void): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES <= MAX_PYTHON_MEMORY_BYTES)
      return grow.call(this, pages);
    onLimitExceeded();
    throw new RangeError(
      `Growing by ${pages} pages exceeds MAX_PYTHON_MEMORY_BYTES (${MAX_PYTHON_MEMORY_BYTES})`,
    );
  };
}
