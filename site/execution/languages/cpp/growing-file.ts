import { OpenFile } from "@bjorn3/browser_wasi_shim";

/**
 * Appends in amortised constant time. `OpenFile` copies the whole file on each write that extends
 * it, which takes minutes for a file of many megabytes.
 */
export class GrowingFile extends OpenFile {
  #storage = new Uint8Array();

  override fd_write(bytes: Uint8Array) {
    const { data } = this.file;
    const end = Number(this.file_pos) + bytes.length;
    if (end > data.length) {
      if (data.buffer !== this.#storage.buffer || end > this.#storage.length) {
        this.#storage = new Uint8Array(2 * end);
        this.#storage.set(data);
      }
      this.file.data = this.#storage.subarray(0, end);
    }
    return super.fd_write(bytes);
  }
}
