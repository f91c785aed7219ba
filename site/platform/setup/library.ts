/**
 * The large parts of the user's set-up: the header library, and Python wheels.
 *
 * A change takes effect at once, and overrides the database until it has been written. So it lasts
 * for this page even if storage is denied.
 */
import { computed, signal } from "@preact/signals";
import pLimit from "p-limit";
import type { Wheel } from "../content";
import {
  type HeaderGroup,
  type RecordChanges,
  SetupDatabase,
  type SetupRecords,
  type StoredWheel,
  type StoreName,
} from "./database";

export class SetupLibrary {
  /** Resolves once the stored records are loaded, or have failed to load. */
  readonly ready: Promise<void>;
  readonly #headers: RecordCache<"headers">;
  readonly #wheels: RecordCache<"wheels">;
  readonly #headerTexts = computed<Record<string, string>>(() =>
    Object.fromEntries(this.headerGroups.flatMap(({ files }) => Object.entries(files))),
  );

  /** `root` is the site's path. `notifyTabs` must make other tabs call `refreshRecords`. */
  constructor(root: string, notifyTabs: () => void = () => {}) {
    const database = new SetupDatabase(root);
    this.#headers = new RecordCache(database, "headers", notifyTabs);
    this.#wheels = new RecordCache(database, "wheels", notifyTabs);
    this.ready = this.refreshRecords()
      .then(() => database.moveStressHeaders((files) => this.addHeaders(files)))
      .catch(() => {}); // There is no database to move headers from.
  }

  get headerGroups(): readonly HeaderGroup[] {
    return this.#headers.records.value;
  }

  /** The text of every header, by path. */
  get headers(): Record<string, string> {
    return this.#headerTexts.value;
  }

  get wheels(): readonly StoredWheel[] {
    return this.#wheels.records.value;
  }

  get hasUnstoredData(): boolean {
    return this.#headers.hasFailed.value || this.#wheels.hasFailed.value;
  }

  /** Identifies the contents that programs in `languages` can use. Empty if there are none. */
  getRevision(languages: readonly string[]): string {
    const records = [
      ...(languages.some((language) => language !== "python") ? this.headerGroups : []),
      ...(languages.includes("python") ? this.wheels : []),
    ];
    return records.map(({ checksum }) => checksum.toString(36)).join();
  }

  /** Installing takes seconds, so a source gets no wheel unless it names a module of one. */
  selectWheels(source: string): readonly Wheel[] {
    const { wheels } = this;
    const words = new Set(wheels.length ? source.match(/\w+/g) : []);
    // A wheel may import any other.
    return wheels.some(({ modules }) => modules.some((name) => words.has(name))) ? wheels : [];
  }

  /**
   * Replaces each top-level file or directory among the paths of `files`. Like every change, it
   * resolves to whether it was stored.
   */
  addHeaders(files: Record<string, string>): Promise<boolean> {
    const entries = Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1));
    const names = new Set(entries.map(([path]) => getGroupName(path)));
    const groups = [...names].map((name) => {
      const members = entries.filter(([path]) => getGroupName(path) === name);
      const checksum = computeChecksum(new TextEncoder().encode(members.join()));
      return [name, { name, checksum, files: Object.fromEntries(members) }] as const;
    });
    return this.#headers.applyChanges(new Map(groups));
  }

  removeHeaders(groupName: string): Promise<boolean> {
    return this.#headers.applyChanges(new Map([[groupName, undefined]]));
  }

  /** Replaces any other version of the same project. */
  addWheel({ name, bytes, modules }: Omit<StoredWheel, "checksum">): Promise<boolean> {
    const wheel = { name, bytes, modules, checksum: computeChecksum(new Uint8Array(bytes)) };
    return this.#wheels.applyChanges(new Map([[getProjectName(wheel), wheel]]));
  }

  removeWheel(wheel: Wheel): Promise<boolean> {
    return this.#wheels.applyChanges(new Map([[getProjectName(wheel), undefined]]));
  }

  /** Reads what other tabs have stored. */
  async refreshRecords(): Promise<void> {
    await Promise.all([this.#headers.refreshRecords(), this.#wheels.refreshRecords()]);
  }
}

/** This tab's view of one object store. */
class RecordCache<Name extends StoreName> {
  /** In order of name. */
  readonly records = signal<SetupRecords[Name][]>([]);
  readonly hasFailed = signal(false);
  #stored = new Map<string, SetupRecords[Name]>();
  readonly #pending: RecordChanges<Name> = new Map();
  readonly #enqueueOperation = pLimit(1);

  constructor(
    private readonly database: SetupDatabase,
    private readonly name: Name,
    private readonly notifyTabs: () => void,
  ) {}

  refreshRecords(): Promise<void> {
    return this.#enqueueOperation(async () => {
      const previous = this.#stored;
      // If reading fails, the next write fails too, and that failure is reported.
      const records = await this.database.readRecords(this.name).catch(() => previous);
      // An unchanged record keeps its identity, by which interpreters compare their wheels.
      for (const [key, { checksum }] of records) {
        const known = previous.get(key);
        if (known?.checksum === checksum) records.set(key, known);
      }
      this.#stored = records;
      this.#publishRecords();
    });
  }

  applyChanges(changes: RecordChanges<Name>): Promise<boolean> {
    for (const [key, value] of changes) this.#pending.set(key, value);
    this.#publishRecords();
    return this.#enqueueOperation(async () => {
      const written = new Map(this.#pending);
      this.hasFailed.value = await this.database.writeRecords(this.name, written).then(
        () => false,
        () => true,
      );
      if (this.hasFailed.peek()) return false;
      for (const [key, value] of written) {
        if (value) this.#stored.set(key, value);
        else this.#stored.delete(key);
        if (this.#pending.get(key) === value) this.#pending.delete(key);
      }
      this.notifyTabs();
      return true;
    });
  }

  #publishRecords(): void {
    const records = [...new Map([...this.#stored, ...this.#pending]).values()];
    this.records.value = records
      .filter((record) => record !== undefined)
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }
}

/** Returns the top-level file or directory of `path`. */
export function getGroupName(path: string): string {
  return path.split("/")[0] as string;
}

function getProjectName({ name }: Wheel): string {
  return (name.split("-")[0] as string).toLowerCase();
}

/** 32-bit FNV-1a. */
function computeChecksum(bytes: Uint8Array): number {
  return bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
}
