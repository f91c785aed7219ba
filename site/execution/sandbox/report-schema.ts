/**
 * The schema of a run's report, which the user's code may have forged or left incomplete. Parsing
 * never fails: an invalid field gets its default, and a long one is truncated.
 */
import * as v from "valibot";
import { MAX_PREVIEW_BYTES, MAX_WRITTEN_FILE_COUNT, OUTCOMES, type RunReport } from "./protocol";

/** Room for a stream's preview plus a traceback. */
export const MAX_PREVIEW_LENGTH = 2 * MAX_PREVIEW_BYTES;

function createTextSchema(maxLength: number) {
  const truncateText = v.transform((text: string) => text.slice(0, maxLength).toWellFormed());
  return v.fallback(v.pipe(v.string(), truncateText), "");
}

/** Truncates to `maxCount` before any item is read, so a huge array costs no time. */
function createArraySchema<Item>(maxCount: number, parseItems: (items: unknown[]) => Item[]) {
  const truncateItems = v.transform((items: unknown[]) => parseItems(items.slice(0, maxCount)));
  return v.fallback(v.pipe(v.custom<unknown[]>(Array.isArray), truncateItems), () => []);
}

const identifierSchema = createTextSchema(40);
const fileNameSchema = createTextSchema(255);
export const detailSchema = createTextSchema(300);
export const previewSchema = createTextSchema(MAX_PREVIEW_LENGTH);

const notesSchema = v.pipe(
  v.unknown(),
  v.transform((notes) => Object.entries(notes ?? {}).slice(0, 8)),
  v.array(v.tuple([identifierSchema, detailSchema])),
  v.transform((entries) => Object.fromEntries(entries)),
);

/** `maxOutputLength` limits `stdout` and the text of each written file. */
export function createReportParser(maxOutputLength: number): (report: object) => RunReport {
  const outputSchema = createTextSchema(maxOutputLength);
  const parseFile = (file: unknown): [string, string] => [
    v.parse(fileNameSchema, Object(file)[0]),
    v.parse(outputSchema, Object(file)[1]),
  ];
  return v.parser(
    v.object({
      outcome: v.fallback(v.picklist(OUTCOMES), "crashed"),
      stdout: outputSchema,
      stderr: previewSchema,
      seconds: v.fallback(v.pipe(v.number(), v.finite(), v.minValue(0)), 0),
      memory_bytes: v.fallback(
        v.nullable(v.pipe(v.number(), v.safeInteger(), v.minValue(0))),
        null,
      ),
      cause: identifierSchema,
      detail: detailSchema,
      line: v.fallback(v.nullable(v.pipe(v.number(), v.safeInteger(), v.minValue(1))), null),
      fault: createTextSchema(600),
      notes: v.fallback(notesSchema, () => ({})),
      frames: createArraySchema(100, (frames) => frames.filter(Number.isSafeInteger) as number[]),
      written_files: createArraySchema(MAX_WRITTEN_FILE_COUNT, (files) => files.map(parseFile)),
      has_read_stdin: v.fallback(v.nullable(v.boolean()), null),
    }),
  );
}
