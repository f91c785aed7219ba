/** Size-limited storage and streaming of a program's output. */
import { MAX_PREVIEW_BYTES, MAX_PREVIEW_WRITE_COUNT } from "./protocol";

const TRUNCATION_MARK = "\n…\n";

/** Stores the first `maxBytes` of a stream. `size` also counts the bytes that were discarded. */
export class OutputBuffer {
  size = 0;
  #bytes = new Uint8Array(4096);

  constructor(readonly maxBytes: number) {}

  appendChunk(chunk: Uint8Array): void {
    const storedPart = chunk.subarray(0, Math.max(0, this.maxBytes - this.size));
    const requiredSize = this.size + storedPart.length;
    if (storedPart.length && requiredSize > this.#bytes.length) {
      const grownBytes = new Uint8Array(Math.min(2 * requiredSize, this.maxBytes));
      grownBytes.set(this.#bytes);
      this.#bytes = grownBytes;
    }
    if (storedPart.length) this.#bytes.set(storedPart, this.size);
    this.size += chunk.length;
  }

  /** Empties the buffer and returns its first `maxBytes`, plus TRUNCATION_MARK if it held more. */
  drainText(maxBytes = this.maxBytes): string {
    const text = decodeUtf8(this.#bytes.subarray(0, Math.min(this.size, maxBytes)));
    const isTruncated = this.size > maxBytes;
    this.size = 0;
    return isTruncated ? text + TRUNCATION_MARK : text;
  }
}

/**
 * Passes a stream's first writes to `sendText` as they happen, then TRUNCATION_MARK if more follow.
 */
export class OutputPreview {
  #writeCount = 0;
  #byteCount = 0;
  #isOpen = true;

  constructor(private readonly sendText: (text: string) => void) {}

  appendChunk(chunk: Uint8Array): void {
    if (!this.#isOpen) return;
    const text = decodeUtf8(chunk.subarray(0, MAX_PREVIEW_BYTES - this.#byteCount));
    this.#byteCount += chunk.length;
    if (++this.#writeCount === MAX_PREVIEW_WRITE_COUNT) this.#sendLastText(TRUNCATION_MARK);
    else if (this.#byteCount > MAX_PREVIEW_BYTES) this.#sendLastText(text + TRUNCATION_MARK);
    else this.sendText(text);
  }

  #sendLastText(text: string): void {
    this.sendText(text);
    this.#isOpen = false;
  }
}

// `ignoreBOM` preserves a byte-order mark, which a judge would also see in the output.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function decodeUtf8(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}
