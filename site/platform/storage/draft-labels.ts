/** Creates the excerpts that distinguish drafts, most of which share a long prefix. */
import { measureCommonAffixes } from "../text";

const MAX_EXCERPT_CHARS = 32;
const MAX_CONTEXT_CHARS = 16;

/**
 * Returns a unique excerpt of each of `texts`, from where it first differs from the most similar
 * text in `texts` and `builtInTexts`.
 */
export function createExcerpts(
  texts: readonly string[],
  builtInTexts: readonly string[] = [],
): string[] {
  // In sorted order, the text with the longest common prefix is an adjacent one.
  const sorted = [...new Set([...texts, ...builtInTexts])].sort();
  const occurrenceCounts = new Map<string, number>();
  return texts.map((text) => {
    const index = sorted.indexOf(text);
    const neighbours = [sorted[index - 1] ?? "", sorted[index + 1] ?? ""];
    const excerpt = extractExcerpt(
      text,
      Math.max(...neighbours.map((other) => measureCommonAffixes(text, other).start)),
    );
    const occurrence = (occurrenceCounts.get(excerpt) ?? 0) + 1;
    occurrenceCounts.set(excerpt, occurrence);
    return occurrence > 1 ? `${excerpt} (${occurrence})` : excerpt;
  });
}

function extractExcerpt(text: string, differenceOffset: number): string {
  const offset = Math.min(differenceOffset, text.trimEnd().length - 1);
  const lineStart = text.lastIndexOf("\n", offset - 1) + 1;
  const start = offset < MAX_CONTEXT_CHARS ? 0 : Math.max(lineStart, offset - MAX_CONTEXT_CHARS);
  const rest = text.slice(start).trim();
  const singleLine = rest
    .slice(0, 8 * MAX_EXCERPT_CHARS)
    .replace(/\s+/g, (whitespace) => (whitespace.includes("\n") ? " / " : " "));
  const isTruncated = singleLine.length > MAX_EXCERPT_CHARS || rest.length > 8 * MAX_EXCERPT_CHARS;
  return `${start ? "…" : ""}${singleLine.slice(0, MAX_EXCERPT_CHARS).trimEnd().toWellFormed()}${isTruncated ? "…" : ""}`;
}
