/** Creates the context that a language receives for a build. */

import type { BackendClient } from "../backend/client";
import type { JobContext } from "./languages/language";

export function createJobContext(
  backend: BackendClient,
  signal: AbortSignal,
  reportProgress: (text: string) => void = () => {},
): JobContext {
  return {
    signal,
    reportProgress,
    callBackend: (name, args) => backend.call(name, args, signal),
  };
}
