/** Asks the backend which headers of the user's library a program, or a problem, reaches. */
import type { CallFunction } from "../backend/rpc";
import { userLibrary } from "../platform/setup";

/**
 * Returns the library's headers that the C and C++ programs among `files` reach, by their paths in
 * one include directory. The other entries of `files` are the problem's own headers.
 */
export async function selectLibraryHeaders(
  files: Record<string, string>,
  callBackend: CallFunction,
  hooksHeaders = false,
): Promise<Record<string, string>> {
  void userLibrary.headers; // Subscribes an effect that calls this function, before any `await`.
  await userLibrary.ready;
  const texts = userLibrary.headers;
  // Only the texts that are reached are sent, so a large library costs a small program nothing.
  const library = new Map<string, string | null>(Object.keys(texts).map((path) => [path, null]));
  while (library.size) {
    const { headers, unloadedPaths } = await callBackend("select_library_headers", {
      files,
      library: Object.fromEntries(library),
      hooks_headers: hooksHeaders,
    });
    if (!unloadedPaths.length) return headers;
    for (const path of unloadedPaths) library.set(path, texts[path] as string);
  }
  return {};
}

/** Returns the files to add to a link or a zip of the programs and headers in `files`. */
export async function collectSharedHeaders(
  files: Record<string, string>,
  callBackend: CallFunction,
): Promise<Record<string, string>> {
  const headers = Object.entries(await selectLibraryHeaders(files, callBackend));
  // See INCLUDE_DIRECTORY in languages/includes.py.
  return Object.fromEntries(
    headers.map(([path, text]) => [path === "testlib.h" ? path : `include/${path}`, text]),
  );
}
