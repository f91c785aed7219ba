/** Helpers for Web Storage and `history`, which a browser may deny or limit. */

/** The version of the drafts' and the session's format, which is part of each of their keys. */
export const KEY_PREFIX = "puzzlepad:2:";
export const VERSION_1_KEY_PREFIX = "puzzlepad:1:";

/** Returns undefined if `accessStorage` throws. Even reading `window.localStorage` can throw. */
export function tryAccess<Result>(accessStorage: () => Result): Result | undefined {
  try {
    return accessStorage();
  } catch {
    return undefined;
  }
}

/** Returns false if `writeValue` throws, because storage is denied or a quota is exceeded. */
export function tryWrite(writeValue: () => void): boolean {
  try {
    writeValue();
    return true;
  } catch {
    return false;
  }
}

export function createRandomId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
