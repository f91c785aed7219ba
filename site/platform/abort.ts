/** Settles as `promise` does, but rejects as soon as `signal` aborts. It cancels no work. */
export function rejectOnAbort<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    promise
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", rejectWithReason));
    const rejectWithReason = () => reject(signal.reason);
    if (signal.aborted) rejectWithReason();
    signal.addEventListener("abort", rejectWithReason);
  });
}
