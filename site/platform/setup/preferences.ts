/**
 * The small parts of the user's set-up: the last language, the templates and the macros.
 *
 * Each has its own `localStorage` key and is read on every use, so no tab overwrites or misses
 * another's change.
 */
import { signal } from "@preact/signals";
import { DEFAULT_LANGUAGE } from "../content";
import { tryAccess, tryWrite } from "../storage/access";

const DEFAULT_MACRO_TEXT = "LOCAL";

export class SetupPreferences {
  /** The values that `localStorage` rejected, by name. Null is a rejected removal. */
  readonly #unstored = new Map<string, string | null>();
  readonly #changeCount = signal(0);
  readonly #prefix: string;

  /** `root` is the site's path, which separates two deployments on one host. */
  constructor(
    private readonly browser: Pick<Window, "localStorage">,
    root: string,
    private readonly languages?: readonly string[],
  ) {
    this.#prefix = `puzzlepad:3:${root}setup:`;
  }

  get hasUnstoredData(): boolean {
    void this.#changeCount.value;
    return this.#unstored.size > 0;
  }

  /** The language that the user last chose, or ran their own code in. */
  get lastLanguage(): string | undefined {
    const language = this.#readValue("language");
    return language && (this.languages?.includes(language) ?? true) ? language : undefined;
  }

  /** The language of a new problem. */
  get language(): string {
    return this.lastLanguage ?? DEFAULT_LANGUAGE;
  }

  setLanguage(language: string): void {
    this.#writeValue("language", language);
  }

  /** The macros as the user typed them, which may be invalid. See `parseMacros`. */
  get macroText(): string {
    return this.#readValue("macros") ?? DEFAULT_MACRO_TEXT;
  }

  setMacroText(text: string): void {
    this.#writeValue("macros", text);
  }

  getTemplate(language: string): string | undefined {
    return this.#readValue(`template:${language}`) ?? undefined;
  }

  /** Removes the template if `text` is empty. Returns whether the change was stored. */
  setTemplate(language: string, text: string): boolean {
    return this.#writeValue(`template:${language}`, text || null);
  }

  /** Updates the views if `key`, from another tab's storage event, is one of these values. */
  handleStorageChange(key: string | null): void {
    if (key === null || key.startsWith(this.#prefix)) this.#notifyViews();
  }

  #readValue(name: string): string | null {
    void this.#changeCount.value;
    if (this.#unstored.has(name)) return this.#unstored.get(name) ?? null;
    return tryAccess(() => this.browser.localStorage.getItem(this.#prefix + name)) ?? null;
  }

  #writeValue(name: string, value: string | null): boolean {
    const key = this.#prefix + name;
    const isStored = tryWrite(() => {
      const storage = this.browser.localStorage;
      if (value === null) storage.removeItem(key);
      else storage.setItem(key, value);
    });
    if (isStored) this.#unstored.delete(name);
    else this.#unstored.set(name, value);
    this.#notifyViews();
    return isStored;
  }

  #notifyViews(): void {
    this.#changeCount.value = this.#changeCount.peek() + 1;
  }
}
