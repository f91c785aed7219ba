/** Replaces the input with a text from the backend, as Generate does, without losing any typing. */
import pLimit from "p-limit";
import { type Content, type ContentSource, EMPTY_CONTENT } from "../../../platform/content";
import type { PuzzleStore } from "./store";

export class InputRewriter {
  readonly #enqueueTask = pLimit(1);
  /** The input at the latest request, or the result of a rewrite since. Any other input was typed. */
  #expectedInput: Content | undefined;

  constructor(private readonly store: PuzzleStore) {}

  /** Calls run in sequence, so `transformText` receives the result of the previous call. */
  rewriteInput(
    origin: ContentSource,
    transformText: (text: string) => Promise<string>,
  ): Promise<void> {
    const { store } = this;
    this.#expectedInput = store.page.input;
    return this.#enqueueTask(async () => {
      const { input } = store.page;
      if (input !== this.#expectedInput) return;
      const text = await transformText(input.text).catch((error: Error) => error);
      if (store.page.input !== input) return;
      if (text instanceof Error) return store.setInputError(text);
      this.#expectedInput = text ? { text, origin } : { ...EMPTY_CONTENT };
      store.solveInput(this.#expectedInput);
    });
  }
}
