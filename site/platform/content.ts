/** The texts and settings that every page stores and shares. */

/**
 * A view's options. They are part of permalinks, so a view must tolerate any value of these types.
 */
export type ViewOptions = Readonly<Record<string, string | number | boolean | null>>;

export const TABS = ["play", "solve", "check", "code"] as const;

export type Tab = (typeof TABS)[number];

export const BOXES = ["input", "output", "code"] as const;

export type Box = (typeof BOXES)[number];

export type TextBox = Exclude<Box, "code">;

/**
 * How a text came into its box:
 * - `edit`: the user changed the text that was there;
 * - `fresh`: the user replaced all of it, by typing, pasting or with a file;
 * - `draft`: it is one of the user's drafts;
 * - `link`: it came from a permalink;
 * - `page`: the site provided it, as with an example, a random input or a counterexample.
 */
export type ContentSource = "edit" | "fresh" | "draft" | "link" | "page";

export interface Content {
  text: string;
  origin: ContentSource;
  /** The name of the file that `text` was read from. */
  name?: string;
  /** The language of code. A change that omits it retains the previous language. */
  language?: string;
  /** For code from a link: the content that it replaced in the editor. */
  replacedContent?: Content;
  /** A link's settings, which override the user's for this text and for edits of it. */
  settings?: Partial<JudgeSettings> | undefined;
}

/** The language of code in a link or a session that specifies none. */
export const DEFAULT_LANGUAGE = "python";

export function getLanguage(code: Pick<Content, "language">): string {
  return code.language ?? DEFAULT_LANGUAGE;
}

/** A message in each of the site's languages, so that it survives a language switch. */
export type LocalizedText = Record<string, string>;

/** The name of a rule for judging an output. Null means the puzzle's default rule. */
export type Rule = string | null;

export const EMPTY_CONTENT: Content = { text: "", origin: "page" };

export function isUserContent({ origin }: Content): boolean {
  return origin !== "link" && origin !== "page";
}

export const DEFAULT_TIME_LIMITS = { timeLimit: 5, huntSeconds: 10 };
/** In seconds. */
export const TIME_LIMIT_RANGE = { min: 0.1, max: 60 };

export interface Wheel {
  name: string;
  bytes: ArrayBuffer;
}

/** The settings that a link can specify. */
export interface JudgeSettings {
  rule: Rule;
  /** The C++ standard, or null for the default. */
  standard: string | null;
  /** Whether compiled code is checked for undefined behaviour. */
  checks: boolean;
}

/** The fields of a page's state that shared components use. */
export interface SharedState extends JudgeSettings, Record<Box, Content> {
  timeLimit: number;
  huntSeconds: number;
}

export interface ChangeOptions {
  /** Whether one Undo reverts this change together with the previous one. */
  isContinuation?: boolean;
}

/** Reads and changes the fields `Field` of either page's store. */
export interface StateAccess<Field extends keyof SharedState> {
  readonly page: Pick<SharedState, Field>;
  updatePage(changes: Partial<Pick<SharedState, Field>>, options?: ChangeOptions): void;
}
