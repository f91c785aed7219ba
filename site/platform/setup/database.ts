/** The header library and the wheels in IndexedDB. docs/formats.md specifies the format. */
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Wheel } from "../content";

/** A header, or a directory of headers, at the top of the library. */
export interface HeaderGroup {
  name: string;
  checksum: number;
  /** Texts by path. Each path is `name`, or starts with `name` and a slash. */
  files: Record<string, string>;
}

export interface StoredWheel extends Wheel {
  checksum: number;
  /** The top-level modules and packages that it installs. */
  modules: string[];
}

export interface SetupRecords {
  headers: HeaderGroup;
  wheels: StoredWheel;
}

export type StoreName = keyof SetupRecords;

/** The new value of each key. Undefined deletes the key. */
export type RecordChanges<Name extends StoreName> = Map<string, SetupRecords[Name] | undefined>;

interface DatabaseSchema extends DBSchema {
  headers: { key: string; value: HeaderGroup };
  wheels: { key: string; value: StoredWheel };
}

/** Every method rejects if storage is denied or full. */
export class SetupDatabase {
  constructor(private readonly root: string) {}

  readRecords<Name extends StoreName>(name: Name): Promise<Map<string, SetupRecords[Name]>> {
    return this.#useConnection(async (database) => {
      const { store, done } = database.transaction(name);
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll(), done]);
      return new Map(keys.map((key, index) => [key, values[index] as SetupRecords[Name]]));
    });
  }

  /** Writes all of `changes`, or none. */
  writeRecords(name: StoreName, changes: RecordChanges<StoreName>): Promise<void> {
    return this.#useConnection(async (database) => {
      const { store, done } = database.transaction(name, "readwrite");
      const requests = [...changes].map(async ([key, value]) =>
        value ? store.put(value, key) : store.delete(key),
      );
      await Promise.all([...requests, done]);
    });
  }

  /**
   * Passes the headers in the stress page's database, where testlib.h used to be, to `addHeaders`.
   * Deletes them there if that resolves to true.
   */
  async moveStressHeaders(
    addHeaders: (files: Record<string, string>) => Promise<boolean>,
  ): Promise<void> {
    const database = await openDB(`puzzlepad:${this.root}stress`, undefined, {
      // The database does not exist, and only the stress page may create it.
      upgrade(_database, _oldVersion, _newVersion, transaction) {
        transaction.done.catch(() => {});
        transaction.abort();
      },
    });
    try {
      const text: string | undefined = await database.get("headers", "testlib.h");
      if (text && (await addHeaders({ "testlib.h": text }))) await database.clear("headers");
    } finally {
      database.close();
    }
  }

  /** Operations are rare, so no connection stays open to block another tab's upgrade. */
  async #useConnection<Result>(
    runOperation: (database: IDBPDatabase<DatabaseSchema>) => Promise<Result>,
  ): Promise<Result> {
    const database = await openDB<DatabaseSchema>(`puzzlepad:${this.root}setup`, 1, {
      upgrade(created) {
        created.createObjectStore("headers");
        created.createObjectStore("wheels");
      },
    });
    return runOperation(database).finally(() => database.close());
  }
}
