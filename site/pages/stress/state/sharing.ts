/** Reads a problem from a link's payload. docs/formats.md is the specification. */
import {
  boolean,
  check,
  fallback,
  finite,
  minValue,
  nullish,
  number,
  object,
  optional,
  picklist,
  pipe,
  string,
  unknown,
} from "valibot";
import {
  createLinkContent,
  createStandardSchema,
  type LinkConfig,
  type LinkPayload,
} from "../../../platform/links";
import { defaultToNull } from "../../../platform/storage/content-schema";
import { normalizeNewlines } from "../../../platform/text";
import {
  createRecordSchema,
  parseJson,
  parseValue,
  StringRecordSchema,
} from "../../../platform/validation";
import { addFailure } from "./failures";
import { type FileNames, type FileTexts, omitKeys } from "./file-names";
import {
  createProblem,
  createSharedInferenceRecord,
  type Problem,
  UNREADABLE_CAUSES,
  type UnreadableCause,
} from "./problem";
import { MemoryLimitSchema, TimeLimitSchema } from "./schema";

/** The JSON object in a link to the stress page. Its keys are public, and must not be renamed. */
export interface ProblemPayload extends LinkPayload {
  name: string;
  files: FileTexts;
  solution?: string;
  generatorArguments?: Record<string, string>;
  unreadable?: Record<string, UnreadableCause>;
  tolerance?: number;
  ignoreCase?: boolean;
  hasSeveralAnswers?: boolean;
  isInputUnconfirmed?: boolean;
  timeLimit?: number;
  memoryLimit?: number;
}

/** Returns undefined if `value` is invalid. `skippedPaths` are the files that have no role. */
export function decodeProblemPayload(value: unknown, config: LinkConfig, names: FileNames) {
  const payload = parseValue(createPayloadSchema(config, names), value);
  if (!payload) return undefined;
  const { files } = payload;
  const solutionPath = payload.solution ?? names.findSolutionPath(files);
  const getRole = (path: string) => names.getRole(path, solutionPath);
  const entries = Object.entries(files)
    .filter(([path]) => getRole(path))
    .map(([path, text]) => [path, normalizeNewlines(text)]);
  const texts: FileTexts = Object.fromEntries(entries);
  const templates = Object.entries(payload.generatorArguments).filter(
    ([path, template]) => template && getRole(path) === "generator",
  );
  const presentPaths = Object.keys(payload.unreadable).filter((path) => path in files);
  const problem = createProblem({
    name: payload.name,
    files: texts,
    solutionPath,
    generatorArguments: Object.fromEntries(templates),
    unreadableFiles: omitKeys(payload.unreadable, ...presentPaths),
    input: createLinkContent(payload.input),
    tolerance: payload.tolerance,
    ignoreCase: payload.ignoreCase,
    standard: payload.standard,
    checks: payload.checks,
    timeLimit: payload.timeLimit ?? undefined,
    memoryLimit: payload.memoryLimit,
    inference: createSharedInferenceRecord(
      names.getText({ files: texts, solutionPath }, "statement"),
      payload.hasSeveralAnswers,
    ),
  });
  if (payload.isInputUnconfirmed) {
    const { text } = problem.input;
    problem.input = { text, origin: "page" };
    problem.failures = addFailure(problem, text, problem, names, { isUnconfirmed: true });
  }
  const skippedPaths = Object.keys(files).filter((path) => !getRole(path));
  return { problem, skippedPaths, declaredSolutionPath: payload.solution };
}

/** Parses puzzlepad.json, which is a payload without `files`. Undefined if `json` is invalid. */
export function parseSettingsFile(
  json: string,
  config: LinkConfig,
  names: FileNames,
): Partial<Problem> | undefined {
  const fields = parseJson(unknown(), json);
  if (fields === undefined || fields === null) return undefined;
  const decoded = decodeProblemPayload({ ...fields, files: {} }, config, names);
  return decoded && { ...decoded.problem, solutionPath: decoded.declaredSolutionPath };
}

function createPayloadSchema(config: LinkConfig, names: FileNames) {
  const isProgramPath = (path: string) => names.isProgram(path);
  return object({
    name: optional(string(), ""),
    files: StringRecordSchema,
    input: optional(string(), ""),
    solution: optional(pipe(string(), check(isProgramPath))),
    generatorArguments: optional(StringRecordSchema, {}),
    unreadable: optional(createRecordSchema(picklist(UNREADABLE_CAUSES)), {}),
    tolerance: optional(pipe(number(), finite(), minValue(0)), 0),
    ignoreCase: fallback(boolean(), false),
    hasSeveralAnswers: fallback(boolean(), false),
    isInputUnconfirmed: fallback(boolean(), false),
    standard: defaultToNull(createStandardSchema(config)),
    checks: fallback(boolean(), true),
    timeLimit: nullish(TimeLimitSchema),
    memoryLimit: nullish(MemoryLimitSchema),
  });
}
