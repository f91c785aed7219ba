/** The configuration that the build embeds in the page as JSON. */

import { getElement } from "./dom";

/** The puzzle page adds its own fields in pages/puzzle/context.ts. */
export interface Config {
  puzzle: string;
  /** The title of every puzzle, by name. */
  titles: Record<string, string>;
  runtime: Record<
    "worker" | "python" | "wasm" | "library" | "bundle",
    { path: string; bytes: number }
  >;
  /** The Python modules that only jobs and the stress page need, in order of installation. */
  lazyBundles: { path: string; bytes: number }[];
  messages: Record<string, string>;
  examples: { title: string; lesson: string; text: string }[];
  levels: { name: string; title: string; lesson: string; text: string }[];
  /** The judging rules, the default first. Empty if the puzzle has only one. */
  rules: { name: string; title: string; about: string }[];
  limits: Record<"inputChars" | "outputBytes" | "linkBytes" | "chatChars", number>;
  languages: Record<
    string,
    { title: string; suffix: string; suffixes: string[]; standards: string[]; starter: string }
  >;
  runner: unknown;
  compiler: unknown;
}

export const config: Config = JSON.parse(getElement("config").textContent);
export const lang = document.documentElement.lang;
