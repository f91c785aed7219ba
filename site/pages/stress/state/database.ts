/** The problems in IndexedDB. Each text is a record, so a keystroke rewrites only its own file. */
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { parseValue } from "../../../platform/validation";
import { countChars, type Problem } from "./problem";
import {
  decodeProblem,
  encodeSettings,
  encodeTexts,
  type ProblemSummary,
  SCHEMA_VERSION,
  SettingsSchema,
  type StoredSettings,
} from "./schema";

interface DatabaseSchema extends DBSchema {
  summaries: { key: string; value: ProblemSummary };
  settings: { key: string; value: StoredSettings };
  texts: { key: [id: string, path: string]; value: string };
  /** Earlier versions stored testlib.h here. The set-up's library moves it to its own database. */
  headers: { key: string; value: string };
}

const PROBLEM_STORES = ["summaries", "settings", "texts"] as const;
type WriteTransaction = IDBPTransaction<DatabaseSchema, typeof PROBLEM_STORES, "readwrite">;

export interface ProblemVersion {
  revision: string;
  problem: Problem;
}

export interface WriteRequest extends ProblemVersion {
  id: string;
  savedAt: number;
  fromLink: boolean;
  /** The version that `problem` was derived from. */
  base: ProblemVersion | undefined;
}

/** Every method rejects if storage is denied or full. */
export class ProblemDatabase {
  #connection: Promise<IDBPDatabase<DatabaseSchema>> | undefined;

  /** `root` is the site's path, which separates two deployments on one host. */
  constructor(private readonly root: string) {}

  async listSummaries(): Promise<ProblemSummary[]> {
    return (await this.#getConnection()).getAll("summaries");
  }

  async readProblem(id: string): Promise<(ProblemSummary & ProblemVersion) | undefined> {
    const transaction = (await this.#getConnection()).transaction(PROBLEM_STORES);
    const [summary, storedSettings, keys, values] = await Promise.all([
      transaction.objectStore("summaries").get(id),
      transaction.objectStore("settings").get(id),
      transaction.objectStore("texts").getAllKeys(getTextRange(id)),
      transaction.objectStore("texts").getAll(getTextRange(id)),
      transaction.done,
    ]);
    const settings = parseValue(SettingsSchema, storedSettings);
    if (!summary || !settings) return undefined;
    const texts = Object.fromEntries(
      keys.map(([, path], index) => [path, values[index] as string]),
    );
    return { ...summary, problem: decodeProblem(settings, texts) };
  }

  /**
   * If another tab has changed the problem since `request.base`, stores `request.problem` as a
   * fork. The returned summary then has a new `id` and `name`.
   */
  async writeProblem(request: WriteRequest): Promise<ProblemSummary> {
    const transaction = (await this.#getConnection()).transaction(PROBLEM_STORES, "readwrite");
    const pendingSummary = putProblem(transaction, request).catch((error) => {
      // A request that fails aborts the transaction by itself, but one that throws does not.
      if (!transaction.error) transaction.abort();
      throw error;
    });
    const [summary] = await Promise.all([pendingSummary, transaction.done]);
    return summary;
  }

  async deleteProblem(id: string): Promise<void> {
    const transaction = (await this.#getConnection()).transaction(PROBLEM_STORES, "readwrite");
    await Promise.all([
      transaction.objectStore("summaries").delete(id),
      transaction.objectStore("settings").delete(id),
      transaction.objectStore("texts").delete(getTextRange(id)),
      transaction.done,
    ]);
  }

  async #getConnection(): Promise<IDBPDatabase<DatabaseSchema>> {
    const resetConnection = () => {
      this.#connection = undefined;
    };
    this.#connection ??= openDB<DatabaseSchema>(`puzzlepad:${this.root}stress`, SCHEMA_VERSION, {
      upgrade(database) {
        database.createObjectStore("summaries", { keyPath: "id" });
        for (const name of ["settings", "texts", "headers"] as const) {
          database.createObjectStore(name);
        }
      },
      // Another tab is upgrading or deleting the database, and waits for this connection to close.
      blocking(_current, _blocked, event) {
        (event.target as IDBDatabase).close();
        resetConnection();
      },
      terminated: resetConnection,
    });
    return this.#connection.catch((error) => {
      resetConnection();
      throw error;
    });
  }
}

async function putProblem(
  transaction: WriteTransaction,
  { id: requestedId, revision, problem, base, savedAt, fromLink }: WriteRequest,
): Promise<ProblemSummary> {
  const summaries = await transaction.objectStore("summaries").getAll();
  const current = summaries.find((summary) => summary.id === requestedId);
  const duplicate = summaries.find((summary) => summary.revision === revision);
  if (duplicate) return duplicate;
  const isUpdate = !!base && current?.revision === base.revision;
  const id = current && !isUpdate ? `fork-${revision}` : requestedId;
  const name = base && !isUpdate ? findUnusedName(problem.name, summaries) : problem.name;
  const summary = { id, revision, name, savedAt, fromLink, charCount: countChars(problem) };
  const [oldTexts, newTexts] = [isUpdate ? encodeTexts(base.problem) : {}, encodeTexts(problem)];
  const texts = transaction.objectStore("texts");
  const changedPaths = Object.keys({ ...oldTexts, ...newTexts }).filter(
    (path) => newTexts[path] !== oldTexts[path],
  );
  await transaction.objectStore("summaries").put(summary);
  await transaction.objectStore("settings").put(encodeSettings({ ...problem, name }), id);
  await Promise.all(
    changedPaths.map(async (path) => {
      const text = newTexts[path];
      await (text === undefined ? texts.delete([id, path]) : texts.put(text, [id, path]));
    }),
  );
  return summary;
}

export function findUnusedName(requested: string, summaries: readonly ProblemSummary[]): string {
  const usedNames = new Set(summaries.flatMap(({ name, fromLink }) => (fromLink ? [] : name)));
  let name = requested;
  for (let suffixNumber = 2; usedNames.has(name); suffixNumber++)
    name = `${requested.replace(/ \(\d+\)$/, "")} (${suffixNumber})`;
  return name;
}

/** Matches every key `[id, path]`, because IndexedDB sorts an array after every string. */
function getTextRange(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id], [id, []]);
}
