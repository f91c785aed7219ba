/**
 * An environment that stores nothing, for a figure that must not change the drafts or the history.
 */
import type { BrowserEnvironment } from "./session";

export function createNullEnvironment(hash = ""): BrowserEnvironment {
  const storage = { getItem: () => null, setItem() {}, removeItem() {} } as unknown as Storage;
  return {
    localStorage: storage,
    sessionStorage: storage,
    location: { hash, pathname: "", search: "" } as Location,
    history: { state: null, replaceState() {} } as unknown as History,
  };
}
