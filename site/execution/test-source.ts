/** The interface between the test list and the page that stores its tests. */
import type { ReadonlySignal } from "@preact/signals";

export interface TestTexts {
  input: string;
  /** Null if the test has no stored answer. The reference or the checker then judges it. */
  expected: string | null;
}

export interface ListedTest extends TestTexts {
  /** Unique in the list. It must not change with an edit, a reload or a language switch. */
  id: string;
  /** The row's title. The backend's messages use it too. */
  name: string;
  kind: "sample" | "own" | "counterexample";
  /** The name of the file that holds `expected`, for the backend's messages. */
  answerName?: string | undefined;
  /** Whether the test can be neither edited nor removed. */
  isReadOnly?: boolean;
  /** Whether the input may be invalid. It can be neither edited nor kept, which would make it the user's. */
  isUnconfirmed?: boolean;
  /** Why the test's file could not be loaded. The test is not run, and keeps the list from passing. */
  loadError?: string | undefined;
}

export interface TestSource {
  readonly tests: ReadonlySignal<readonly ListedTest[]>;
  /** Set if the expected output is always computed, so that a test has only an input to edit. */
  readonly hasComputedAnswers?: boolean;
  /** Returns the new test's id. The test must be listed even if its texts are empty. */
  addTest(texts: TestTexts): string;
  /** Called on each keystroke. */
  editTest(id: string, changes: Partial<TestTexts>): void;
  /** Returns a function that restores the test. */
  removeTest(id: string): () => void;
  /** Puts the test's input in the input box. */
  loadTest(test: ListedTest): void;
}
