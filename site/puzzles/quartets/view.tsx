/** The Quartets view: the board, the log and the proofs. Each highlights parts of the others. */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Canvas } from "../../components/figure/canvas";
import type { View, ViewProps } from "../../components/view";
import { t } from "../../platform/i18n";
import { Board } from "./board";
import {
  type Figure,
  formatCount,
  getActionCards,
  getBoardState,
  getSuit,
  listProofs,
  PLAYERS,
  type ProofStep,
  type SerializedAction,
  SUITS,
} from "./figure";
import { Game } from "./game/game";
import type { Scene } from "./game/scene";
import { Footer, Header } from "./header-footer";
import { BoardLayout, type CellAddress } from "./layout";
import { Log } from "./log";
import { Deal, ProbabilityTable, Proofs } from "./panels";
import "./view.css";
import "./board.css";
import "./log.css";
import "./panels.css";

/** Less than any desktop column: there, the narrow board would be taller than the viewport. */
const MIN_WIDE_LAYOUT_PX = 480;
const MIN_FULL_LABELS_PX = 544;
/**
 * In a longer log, selecting a card filters the log, as its actions may be outside the viewport.
 */
const MAX_UNFILTERED_ACTIONS = 16;

type HighlightSource = { address: CellAddress } | { action: number } | { proofStep: ProofStep };

function QuartetsView(props: ViewProps<Figure>) {
  const { figure, step, setStep, motionMs, options, setOptions, player, isBare } = props;
  const { containerRef, layout, hasShortLabels } = useLayout(figure, isBare);
  const [hovered, setHovered] = useState<HighlightSource>();
  const isFaceUp = typeof options.faceUp === "boolean" ? options.faceUp : !!figure.earlyNumber;
  const board = getBoardState(figure, step, isFaceUp);
  const hasAllPercentages = options.chances === true;
  const isBlank = !board.step && !board.isFrozen && !hasAllPercentages && !isFaceUp;
  const proofSteps = listProofs(figure).flat();
  const proofStep = typeof options.line === "number" ? proofSteps[options.line] : undefined;
  const card = figure.cards.indexOf(`${options.card}`);
  const address =
    card < 0 ? undefined : { card, player: PLAYERS.find((p) => p === options.holder) };
  const highlightSource = hovered ?? (proofStep ? { proofStep } : address && { address });
  const { cards, isHighlighted } = getHighlights(figure, highlightSource);

  function hoverCell(address: CellAddress | undefined): void {
    if (!isSameCell(address, getCellAddress(hovered))) setHovered(address && { address });
  }

  function hoverAction(action: number | undefined): void {
    const previousAction = hovered && "action" in hovered ? hovered.action : undefined;
    if (action !== previousAction) setHovered(action ? { action } : undefined);
  }

  function selectCell(x: number, y: number): void {
    const hit = layout.getCellAt(x, y);
    const next = isSameCell(hit, address) ? undefined : hit;
    const name = next && figure.cards[next.card];
    const log = next && figure.log.length > MAX_UNFILTERED_ACTIONS ? "card" : (options.log ?? null);
    setOptions({ card: name ?? null, holder: next?.player ?? null, line: null, log });
  }

  function selectProofStep(next: ProofStep): void {
    setOptions({
      line: next === proofStep ? null : proofSteps.indexOf(next),
      card: null,
      holder: null,
    });
    const laterProof = figure.report?.laterProofs.find(({ proof }) => proof.includes(next));
    if (laterProof) setStep(laterProof.action);
    else if (!board.isFrozen) setStep(figure.steps.length);
  }

  function replayFaceUp(): void {
    setOptions({ faceUp: true });
    setStep(0);
    containerRef.current?.scrollIntoView({ block: "nearest" });
  }

  const label = t(board.isFrozen ? "quartets.view.label_frozen" : "quartets.view.label", {
    action: `${board.step}`,
    deals: formatCount(board.deals),
  });
  const canvas = (
    <Canvas
      label={label}
      bounds={{ x: 0, y: 0, width: layout.width, height: layout.height }}
      resetKey={layout}
      onPoint={selectCell}
    >
      <g class={layout.isNarrow ? "q-board q-small" : "q-board"}>
        <Header {...{ board, layout, isBlank }} />
        <Board
          {...{ figure, board, layout, motionMs, hasAllPercentages }}
          highlightedCards={cards}
          onHover={hoverCell}
        />
        <Footer
          {...{ figure, board, layout, isFaceUp, isBlank }}
          address={getCellAddress(highlightSource)}
        />
      </g>
    </Canvas>
  );
  const renderToggle = (option: string, checked: boolean, key: string) => (
    <label title={t(`quartets.view.${key}`)}>
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => setOptions({ [option]: event.currentTarget.checked })}
      />
      {t(hasShortLabels ? `quartets.view.${key}_short` : `quartets.view.${key}`)}
    </label>
  );
  if (isBare) {
    return (
      <>
        <div ref={containerRef} class="stage">
          {canvas}
        </div>
        {player}
      </>
    );
  }
  return (
    <>
      <div ref={containerRef} class={layout.isNarrow ? "q-workspace q-narrow" : "q-workspace"}>
        {figure.contradictionNumber && (
          <button
            type="button"
            class="q-jump"
            onClick={() => setStep(figure.contradictionNumber as number)}
          >
            {t("quartets.view.to_contradiction", { action: `${figure.contradictionNumber}` })}
          </button>
        )}
        <div class="stage" style={{ "--q-aspect-ratio": layout.width / layout.height }}>
          {canvas}
          <div class="q-switches">
            {renderToggle("faceUp", isFaceUp, "face_up")}
            {renderToggle("chances", hasAllPercentages, "probabilities")}
          </div>
        </div>
        {player}
        <Log
          {...{ figure, step, setStep, isHighlighted }}
          filter={`${options.log}`}
          setFilter={(log) => setOptions({ log })}
          selectedCard={address?.card}
          scrollTarget={proofStep?.actions[0]}
          onHover={hoverAction}
        />
      </div>
      {(!figure.report || figure.earlyNumber) && <Deal figure={figure} onPlay={replayFaceUp} />}
      {figure.report && (
        <Proofs
          proofs={listProofs(figure)}
          selected={proofStep}
          onSelect={selectProofStep}
          onHover={(proofStep) => setHovered(proofStep && { proofStep })}
        />
      )}
      <ProbabilityTable figure={figure} board={board} />
    </>
  );
}

const getCellAddress = (highlightSource?: HighlightSource) =>
  highlightSource && "address" in highlightSource ? highlightSource.address : undefined;
const isSameCell = (a?: CellAddress, b?: CellAddress) =>
  a?.card === b?.card && a?.player === b?.player;

/** Returns the cards to highlight on the board, and a predicate for the log rows to highlight. */
function getHighlights(figure: Figure, highlightSource: HighlightSource | undefined) {
  const getCardsOfAction = (action: number) => {
    const row: SerializedAction | undefined = figure.log[action - 1];
    return row ? getActionCards(row) : [];
  };
  if (!highlightSource) return { cards: [], isHighlighted: () => false };
  if ("proofStep" in highlightSource) {
    const { cards, actions } = highlightSource.proofStep;
    return { cards, isHighlighted: (action: number) => actions.includes(action) };
  }
  if ("address" in highlightSource) {
    const { card } = highlightSource.address;
    return {
      cards: [card],
      isHighlighted: (action: number) => getCardsOfAction(action).includes(card),
    };
  }
  const isHighlighted = (action: number) => action === highlightSource.action;
  return { cards: getCardsOfAction(highlightSource.action), isHighlighted };
}

/**
 * Computes the layout for the container's width. With `isBare`, omits sets that the log never uses.
 */
function useLayout(figure: Figure, isBare: boolean) {
  const containerRef = useRef<HTMLDivElement>(null);
  const [isNarrow, setIsNarrow] = useState(false);
  const [hasShortLabels, setHasShortLabels] = useState(false);
  useLayoutEffect(() => {
    const element = containerRef.current as HTMLDivElement;
    const measureWidth = () => {
      setIsNarrow(element.clientWidth < MIN_WIDE_LAYOUT_PX);
      setHasShortLabels(element.clientWidth < MIN_FULL_LABELS_PX);
    };
    // Defer the update: it resizes the observed element, which an observer callback must not do.
    const observer = new ResizeObserver(() => requestAnimationFrame(measureWidth));
    observer.observe(element);
    measureWidth();
    return () => observer.disconnect();
  }, []);
  const layout = useMemo(() => {
    const isShown = (suit: number) => !isBare || figure.log.some((row) => getSuit(row[3]) === suit);
    return new BoardLayout(isNarrow, SUITS.filter(isShown));
  }, [isNarrow, isBare && figure]);
  return { containerRef, layout, hasShortLabels };
}

const view: View<Figure, Scene> = {
  Game,
  Component: QuartetsView,
  explainOptions: [],
  stepsPerSecond: (steps) => Math.min(20, Math.max(0.7, steps / 60)),
};

export default view;
