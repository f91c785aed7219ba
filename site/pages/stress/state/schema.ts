/**
 * Version 3 of the stress page's stored state, in IndexedDB and in the tab's session.
 * docs/formats.md is the specification.
 *
 * The encoders and decoders name every key, so renaming a field of `Problem` or `StressPage` does
 * not change what is stored. A change to these schemas needs a new version and a migration.
 */
import {
  array,
  boolean,
  fallback,
  finite,
  gtValue,
  type InferOutput,
  literal,
  nullable,
  number,
  object,
  optional,
  picklist,
  pipe,
  string,
  transform,
} from "valibot";
import { DiagnosticsSchema, JobResultSchema } from "../../../backend/result-schema";
import { DEFAULT_TIME_LIMITS, TIME_LIMIT_RANGE } from "../../../platform/content";
import {
  BUILD_SETTING_ENTRIES,
  defaultToNull,
  defaultToUndefined,
  OriginSchema,
  TIME_LIMIT_ENTRIES,
} from "../../../platform/storage/content-schema";
import { createRecordSchema, StringRecordSchema } from "../../../platform/validation";
import { type FileTexts, omitKeys } from "./file-names";
import {
  EMPTY_INFERENCE_RECORD,
  MEMORY_LIMIT_RANGE,
  type Problem,
  UNREADABLE_CAUSES,
} from "./problem";

export const SCHEMA_VERSION = 3;

/** A positive number, clamped to the range that the page supports. */
function createLimitSchema({ min, max }: { min: number; max: number }) {
  const clampLimit = (limit: number) => Math.min(Math.max(limit, min), max);
  return pipe(number(), finite(), gtValue(0), transform(clampLimit));
}
export const TimeLimitSchema = createLimitSchema(TIME_LIMIT_RANGE);
export const MemoryLimitSchema = createLimitSchema(MEMORY_LIMIT_RANGE);

export const JUDGE_SETTING_ENTRIES = {
  timeLimit: fallback(TimeLimitSchema, DEFAULT_TIME_LIMITS.timeLimit),
  memoryLimit: defaultToNull(MemoryLimitSchema),
  tolerance: fallback(number(), 0),
  ignoreCase: fallback(boolean(), false),
  ...BUILD_SETTING_ENTRIES,
};

const SETUP_ENTRIES = {
  solution: string(),
  generatorArguments: fallback(StringRecordSchema, {}),
  unreadable: fallback(createRecordSchema(picklist(UNREADABLE_CAUSES)), {}),
  ...JUDGE_SETTING_ENTRIES,
};

/** Everything in a problem except its texts. */
export const SettingsSchema = object({
  name: string(),
  ...SETUP_ENTRIES,
  inputOrigin: OriginSchema,
  inputName: defaultToNull(string()),
  parked: fallback(StringRecordSchema, {}),
  failures: fallback(
    array(
      object({
        input: string(),
        sources: array(number()),
        number: optional(number()),
        isUnconfirmed: optional(boolean()),
      }),
    ),
    [],
  ),
  inference: fallback(
    object({
      statement: nullable(number()),
      limits: nullable(number()),
      hasSeveralAnswers: fallback(boolean(), false),
      files: createRecordSchema(number()),
    }),
    EMPTY_INFERENCE_RECORD,
  ),
  isExample: fallback(boolean(), false),
});
export type StoredSettings = InferOutput<typeof SettingsSchema>;

/** The files by path, and the input box's text under `INPUT_KEY`. */
export type StoredTexts = Record<string, string>;
export const INPUT_KEY = "";

/** The fields that a list of problems needs. It is stored as it is, so do not rename its keys. */
export interface ProblemSummary {
  id: string;
  /** A random token that each change replaces. */
  revision: string;
  name: string;
  savedAt: number;
  fromLink: boolean;
  charCount: number;
}

/** A problem in the tab's session, which may be too small for all of its texts. */
const SnapshotSchema = object({
  settings: SettingsSchema,
  texts: StringRecordSchema,
  /** The keys of omitted texts that equal those in the database. */
  storedKeys: array(string()),
  /** The keys of omitted texts that the database lacks too. */
  lostKeys: array(string()),
});
export type ProblemSnapshot = InferOutput<typeof SnapshotSchema>;

const VERSION_ENTRIES = { id: string(), revision: string(), fromLink: boolean() };

/** A change that the database does not have yet. */
const JournalEntrySchema = object({
  ...VERSION_ENTRIES,
  savedAt: number(),
  /** The database has `baseRevision` or `writingRevision`, unless another tab has written since. */
  baseRevision: optional(string()),
  writingRevision: optional(string()),
  snapshot: SnapshotSchema,
});
export type JournalEntry = InferOutput<typeof JournalEntrySchema>;
export const JournalSchema = array(JournalEntrySchema);
export const SessionJournalSchema = object({
  problems: JournalSchema,
  /** Read only: the set-up's library now stores testlib.h. */
  testlib: optional(string()),
});

/** The result of a job, with the setup that it ran on in `about`. */
export const ResultSchema = object({
  ...JobResultSchema.entries,
  diagnostics: fallback(createRecordSchema(DiagnosticsSchema), {}),
  about: object({
    /** Texts at the time of the job. Those that have not changed since may be omitted. */
    files: StringRecordSchema,
    ...SETUP_ENTRIES,
  }),
  /** The paths of the files that were added after the job. */
  addedPaths: fallback(array(string()), []),
});
export type StoredResult = InferOutput<typeof ResultSchema>;

export const PAGE_STATE_ENTRIES = {
  origin: fallback(picklist(["own", "link", "page"]), "page"),
  open: defaultToNull(string()),
  picture: defaultToNull(string()),
  huntSeconds: TIME_LIMIT_ENTRIES.huntSeconds,
  /** Read only: earlier versions stored the time limit with the tab, not with the problem. */
  timeLimit: defaultToUndefined(TimeLimitSchema),
};

export const PageSchema = object({
  version: literal(SCHEMA_VERSION),
  ...PAGE_STATE_ENTRIES,
  /** The problem's version in the database, if it has one. */
  source: nullable(object(VERSION_ENTRIES)),
  snapshot: SnapshotSchema,
  test: defaultToNull(ResultSchema),
});
export type StoredPage = InferOutput<typeof PageSchema>;

export function encodeSettings(problem: Problem): StoredSettings {
  return {
    name: problem.name,
    solution: problem.solutionPath,
    generatorArguments: problem.generatorArguments,
    unreadable: problem.unreadableFiles,
    tolerance: problem.tolerance,
    ignoreCase: problem.ignoreCase,
    standard: problem.standard,
    checks: problem.checks,
    timeLimit: problem.timeLimit,
    memoryLimit: problem.memoryLimit,
    inputOrigin: problem.input.origin,
    inputName: problem.input.name ?? null,
    parked: problem.inactiveFiles,
    failures: problem.failures.map((failure) => ({
      input: failure.input,
      sources: failure.sourceChecksums,
      number: failure.testNumber,
      ...(failure.isUnconfirmed && { isUnconfirmed: true }),
    })),
    inference: {
      statement: problem.inference.statement,
      limits: problem.inference.limits,
      hasSeveralAnswers: problem.inference.hasSeveralAnswers,
      files: problem.inference.files,
    },
    isExample: problem.isExample,
  };
}

/** One save reads each version's texts several times, and there may be 10,000 of them. */
const textCache = new WeakMap<Problem, StoredTexts>();

export function encodeTexts(problem: Problem): Readonly<StoredTexts> {
  const texts = textCache.get(problem) ?? { ...problem.files, [INPUT_KEY]: problem.input.text };
  textCache.set(problem, texts);
  return texts;
}

export function decodeProblem(settings: StoredSettings, texts: StoredTexts): Problem {
  const { inputOrigin: origin, inputName: name } = settings;
  return {
    name: settings.name,
    files: omitKeys(texts, INPUT_KEY),
    solutionPath: settings.solution,
    generatorArguments: settings.generatorArguments,
    unreadableFiles: settings.unreadable,
    tolerance: settings.tolerance,
    ignoreCase: settings.ignoreCase,
    standard: settings.standard,
    checks: settings.checks,
    timeLimit: settings.timeLimit,
    memoryLimit: settings.memoryLimit,
    input: { text: texts[INPUT_KEY] ?? "", origin, ...(name !== null && { name }) },
    inactiveFiles: settings.parked,
    failures: settings.failures.map((stored, index, { length }) => ({
      testNumber: stored.number ?? length - index,
      input: stored.input,
      sourceChecksums: stored.sources,
      ...(stored.isUnconfirmed && { isUnconfirmed: true }),
    })),
    inference: settings.inference,
    isExample: settings.isExample,
  };
}

/**
 * Includes the texts of `problem` that fit in `maxChars`, shortest first. Texts that differ from
 * `stored`, the database's version of the problem, take precedence.
 */
export function createSnapshot(
  problem: Problem,
  stored: Problem | undefined,
  maxChars: number,
): ProblemSnapshot {
  const storedTexts = stored ? encodeTexts(stored) : {};
  const entries = Object.entries(encodeTexts(problem))
    .map(([key, text]) => ({ key, text, isStored: storedTexts[key] === text }))
    .sort((a, b) => Number(a.isStored) - Number(b.isStored) || a.text.length - b.text.length);
  const snapshot: ProblemSnapshot = {
    settings: encodeSettings(problem),
    texts: {},
    storedKeys: [],
    lostKeys: [],
  };
  let freeChars = maxChars;
  for (const { key, text, isStored } of entries) {
    if (text.length > freeChars) snapshot[isStored ? "storedKeys" : "lostKeys"].push(key);
    else {
      snapshot.texts[key] = text;
      freeChars -= text.length;
    }
  }
  return snapshot;
}

/** A file that cannot be restored is recorded as unreadable. */
export function restoreSnapshot(snapshot: ProblemSnapshot, stored: Problem | undefined): Problem {
  const storedTexts = stored ? encodeTexts(stored) : {};
  const texts: FileTexts = { ...snapshot.texts };
  const lostKeys = [...snapshot.lostKeys];
  for (const key of snapshot.storedKeys) {
    const text = storedTexts[key];
    if (text === undefined) lostKeys.push(key);
    else texts[key] = text;
  }
  const problem = decodeProblem(snapshot.settings, texts);
  const unreadable = { ...problem.unreadableFiles };
  for (const key of lostKeys) if (key !== INPUT_KEY) unreadable[key] = "not_stored";
  return { ...problem, unreadableFiles: unreadable };
}
