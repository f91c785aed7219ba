/** Charts the termination proof: each round reduces the set's size or the pair's distance. */
import { useMemo } from "preact/hooks";
import { getRound, localize, parseStateSet, type SearchGame } from "./figure";

/** With more rounds than this, the bars have no gap between them. */
const MAX_SPACED_BARS = 60;

interface Props {
  game: SearchGame;
  step: number;
  setStep(step: number): void;
}

export function ProofChart({ game, step, setStep, isPairShown }: Props & { isPairShown: boolean }) {
  const { rounds } = game;
  const initialValue = parseStateSet(getRound(game, 0)[3]).length;
  const sizes = useMemo(() => rounds.map(([, , , , , left]) => left), [rounds]);
  const distances = useMemo(() => rounds.map(([, , , , , , pair]) => pair?.[2] ?? 0), [rounds]);
  const shared = { step, setStep };
  return (
    <div class="proof">
      <Series name="size" initialValue={initialValue} values={sizes} {...shared} />
      {isPairShown && (
        <Series name="distance" initialValue={distances[0] ?? 0} values={distances} {...shared} />
      )}
      <p class="hint axis">
        <span>{localize("chart.round", { round: 1 })}</span>
        <span>{localize("chart.round", { round: rounds.length })}</span>
      </p>
    </div>
  );
}

interface SeriesProps extends Omit<Props, "game"> {
  name: string;
  /** The value at step 0, before the first round is played. */
  initialValue: number;
  values: number[];
}

function Series({ name, initialValue, values, step, setStep }: SeriesProps) {
  const index = Math.max(0, step - 1);
  const count = values.length;
  const [maxValue, bars] = useMemo(() => {
    const maxValue = Math.max(1, initialValue, ...values);
    const gap = count > MAX_SPACED_BARS ? 0 : 0.1;
    const tops = values.map((value, i) =>
      gap ? `M${i + gap},0V${-value}h${1 - 2 * gap}V0` : `V${-value}h1`,
    );
    const bars = (
      <svg
        role="img"
        aria-label={localize(`chart.${name}_described`, { count, max: maxValue })}
        viewBox={`0 ${-maxValue} ${count} ${maxValue}`}
        preserveAspectRatio="none"
      >
        <path d={`M0,0${tops.join("")}V0`} />
      </svg>
    );
    return [maxValue, bars];
  }, [values]);

  function seekToClick(event: MouseEvent): void {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    setStep(Math.max(1, Math.min(count, Math.ceil(((event.clientX - left) / width) * count))));
  }

  const fraction = 100 / count;
  return (
    <div class={`series ${name}`}>
      <p>
        {localize(`chart.${name}`)} <b>{(step ? values[index] : initialValue) || "–"}</b>
        <span class="hint">{localize("chart.max", { max: maxValue })}</span>
      </p>
      {/* biome-ignore lint/a11y: a shortcut for the pointer; the step slider does the same */}
      <div class="plot" onClick={seekToClick}>
        {bars}
        <div class="cursor" style={{ transform: `translateX(${index * fraction}%)` }}>
          <div style={{ width: `${fraction}%` }} />
        </div>
      </div>
    </div>
  );
}
