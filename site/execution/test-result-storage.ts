/** Stores the test list's results in the tab's session, for a reload or a language switch. */
import { array, boolean, nullable, number, object, string, tuple } from "valibot";
import { JudgedRunSchema } from "../backend/result-schema";
import type { TestRow } from "../backend/results";
import { KEY_PREFIX, tryAccess, tryWrite } from "../platform/storage/access";
import type { BrowserEnvironment } from "../platform/storage/session";
import { parseJson } from "../platform/validation";
import type { TestTexts } from "./test-source";

/** The limit on one page's results, which leaves the session's quota to the user's own texts. */
export const MAX_STORED_RESULT_CHARS = 100_000;
const MAX_RECORD_CHARS = 30_000;

/** A result, with the texts of the test that it is about. */
export interface TestRecord extends TestTexts {
  /** Null once a later run has started. */
  jobKey: string | null;
  row: TestRow;
}

const RecordsSchema = array(
  tuple([
    string(),
    object({
      input: string(),
      expected: nullable(string()),
      jobKey: nullable(string()),
      row: object({
        judged: JudgedRunSchema,
        expectedMark: nullable(tuple([number(), number()])),
        isComplete: boolean(),
        hasRun: boolean(),
        isConfirmed: boolean(),
      }),
    }),
  ]),
);

export class TestRecordStorage {
  readonly #key: string;

  /** `namespace` is the site's path followed by the page's name. */
  constructor(
    private readonly browser: Pick<BrowserEnvironment, "sessionStorage">,
    namespace: string,
  ) {
    this.#key = `${KEY_PREFIX}${namespace}:results`;
  }

  /** Returns the records by their tests' ids. */
  loadRecords(): Map<string, TestRecord> {
    const json = tryAccess(() => this.browser.sessionStorage.getItem(this.#key));
    return new Map(parseJson(RecordsSchema, json));
  }

  /** Stores as many of `records` as MAX_STORED_RESULT_CHARS allows, those that did not pass first. */
  saveRecords(records: ReadonlyMap<string, TestRecord>): void {
    const hasPassed = ({ row }: TestRecord) => Number(row.judged.code === "AC");
    const items: string[] = [];
    let charCount = 0;
    for (const [id, record] of [...records].sort((a, b) => hasPassed(a[1]) - hasPassed(b[1]))) {
      const { run, expected } = record.row.judged;
      const texts = [record.input, record.expected, run.stdout, expected];
      if (texts.reduce((sum, text) => sum + (text?.length ?? 0), 0) > MAX_RECORD_CHARS) continue;
      const json = JSON.stringify([id, record]);
      charCount += json.length + 1;
      if (charCount >= MAX_STORED_RESULT_CHARS) break;
      items.push(json);
    }
    tryWrite(() => {
      // Removing first ensures that a rejected write leaves no outdated value.
      this.browser.sessionStorage.removeItem(this.#key);
      if (items.length) this.browser.sessionStorage.setItem(this.#key, `[${items.join()}]`);
    });
  }
}
