/** Charts the number of heroes at home by tick, against the upper bound for any plan. */
import { useMemo } from "preact/hooks";
import { type Figure, localize, makeRange, roundUpStep } from "./figure";

const [WIDTH, HEIGHT] = [288, 132];
const [LEFT, RIGHT, TOP, BOTTOM] = [34, WIDTH - 16, 8, HEIGHT - 18];
/** A step line with more steps than this looks like a slope, so it is downsampled for speed. */
const MAX_CHART_STEPS = 100;

interface Props {
  figure: Figure;
  step: number;
  setStep(step: number): void;
}

export function ArrivalChart({ figure, step, setStep }: Props) {
  const { arrivals, bound, fault, lastTick } = figure;
  const optimalTick = bound.at(-1) ?? 1;
  const maxTick = Math.max(optimalTick, lastTick);
  const scaleX = (tick: number) => LEFT + ((RIGHT - LEFT) * tick) / maxTick;
  const scaleY = (home: number) => BOTTOM - ((BOTTOM - TOP) * home) / bound.length;
  const buildStepPath = (ticks: number[], endTick: number) => {
    const stride = Math.ceil(bound.length / MAX_CHART_STEPS);
    const steps = ticks.map((tick, home) => {
      if (stride === 1 || home === 0) return `H${scaleX(tick)}V${scaleY(home + 1)}`;
      return home % stride && home + 1 < ticks.length ? "" : `L${scaleX(tick)} ${scaleY(home + 1)}`;
    });
    return `M${scaleX(0)} ${scaleY(0)}${steps.join("")}H${scaleX(endTick)}`;
  };

  const chart = useMemo(() => {
    const ticks = arrivals.map(({ tick }) => tick);
    const counts = makeRange(0, bound.length, roundUpStep(bound.length / 4));
    return (
      <>
        <path
          class="gridlines"
          d={counts.map((home) => `M${LEFT} ${scaleY(home)}H${RIGHT}`).join("")}
        />
        <path class="bound" d={buildStepPath(bound, maxTick)} />
        <path class="plan" d={buildStepPath(ticks, fault?.tick ?? lastTick)} />
        {fault && (
          <path
            class="broken"
            d={`M${scaleX(fault.tick) - 4} ${scaleY(ticks.length) - 4}l8 8m0-8-8 8`}
          />
        )}
        {counts.map((home) => (
          <text key={`home ${home}`} x={LEFT - 6} y={scaleY(home) + 4} text-anchor="end">
            {home}
          </text>
        ))}
        {makeRange(0, maxTick, roundUpStep(maxTick / 6)).map((tick) => (
          <text key={tick} x={scaleX(tick)} y={HEIGHT - 3} text-anchor="middle">
            {tick}
          </text>
        ))}
      </>
    );
  }, [figure]);

  function seekToPointer(event: PointerEvent): void {
    if (event.type === "pointermove" && !(event.buttons && event.pointerType === "mouse")) return;
    const rect = (event.currentTarget as Element).getBoundingClientRect();
    const chartX = ((event.clientX - rect.left) / rect.width) * WIDTH;
    const tick = Math.round(((chartX - LEFT) / (RIGHT - LEFT)) * maxTick);
    setStep(Math.max(0, Math.min(lastTick, tick)));
  }

  const isPastFault = fault && step >= fault.tick;
  const home = arrivals.findLastIndex(({ tick }) => tick <= step) + 1;
  const maxHome = bound.findLastIndex((tick) => tick <= step) + 1;
  return (
    <section class="arrivals">
      <h3>{localize("arrivals")}</h3>
      <svg
        role="img"
        aria-label={localize("arrivals.label", {
          tick: step,
          home,
          max_home: maxHome,
          best: optimalTick,
        })}
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        onPointerUp={seekToPointer}
        onPointerMove={seekToPointer}
      >
        {chart}
        <path class="cursor" d={`M${scaleX(step)} ${TOP - 4}V${BOTTOM + 3}`} />
        {!isPastFault && <circle cx={scaleX(step)} cy={scaleY(home)} r={3.5} />}
      </svg>
      <p class="keys">
        <span class="plan">
          {localize(isPastFault ? "arrivals.until_fault" : "arrivals.plan", { home })}
        </span>
        <span class="bound">{localize("arrivals.bound", { max_home: maxHome })}</span>
      </p>
      <p class="bound-reason">{figure.boundReason}</p>
    </section>
  );
}
