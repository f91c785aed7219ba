/**
 * Detects stalled downloads. Data for any file resets the timers of all files, because on a slow
 * connection one download may be queued behind another.
 */

export const STALL_TIMEOUT_SECONDS = 20;

const timers = new Set<{ idleSeconds: number }>();

export function recordNetworkActivity(): void {
  for (const timer of timers) timer.idleSeconds = 0;
}

/** Calls `onTimeout` once, after `seconds` with no network activity. Returns a cancel function. */
export function startIdleTimer(seconds: number, onTimeout: () => void): () => void {
  const timer = { idleSeconds: 0 };
  // Counting ticks, instead of reading a clock, excludes the time that the device is suspended.
  const interval = setInterval(() => {
    if (++timer.idleSeconds < seconds) return;
    cancelTimer();
    onTimeout();
  }, 1000);
  const cancelTimer = () => {
    clearInterval(interval);
    timers.delete(timer);
  };
  timers.add(timer);
  return cancelTimer;
}
