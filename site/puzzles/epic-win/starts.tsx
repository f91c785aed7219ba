/** The start state selector, and the table of results by start state. */
import { useEffect, useMemo, useRef } from "preact/hooks";
import { formatNumber } from "../../platform/i18n";
import { type Game, getCycle, localize } from "./figure";

interface Props {
  game: Game;
  /** The number of the opponent's states. */
  size: number;
  start: number;
  selectStart(start: number): void;
}

export function StartPicker(props: Props & { setStep(step: number): void }) {
  const { game, size, start, selectStart, setStep } = props;
  const { difference, worstStart } = game;
  const cycle = getCycle(game);
  const hasFailingStart = game.scores[worstStart]?.[2] === false;
  return useMemo(
    () => (
      <div class="start-picker">
        <label class="row">
          {localize("hidden_start")}
          <select
            value={start}
            onChange={(event) => selectStart(Number(event.currentTarget.value))}
          >
            {Array.from({ length: size }, (_, state) => (
              <option key={state} value={state}>
                {localize(isWorstStart(props, state) ? "worst_state" : "state", {
                  state: state + 1,
                })}
              </option>
            ))}
          </select>
        </label>
        {(difference || cycle || hasFailingStart) && (
          <div class="row">
            {difference && (
              <button
                type="button"
                onClick={() =>
                  start === difference.start
                    ? setStep(difference.round)
                    : selectStart(difference.start)
                }
              >
                {localize("to_difference")}
              </button>
            )}
            {cycle && (
              <button type="button" onClick={() => setStep(cycle.step)}>
                {localize("to_cycle")}
              </button>
            )}
            {hasFailingStart && (
              <button
                type="button"
                onClick={() => (start === worstStart ? setStep(0) : selectStart(worstStart))}
              >
                {localize("to_losing", { state: worstStart + 1 })}
              </button>
            )}
          </div>
        )}
      </div>
    ),
    [game, start],
  );
}

export function StartTable({ game, size, start, selectStart }: Props) {
  const list = useRef<HTMLDivElement>(null);
  // Sets scrollTop, because scrollIntoView would also scroll the page.
  useEffect(() => {
    const container = list.current as HTMLDivElement;
    const row = container.querySelector(".chosen") as HTMLElement;
    const [top, height] = [row.offsetTop - container.scrollTop, row.offsetHeight];
    if (top < height || top + height > container.clientHeight) {
      container.scrollTop = row.offsetTop - container.clientHeight / 2;
    }
  }, [game]);
  return useMemo(() => {
    const maxRounds = Math.max(1, ...game.scores.map(([, rounds]) => rounds ?? 0));
    const hasIdentificationRounds = game.kind === "search" && !game.difference;
    const row = (state: number) => {
      const [wins, rounds, isPassing] = game.scores[state] ?? [];
      return (
        <tr key={state} class={state === start ? "chosen" : ""}>
          <th scope="row">
            <label>
              <input
                type="radio"
                name="start"
                checked={state === start}
                onChange={() => selectStart(state)}
              />
              {localize("state", { state: state + 1 })}
              {isWorstStart({ game, size }, state) && (
                <span class="badge warn">{localize("worst")}</span>
              )}
            </label>
          </th>
          {!hasIdentificationRounds ? (
            <td class={isPassing === false ? "lost" : ""}>
              {localize(isPassing === undefined ? "unscored" : isPassing ? "passes" : "fails")}
            </td>
          ) : (
            <td class="bar" style={{ backgroundSize: `${(100 * (rounds ?? 0)) / maxRounds}% 60%` }}>
              {formatNumber(rounds ?? 0)}
            </td>
          )}
          <td>{wins === undefined ? "–" : formatNumber(wins)}</td>
        </tr>
      );
    };
    return (
      <section class="starts">
        <h3>{localize("starts")}</h3>
        <div class="scroll" ref={list}>
          <table>
            <thead>
              <tr>
                <th scope="col">{localize("column.start")}</th>
                <th scope="col">
                  {localize(hasIdentificationRounds ? "column.rounds" : "column.epic")}
                </th>
                <th scope="col">{localize("column.wins")}</th>
              </tr>
            </thead>
            <tbody>{Array.from({ length: size }, (_, state) => row(state))}</tbody>
          </table>
        </div>
      </section>
    );
  }, [game, start]);
}

/** Returns false for every `state` while some starts are unscored, since the worst is unknown. */
function isWorstStart({ game, size }: Pick<Props, "game" | "size">, state: number): boolean {
  return state === game.worstStart && game.scores.length === size;
}
