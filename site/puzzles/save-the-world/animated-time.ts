import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A shorter animation than this is imperceptible, so it is skipped. */
const MIN_ANIMATION_MS = 50;

/** Returns the fractional tick to draw, interpolated linearly to `step` over `motionMs`. */
export function useAnimatedTime(step: number, motionMs: number): number {
  const displayedTime = useRef(step);
  const [, forceRender] = useState(step);
  const isAnimated = motionMs >= MIN_ANIMATION_MS;
  if (!isAnimated) displayedTime.current = step;
  useLayoutEffect(() => {
    if (!isAnimated) return;
    const [from, start] = [displayedTime.current, performance.now()];
    let frame = requestAnimationFrame(function advanceFrame() {
      const remainingFraction = Math.max(0, 1 - (performance.now() - start) / motionMs);
      displayedTime.current = step - (step - from) * remainingFraction;
      forceRender(performance.now());
      if (remainingFraction) frame = requestAnimationFrame(advanceFrame);
    });
    return () => cancelAnimationFrame(frame);
  }, [step, isAnimated]);
  return displayedTime.current;
}
