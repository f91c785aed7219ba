/** The MIME type that browsers require for `path`, or undefined if `response` is acceptable. */
export function findMimeTypeMismatch(path: string, response: Response): string | undefined {
  const type = response.headers.get("Content-Type") ?? "";
  if (path.endsWith(".wasm") && type !== "application/wasm") return "application/wasm";
  if (path.endsWith(".js") && !type.includes("script")) return "text/javascript";
  return undefined;
}
