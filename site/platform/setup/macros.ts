/** Parses the macros of a debug run. */

/** Words are separated by white space or commas, except inside quotes or parentheses. */
const WORD = /(?:"[^"\n]*"|'[^'\n]*'|\([^()\n]*\)|[^\s,])+/g;
/** A value's quotes are balanced, and it has no comment or backslash outside them. */
const DEFINITION =
  /^(?:-D)?(?!defined\b)([A-Za-z_]\w*)(?:=((?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\/(?![/*])|[^"'\\/])+))?$/;

export type MacroParseResult = { macros: Record<string, string> } | { invalidText: string };

/** Accepts `NAME`, which is 1, and `NAME=VALUE`. Either may follow a compiler's `-D`. */
export function parseMacros(text: string): MacroParseResult {
  const definitions: [name: string, value: string][] = [];
  for (const word of text.match(WORD) ?? []) {
    if (word === "-D") continue;
    const [, name, value = "1"] = DEFINITION.exec(word) ?? [];
    if (!name) return { invalidText: word };
    definitions.push([name, value]);
  }
  return { macros: Object.fromEntries(definitions) };
}
