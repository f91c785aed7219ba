/** Copying transformations of plain objects. */

export function mapValues<Value, Result>(
  record: Record<string, Value>,
  transformValue: (value: Value) => Result,
): Record<string, Result> {
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key, transformValue(value)]),
  );
}

/** Drops the properties of `fields` that are undefined, so that a spread overwrites nothing. */
export function omitUndefined<Fields extends object>(fields: Fields): Fields {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries) as Fields;
}
