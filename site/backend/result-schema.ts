/** The stored form of a `JobResult` in a tab's session. These keys must not be renamed. */
import {
  array,
  boolean,
  custom,
  fallback,
  type InferOutput,
  is,
  nullable,
  number,
  object,
  picklist,
  string,
} from "valibot";
import { omitUndefined } from "../platform/records";
import { defaultToNull, defaultToUndefined } from "../platform/storage/content-schema";
import { StringRecordSchema } from "../platform/validation";
import type { JobResult, JudgedRun } from "./results";

/** Run outcomes that have been renamed since they were stored, by their former names. */
const RENAMED_OUTCOMES = new Map([["flooded", "output_limit_exceeded"]]);

/** A judged run is the JSON that Python returned, so it is stored with all of its fields. */
const RequiredRunFieldsSchema = object({
  verdict: object({ status: string() }),
  run: object({ outcome: string() }),
});
export const JudgedRunSchema = custom<JudgedRun>((value) => is(RequiredRunFieldsSchema, value));

export const DiagnosticsSchema = array(
  object({
    line: number(),
    column: number(),
    severity: picklist(["error", "warning"]),
    text: string(),
  }),
);

export const JobResultSchema = object({
  kind: picklist(["run", "hunt", "tests"]),
  input: defaultToNull(string()),
  finished: fallback(boolean(), false),
  judged: nullable(JudgedRunSchema),
  summary: fallback(array(StringRecordSchema), []),
  details: defaultToUndefined(array(StringRecordSchema)),
  jobKey: defaultToUndefined(string()),
  passed: fallback(number(), 0),
  conclusive: defaultToUndefined(boolean()),
});
type StoredJobResult = InferOutput<typeof JobResultSchema>;

export function encodeJobResult(result: JobResult): StoredJobResult {
  return {
    kind: result.kind,
    input: result.input,
    finished: result.finished,
    judged: result.judged,
    summary: result.summary,
    details: result.details,
    jobKey: result.jobKey,
    passed: result.passed,
    conclusive: result.conclusive,
  };
}

export function decodeJobResult(stored: StoredJobResult): JobResult {
  return {
    kind: stored.kind,
    input: stored.input,
    finished: stored.finished,
    judged: stored.judged && migrateOutcome(stored.judged),
    summary: stored.summary,
    ...omitUndefined({ details: stored.details, jobKey: stored.jobKey }),
    passed: stored.passed,
    conclusive: stored.conclusive,
  };
}

function migrateOutcome(judged: JudgedRun): JudgedRun {
  const outcome = RENAMED_OUTCOMES.get(judged.run.outcome);
  return outcome ? { ...judged, run: { ...judged.run, outcome } } : judged;
}
