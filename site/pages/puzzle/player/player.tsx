/** The step player of every puzzle: the current step's caption, and the controls. */
import { useEffect, useState } from "preact/hooks";
import { useTestId } from "../../../components/figure/test-ids";
import type { View } from "../../../components/view";
import { t } from "../../../platform/i18n";
import type { Playback } from "./playback";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const STEP_TRANSITION_MS = 220;
const ICON_PATHS = {
  first: "M4 4h2v12H4zM16 4v12l-9-6z",
  back: "M14 4v12l-9-6z",
  play: "M5 3v14l12-7z",
  pause: "M5 4h4v12H5zM11 4h4v12h-4z",
  forward: "M6 4v12l9-6z",
  last: "M14 4h2v12h-2zM4 4v12l9-6z",
};

export function Player({ playback, view }: { playback: Playback; view: View<unknown> }) {
  const testId = useTestId("step");
  const [speed, setSpeed] = useState(1);
  const { step = 0, explanation } = playback.frame.value ?? {};
  const captions = explanation?.captions ?? [];
  const lastStep = captions.length - 1;
  const isPlaying = playback.isPlaying.value;
  const disabled = playback.isBusy.value;
  const selectStep = (targetStep: number) => goToStep(playback, targetStep);
  const handleToggle = () => togglePlaying(playback);

  useEffect(() => {
    if (!isPlaying) return;
    const stepMs = 1000 / (view.stepsPerSecond(lastStep) * speed);
    let nextStepTime = performance.now() + Math.min(stepMs, 300);
    let animationFrameId = requestAnimationFrame(function advanceSteps(now) {
      animationFrameId = requestAnimationFrame(advanceSteps);
      if (now < nextStepTime || !playback.isPlaying.value) return;
      // Animation frames stop in a hidden tab. Limit the catch-up, or returning would skip to the
      // end.
      nextStepTime = Math.max(nextStepTime, now - 100);
      const stepCount = 1 + Math.floor((now - nextStepTime) / stepMs);
      nextStepTime += stepCount * stepMs;
      const next = Math.min(lastStep, getStepPosition(playback).step + stepCount);
      playback.seekToStep(next, { isPlaying: next < lastStep, motionMs: Math.min(stepMs, 600) });
    });
    return () => cancelAnimationFrame(animationFrameId);
  }, [isPlaying, speed, lastStep]);

  const renderButton = (
    name: keyof typeof ICON_PATHS,
    key: string,
    onClick: () => void,
    isPrimary = false,
  ) => (
    <button
      type="button"
      class={isPrimary ? "icon primary" : "icon"}
      aria-label={t(`page.player.${name}`)}
      title={`${t(`page.player.${name}`)} (${key})`}
      disabled={disabled}
      onClick={onClick}
    >
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d={ICON_PATHS[name]} />
      </svg>
    </button>
  );

  return (
    <div class="player">
      <p class="caption" aria-live={isPlaying ? "off" : "polite"}>
        {captions[step]}
      </p>
      <div class="controls">
        {renderButton("first", "Home", () => selectStep(0))}
        {renderButton("back", "←", () => selectStep(step - 1))}
        {renderButton(isPlaying ? "pause" : "play", "Space", handleToggle, true)}
        {renderButton("forward", "→", () => selectStep(step + 1))}
        {renderButton("last", "End", () => selectStep(lastStep))}
        <input
          type="range"
          data-testid={testId}
          aria-label={t("page.player.step")}
          min={0}
          max={lastStep}
          value={step}
          disabled={disabled}
          onInput={(event) => selectStep(event.currentTarget.valueAsNumber)}
        />
        <span class="position" style={{ "--digits": `${lastStep}`.length }}>
          {step} / {lastStep}
        </span>
        <select
          aria-label={t("page.player.speed")}
          title={t("page.player.speed")}
          value={speed}
          onChange={(event) => setSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((option) => (
            <option key={option} value={option}>
              {option}×
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}

/** Binds the player's keys. A key pressed while `playback` is busy is applied to the next frame. */
export function connectPlayerKeys(
  playback: Playback,
  acceptsTarget: (target: Element) => boolean,
): void {
  const actionByKey: Record<string, () => void> = {
    " ": () => togglePlaying(playback),
    ArrowLeft: () => goToStep(playback, getStepPosition(playback).step - 1),
    ArrowRight: () => goToStep(playback, getStepPosition(playback).step + 1),
    Home: () => goToStep(playback, 0),
    End: () => goToStep(playback, getStepPosition(playback).last),
  };
  const queuedActions: (() => void)[] = [];
  document.addEventListener("keydown", (event) => {
    const action = actionByKey[event.key];
    const isBusy = playback.isBusy.value;
    if (!action || isReservedKeyEvent(event) || !(isBusy || playback.frame.value)) return;
    if (event.target instanceof Element && !acceptsTarget(event.target)) return;
    event.preventDefault();
    if (isBusy) queuedActions.push(action);
    else action();
  });
  playback.isBusy.subscribe((isBusy) => {
    if (!isBusy) for (const action of queuedActions.splice(0)) action();
  });
}

function getStepPosition({ frame }: Playback): { step: number; last: number } {
  return {
    step: frame.value?.step ?? 0,
    last: (frame.value?.explanation.captions.length ?? 1) - 1,
  };
}

function goToStep(playback: Playback, targetStep: number): void {
  const { step, last } = getStepPosition(playback);
  const motionMs = Math.abs(targetStep - step) === 1 ? STEP_TRANSITION_MS : 0;
  playback.seekToStep(Math.max(0, Math.min(last, targetStep)), { motionMs });
}

function togglePlaying(playback: Playback): void {
  const { step, last } = getStepPosition(playback);
  const isStarting = !playback.isPlaying.value;
  playback.seekToStep(isStarting && step === last ? 0 : step, {
    isPlaying: isStarting && last > 0,
  });
}

function isReservedKeyEvent(event: KeyboardEvent): boolean {
  const { altKey, ctrlKey, metaKey, shiftKey, defaultPrevented, key, target } = event;
  if (altKey || ctrlKey || metaKey || shiftKey || defaultPrevented) return true;
  const fieldSelector = "textarea, select, input:not([type=range]), [contenteditable], pre";
  const buttonSelector = "button, summary, [role=button]";
  return (
    target instanceof Element &&
    !!target.closest(key === " " ? `${fieldSelector}, ${buttonSelector}` : fieldSelector)
  );
}
