/** The game's controls: the arrivals by tick, and the keypad. */
import { localize, makeRange } from "../figure";
import { type Board, getHueClass } from "./board";

export const NEXT_KEY = "S";

interface ArrivalSlotsProps {
  board: Board;
  selected: number;
  selectHero(hero: number): void;
}

/** Shows one slot per tick. In a long game, shows only the ticks near the selected route's end. */
export function ArrivalSlots({
  board: { arrivals, orders, par },
  selected,
  selectHero,
}: ArrivalSlotsProps) {
  const maxTick = Math.max(par, ...arrivals.map((tick) => tick ?? 0));
  // Three digits need wider slots.
  const slotCount = Math.max(maxTick, arrivals.length) < 100 ? 9 : 6;
  const routeLength = orders[selected]?.length ?? 0;
  const lastTick = Math.min(maxTick, Math.max(slotCount, routeLength + 2));
  const renderSlot = (tick: number) => {
    const heroes = arrivals.flatMap((arrival, hero) => (arrival === tick ? [hero] : []));
    const numbers = heroes.map((hero) => hero + 1).join(", ");
    const [firstHero] = heroes;
    const nextHero = heroes[(heroes.indexOf(selected) + 1) % heroes.length] ?? selected;
    return (
      <li key={tick} class={tick === par ? "par" : tick > par ? "late" : undefined}>
        <span aria-hidden="true">{tick}</span>
        {firstHero === undefined ? (
          <span class="slot" role="img" aria-label={localize("game.slot.free", { tick })} />
        ) : (
          <button
            type="button"
            class={`slot ${heroes.length > 1 ? "conflict" : getHueClass(firstHero)}`}
            aria-label={localize("game.slot", { tick, heroes: numbers })}
            onClick={() => selectHero(nextHero)}
          >
            {heroes.length > 1 ? "✕" : numbers}
          </button>
        )}
        <span>{tick === par && localize("game.par")}</span>
      </li>
    );
  };
  return (
    <section class="arrival-slots">
      <h3>{localize("game.door")}</h3>
      <ol>{makeRange(Math.max(1, lastTick - slotCount + 1), lastTick).map(renderSlot)}</ol>
    </section>
  );
}

interface KeypadProps {
  keys: Board["keys"];
  hero: number;
  onKey(key: string): void;
}

export function Keypad({ keys, hero, onKey }: KeypadProps) {
  const buttons = Object.entries(keys).map(([key, [dx, dy]]) => (
    <button
      key={key}
      type="button"
      aria-label={localize(`game.key.${key}`)}
      onClick={() => onKey(key)}
    >
      <svg viewBox="-8 -8 16 16" aria-hidden="true">
        <path
          d="M-6 0H6M1-5 6 0 1 5"
          transform={`rotate(${(Math.atan2(-dy, dx) * 180) / Math.PI})`}
        />
      </svg>
      <small>{key}</small>
    </button>
  ));
  return (
    <fieldset
      class={`game-keypad ${getHueClass(hero)}`}
      aria-label={localize("game.keypad", { hero: hero + 1 })}
    >
      {buttons.slice(0, 4)}
      <button
        type="button"
        class="next"
        title={localize("game.next")}
        onClick={() => onKey(NEXT_KEY)}
      >
        {localize("game.next.short")}
        <small>{NEXT_KEY}</small>
      </button>
      {buttons.slice(4)}
    </fieldset>
  );
}
