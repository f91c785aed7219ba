/** A fingerprint of everything, except the tests and the input, that a job's result depends on. */
import type { JobDescription } from "./job";

/** Equal descriptions have equal keys, also after a reload. */
export function computeJobKey(description: JobDescription, libraryRevision: string): string {
  const { problem, problemOutline = problem, settings, timeLimit, memoryLimit } = description;
  const programs = { ...problemOutline, omitted_sizes: undefined };
  const fields = [programs, settings, timeLimit, memoryLimit, libraryRevision];
  return hashText(JSON.stringify(fields, normalizeRecord));
}

/** Returns the names of those `languages` that the job has a non-empty program in. */
export function listLanguages(
  { problem, problemOutline = problem }: JobDescription,
  languages: Record<string, { suffixes: readonly string[] }>,
): string[] {
  if (problemOutline.kind === "puzzle") return [problemOutline.language];
  const paths = Object.entries(problemOutline.files).flatMap(([path, text]) =>
    text ? path.toLowerCase() : [],
  );
  const hasProgram = (suffix: string) => paths.some((path) => path.endsWith(suffix));
  return Object.entries(languages)
    .filter(([, { suffixes }]) => suffixes.some(hasProgram))
    .map(([name]) => name);
}

/** Sorts a record's keys, and drops its empty strings, because an empty file counts as absent. */
function normalizeRecord(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value).filter(([, field]) => field !== "");
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Two independent 32-bit multiplicative hashes. `crypto.subtle` is asynchronous. */
function hashText(text: string): string {
  let [first, second] = [1, 2];
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    first = Math.imul(first ^ (first >>> 15) ^ unit, 0x2c1b3c6d);
    second = Math.imul((second ^ (second >>> 13)) + unit, 0x297a2d39);
  }
  return [first, second].map((hash) => (hash >>> 0).toString(36)).join("-");
}
