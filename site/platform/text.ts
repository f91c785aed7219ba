/** Functions for texts that may be megabytes long. The measurements neither split nor copy them. */

/** Returns the lengths of the common prefix and of the common suffix, which do not overlap. */
export function measureCommonAffixes(a: string, b: string): { start: number; end: number } {
  const maxLength = Math.min(a.length, b.length);
  let start = 0;
  while (start < maxLength && a[start] === b[start]) start++;
  let end = 0;
  while (end < maxLength - start && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return { start, end };
}

/** Counts up to `maxCount` lines. As in a textarea, a trailing newline starts another line. */
export function countLines(text: string, maxCount = Infinity): number {
  let lineCount = 1;
  for (
    let index = text.indexOf("\n");
    index >= 0 && lineCount < maxCount;
    index = text.indexOf("\n", index + 1)
  ) {
    lineCount++;
  }
  return lineCount;
}

/**
 * Converts CRLF and CR to LF, as a textarea and the editor do, so that their texts compare equal.
 */
export function normalizeNewlines(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
