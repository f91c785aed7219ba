/** The WASI implementation that a compiled program calls: standard streams, files and a clock. */
import { Fd, OpenFile, WASI, WASIProcExit, wasi } from "@bjorn3/browser_wasi_shim";
import type { RunInput, RunReport } from "../../sandbox/protocol";
import { createFile, WorkingDirectory } from "./working-directory";

export type StreamWriter = (stream: "stdout" | "stderr", bytes: Uint8Array) => void;

/** The C library resolves `/dev/stdin` against the working directory, as `dev/stdin`. */
const STREAM_DEVICES = ["dev/stdin", "dev/stdout", "dev/stderr"];

export class WasiSystem extends WASI {
  #startedAt = 0;
  #stdin!: StandardInput;
  #directory!: WorkingDirectory;

  constructor() {
    super([], [], [], { debug: false });
    // The monotonic clock starts with each run, so that clock() returns the run's elapsed time.
    const { clock_time_get } = this.wasiImport;
    this.wasiImport.clock_time_get = (clock: number, precision: bigint, resultAddress: number) => {
      if (clock === wasi.CLOCKID_REALTIME) return clock_time_get?.(clock, precision, resultAddress);
      // Browsers reduce timer resolution, so add noise for programs that seed a generator from it.
      const nanoseconds = this.seconds * 1e9 + Math.random() * 1000;
      const memory = new DataView(this.inst.exports.memory.buffer);
      memory.setBigUint64(resultAddress, BigInt(Math.floor(nanoseconds)), true);
      return 0;
    };
    // `freopen` renumbers onto the stream's descriptor, which `fclose` may have closed.
    this.wasiImport.fd_renumber = (source: number, target: number) => {
      if (!this.fds[source]) return wasi.ERRNO_BADF;
      this.fds[target] = this.fds[source];
      delete this.fds[source];
      return 0;
    };
    // `WASIProcExit` unwinds the stack and runs destructors, which exit() on Linux does not.
    // Closing the descriptors stops those destructors from flushing their buffers.
    this.wasiImport.proc_exit = (status: number) => {
      this.fds = [];
      throw new WASIProcExit(status);
    };
  }

  get directory(): WorkingDirectory {
    return this.#directory;
  }

  getFileReport(): Pick<RunReport, "written_files" | "has_read_stdin"> {
    return {
      written_files: this.#directory.listWrittenFiles(),
      has_read_stdin: this.#stdin.hasBeenRead,
    };
  }

  get seconds(): number {
    return (performance.now() - this.#startedAt) / 1000;
  }

  /** Replaces the arguments, descriptors and clock of the previous run. */
  beginRun(
    { stdin, args = [], files = [] }: RunInput,
    write: StreamWriter,
    maxWrittenBytes: number,
  ): void {
    this.args = ["main", ...args];
    this.#stdin = new StandardInput(Object.assign(createFile(stdin), { readonly: true }));
    this.#directory = new WorkingDirectory(files, maxWrittenBytes, this.#openDevice);
    this.fds = [
      this.#stdin,
      new OutputPipe((bytes) => write("stdout", bytes)),
      new OutputPipe((bytes) => write("stderr", bytes)),
      this.#directory,
    ];
    this.#startedAt = performance.now();
  }

  readonly #openDevice = (path: string): Fd | undefined =>
    path === "dev/null" ? new OutputPipe(() => {}) : this.fds[STREAM_DEVICES.indexOf(path)];
}

/** A read-only, seekable file that records whether the program has read from it. */
class StandardInput extends OpenFile {
  hasBeenRead = false;

  override fd_read(size: number) {
    this.hasBeenRead = true;
    return super.fd_read(size);
  }

  override fd_pread(size: number, offset: bigint) {
    this.hasBeenRead = true;
    return super.fd_pread(size, offset);
  }
}

/** Does not identify itself as a terminal, for which the C library would flush every line. */
class OutputPipe extends Fd {
  constructor(private readonly writeBytes: (bytes: Uint8Array) => void) {
    super();
  }

  override fd_write(bytes: Uint8Array) {
    this.writeBytes(bytes);
    return { ret: 0, nwritten: bytes.length };
  }
}
