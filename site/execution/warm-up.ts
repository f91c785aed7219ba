/** Prepares a language before the first job, with the starter program and never a user's code. */

import type { BackendClient } from "../backend/client";
import { config } from "../platform/config";
import type { SharedState } from "../platform/content";
import { createJobContext } from "./job-context";
import { getLanguageSupport } from "./languages";

export function warmUpLanguage(
  backend: BackendClient,
  language: string,
  { standard, checks }: Pick<SharedState, "standard" | "checks">,
): void {
  const starter = { text: config.languages[language]?.starter ?? "", standard, checks, wheels: [] };
  getLanguageSupport(language).warmUp(
    starter,
    createJobContext(backend, new AbortController().signal),
  );
}
