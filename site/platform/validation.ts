/** Helpers for the valibot schemas of untrusted data: links, files and browser storage. */
import { custom, type GenericSchema, type InferOutput, is, safeParse, string } from "valibot";

/** Returns undefined if `value` does not match `schema`. */
export function parseValue<Schema extends GenericSchema>(
  schema: Schema,
  value: unknown,
): InferOutput<Schema> | undefined {
  const result = safeParse(schema, value);
  return result.success ? result.output : undefined;
}

/** Returns undefined if `json` is missing, is malformed or does not match `schema`. */
export function parseJson<Schema extends GenericSchema>(
  schema: Schema,
  json: string | null | undefined,
): InferOutput<Schema> | undefined {
  try {
    return parseValue(schema, JSON.parse(json ?? ""));
  } catch {
    return undefined;
  }
}

/**
 * The schema of an object whose values all match `valueSchema`. Unlike valibot's `record`, it
 * rejects arrays, and returns the object itself, with keys such as "constructor" intact.
 */
export function createRecordSchema<Value>(valueSchema: GenericSchema<Value>) {
  return custom<Record<string, Value>>(
    (input) =>
      typeof input === "object" &&
      input !== null &&
      !Array.isArray(input) &&
      Object.values(input).every((value) => is(valueSchema, value)),
  );
}

export const StringRecordSchema = createRecordSchema(string());
