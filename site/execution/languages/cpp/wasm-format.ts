/** Reads and writes the subset of WebAssembly's binary format that the page needs. */

export const CODE_SECTION = 10;
const DATA_SECTION = 11;

export class BinaryReader {
  offset = 0;

  constructor(private readonly bytes: Uint8Array) {}

  /** Reads LEB128: seven bits per byte, lowest first, with the top bit set if more follow. */
  readUnsigned(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.offset++] as number;
      value += (byte & 127) * scale;
      if (!(byte & 128)) return value;
    }
  }

  readVector<T>(readItem: () => T): T[] {
    return Array.from({ length: this.readUnsigned() }, readItem);
  }

  /** Reads a byte count, and returns that many following bytes. */
  readSizedBytes(): Uint8Array {
    const size = this.readUnsigned();
    this.offset += size;
    return this.bytes.subarray(this.offset - size, this.offset);
  }

  /** Like `readSizedBytes`, but the result includes the encoded byte count. */
  readWithSizePrefix(): Uint8Array {
    const start = this.offset;
    this.readSizedBytes();
    return this.bytes.subarray(start, this.offset);
  }

  readName(): string {
    return new TextDecoder().decode(this.readSizedBytes());
  }

  getRemainingBytes(): Uint8Array {
    return this.bytes.subarray(this.offset);
  }
}

export function listSections(module: Uint8Array): { id: number; content: Uint8Array }[] {
  const reader = new BinaryReader(module.subarray(8));
  const result = [];
  while (reader.getRemainingBytes().length)
    result.push({ id: reader.readUnsigned(), content: reader.readSizedBytes() });
  return result;
}

/** DWARF line tables give addresses relative to this offset in `module`. */
export function getCodeSectionOffset(module: Uint8Array): number {
  const code = listSections(module).find(({ id }) => id === CODE_SECTION);
  return (code?.content.byteOffset ?? 0) - module.byteOffset;
}

/** Returns the initial contents of `module`'s memory. All other bytes are zero. */
export function listDataSegments(module: Uint8Array): { address: number; content: Uint8Array }[] {
  const reader = new BinaryReader(
    listSections(module).find(({ id }) => id === DATA_SECTION)?.content as Uint8Array,
  );
  return reader.readVector(() => {
    // The linker writes a segment as its kind, `i32.const`, the address, `end` and the bytes.
    const [, , address] = [
      reader.readUnsigned(),
      reader.readUnsigned(),
      reader.readUnsigned(),
      reader.readUnsigned(),
    ];
    return { address, content: reader.readSizedBytes() };
  });
}

export function encodeUnsigned(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...encodeUnsigned(value >>> 7)];
}

/** Encodes a non-negative `value` as signed LEB128, whose sign is bit 6 of the last byte. */
export function encodeSigned(value: number): number[] {
  return value < 64 ? [value] : [(value & 127) | 128, ...encodeSigned(value >>> 7)];
}

export function prefixWithSize(bytes: number[]): number[] {
  return [...encodeUnsigned(bytes.length), ...bytes];
}
