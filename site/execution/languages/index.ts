/** The registry of languages, keyed by the names in pysrc/puzzlepad/languages/. */
import { createCompiledLanguage } from "./cpp";
import type { LanguageSupport } from "./language";
import { python } from "./python";

const LANGUAGES: Record<string, LanguageSupport> = {
  python,
  cpp: createCompiledLanguage("cpp"),
  c: createCompiledLanguage("c"),
};

export function getLanguageSupport(name: string): LanguageSupport {
  return LANGUAGES[name] as LanguageSupport;
}
