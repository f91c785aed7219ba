/**
 * Detects source code that is evidently not in the selected language.
 *
 * A line counts for one language only if it cannot be in another, and only outside the other's
 * comments and strings. So `#include` alone says nothing against Python, where it is a comment.
 */

/** The languages that only the command line can build, each with an example source file name. */
export const COMMAND_LINE_LANGUAGES: Record<string, { title: string; file: string }> = {
  java: { title: "Java", file: "Main.java" },
  rust: { title: "Rust", file: "sol.rs" },
};

/** Detection runs on every keystroke, so it reads only the start of a long text or line. */
const MAX_SCANNED_CHARS = 100_000;
const MAX_LINE_CHARS = 300;

const LINE_STRINGS = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/.source;
const PYTHON_TRIVIA = new RegExp(`#.*|("""|''')[^]*?\\1|${LINE_STRINGS}`, "g");
const C_TRIVIA = new RegExp(`//.*|/\\*[^]*?\\*/|R"(\\w*)\\([^]*?\\)\\1"|${LINE_STRINGS}`, "g");
const C_DIRECTIVE = /^[ \t]*#(?:\\\n|.)*/gm;
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*[<"]/m;

/** Syntax errors in Python. */
const C_FAMILY_LINE = joinPatterns([
  /\) *(?:const *)?\{/,
  /\b(?:int|long|void|char|double|bool|auto|signed|struct|typedef|namespace) +(?!(?:i[fns]|for|and|or|not|else|as|import)\b)[A-Za-z_]/,
  /\bstd::|^ *(?:for *\(.*;.*;|import java\.|fn main)/,
]);
/** Syntax errors in C and C++. */
const PYTHON_LINE = joinPatterns([
  /^\s*(?:def \w+ *\(|from [\w.]+ import\b|elif\b)/,
  /^\s*import [\w., ]+(?:$|;\s*\S)/,
  /^\s*(?:for\b[^;{}]*\bin\b[^;{}]*|(?:if|while)\b[^;{}?]*[^:;{}?]|else|try):\s*$/,
  /^\s*for [\w, *]+ in\b/,
  /\bint\(input\(|\b(?:input|read|readline)\(\)\.(?:split|r?strip)\(|\bopen\(0\)|\bsys\.std(?:in|out)\b/,
  /^(?:print|exec)\([^;]*$|^[\w, *]+=[^;]*\binput\(\)[^;]*$/,
]);
const COMMAND_LINE_PATTERNS = {
  java: /^\s*import java\.|\bstatic\s+(?:public\s+)?void\s+main\s*\(\s*(?:final\s+)?String\b|\bSystem\.out\.print|\bpublic\s+(?:static\s+)?(?:int|long|void|boolean)\b/m,
  rust: /^[ \t]*(?:pub )?fn main[ \t]*\(|^use std::|\blet mut \w/m,
};
const C_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*<[\w/]+\.h>/m;
const CPP_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*(?:<\w+>|[<"](?:bits\/|atcoder\/|testlib\.h))/m;
const CPP_SYNTAX =
  /\busing\s+namespace\b|\bstd::|\btemplate\s*<|\bcin\s*>>|\bcout\s*<<|\bclass\s+\w+\s*\{|\bconstexpr\b|\busing\s+\w+\s*=|\boperator\s*[<+*-]=?\s*\(|\bauto\s+\w+\s*=|\b(?:int|long|char|double)\s*&\s*\w+\s*[,)=]|\bnew\s+\w+\s*[[(]|\bvector\s*<\s*\w+\s*>/;

/** Returns null if `text` may be in `selectedLanguage`, or if its language is not evident. */
export function detectOtherLanguage(text: string, selectedLanguage: string): string | null {
  const detected = detectLanguage(text.slice(0, MAX_SCANNED_CHARS), selectedLanguage);
  // C++ accepts most C programs.
  const isAccepted =
    detected === selectedLanguage || (detected === "c" && selectedLanguage === "cpp");
  return isAccepted ? null : detected;
}

function detectLanguage(text: string, selectedLanguage: string): string | null {
  const asPython = removeTrivia(text, PYTHON_TRIVIA);
  const asC = removeTrivia(text, C_TRIVIA).replace(C_DIRECTIVE, "");
  for (const [language, pattern] of Object.entries(COMMAND_LINE_PATTERNS))
    if (pattern.test(asPython) && pattern.test(asC)) return language;
  const pythonScore = countMatchingLines(asC, PYTHON_LINE);
  const hasOnlyDirectives = INCLUDE.test(text) && !asPython.trim();
  const hasCSyntax = hasOnlyDirectives || countMatchingLines(asPython, C_FAMILY_LINE) > 0;
  // Python allows a final semicolon, so it counts only beside other evidence.
  const cScore = hasCSyntax ? 1 + countMatchingLines(asC, /[;{}]\s*$/) : 0;
  const isPythonOneLiner =
    !hasCSyntax && /\b(?:print|input)\(/.test(asPython) && !/;\s*$/m.test(asPython);
  if (pythonScore > cScore || isPythonOneLiner) return "python";
  if (cScore === pythonScore) return null;
  if (CPP_INCLUDE.test(text) || usesCppSyntax(asC, text)) return "cpp";
  const hasImplicitInt = /(?:^|[;}])\s*main\s*\(/.test(asC);
  return selectedLanguage === "c" || C_INCLUDE.test(text) || hasImplicitInt ? "c" : "cpp";
}

/** `code` is `text` without comments, strings and directives. */
function usesCppSyntax(code: string, text: string): boolean {
  const hasBuiltInBool =
    /\bbool\s+\w/.test(code) && !/stdbool|typedef.*\bbool\b|define\s+bool|\}\s*bool\s*;/.test(text);
  const hasBareStructName =
    !code.includes("typedef") &&
    [...code.matchAll(/\bstruct\s+(\w+)\s*\{/g)].some(([, name]) =>
      new RegExp(`(?:^|[;{(,])\\s*${name}\\s+\\w`, "m").test(code),
    );
  return CPP_SYNTAX.test(code) || hasBuiltInBool || hasBareStructName;
}

/** Removes each comment, and empties each string. */
function removeTrivia(text: string, trivia: RegExp): string {
  return text.replace(trivia, (match) => (/^[#/]/.test(match) ? "" : '""'));
}

function countMatchingLines(text: string, pattern: RegExp): number {
  return text.split("\n").filter((line) => pattern.test(line.slice(0, MAX_LINE_CHARS))).length;
}

function joinPatterns(patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}
