/** Reads version 2 of the stress page's stored state, in which problems were in `localStorage`. */
import { array, fallback, type InferOutput, object, string } from "valibot";
import { DEFAULT_TIME_LIMITS } from "../../../platform/content";
import type { SetupLibrary } from "../../../platform/setup/library";
import { ContentSchema, defaultToNull } from "../../../platform/storage/content-schema";
import { type Draft, DraftRepository } from "../../../platform/storage/drafts";
import { parseJson, parseValue, StringRecordSchema } from "../../../platform/validation";
import type { FileNames } from "./file-names";
import { computeChecksum, EMPTY_INFERENCE_RECORD, type Problem, TESTLIB } from "./problem";
import type { ProblemRepository } from "./repository";
import {
  createSnapshot,
  decodeProblem,
  encodeSettings,
  encodeTexts,
  INPUT_KEY,
  JUDGE_SETTING_ENTRIES,
  PAGE_STATE_ENTRIES,
  ResultSchema,
  SCHEMA_VERSION,
  SettingsSchema,
  type StoredPage,
  type StoredSettings,
} from "./schema";

const Version2ProblemSchema = object({
  name: string(),
  files: StringRecordSchema,
  input: ContentSchema,
  ...JUDGE_SETTING_ENTRIES,
  parked: SettingsSchema.entries.parked,
  failures: SettingsSchema.entries.failures,
  /** The paths of files that were too large to store. */
  leftOut: fallback(array(string()), []),
});

const Version2PageSchema = object({
  ...Version2ProblemSchema.entries,
  ...PAGE_STATE_ENTRIES,
  test: defaultToNull(
    object({
      ...ResultSchema.entries,
      about: object({
        files: StringRecordSchema,
        ...JUDGE_SETTING_ENTRIES,
      }),
    }),
  ),
});

/**
 * Moves the problems into `repository`, and testlib.h into `library`. Each is deleted from
 * `localStorage` only after its database has committed it. `unstoredDrafts` come from the tab's
 * session.
 */
export async function migrateVersion2Problems(
  browser: Pick<Window, "localStorage">,
  root: string,
  unstoredDrafts: Draft[],
  repository: ProblemRepository,
  library: SetupLibrary,
  names: FileNames,
): Promise<void> {
  const records = new DraftRepository(browser, `${root}stress/`, "shelf", Infinity);
  const sessionRecords = unstoredDrafts.filter((draft) => records.ownsDraft(draft));
  for (const draft of sessionRecords) records.stageDraft(draft);
  for (const draft of records.listDrafts("problem")) {
    const { savedAt, fromLink = false } = draft;
    const stored = parseJson(Version2ProblemSchema, draft.text);
    if (!stored) continue;
    const problem = migrateProblem(stored, fromLink, names);
    const deleteLegacyCopy = sessionRecords.includes(draft)
      ? undefined
      : () => records.removeDraft(draft);
    repository.addProblem(problem, {
      id: getMigratedId(problem),
      savedAt,
      fromLink,
      deleteLegacyCopy,
    });
  }
  await repository.flushWrites();
  const [testlib] = records.listDrafts("testlib");
  if (testlib && (await library.addHeaders({ [TESTLIB]: testlib.text })))
    records.removeDraft(testlib);
}

/** Returns undefined if `value` is not a version 2 page. */
export function migrateVersion2Page(value: unknown, names: FileNames): StoredPage | undefined {
  const stored = parseValue(Version2PageSchema, value);
  if (!stored) return undefined;
  const { origin, open, test, picture, timeLimit, huntSeconds } = stored;
  const fromLink = origin === "link";
  const problem = migrateProblem(stored, fromLink, names);
  const id = getMigratedId(problem);
  return {
    version: SCHEMA_VERSION,
    ...{ origin, open, picture, timeLimit, huntSeconds },
    source: origin === "page" ? null : { id, revision: id, fromLink },
    snapshot: createSnapshot(problem, undefined, Infinity),
    test: test && {
      ...test,
      about: {
        ...test.about,
        solution: names.findSolutionPath(test.about.files),
        generatorArguments: {},
        unreadable: {},
      },
      addedPaths: Object.keys(stored.files).filter((path) => !(path in test.about.files)),
    },
  };
}

function migrateProblem(
  stored: Omit<InferOutput<typeof Version2ProblemSchema>, "timeLimit">,
  fromLink: boolean,
  names: FileNames,
): Problem {
  const { files, input, leftOut } = stored;
  const missingPaths = leftOut.filter((path) => !(path in files));
  const settings: StoredSettings = {
    ...stored,
    // A page's time limit is applied when it is restored, so that it does not affect the id.
    timeLimit: DEFAULT_TIME_LIMITS.timeLimit,
    solution: names.findSolutionPath(files),
    generatorArguments: {},
    unreadable: Object.fromEntries(missingPaths.map((path) => [path, "not_stored"])),
    inference: EMPTY_INFERENCE_RECORD,
    inputOrigin: input.origin,
    inputName: input.name ?? null,
    // Version 2 did not record `isExample`. True is harmless if no program is the example's.
    isExample: !fromLink,
  };
  return decodeProblem(settings, { ...files, [INPUT_KEY]: input.text });
}

/** A hash of the content, so that a page, its problem and a second tab all get the same id. */
function getMigratedId(problem: Problem): string {
  const json = JSON.stringify([encodeSettings(problem), encodeTexts(problem)]);
  return `v2-${json.length}-${computeChecksum(json)}`;
}
