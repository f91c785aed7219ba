/** Reads the headers among picked files, directories and zips. */
import { unzipSync } from "fflate";
import pLimit from "p-limit";
import { normalizeNewlines } from "../text";
import { getGroupName } from "./library";

export const HEADER_SUFFIXES = [".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tcc"];
export const MAX_HEADER_COUNT = 2000;
export const MAX_LIBRARY_BYTES = 16 * 2 ** 20;
export const MAX_HEADER_BYTES = 2 ** 20;
const MAX_ZIP_BYTES = 128 * 2 ** 20;
/** Browsers fail when several hundred files are read at once. */
const MAX_CONCURRENT_READS = 100;
const DIRECTIVE = /^[ \t]*#[ \t]*(?:include[ \t]*[<"]|pragma once|ifndef \w+$|define [A-Z_])/m;

export class HeaderImportError extends Error {
  /** `limitBytes` is the size limit that the file at `path`, or else the library, would exceed. */
  constructor(
    readonly reason: "none" | "too_many" | "too_large" | "unreadable",
    readonly path = "",
    readonly limitBytes = MAX_LIBRARY_BYTES,
  ) {
    super(`Cannot import headers: reason "${reason}", path "${path}"`);
  }
}

/** By path, with forward slashes. Undefined for a file that cannot be opened. */
export type PickedFiles = ReadonlyMap<string, Blob | undefined>;

/** Files whose sizes are known before any is read. */
interface FileListing {
  sizes: Map<string, number>;
  readFiles(paths: string[]): Promise<Uint8Array[]>;
}

/**
 * Returns the headers among `picked`, and the number of other files. Rejects with a
 * HeaderImportError if there is none, or if they do not fit beside the texts of `library`.
 */
export async function readHeaders(
  picked: PickedFiles,
  library: Readonly<Record<string, string>>,
): Promise<{ headers: Record<string, string>; skippedCount: number }> {
  const isZip = ([path]: [string, unknown]) => /^[^/]*\.zip$/i.test(path);
  const listings = [
    listBlobs(new Map([...picked].filter((entry) => !isZip(entry)))),
    ...(await Promise.all([...picked].filter(isZip).map((entry) => listZip(...entry)))),
  ];
  const allSizes = listings.flatMap(({ sizes }) => [...sizes]);
  checkLimits(allSizes.filter(mayBeHeader), library);
  const entries: [path: string, text: string][] = [];
  for (const { sizes, readFiles } of listings) {
    const paths = [...sizes].filter(mayBeHeader).map(([path]) => path);
    const contents = await readFiles(paths);
    entries.push(
      ...paths.map((path, index): [string, string] => [
        path,
        decodeText(contents[index] as Uint8Array),
      ]),
    );
  }
  // A file with no suffix may be a licence, a script or an executable.
  const headers = entries.filter(
    ([path, text]) => !text.includes("\0") && (hasHeaderSuffix(path) || DIRECTIVE.test(text)),
  );
  if (!headers.length) throw new HeaderImportError("none");
  return { headers: Object.fromEntries(headers), skippedCount: allSizes.length - headers.length };
}

function hasHeaderSuffix(path: string): boolean {
  return HEADER_SUFFIXES.some((suffix) => path.toLowerCase().endsWith(suffix));
}

function mayBeHeader([path, size]: [string, number]): boolean {
  if (/(?:^|\/)(?:\.|__MACOSX\/|node_modules\/)/.test(path)) return false;
  return hasHeaderSuffix(path) || (/\/[^./]+$/.test(path) && size <= MAX_HEADER_BYTES);
}

function checkLimits(sizes: [string, number][], library: Readonly<Record<string, string>>): void {
  const [largePath] = sizes.find(([, size]) => size > MAX_HEADER_BYTES) ?? [];
  if (largePath) throw new HeaderImportError("too_large", largePath, MAX_HEADER_BYTES);
  const replacedGroups = new Set(sizes.map(([path]) => getGroupName(path)));
  const finalSizes = Object.entries(library)
    .filter(([path]) => !replacedGroups.has(getGroupName(path)))
    .map(([, text]) => text.length)
    .concat(sizes.map(([, size]) => size));
  const totalBytes = finalSizes.reduce((sum, size) => sum + size, 0);
  if (finalSizes.length > MAX_HEADER_COUNT || totalBytes > MAX_LIBRARY_BYTES)
    throw new HeaderImportError("too_many");
}

function listBlobs(blobs: PickedFiles): FileListing {
  return {
    sizes: new Map([...blobs].map(([path, blob]) => [path, blob?.size ?? 0])),
    readFiles: (paths) =>
      pLimit(MAX_CONCURRENT_READS).map(paths, (path) => readBytes(path, blobs.get(path))),
  };
}

/** The files are listed under a directory with the zip's name, unless they all share one. */
async function listZip(zipName: string, zip: Blob | undefined): Promise<FileListing> {
  if (zip && zip.size > MAX_ZIP_BYTES)
    throw new HeaderImportError("too_large", zipName, MAX_ZIP_BYTES);
  const bytes = await readBytes(zipName, zip);
  const unzipEntries = (filter: (entry: { name: string; originalSize: number }) => boolean) => {
    try {
      return unzipSync(bytes, { filter });
    } catch {
      throw new HeaderImportError("unreadable", zipName);
    }
  };
  const entries: { name: string; path: string; size: number }[] = [];
  unzipEntries(({ name, originalSize: size }) => {
    // PowerShell's Compress-Archive writes backslashes.
    const path = name.replaceAll("\\", "/").replace(/^\.?\//, "");
    if (!/\/$|^__MACOSX\//.test(path)) entries.push({ name, path, size });
    return false;
  });
  const topDirectory = `${getGroupName(entries[0]?.path ?? "")}/`;
  const isNested = entries.every(({ path }) => path.startsWith(topDirectory));
  const prefix = isNested ? "" : zipName.replace(/\.zip$/i, "/");
  const namesByPath = new Map(entries.map(({ name, path }) => [prefix + path, name]));
  return {
    sizes: new Map(entries.map(({ path, size }) => [prefix + path, size])),
    async readFiles(paths) {
      const names = paths.map((path) => namesByPath.get(path) as string);
      const selected = new Set(names);
      const contents = unzipEntries(({ name }) => selected.has(name));
      return names.map((name) => contents[name] as Uint8Array);
    },
  };
}

async function readBytes(path: string, blob: Blob | undefined): Promise<Uint8Array> {
  const buffer = await blob?.arrayBuffer().catch(() => undefined);
  if (!buffer) throw new HeaderImportError("unreadable", path);
  return new Uint8Array(buffer);
}

/** Decodes UTF-8, or UTF-16 after a byte-order mark, as Visual Studio may save a header. */
function decodeText(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return normalizeNewlines(new TextDecoder(encoding).decode(bytes));
}
