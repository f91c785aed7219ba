/**
 * Runs LLVM's tools, which are one WASI program, on in-memory files. The site's build uses this
 * too.
 */
import {
  ConsoleStdout,
  Directory,
  File,
  OpenFile,
  PreopenDirectory,
  WASI,
} from "@bjorn3/browser_wasi_shim";
import { parseTar } from "nanotar";
import { GrowingFile } from "./growing-file";

export interface ToolResult {
  status: number;
  log: string;
}

const MAX_LOG_CHARS = 100_000;

export class Llvm {
  readonly #root = new RootDirectory("/", new Map());

  /** Extracts the tar file `archive` into `directory`, which is empty or ends with a slash. */
  constructor(
    private readonly module: WebAssembly.Module,
    archive: ArrayBuffer | Uint8Array,
    directory = "",
  ) {
    for (const { name, data } of parseTar(archive)) this.writeFile(directory + name, data);
  }

  /** If the tool crashes, rejects with an error that includes the end of its log. */
  async runTool(command: readonly string[]): Promise<ToolResult> {
    const decoder = new TextDecoder();
    let log = "";
    const output = new ConsoleStdout((bytes) => {
      if (log.length < MAX_LOG_CHARS) log += decoder.decode(bytes, { stream: true });
    });
    const streams = [new OpenFile(new File([])), output, output, this.#root];
    const wasi = new WASI(["llvm", ...command], [], streams, { debug: false });
    const imports = { wasi_snapshot_preview1: wasi.wasiImport };
    const instance = await WebAssembly.instantiate(this.module, imports);
    try {
      const status = wasi.start(instance as Parameters<WASI["start"]>[0]);
      return { status, log };
    } catch (error) {
      throw new Error(`${error}\n${log.slice(-1000)}`);
    }
  }

  writeFile(path: string, data: Uint8Array = new Uint8Array()): void {
    const names = path.split("/");
    let directory = this.#root.dir;
    for (const name of names.slice(0, -1)) {
      if (!directory.contents.has(name)) directory.contents.set(name, new Directory([]));
      directory = directory.contents.get(name) as Directory;
    }
    // The `File` constructor would copy `data`.
    directory.contents.set(names.at(-1) as string, Object.assign(new File([]), { data }));
  }

  /** Removes the file `name` from the root directory, and returns its contents. */
  takeFile(name: string): Uint8Array<ArrayBuffer> | undefined {
    const file = this.#root.dir.contents.get(name) as File | undefined;
    this.#root.dir.contents.delete(name);
    return file?.data as Uint8Array<ArrayBuffer> | undefined;
  }

  /** Removes every entry of the root directory that is not in `names`. */
  removeAllExcept(names: readonly string[]): void {
    const { contents } = this.#root.dir;
    for (const name of contents.keys()) if (!names.includes(name)) contents.delete(name);
  }
}

class RootDirectory extends PreopenDirectory {
  override path_open(...request: Parameters<PreopenDirectory["path_open"]>) {
    const { ret, fd_obj } = super.path_open(...request);
    return { ret, fd_obj: fd_obj instanceof OpenFile ? new GrowingFile(fd_obj.file) : fd_obj };
  }
}
