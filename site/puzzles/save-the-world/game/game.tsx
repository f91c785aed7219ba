/** The Play tab's board: the map to draw on, the arrivals, and the eight keys. */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { GameProps } from "../../../components/view";
import { useGameKeys } from "../../../pages/puzzle/play/keys";
import { useMovePrefetch } from "../../../pages/puzzle/play/move-prefetcher";
import { ignoreRepeatedClicks } from "../../../platform/dom";
import { localize, makeRange } from "../figure";
import { type Board, formatRedrawMove, formatStepMove, parseHintMove, traceRoute } from "./board";
import { BoardMap } from "./board-map";
import { ArrivalSlots, Keypad, NEXT_KEY } from "./controls";
import "./game.css";

export function Game(props: GameProps<Board>) {
  return props.figure.starts.length ? (
    <GameBoard {...props} />
  ) : (
    <p class="no-figure" data-testid="figure" />
  );
}

function GameBoard(game: GameProps<Board>) {
  const { figure: board, outcome, hintedMove } = game;
  const { selected, selectedRef, selectHero, playMove } = useHeroSelection(board, game.play);
  useMovePrefetch(
    game,
    Object.keys(board.keys).map((key) => formatStepMove(selected, key)),
  );
  const heroCount = board.starts.length;
  const routes = useRoutes(board);
  const hint = useMemo(() => (hintedMove ? parseHintMove(board, hintedMove) : null), [hintedMove]);
  const heroOptions = useMemo(
    () =>
      makeRange(0, heroCount - 1).map((hero) => (
        <option key={hero} value={hero}>
          {localize("hero", { hero: hero + 1 })}
        </option>
      )),
    [heroCount],
  );

  function handleKey(key: string): boolean {
    if (key === NEXT_KEY) {
      const others = makeRange(1, heroCount).map(
        (offset) => (selectedRef.current + offset) % heroCount,
      );
      const isOtherUnfinished = (hero: number) =>
        hero !== selectedRef.current && board.arrivals[hero] === null;
      // Fall back to the next hero, so that a finished route with a fault can be selected too.
      selectHero(
        (outcome === "playing" ? others.find(isOtherUnfinished) : undefined) ?? others[0] ?? 0,
      );
    } else if (/^[1-9]$/.test(key) && Number(key) <= heroCount) selectHero(Number(key) - 1);
    else if (Object.hasOwn(board.keys, key)) playMove(formatStepMove(selectedRef.current, key));
    else return false;
    return true;
  }
  useGameKeys(handleKey);

  const orders = board.orders[selected] ?? "";
  return (
    <div class="drawing-board">
      <div class="stage">
        <BoardMap
          {...{ board, routes, selected, selectHero, playMove, hint }}
          isWon={outcome === "won"}
        />
      </div>
      <ArrivalSlots {...{ board, selected, selectHero }} />
      <div class="hero-controls">
        <select
          aria-label={localize("select")}
          value={selected}
          onChange={(event) => selectHero(Number(event.currentTarget.value))}
        >
          {heroOptions}
        </select>
        <button
          type="button"
          onClick={ignoreRepeatedClicks(() => orders && playMove(formatRedrawMove(selected, 0)))}
        >
          {localize("game.erase")}
        </button>
        <p class="hint">
          {orders && localize("game.orders")}{" "}
          <code>{orders.length > 12 ? `…${orders.slice(-11)}` : orders}</code>
        </p>
      </div>
      <Keypad keys={board.keys} hero={selected} onKey={handleKey} />
    </div>
  );
}

/** Tracks the selected hero. Undo, Redo and hints change it; a reply to a pending move does not. */
function useHeroSelection(board: Board, sendMove: (move: string) => void) {
  const [selected, setSelected] = useState(board.last?.hero ?? 0);
  // Key events can arrive before the next render, so handlers read the selection from a ref.
  const selectedRef = useRef(selected);
  const pendingMoves = useRef<string[]>([]);
  function selectHero(hero: number): void {
    selectedRef.current = hero;
    setSelected(hero);
  }
  function playMove(move: string): void {
    pendingMoves.current.push(move);
    sendMove(move);
  }
  useLayoutEffect(() => {
    const pendingIndex = pendingMoves.current.indexOf(board.last?.move ?? "");
    pendingMoves.current = pendingIndex < 0 ? [] : pendingMoves.current.slice(pendingIndex + 1);
    if (pendingIndex < 0) selectHero(board.last?.hero ?? 0);
  }, [board]);
  return { selected, selectedRef, selectHero, playMove };
}

/** Returns each hero's route. A move changes one of up to 500, so unchanged routes are cached. */
function useRoutes(board: Board) {
  const cache = useRef({ orders: [] as string[], routes: [] as ReturnType<typeof traceRoute>[] });
  return useMemo(() => {
    const previous = cache.current;
    const routes = board.orders.map(
      (orders, hero) =>
        (orders === previous.orders[hero] && previous.routes[hero]) ||
        traceRoute(board, hero, orders),
    );
    cache.current = { orders: board.orders, routes };
    return routes;
  }, [board]);
}
