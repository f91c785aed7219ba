/** A table of a few heroes' letters by tick, and the details of the selected hero. */
import { useMemo } from "preact/hooks";
import { type Figure, formatCell, localize, makeRange } from "./figure";
import type { Track } from "./track";

const COLUMN_COUNT = 12;
const ROW_COUNT = 5;

interface Props {
  figure: Figure;
  tracks: readonly Track[];
  highlighted: readonly Track[];
  selected: Track | undefined;
  step: number;
  selectHero(hero: number | undefined): void;
}

export function OrdersPanel({ figure, tracks, highlighted, selected, step, selectHero }: Props) {
  const byLength = useMemo(() => tracks.toSorted((a, b) => a.moveCount - b.moveCount), [tracks]);
  const heroOptions = useMemo(
    () =>
      tracks.map(({ hero }) => (
        <option key={hero} value={hero}>
          {localize("hero", { hero: hero + 1 })}
        </option>
      )),
    [tracks.length],
  );
  const nextIndex = byLength.findLastIndex((track) => track.moveCount < step) + 1;
  const nextArrivals = byLength
    .slice(Math.max(0, Math.min(nextIndex, tracks.length - ROW_COUNT)))
    .slice(0, ROW_COUNT);
  return (
    <section class="orders">
      <div class="row">
        <h3>{localize("orders")}</h3>
        <select
          aria-label={localize("select")}
          value={selected?.hero ?? ""}
          onChange={({ currentTarget: { value } }) => selectHero(value ? Number(value) : undefined)}
        >
          <option value="">
            {localize(figure.fault?.heroes.length ? "select.fault" : "select.next")}
          </option>
          {heroOptions}
        </select>
      </div>
      <LetterTable rows={highlighted.length ? highlighted : nextArrivals} {...{ figure, step }} />
      {selected ? (
        <HeroDetails track={selected} ring={figure.rings[selected.hero] ?? 0} step={step} />
      ) : (
        <p class="hint">{localize("select.hint")}</p>
      )}
    </section>
  );
}

function LetterTable({
  figure,
  rows,
  step,
}: {
  figure: Figure;
  rows: readonly Track[];
  step: number;
}) {
  const { fault } = figure;
  const maxLength = Math.max(fault?.tick ?? 0, ...rows.map(({ orders }) => orders.length));
  const firstTick = Math.max(1, Math.min(step - COLUMN_COUNT / 2, maxLength - COLUMN_COUNT + 1));
  const ticks = makeRange(firstTick, firstTick + COLUMN_COUNT - 1);
  // A revisit marks two letters, and the first may precede the visible columns.
  const firstFaultTick =
    fault && ticks.includes(fault.tick) ? (fault.letters[0] ?? firstTick) : firstTick;
  if (firstFaultTick < firstTick) ticks.splice(0, 2, firstFaultTick, Number.NaN);
  const hasTickLabel = (tick: number, column: number) =>
    firstTick + COLUMN_COUNT < 100 ||
    tick === step ||
    (column % 3 === 0 && Math.abs(tick - step) > 2);

  const renderLetter = ({ hero, orders }: Track, tick: number, column: number) => {
    const letterText = Number.isNaN(tick) ? "…" : orders[tick - 1];
    const isFaulty = fault?.heroes.includes(hero) && fault.letters.includes(tick);
    return (
      <td key={column} class={tick === step ? "now" : tick < step ? "past" : undefined}>
        {isFaulty ? <mark>{letterText ?? "∅"}</mark> : letterText}
      </td>
    );
  };
  return (
    <table class="letters" aria-label={localize("orders")}>
      <thead>
        <tr>
          <th scope="col">{localize("tick")}</th>
          {ticks.map((tick, column) => (
            <td key={column} class={tick === step ? "now" : undefined}>
              {hasTickLabel(tick, column) && tick > 0 && <span>{tick}</span>}
            </td>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((track, row) => (
          <tr key={row}>
            <th scope="row">{localize("hero", { hero: track.hero + 1 })}</th>
            {ticks.map((tick, column) => renderLetter(track, tick, column))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function HeroDetails({ track, ring, step }: { track: Track; ring: number; step: number }) {
  const runLengthText = useMemo(
    () => track.orders.replace(/(.)\1{3,}/gu, (run, key) => ` ${key}×${[...run].length} `).trim(),
    [track],
  );
  const [start, now] = [formatCell(track.getPosition(0)), formatCell(track.getPosition(step))];
  return (
    <>
      <p class="hint">{localize("details", { start, ring, now })}</p>
      {track.orders.length > COLUMN_COUNT && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: long orders scroll
        <pre tabIndex={0}>{runLengthText}</pre>
      )}
    </>
  );
}
