/**
 * The files of one run: supplies its working directory, records what it reads and writes, and
 * undoes its changes. It hooks Emscripten's file system, which every Python I/O route goes through,
 * and which stays usable after Python has died or run out of memory.
 */
import type { PyodideAPI } from "pyodide";
import { decodeUtf8 } from "../../sandbox/output-buffer";
import { MAX_WRITTEN_FILE_COUNT, type RunInput, type RunReport } from "../../sandbox/protocol";

/** The regular file that pysrc/puzzlepad/pyodide_runner/streams.py opens on descriptor 0. */
const STDIN_PATH = "/dev/stdin";
const STANDARD_STREAM_COUNT = 3;

type FileSystem = PyodideAPI["FS"];
type Stream = Parameters<FileSystem["write"]>[0];
type Node = Stream["object"];

/** Members of Emscripten's `FS` that Pyodide's type declarations omit. */
interface FileSystemInternals {
  ignorePermissions: boolean;
  streams: (Stream | null)[];
  getPath(node: Node): string;
}

export type FileActivity = Pick<RunReport, "written_files" | "has_read_stdin">;

const encoder = new TextEncoder();

export class RunFileSystem {
  readonly #fs: FileSystem & FileSystemInternals;
  readonly #workingDirectory: string;
  /**
   * Contents by relative path: the files that every run starts with, then this run's input files.
   */
  #programFiles = new Map<string, Uint8Array>();
  #inputFiles = new Map<string, Uint8Array>();
  #isRunning = false;
  #isModified = false;
  #hasReadStdin = false;
  #createdNodes: Node[] = [];
  /** The peak size of each file that this run has written to. `#totalSize` is their sum. */
  readonly #peakSizes = new Map<Node, number>();
  #totalSize = 0;

  /** `onOutputLimit` is called once a run's files exceed `maxOutputBytes` in total. */
  constructor(
    private readonly pyodide: PyodideAPI,
    private readonly maxOutputBytes: number,
    private readonly onOutputLimit: () => void,
  ) {
    this.#fs = pyodide.FS as FileSystem & FileSystemInternals;
    this.#workingDirectory = this.#fs.cwd();
    this.#installHooks();
  }

  /**
   * Records the working directory's files, such as the source, as the initial state of every run.
   */
  recordProgramFiles(): void {
    this.#programFiles = new Map(this.#listFiles().map((path) => [path, this.#readFile(path)]));
  }

  beginRun(files: RunInput["files"] = []): void {
    this.#inputFiles = new Map(files.map(([path, text]) => [path, encoder.encode(text)]));
    this.#writeFiles(this.#inputFiles);
    this.#isModified = this.#hasReadStdin = false;
    this.#isRunning = true;
  }

  /** Reports what the run did, then restores the state that `recordProgramFiles` recorded. */
  endRun(): FileActivity {
    const fs = this.#fs;
    this.#isRunning = false;
    for (const stream of fs.streams.slice(STANDARD_STREAM_COUNT)) if (stream) fs.close(stream);
    fs.ignorePermissions = true; // The program may have called chmod.
    const written_files = this.#isModified ? this.#collectWrittenFiles() : [];
    if (this.#isModified || this.#inputFiles.size) this.#restoreFiles();
    if (fs.cwd() !== this.#workingDirectory) fs.chdir(this.#workingDirectory);
    fs.ignorePermissions = false;
    return { written_files, has_read_stdin: this.#hasReadStdin };
  }

  #installHooks(): void {
    const fs = this.#fs;
    const methods = fs as unknown as Record<string, (...args: unknown[]) => unknown>;
    /** While a program runs, `hook` gets the arguments of `FS[name]`, and a function to call it. */
    const interceptMethod = <Args extends unknown[], Result>(
      name: string,
      hook: (args: Args, callOriginal: () => Result) => Result,
    ) => {
      const original = methods[name] as (...args: unknown[]) => Result;
      methods[name] = (...args) =>
        this.#isRunning ? hook(args as Args, () => original(...args)) : original(...args);
    };
    for (const name of ["read", "mmap"]) {
      interceptMethod(name, ([stream]: [{ path: string }], callOriginal) => {
        this.#hasReadStdin ||= stream.path === STDIN_PATH;
        return callOriginal();
      });
    }
    for (const name of ["rename", "unlink", "rmdir", "msync"]) {
      interceptMethod(name, (_, callOriginal) => {
        this.#isModified = true;
        return callOriginal();
      });
    }
    for (const name of ["mknod", "symlink"]) {
      interceptMethod(name, (_, callOriginal: () => Node) => {
        const node = callOriginal();
        this.#isModified = true;
        this.#createdNodes.push(node);
        return node;
      });
    }
    interceptMethod("doTruncate", ([, node, size]: [unknown, Node, number], callOriginal) => {
      this.#reserveSpace(node, size);
      return callOriginal();
    });
    interceptMethod("write", (args: Parameters<FileSystem["write"]>, callOriginal) => {
      const [stream, , , length, position = stream.position] = args;
      this.#reserveSpace(stream.object, position + length);
      return callOriginal();
    });
  }

  /** Files are outside Python's memory limit. Throws EFBIG if `size` exceeds the output limit. */
  #reserveSpace(node: Node, size: number): void {
    if (!this.#fs.isFile(node.mode)) return;
    this.#isModified = true;
    const peakSize = this.#peakSizes.get(node) ?? 0;
    if (size > peakSize) {
      this.#peakSizes.set(node, size);
      this.#totalSize += size - peakSize;
    }
    if (this.#totalSize <= this.maxOutputBytes) return;
    this.onOutputLimit();
    throw new this.#fs.ErrnoError(this.pyodide.ERRNO_CODES.EFBIG as number);
  }

  #collectWrittenFiles(): RunReport["written_files"] {
    const writtenFiles: RunReport["written_files"] = [];
    for (const path of this.#listFiles().sort()) {
      const content = this.#readFile(path);
      const supplied = this.#inputFiles.get(path) ?? this.#programFiles.get(path);
      if (!supplied || !areBytesEqual(content, supplied))
        writtenFiles.push([path, decodeUtf8(content)]);
      if (writtenFiles.length === MAX_WRITTEN_FILE_COUNT) break;
    }
    return writtenFiles;
  }

  #restoreFiles(): void {
    const fs = this.#fs;
    fs.chdir("/");
    for (const node of this.#createdNodes.splice(0)) this.#removeTree(fs.getPath(node));
    this.#removeTree(this.#workingDirectory);
    fs.mkdirTree(this.#workingDirectory);
    this.#writeFiles(this.#programFiles);
    this.#peakSizes.clear();
    this.#totalSize = 0;
  }

  /** The relative path of each regular file below the working directory. Links are not followed. */
  #listFiles(prefix = ""): string[] {
    const directory = `${this.#workingDirectory}/${prefix}`;
    return this.#listEntries(directory).flatMap((name) => {
      const { mode } = this.#fs.lstat(directory + name);
      if (this.#fs.isDir(mode)) return this.#listFiles(`${prefix}${name}/`);
      return this.#fs.isFile(mode) ? [prefix + name] : [];
    });
  }

  #listEntries(directory: string): string[] {
    return this.#fs.readdir(directory).filter((name: string) => name !== "." && name !== "..");
  }

  #readFile(path: string): Uint8Array {
    return this.#fs.readFile(`${this.#workingDirectory}/${path}`);
  }

  #writeFiles(files: ReadonlyMap<string, Uint8Array>): void {
    for (const [path, content] of files) {
      const absolutePath = `${this.#workingDirectory}/${path}`;
      if (path.includes("/")) this.#fs.mkdirTree(this.pyodide.PATH.dirname(absolutePath));
      this.#fs.writeFile(absolutePath, content);
    }
  }

  #removeTree(path: string): void {
    const fs = this.#fs;
    const { object: node } = fs.analyzePath(path, true);
    if (!node) return;
    if (fs.isDir(node.mode)) {
      for (const name of this.#listEntries(path)) this.#removeTree(`${path}/${name}`);
      fs.rmdir(path);
    } else fs.unlink(path);
  }
}

function areBytesEqual(left: Uint8Array, right: Uint8Array): boolean {
  return left.length === right.length && left.every((byte, index) => byte === right[index]);
}
