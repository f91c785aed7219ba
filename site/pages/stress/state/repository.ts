/**
 * Stores the user's problems, for every tab.
 *
 * A database write is asynchronous, and may fail. Until it commits, the problem is pending: it is
 * listed with the stored problems, and the tab's session has it in a journal.
 */
import { signal } from "@preact/signals";
import pLimit from "p-limit";
import { createRandomId } from "../../../platform/storage/access";
import type { ProblemDatabase } from "./database";
import {
  createJournal,
  createWriteRequest,
  type PendingWrite,
  type SharedJournal,
} from "./journal";
import { countChars, type Problem } from "./problem";
import {
  type JournalEntry,
  type ProblemSnapshot,
  type ProblemSummary,
  restoreSnapshot,
} from "./schema";

const MAX_LINK_COUNT = 5;
/** A failed write is retried after 1 s for each 5 MB, since each attempt copies every text. */
const RETRY_CHARS_PER_MS = 5_000;

/** One tab's copy of a problem. Only the repository changes it. */
export interface ProblemHandle extends PendingWrite {
  /** Deletes the copy that an earlier version of the site stored. */
  deleteLegacyCopy?(): void;
}

export interface RepositoryEvents {
  /** A write has committed. `newName` is set if another tab had changed the problem. */
  onWrite(handle: ProblemHandle, newName: string | undefined): void;
  /** The database has changed, so other tabs should call `refreshSummaries`. */
  onChange(): void;
}

export class ProblemRepository {
  /** Newest first. */
  readonly summaries = signal<ProblemSummary[]>([]);
  /** Whether the database has rejected a write that is still pending. */
  readonly hasFailed = signal(false);

  readonly #pending = new Set<ProblemHandle>();
  #storedSummaries: ProblemSummary[] = [];
  #failureTimes = new WeakMap<ProblemHandle, number>();
  /** The database's operations run one at a time. */
  readonly #enqueueOperation = pLimit(1);
  #queuedFlush: Promise<void> | undefined;

  constructor(
    private readonly database: ProblemDatabase,
    private readonly sharedJournal: SharedJournal,
    private readonly events: RepositoryEvents,
  ) {}

  /** Reads what other tabs have stored. */
  refreshSummaries(): Promise<void> {
    return this.#enqueueOperation(async () => {
      await this.#writeSharedJournals().catch(() => {});
      this.#storedSummaries = await this.database.listSummaries();
    })
      .catch(() => {}) // If reading fails, the next write fails too, and that failure is reported.
      .then(() => this.#updateSummaries());
  }

  /** An explicit `fields.id` identifies the content, so adding the same id again is idempotent. */
  addProblem(
    problem: Problem,
    fields: Partial<Omit<ProblemHandle, "problem">> = {},
  ): ProblemHandle {
    const id = fields.id ?? createRandomId();
    const defaults = {
      revision: id,
      savedAt: this.#getNextTimestamp(),
      fromLink: false,
      base: undefined,
    };
    const handle = this.#findPending(id) ?? { ...defaults, ...fields, id, problem };
    this.#pending.add(handle);
    this.#updateSummaries();
    return handle;
  }

  updateProblem(handle: ProblemHandle, problem: Problem): void {
    Object.assign(handle, {
      problem,
      revision: createRandomId(),
      savedAt: this.#getNextTimestamp(),
    });
    this.#pending.add(handle);
  }

  /** Undefined if the problem has been deleted. */
  async loadProblem(id: string): Promise<ProblemHandle | undefined> {
    const pending = this.#findPending(id);
    if (pending) return pending;
    const stored = await this.#enqueueOperation(() => this.database.readProblem(id));
    if (!stored) return undefined;
    const { revision, problem, savedAt, fromLink } = stored;
    return { id, revision, problem, savedAt, fromLink, base: { revision, problem } };
  }

  /**
   * Returns the problem at `revision`. If another tab has changed or deleted it since, it is
   * rebuilt from `snapshot`, and its next change stores it as a fork.
   */
  async restoreProblem(
    { id, revision, fromLink }: Pick<ProblemHandle, "id" | "revision" | "fromLink">,
    snapshot: ProblemSnapshot,
  ): Promise<{ handle: ProblemHandle; isCurrent: boolean }> {
    const current = await this.loadProblem(id).catch(() => undefined);
    if (current?.revision === revision) return { handle: current, isCurrent: true };
    const problem = restoreSnapshot(snapshot, current?.problem);
    const handle = { id, revision, problem, savedAt: 0, fromLink, base: { revision, problem } };
    return { handle, isCurrent: false };
  }

  /** If `revision` is given, a newer version that another tab has stored is not deleted. */
  async deleteProblem(id: string, revision?: string): Promise<void> {
    const revisions = [revision];
    for (const handle of this.#pending) {
      if (handle.id !== id) continue;
      revisions.push(handle.base?.revision, handle.writingRevision);
      handle.deleteLegacyCopy?.();
      this.#pending.delete(handle);
    }
    await this.#enqueueOperation(async () => {
      const stored = (await this.database.listSummaries()).find((summary) => summary.id === id);
      if (!revision || revisions.includes(stored?.revision)) await this.database.deleteProblem(id);
    }).catch(() => {}); // If the deletion fails, the problem remains in `summaries`.
    this.#failureTimes = new WeakMap();
    this.events.onChange();
    await this.refreshSummaries();
    await this.flushWrites();
  }

  /** Writes every pending change. Never rejects: a failure sets `hasFailed`. */
  flushWrites(): Promise<void> {
    this.#queuedFlush ??= this.#enqueueOperation(async () => {
      this.#queuedFlush = undefined;
      const writes = [...this.#pending].map((handle) => () => this.#writeProblem(handle));
      // Write closed tabs' changes first: they are older, and decide whether this tab's write is a
      // fork.
      if (writes.length) await this.#writeSharedJournals().catch(() => {});
      const results: boolean[] = [];
      for (const write of writes) results.push(await write().catch(() => false));
      this.hasFailed.value = results.includes(false);
      if (results.length) this.#updateSummaries();
      if (results.includes(true)) this.events.onChange();
    });
    return this.#queuedFlush;
  }

  /**
   * Returns the journal of pending problems, of at most `maxChars`, and shares it with other tabs.
   */
  saveJournal(maxChars: number): JournalEntry[] {
    // An unchanged problem of an earlier version stays in `localStorage` until it is written.
    const handles = [...this.#pending].filter(
      (handle) => !handle.deleteLegacyCopy || handle.revision !== handle.id,
    );
    const entries = createJournal(handles, maxChars);
    // Share neither partial entries nor entries that the database is rejecting, which would
    // accumulate.
    const isShared = (entry: JournalEntry) =>
      !entry.snapshot.lostKeys.length && !this.hasFailed.peek();
    this.sharedJournal.saveEntries(entries.filter(isShared));
    return entries;
  }

  /** Makes this tab's own journal pending again, after a reload. */
  async replayJournal(entries: readonly JournalEntry[]): Promise<void> {
    for (const entry of entries) {
      const stored = await this.database.readProblem(entry.id).catch(() => undefined);
      if (stored?.revision === entry.revision) continue;
      const request = createWriteRequest(entry, stored);
      Object.assign(this.addProblem(request.problem, request), request);
    }
  }

  /** If a write fails, its journal remains in `localStorage` for a later attempt. */
  async #writeSharedJournals(): Promise<void> {
    for (const [key, entries] of this.sharedJournal.listOtherJournals()) {
      for (const entry of entries) {
        const stored = await this.database.readProblem(entry.id);
        await this.database.writeProblem(createWriteRequest(entry, stored));
      }
      this.sharedJournal.removeJournal(key);
    }
  }

  /** Returns false if the write fails, or if the retry delay after a failure has not elapsed. */
  async #writeProblem(handle: ProblemHandle): Promise<boolean> {
    if (!this.#pending.has(handle)) return true;
    const delayMs = Math.floor(countChars(handle.problem) / RETRY_CHARS_PER_MS / 1000) * 1000;
    if (Date.now() < (this.#failureTimes.get(handle) ?? -Infinity) + delayMs) return false;
    const { revision, problem } = handle;
    handle.writingRevision = revision;
    const summary = await this.database.writeProblem({ ...handle }).catch(() => undefined);
    handle.writingRevision = undefined;
    if (!summary) {
      this.#failureTimes.set(handle, Date.now());
      return false;
    }
    const newName = summary.name === problem.name ? undefined : summary.name;
    Object.assign(handle, { id: summary.id, base: { revision, problem } });
    if (newName) handle.problem = { ...handle.problem, name: newName };
    if (handle.revision === revision) this.#pending.delete(handle);
    handle.deleteLegacyCopy?.();
    this.#storedSummaries = [
      summary,
      ...this.#storedSummaries.filter(({ id }) => id !== summary.id),
    ];
    this.events.onWrite(handle, newName);
    if (handle.fromLink) await this.#deleteOldLinks();
    return true;
  }

  async #deleteOldLinks(): Promise<void> {
    const links = (await this.database.listSummaries()).filter(({ fromLink }) => fromLink);
    for (const { id } of sortNewestFirst(links).slice(MAX_LINK_COUNT)) {
      await this.database.deleteProblem(id);
    }
    this.#storedSummaries = await this.database.listSummaries();
  }

  #findPending(id: string): ProblemHandle | undefined {
    return [...this.#pending].find((handle) => handle.id === id);
  }

  #updateSummaries(): void {
    const pending = [...this.#pending].map(({ id, revision, savedAt, fromLink, problem }) => ({
      ...{ id, revision, savedAt, fromLink },
      name: problem.name,
      charCount: countChars(problem),
    }));
    const stored = this.#storedSummaries.filter(({ id }) => !this.#findPending(id));
    this.summaries.value = sortNewestFirst([...pending, ...stored]);
  }

  /** Returns a time later than every problem's `savedAt`, even within one millisecond. */
  #getNextTimestamp(): number {
    return Math.max(Date.now(), (this.summaries.peek()[0]?.savedAt ?? 0) + 1);
  }
}

function sortNewestFirst(summaries: ProblemSummary[]): ProblemSummary[] {
  return summaries.sort((a, b) => b.savedAt - a.savedAt);
}
