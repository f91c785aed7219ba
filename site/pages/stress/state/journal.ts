/** The changes that the database does not hold yet, in a form that can be saved synchronously. */
import { createRandomId, tryAccess, tryWrite } from "../../../platform/storage/access";
import { parseJson } from "../../../platform/validation";
import type { ProblemVersion, WriteRequest } from "./database";
import { countChars } from "./problem";
import {
  createSnapshot,
  type JournalEntry,
  JournalSchema,
  restoreSnapshot,
  SCHEMA_VERSION,
} from "./schema";

export interface PendingWrite extends WriteRequest {
  /** The revision whose transaction is in progress, if any. */
  writingRevision?: string | undefined;
}

/** Creates an entry for each of `writes`, with at most `maxChars` characters of text in total. */
export function createJournal(writes: PendingWrite[], maxChars: number): JournalEntry[] {
  let usedChars = 0;
  return writes
    .toSorted((a, b) => countChars(a.problem) - countChars(b.problem))
    .flatMap(({ id, revision, savedAt, fromLink, problem, base, writingRevision }, index) => {
      const charBudget = (maxChars - usedChars) / (writes.length - index);
      const snapshot = createSnapshot(problem, base?.problem, charBudget);
      // A link's id identifies its complete content, so a partial copy must not be stored under
      // that id.
      if (fromLink && snapshot.lostKeys.length) return [];
      usedChars += Math.min(charBudget, countChars(problem));
      const revisions = { baseRevision: base?.revision, writingRevision };
      return { id, revision, savedAt, fromLink, ...revisions, snapshot };
    });
}

/** `stored` is the database's current version under the entry's id. */
export function createWriteRequest(
  { baseRevision, writingRevision, snapshot, ...fields }: JournalEntry,
  stored: ProblemVersion | undefined,
): WriteRequest {
  const isBase = !!stored && [baseRevision, writingRevision].includes(stored.revision);
  // The write that was in progress may have committed texts that did not fit in the journal.
  const isWritten = isBase && stored.revision !== baseRevision;
  const storedKeys = [...snapshot.storedKeys, ...snapshot.lostKeys];
  const problem = restoreSnapshot(
    isWritten ? { ...snapshot, storedKeys, lostKeys: [] } : snapshot,
    stored?.problem,
  );
  // If another tab has changed the problem, a base revision that matches none makes the write a
  // fork.
  const base = isBase ? stored : stored && { revision: fields.revision, problem };
  return { ...fields, problem, base };
}

/**
 * A copy of each tab's journal in `localStorage`. Closing a tab aborts its write to the database and
 * discards its session, so another tab completes the write from here.
 */
export class SharedJournal {
  readonly #prefix: string;
  readonly #ownKey: string;

  constructor(
    private readonly browser: Pick<Window, "localStorage">,
    root: string,
  ) {
    this.#prefix = `puzzlepad:${SCHEMA_VERSION}:${root}stress:journal:`;
    this.#ownKey = this.#prefix + createRandomId();
  }

  saveEntries(entries: JournalEntry[]): void {
    this.removeJournal(this.#ownKey); // An outdated journal must not remain if the following write fails.
    if (!entries.length) return;
    tryWrite(() => this.browser.localStorage.setItem(this.#ownKey, JSON.stringify(entries)));
  }

  /**
   * Returns the other tabs' journals with their keys. Replaying an open tab's journal is
   * idempotent.
   */
  listOtherJournals(): [string, JournalEntry[]][] {
    const readJournals = (storage: Storage) =>
      Object.keys(storage)
        .filter((key) => key.startsWith(this.#prefix) && key !== this.#ownKey)
        .map((key): [string, JournalEntry[]] => [
          key,
          parseJson(JournalSchema, storage.getItem(key)) ?? [],
        ]);
    return tryAccess(() => readJournals(this.browser.localStorage)) ?? [];
  }

  removeJournal(key: string): void {
    tryWrite(() => this.browser.localStorage.removeItem(key));
  }
}
