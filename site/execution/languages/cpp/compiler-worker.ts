/** Runs LLVM's tools for the page, with the commands that puzzlepad.languages.clang chooses. */
import { tightenBoundsChecks } from "./bounds-checks";
import type { CompilerAssets } from "./compiler-assets";
import { Llvm, type ToolResult } from "./llvm";

/** `command` generates `file`. */
interface PrecompiledHeader {
  file: string;
  command: string[];
}

export interface BuildStep {
  files: Record<string, string | Uint8Array>;
  /** The precompiled header that `commands` include. */
  header: PrecompiledHeader | null;
  /** Run in order, until one fails. */
  commands: string[][];
  /** The name of the file to return as `StepResult.output`. */
  output_file: string | null;
  /** Added to the notes of every run of the built program. */
  notes?: Record<string, string>;
}

export interface StepResult {
  /** The number of commands that succeeded. */
  succeeded_count: number;
  log: string;
  crash: "stack" | "memory" | "other" | null;
  output?: Uint8Array<ArrayBuffer> | undefined;
}

export interface CompilerSetup extends CompilerAssets {
  /** The name of the cache for precompiled headers. */
  cacheName: string;
  /** The prefix of the cache keys, so that a new sysroot invalidates the headers. */
  sysrootUrl: string;
}

/** A precompiled header takes about 25 MB. */
const MAX_CACHED_HEADERS = 3;

let setup: CompilerSetup;
let llvm: Llvm;
const headersByUrl = new Map<string, Uint8Array<ArrayBuffer>>();

// The page sends a step only after it has received the previous step's result.
self.onmessage = async ({ data }: MessageEvent<CompilerSetup | BuildStep>) => {
  if ("llvm" in data) {
    setup = data;
    llvm = new Llvm(data.llvm, data.sysroot, "usr/");
  } else postMessage(await executeStep(data));
};

async function executeStep(step: BuildStep): Promise<StepResult> {
  const { files, header, commands, output_file: outputFile } = step;
  const result: StepResult = { succeeded_count: 0, log: "", crash: null };
  try {
    for (const [name, content] of Object.entries(files)) {
      llvm.writeFile(
        name,
        typeof content === "string" ? new TextEncoder().encode(content) : content,
      );
    }
    if (header) llvm.writeFile(header.file, await getPrecompiledHeader(header));
    for (const command of commands) {
      const { status, log } = await runCommand(command);
      result.log += log;
      if (status) return result;
      result.succeeded_count++;
    }
    // `slice` drops the buffer's spare capacity, which `postMessage` would otherwise copy.
    return { ...result, output: outputFile ? llvm.takeFile(outputFile)?.slice() : undefined };
  } catch (error) {
    const log = String(error);
    const isStackOverflow = /call stack|too much recursion|out of bounds/i.test(log);
    const isOutOfMemory = /RangeError|memory|alloc/i.test(log);
    const crash = isStackOverflow ? "stack" : isOutOfMemory ? "memory" : "other";
    return { ...result, log, crash };
  } finally {
    llvm.removeAllExcept(["usr"]);
  }
}

/** Every command but `tighten-bounds-checks FILE` is one of LLVM's tools. */
async function runCommand(command: string[]): Promise<ToolResult> {
  const [tool, file = ""] = command;
  if (tool !== "tighten-bounds-checks") return llvm.runTool(command);
  const ir = new TextDecoder().decode(llvm.takeFile(file));
  llvm.writeFile(file, new TextEncoder().encode(tightenBoundsChecks(ir)));
  return { status: 0, log: "" };
}

/** Looks in memory, then in cache storage, and otherwise runs `command`. */
async function getPrecompiledHeader({ file, command }: PrecompiledHeader) {
  const url = `${setup.sysrootUrl}?${encodeURIComponent(command.join(" "))}`;
  const cache = await globalThis.caches?.open(setup.cacheName).catch(() => undefined);
  let content = headersByUrl.get(url) ?? (await readHeader(cache, url).catch(() => undefined));
  if (!content) {
    const { log } = await llvm.runTool(command);
    content = llvm.takeFile(file)?.slice();
    if (!content) throw new Error(log);
    void storeHeader(cache, url, content).catch(() => {});
  }
  headersByUrl.set(url, content);
  for (const oldUrl of [...headersByUrl.keys()].slice(0, -MAX_CACHED_HEADERS))
    headersByUrl.delete(oldUrl);
  return content;
}

async function readHeader(cache: Cache | undefined, url: string) {
  const response = await cache?.match(url);
  return response && new Uint8Array(await response.arrayBuffer());
}

async function storeHeader(
  cache: Cache | undefined,
  url: string,
  content: Uint8Array<ArrayBuffer>,
) {
  await cache?.put(url, new Response(content));
  for (const oldRequest of (await cache?.keys())?.slice(0, -MAX_CACHED_HEADERS) ?? [])
    await cache?.delete(oldRequest);
}
