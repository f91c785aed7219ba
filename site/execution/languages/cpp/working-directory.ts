/** The writable, in-memory working directory of one run of a compiled program. */
import {
  Directory,
  type Fd,
  File,
  type Inode,
  OpenFile,
  PreopenDirectory,
  wasi,
} from "@bjorn3/browser_wasi_shim";
import { decodeUtf8 } from "../../sandbox/output-buffer";
import { MAX_WRITTEN_FILE_COUNT, type RunInput, type RunReport } from "../../sandbox/protocol";
import { GrowingFile } from "./growing-file";

const ALL_RIGHTS = 2n ** 30n - 1n;
const encoder = new TextEncoder();

export function createFile(text: string): File {
  return new File(encoder.encode(text).buffer);
}

export class WorkingDirectory extends PreopenDirectory {
  hasOpenedSuppliedFile = false;
  #writtenBytes = 0;
  readonly #suppliedPaths = new Map<Inode, string>();
  readonly #modifiedFiles = new Set<Inode>();

  /** `openDevice` returns the descriptor for a path such as `dev/stdin`, if that names a device. */
  constructor(
    files: NonNullable<RunInput["files"]>,
    private readonly maxWrittenBytes: number,
    private readonly openDevice: (path: string) => Fd | undefined,
  ) {
    super(".", new Map());
    for (const [path, text] of files) this.#addFile(path, createFile(text));
  }

  get hasExceededLimit(): boolean {
    return this.#writtenBytes > this.maxWrittenBytes;
  }

  /** Throws once the run's total passes `maxWrittenBytes`, which unwinds the program. */
  recordWrite(file: File, byteCount: number): void {
    this.#writtenBytes += byteCount;
    if (this.hasExceededLimit) throw new Error(`wrote over ${this.maxWrittenBytes} bytes to files`);
    this.#modifiedFiles.add(file);
  }

  listWrittenFiles(): RunReport["written_files"] {
    return [...walkFiles(this.dir)]
      .filter(
        ([path, file]) => this.#modifiedFiles.has(file) || this.#suppliedPaths.get(file) !== path,
      )
      .slice(0, MAX_WRITTEN_FILE_COUNT)
      .map(([path, file]) => [path, decodeUtf8(file.data)]);
  }

  /** The C library's `access` and `open` derive a file's permissions from these rights. */
  override fd_fdstat_get() {
    const fdstat = new wasi.Fdstat(wasi.FILETYPE_DIRECTORY, 0);
    fdstat.fs_rights_base = fdstat.fs_rights_inherited = ALL_RIGHTS;
    return { ret: 0, fdstat };
  }

  override path_open(...request: Parameters<PreopenDirectory["path_open"]>) {
    const [, path, openFlags, , , descriptorFlags] = request;
    const device = this.openDevice(path);
    if (device) return { ret: 0, fd_obj: device };
    const opened = super.path_open(...request);
    if (!(opened.fd_obj instanceof OpenFile)) return opened;
    const { file } = opened.fd_obj;
    this.hasOpenedSuppliedFile ||= this.#suppliedPaths.has(file);
    if (openFlags & wasi.OFLAGS_TRUNC) this.recordWrite(file, 0);
    const isAppending = (descriptorFlags & wasi.FDFLAGS_APPEND) !== 0;
    return { ret: 0, fd_obj: new MeteredFile(file, this, isAppending) };
  }

  #addFile(path: string, file: File): void {
    const names = path.split("/").filter((name) => name && name !== ".");
    let parent = this.dir;
    for (const name of names.slice(0, -1)) {
      const existing = parent.contents.get(name);
      const child = existing instanceof Directory ? existing : new Directory([]);
      parent.contents.set(name, child);
      parent = child;
    }
    parent.contents.set(names.at(-1) ?? "", file);
    this.#suppliedPaths.set(file, names.join("/"));
  }
}

function* walkFiles(directory: Directory, prefix = ""): Generator<[string, File]> {
  for (const [name, entry] of directory.contents) {
    if (entry instanceof Directory) yield* walkFiles(entry, `${prefix}${name}/`);
    else if (entry instanceof File) yield [prefix + name, entry];
  }
}

/** An open file that reports every write and size increase to `directory`. */
class MeteredFile extends GrowingFile {
  constructor(
    file: File,
    private readonly directory: WorkingDirectory,
    private readonly isAppending: boolean,
  ) {
    super(file);
  }

  override fd_write(bytes: Uint8Array) {
    if (this.isAppending) this.file_pos = this.file.size;
    this.#recordWrite(this.file_pos, bytes.length);
    return super.fd_write(bytes);
  }

  override fd_pwrite(bytes: Uint8Array, offset: bigint) {
    this.#recordWrite(offset, bytes.length);
    return super.fd_pwrite(bytes, offset);
  }

  override fd_allocate(offset: bigint, length: bigint) {
    this.#recordWrite(offset + length, 0);
    return super.fd_allocate(offset, length);
  }

  override fd_filestat_set_size(size: bigint) {
    this.#recordWrite(size, 0);
    return super.fd_filestat_set_size(size);
  }

  /** The zeros between the end of the file and `offset` count as written. */
  #recordWrite(offset: bigint, byteCount: number): void {
    this.directory.recordWrite(this.file, Math.max(0, Number(offset - this.file.size)) + byteCount);
  }
}
