/** The state and services that the puzzle page's panels share. */

import type { BackendClient } from "../../backend/client";
import type { Explanation, PuzzleAnswer } from "../../backend/rpc";
import type { AnyView } from "../../components/view";
import { config } from "../../platform/config";
import { resolveSiteUrl } from "../../platform/dom";
import type { BrowserEnvironment } from "../../platform/storage/session";
import { InputRewriter } from "./state/input-rewriter";
import { createPuzzleResults, type PuzzleResults } from "./state/results";
import { PuzzleStore } from "./state/store";

declare module "../../platform/config" {
  interface Config {
    /** The first example's results, computed by the build so that they show before Python loads. */
    opening: { answer: PuzzleAnswer; explanation: Explanation };
  }
}

export interface PageContext {
  store: PuzzleStore;
  results: PuzzleResults;
  rewriter: InputRewriter;
  backend: BackendClient;
}

/** `browser` provides the storage, location and history that the store uses. */
export function createPageContext(
  browser: BrowserEnvironment,
  backend: BackendClient,
  view: AnyView,
): PageContext {
  const root = new URL(resolveSiteUrl("")).pathname;
  const store = new PuzzleStore(browser, {
    ...config,
    root,
    example: config.examples[0]?.text ?? "",
  });
  return {
    store,
    backend,
    results: createPuzzleResults(store, backend, view),
    rewriter: new InputRewriter(store),
  };
}
