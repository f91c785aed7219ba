/** Checks the spec against the tests, and generates a few inputs, while its tab is open. */
import { computed, type ReadonlySignal } from "@preact/signals";
import type { Calls } from "../../../backend/rpc";
import { AsyncComputed } from "../../../platform/async-computed";
import type { Role } from "./file-names";
import { selectSamples } from "./samples";
import type { StressStore } from "./store";

export type SpecPreview = Calls["preview_spec"]["result"];

/** The delay between the last edit of the spec and the request for its preview. */
const PREVIEW_DEBOUNCE_MS = 150;

export class SpecPreviewer {
  /** Null while the backend has yet to reply about the current spec and tests. */
  readonly current = computed(() => this.#previews.current?.result ?? null);
  /** The most recent preview of the open problem, which may be of an earlier text. */
  readonly latest = computed(() => {
    const latest = this.#previews.latest.value;
    const isOpen = latest?.args.problemNumber === this.store.openedProblemCount.value;
    return (isOpen && latest.result) || null;
  });
  readonly #previews;

  constructor(
    private readonly store: StressStore,
    openRole: ReadonlySignal<Role | undefined>,
  ) {
    const { names, problem, openedProblemCount } = store;
    const getArgs = () =>
      openRole.value === "spec"
        ? {
            text: names.getText(problem.value, "spec"),
            samplesJson: JSON.stringify(selectSamples(problem.value, names)),
            problemNumber: openedProblemCount.value,
          }
        : null;
    this.#previews = new AsyncComputed(getArgs, ({ text, samplesJson }, signal) =>
      this.#requestPreview(text, JSON.parse(samplesJson), signal),
    );
  }

  /** `signal` is not passed on, since aborting could restart the backend during a stress test. */
  async #requestPreview(
    text: string,
    samples: Record<string, string>,
    signal: AbortSignal,
  ): Promise<SpecPreview> {
    const emptyPreview = { errors: [], doubts: [], inputs: [], hasAssertions: false };
    if (!text) return emptyPreview;
    await new Promise((resolve) => setTimeout(resolve, PREVIEW_DEBOUNCE_MS));
    signal.throwIfAborted();
    return this.store.services
      .sendRequest("preview_spec", { text, samples })
      .catch((error: Error) => ({
        ...emptyPreview,
        errors: [{ line: null, text: error.message }],
      }));
  }
}
