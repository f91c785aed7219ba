/**
 * A puzzle page's tests: the examples, the user's own inputs and the remembered counterexamples.
 * The last two are drafts, which have one storage key each, so tabs cannot overwrite each other's.
 */
import { batch, computed, signal } from "@preact/signals";
import type { ListedTest, TestSource, TestTexts } from "../../../execution/test-source";
import { type Draft, MAX_STORED_CHARS } from "../../../platform/storage/drafts";
import type { PuzzleStore } from "./store";

const DRAFT_KINDS = { own: "tests", counterexample: "failures" } as const;
type StoredKind = keyof typeof DRAFT_KINDS;
const STORED_KINDS = Object.keys(DRAFT_KINDS) as StoredKind[];

export class PuzzleTestSource implements TestSource {
  readonly hasComputedAnswers = true;
  readonly tests = computed((): ListedTest[] => [
    ...this.examples.map(({ title, text }, index) => ({
      id: `example-${index}`,
      name: title,
      kind: "sample" as const,
      input: text,
      expected: null,
      isReadOnly: true,
    })),
    ...this.#listStoredTests(),
  ]);
  readonly #revision = signal(0);
  /** Inputs over MAX_STORED_CHARS, by id. No puzzle accepts one, so it is shown but not stored. */
  readonly #oversizedInputs = new Map<string, string>();
  /** The former keys of edited counterexamples, by their new keys. A test's id must not change. */
  readonly #idsByKey = new Map<string, string>();

  constructor(
    private readonly store: PuzzleStore,
    private readonly examples: readonly { title: string; text: string }[],
    private readonly formatName: (kind: StoredKind, number: number) => string,
  ) {
    for (const kind of Object.values(DRAFT_KINDS))
      store.drafts.setChangeListener(kind, () => this.#invalidateTests());
  }

  addTest({ input }: TestTexts): string {
    const { key } = this.store.drafts.appendDraft(DRAFT_KINDS.own, "");
    this.editTest(key, { input });
    return key;
  }

  /** An edited counterexample becomes one of the user's tests, which are never evicted. */
  editTest(id: string, { input }: Partial<TestTexts>): void {
    if (input === undefined) return;
    const counterexample = this.#findDraft(id, ["counterexample"]);
    const draft = counterexample ? this.#convertToOwnTest(counterexample) : this.#findDraft(id);
    if (!draft) return;
    const isOversized = input.length > MAX_STORED_CHARS;
    if (isOversized) this.#oversizedInputs.set(id, input);
    else this.#oversizedInputs.delete(id);
    this.#saveDraft(isOversized ? draft : { ...draft, text: input });
  }

  removeTest(id: string): () => void {
    const draft = this.#findDraft(id);
    if (draft) this.store.drafts.removeDraft(draft);
    return () => draft && this.#saveDraft(draft);
  }

  loadTest({ input, kind }: ListedTest): void {
    this.store.solveInput({ text: input, origin: kind === "own" ? "draft" : "page" });
  }

  /** Both kinds are ordered together by age, so that a converted test keeps its position. */
  #listStoredTests(): ListedTest[] {
    void this.#revision.value;
    const entries = STORED_KINDS.flatMap((kind) =>
      this.store.drafts
        .listByKind(DRAFT_KINDS[kind])
        .reverse()
        .map((draft, index) => ({ draft, kind, name: this.formatName(kind, index + 1) })),
    );
    return entries
      .sort((a, b) => a.draft.savedAt - b.draft.savedAt)
      .map(({ draft, kind, name }) => {
        const id = this.#getId(draft);
        return {
          id,
          name,
          kind,
          input: this.#oversizedInputs.get(id) ?? draft.text,
          expected: null,
        };
      });
  }

  #convertToOwnTest(counterexample: Draft): Draft {
    const { drafts } = this.store;
    return batch(() => {
      const { key } = drafts.appendDraft(DRAFT_KINDS.own, counterexample.text);
      this.#idsByKey.set(key, counterexample.key);
      drafts.removeDraft(counterexample);
      return drafts.stageDraft({ ...counterexample, key });
    });
  }

  #getId({ key }: Draft): string {
    return this.#idsByKey.get(key) ?? key;
  }

  #findDraft(id: string, kinds = STORED_KINDS): Draft | undefined {
    return kinds
      .flatMap((kind) => this.store.drafts.listByKind(DRAFT_KINDS[kind]))
      .find((draft) => this.#getId(draft) === id);
  }

  #saveDraft(draft: Draft): void {
    this.store.drafts.stageDraft(draft);
    this.store.saveDrafts();
  }

  #invalidateTests(): void {
    this.#revision.value = this.#revision.peek() + 1;
  }
}
