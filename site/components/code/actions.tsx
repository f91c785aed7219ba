/** The buttons that start and stop a job, and the fields for its limits. */
import { useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { JobController } from "../../execution/job-controller";
import { type StateAccess, TIME_LIMIT_RANGE } from "../../platform/content";
import { t } from "../../platform/i18n";

interface ControlsProps {
  jobController: JobController;
  /** Placed directly after Run. */
  afterRun?: ComponentChildren;
  /** Placed at the end of the row. */
  children?: ComponentChildren;
}

export function JobControls({ jobController, afterRun, children }: ControlsProps) {
  const isRunning = useComputed(() => jobController.progress.value !== null).value;
  return (
    <div class="row actions">
      <button
        type="button"
        data-testid="run"
        class="primary"
        title={t("code.run.tooltip")}
        aria-keyshortcuts="Control+Enter Meta+Enter"
        onClick={() => jobController.startRun()}
      >
        {t("code.run")}
      </button>
      {afterRun}
      <button
        type="button"
        data-testid="run-all"
        class="primary"
        title={t("code.run_all.tooltip")}
        aria-keyshortcuts="Control+Alt+Enter Meta+Alt+Enter"
        onClick={() => jobController.startRunAll()}
      >
        {t("code.run_all")}
      </button>
      <button
        type="button"
        data-testid="hunt"
        class="primary"
        title={t("code.hunt.tooltip")}
        aria-keyshortcuts="Control+Shift+Enter Meta+Shift+Enter"
        onClick={() => jobController.startHunt()}
      >
        {t("code.hunt")}
      </button>
      {/* `disabled` would drop the keyboard focus when the job ends. */}
      <button
        type="button"
        data-testid="stop"
        aria-disabled={!isRunning}
        onClick={() => jobController.stopJob()}
      >
        {t("page.stop")}
      </button>
      {children}
    </div>
  );
}

interface LimitProps {
  store: StateAccess<"timeLimit" | "huntSeconds">;
  /** Placed between the time limit and the stress test's duration. */
  children?: ComponentChildren;
}

export function TimeLimitFields({ store, children }: LimitProps) {
  const timeLimit = useComputed(() => store.page.timeLimit).value;
  const huntSeconds = useComputed(() => store.page.huntSeconds).value;
  return (
    <div class="row limits">
      <NumberField
        name="time_limit"
        label={t("code.time_limit")}
        unit={t("code.seconds")}
        value={timeLimit}
        {...TIME_LIMIT_RANGE}
        onChange={(timeLimit) => store.updatePage({ timeLimit })}
      />
      {children}
      <NumberField
        name="hunt_seconds"
        label={t("code.hunt_seconds")}
        unit={t("code.seconds")}
        value={huntSeconds}
        min={1}
        max={600}
        onChange={(huntSeconds) => store.updatePage({ huntSeconds })}
      />
    </div>
  );
}

interface FieldProps {
  name: string;
  label: string;
  unit?: string;
  value: number | null;
  placeholder?: string;
  min: number;
  max: number;
  onChange(value: number): void;
  /** If given, the field may be empty, and this is called when it becomes so. */
  onClear?(): void;
}

/** A numeric input clamped to [`min`, `max`]. On blur it displays the effective `value`. */
export function NumberField(props: FieldProps) {
  const { name, label, unit, value, placeholder, min, max, onChange, onClear } = props;
  const handleInput = (inputElement: HTMLInputElement) => {
    const number = Number.parseFloat(inputElement.value.replace(",", "."));
    if (!Number.isNaN(number)) onChange(Math.min(Math.max(number, min), max));
    else if (!inputElement.value.trim()) onClear?.();
  };
  const inputElement = useRef<HTMLInputElement>(null);
  const displayValue = () =>
    Object.assign(inputElement.current ?? {}, { value: String(value ?? "") });
  useLayoutEffect(() => {
    if (document.activeElement !== inputElement.current) displayValue();
  }, [value]);
  return (
    <label class="row hint">
      {label}
      <input
        name={name}
        placeholder={placeholder}
        inputMode="decimal"
        autocomplete="off"
        ref={inputElement}
        onInput={(event) => handleInput(event.currentTarget)}
        onBlur={displayValue}
      />
      {unit}
    </label>
  );
}
