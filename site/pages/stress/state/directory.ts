/** A problem as a directory of files, and as a zip of that directory. */
import { strToU8, type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import { normalizeNewlines } from "../../../platform/text";
import { isTestRole, type Role } from "./file-names";
import type { ProblemPayload } from "./sharing";

/** The file that holds a link's payload without its `files`. */
export const SETTINGS_FILE = "puzzlepad.json";
/** The zip format's compression method numbers. */
const [STORED, DEFLATED] = [0, 8];

/** Files that are read only on request. Paths have forward slashes. */
export interface FileSource {
  sizes: Record<string, number>;
  /** Undefined for a file that cannot be opened. */
  getBlobs(paths: string[]): (Blob | undefined)[];
}

export type ReadResult = string | { cause: "too_large" | "not_text" | "read_failed" };

export interface SizeLimits {
  sourceBytes: number;
  testBytes: number;
  zipBytes: number;
}

export function getDirectoryName(problemName: string): string {
  return (
    problemName
      .replace(/[^\p{L}\p{N}_]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 60) || "problem"
  );
}

export function createProblemZip({ files, ...settings }: ProblemPayload): Uint8Array<ArrayBuffer> {
  const texts = { ...files, [SETTINGS_FILE]: `${JSON.stringify(settings, null, 2)}\n` };
  const entries = Object.entries(texts).map(([name, text]) => [
    `${getDirectoryName(settings.name)}/${name}`,
    strToU8(text),
  ]);
  return zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>;
}

/** Lists the entries of `zip`, and inflates none until `getBlobs`. Throws if `zip` is invalid. */
export function openZip(zip: Uint8Array): FileSource {
  const entries = new Map<string, UnzipFileInfo>();
  unzipSync(zip, {
    filter(entry) {
      // PowerShell's Compress-Archive writes backslashes.
      const path = entry.name.replaceAll("\\", "/").replace(/^\.\//, "");
      if (path && !path.endsWith("/")) entries.set(path, entry);
      return false;
    },
  });
  const getSize = (entry: UnzipFileInfo) =>
    entry.compression === STORED ? entry.size : entry.originalSize;
  return {
    sizes: Object.fromEntries([...entries].map(([path, entry]) => [path, getSize(entry)])),
    getBlobs(paths) {
      const names = paths.map((path) => entries.get(path)?.name ?? "");
      const selected = new Set(names);
      const contents = unzipSync(zip, {
        filter: ({ name, compression }) =>
          selected.has(name) && [STORED, DEFLATED].includes(compression),
      });
      return names.map((name) => contents[name] && new Blob([contents[name] as BlobPart]));
    },
  };
}

export function getMaxBytes(role: Role | undefined, limits: SizeLimits): number {
  return isTestRole(role) ? limits.testBytes : limits.sourceBytes;
}

/** Decodes `blob` as UTF-8, or as UTF-16 after a byte-order mark, which only FileReader honours. */
export function readText(blob: Blob | undefined): Promise<ReadResult> {
  return new Promise((resolve) => {
    if (!blob) return resolve({ cause: "read_failed" });
    const reader = new FileReader();
    reader.onerror = () => resolve({ cause: "read_failed" });
    reader.onload = () => {
      const text = reader.result as string;
      resolve(text.includes("\0") ? { cause: "not_text" } : normalizeNewlines(text));
    };
    reader.readAsText(blob, "utf-8");
  });
}
