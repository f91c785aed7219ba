/** Fetches the site's files, with a specific error message for each kind of failure. */
import { resolveSiteUrl } from "./dom";
import { t } from "./i18n";
import { findMimeTypeMismatch } from "./offline/mime";
import { recordNetworkActivity, STALL_TIMEOUT_SECONDS, startIdleTimer } from "./stall-detector";

export interface DownloadOptions {
  signal?: AbortSignal;
  /** Receives the number of bytes downloaded so far, counted after HTTP decompression. */
  onProgress?: (receivedBytes: number) => void;
  /** The expected size, if known. A file of any other size is rejected as corrupted. */
  expectedBytes?: number;
  cache?: RequestCache;
}

// A retry of these paths bypasses the HTTP cache, which may hold the bad response or queue the new
// request behind the stalled one.
const failedPaths = new Set<string>();

/**
 * Returns the content of the file at `path`. Rejects with `signal.reason` once `signal` aborts, and
 * otherwise with an error whose message is for the user. To retry, call it again.
 */
export async function fetchBytes(
  path: string,
  { signal, onProgress, expectedBytes: bytes, cache }: DownloadOptions = {},
): Promise<ArrayBuffer> {
  signal?.throwIfAborted();
  const download = new AbortController();
  signal?.addEventListener("abort", () => download.abort(signal.reason), download);
  const cancelStallTimer = startIdleTimer(STALL_TIMEOUT_SECONDS, () =>
    download.abort(createStallError(path)),
  );
  try {
    cache ??= failedPaths.has(path) ? "reload" : "default";
    const response = await fetchValidResponse(path, { signal: download.signal, cache });
    const content = await readBody(response, onProgress).catch(() => undefined);
    if (!content || (bytes !== undefined && content.byteLength !== bytes)) {
      throw new Error(t("load.corrupted", { file: path }));
    }
    failedPaths.delete(path);
    return content;
  } catch (error) {
    failedPaths.add(path);
    download.signal.throwIfAborted();
    throw error;
  } finally {
    cancelStallTimer();
    download.abort();
  }
}

export function createStallError(path: string): Error {
  return new Error(t("load.stalled", { file: path, seconds: STALL_TIMEOUT_SECONDS }));
}

async function fetchValidResponse(path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(resolveSiteUrl(path), init).catch(() => {
    throw new Error(t("load.network_error", { file: path }));
  });
  recordNetworkActivity();
  if (!response.ok) {
    throw new Error(t("load.missing", { file: path, status: response.status }));
  }
  const expected = findMimeTypeMismatch(path, response);
  if (expected) {
    const type = response.headers.get("Content-Type") ?? "";
    throw new Error(t("load.wrong_mime_type", { file: path, type, expected }));
  }
  return response;
}

async function readBody(
  response: Response,
  onProgress: DownloadOptions["onProgress"],
): Promise<ArrayBuffer> {
  const reader = response.body?.getReader();
  const chunks: { offset: number; bytes: Uint8Array }[] = [];
  let receivedBytes = 0;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    chunks.push({ offset: receivedBytes, bytes: chunk.value });
    receivedBytes += chunk.value.length;
    recordNetworkActivity();
    onProgress?.(receivedBytes);
  }
  const content = new Uint8Array(receivedBytes);
  for (const { offset, bytes } of chunks) content.set(bytes, offset);
  return content.buffer;
}
