/**
 * The grid of players and cards, with overlays for the current action and the conflicting claims.
 */
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { t } from "../../platform/i18n";
import {
  type BoardState,
  type CardLocation,
  type Claim,
  type Figure,
  formatPercent,
  getActionCards,
  getSuit,
  getSuitCards,
  PLAYERS,
  type SerializedAction,
} from "./figure";
import type { BoardLayout, CellAddress } from "./layout";

interface Props {
  figure: Figure;
  board: BoardState;
  layout: BoardLayout;
  motionMs: number;
  /** Whether every set shows percentages. Otherwise only the current action's set does. */
  hasAllPercentages: boolean;
  /** The cards of the hovered or selected log row, proof step or cell. */
  highlightedCards: readonly number[];
  onHover(address: CellAddress | undefined): void;
}

export function Board({
  figure,
  board,
  layout,
  motionMs,
  hasAllPercentages,
  highlightedCards,
  onHover,
}: Props) {
  const action = figure.log[board.isFrozen ? board.step : board.step - 1];
  const proof = board.isFrozen ? figure.report : null;
  const suitsInProof = proof?.proofs.flat().flatMap((proofStep) => proofStep.cards.map(getSuit));
  const getEmphasisClass = (card: number) =>
    highlightedCards.includes(card)
      ? "q-highlighted"
      : suitsInProof?.includes(getSuit(card)) === false
        ? "q-dimmed"
        : "";
  const grid = useRef<SVGGElement>(null);

  useLayoutEffect(() => {
    if (!motionMs || board.isFrozen || action?.[0] !== "yes") return;
    const [, taker, giver, card] = action;
    const startTransform = `translateY(${(giver - taker) * layout.rowHeight}px)`;
    const cardElement = grid.current?.querySelector(`[data-card="${card}"] .q-seen`);
    cardElement?.animate(
      { transform: [startTransform, "none"] },
      { duration: motionMs, easing: "ease-out" },
    );
  }, [board.step]);

  function handlePointerMove(event: PointerEvent): void {
    const screenToBoard = grid.current?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(screenToBoard);
    if (event.pointerType === "mouse") onHover(layout.getCellAt(x, y));
  }

  return (
    <g ref={grid} onPointerMove={handlePointerMove} onPointerLeave={() => onHover(undefined)}>
      {layout.suits
        .filter((_, index) => index % layout.setsPerBand === 0)
        .map((suit) =>
          PLAYERS.map((player) => (
            <g key={`${suit} ${player}`} class={`q-chip q-p${player}`}>
              <circle cx={10} cy={layout.getTop(4 * suit, player) + layout.rowHeight / 2} r={9} />
              <text x={10} y={layout.getTop(4 * suit, player) + layout.rowHeight / 2}>
                {player}
              </text>
            </g>
          )),
        )}
      {layout.suits.flatMap(getSuitCards).map((card) => (
        <g
          key={card}
          data-card={card}
          class={`q-column ${getEmphasisClass(card)}`}
          transform={`translate(${layout.getLeft(card)} ${layout.getTop(card)})`}
        >
          <Column
            name={figure.cards[card] as string}
            deals={board.deals}
            location={board.locations[card] as CardLocation}
            layout={layout}
            hasPercentages={hasAllPercentages || (!!action && getSuit(action[3]) === getSuit(card))}
          />
        </g>
      ))}
      {action && <ActionOverlay row={action} isFrozen={board.isFrozen} layout={layout} />}
      {proof && <Claims claims={proof.claims} layout={layout} />}
    </g>
  );
}

interface ColumnProps {
  name: string;
  location: CardLocation;
  deals: string;
  hasPercentages: boolean;
  layout: BoardLayout;
}

/** Memoized, because most steps change at most one card's column. */
function Column(props: ColumnProps) {
  const { location, hasPercentages, layout } = props;
  return useMemo(
    () => renderCells(props),
    [
      location.status,
      location.status !== "uncertain" ? location.holder : location.counts,
      hasPercentages,
      layout,
    ],
  );
}

function renderCells({
  name,
  location,
  deals,
  hasPercentages,
  layout: { cellWidth, rowHeight, headerHeight },
}: ColumnProps) {
  return (
    <>
      <rect
        class="q-column-background"
        y={-headerHeight}
        width={cellWidth}
        height={headerHeight + 4 * rowHeight}
        rx={4}
      />
      <text class="q-name" x={cellWidth / 2} y={-headerHeight / 2}>
        {name}
      </text>
      {PLAYERS.map((player) => {
        const count =
          location.status !== "uncertain" ? "0" : (location.counts[player - 1] as string);
        const isHeld = location.status !== "uncertain" && location.holder === player;
        const variant = isHeld ? location.status : count === "0" ? "impossible" : "possible";
        return (
          <g
            key={player}
            class={`q-p${player}`}
            transform={`translate(0 ${(player - 1) * rowHeight})`}
          >
            <Cell
              variant={variant}
              text={
                isHeld
                  ? name
                  : count === "0"
                    ? "·"
                    : hasPercentages
                      ? formatPercent(count, deals)
                      : ""
              }
              share={Number(count) / Number(deals)}
              width={cellWidth}
              height={rowHeight}
            />
          </g>
        );
      })}
    </>
  );
}

interface CellProps {
  variant: string;
  text: string;
  /** The fraction of the cell's height to fill, from 0 to 1. */
  share?: number;
  width: number;
  height: number;
}

export function Cell({ variant, text, share = 0, width, height }: CellProps) {
  const fillHeight = share * (height - 4);
  return (
    <g class={`q-cell q-${variant}`}>
      <rect x={2} y={2} width={width - 4} height={height - 4} rx={3} />
      <rect
        class="q-fill"
        x={2}
        y={height - 2 - fillHeight}
        width={width - 4}
        height={fillHeight}
      />
      <text x={width / 2} y={height / 2}>
        {text}
      </text>
    </g>
  );
}

/** Outlines the action's cards, and draws an arrow for a transfer or a label for a denial. */
function ActionOverlay({
  row,
  isFrozen,
  layout,
}: {
  row: SerializedAction;
  isFrozen: boolean;
  layout: BoardLayout;
}) {
  const [kind, player, target, card] = row;
  const [left, top] = [layout.getLeft(card), layout.getTop(card) - layout.headerHeight];
  const [x, y] = [left + layout.cellWidth / 2, layout.getTop(card, target) + layout.rowHeight / 2];
  const direction = Math.sign(player - target);
  const arrowTipY =
    layout.getTop(card, player) + layout.rowHeight / 2 - (direction * layout.rowHeight) / 2;
  return (
    <g class={isFrozen ? "q-action-overlay q-contradiction" : "q-action-overlay"}>
      <rect
        x={left}
        y={top}
        width={getActionCards(row).length * layout.cellWidth}
        height={layout.headerHeight + 4 * layout.rowHeight}
        rx={4}
      />
      {!isFrozen && kind === "yes" && (
        <path
          d={`M${x} ${y - 4 * direction}V${arrowTipY}m-5 ${-6 * direction}l5 ${6 * direction}l5 ${-6 * direction}`}
        />
      )}
      {!isFrozen && kind === "no" && (
        <text x={x} y={y}>
          {t("quartets.view.no")}
        </text>
      )}
    </g>
  );
}

/** Draws the number badges after all outlines, so that no outline covers a badge. */
function Claims({ claims, layout }: { claims: Claim[]; layout: BoardLayout }) {
  const getTransform = ({ cards: [first = 0], player }: Claim) =>
    `translate(${layout.getLeft(first)} ${layout.getTop(first, player)})`;
  return (
    <>
      {claims.map((claim, index) => (
        <g key={index} transform={getTransform(claim)}>
          <ClaimShape
            isDenial={claim.isDenial}
            width={claim.cards.length * layout.cellWidth}
            height={layout.rowHeight}
          />
        </g>
      ))}
      {claims.map((claim, index) => {
        const width = 9 + 6.5 * `${claim.action}`.length;
        const x = claim.isDenial ? layout.cellWidth - width + 4 : -7;
        return (
          <g key={index} class="q-badge" transform={getTransform(claim)}>
            <rect x={x} y={-5} width={width} height={14} rx={7} />
            <text x={x + width / 2} y={2}>
              {claim.action}
            </text>
          </g>
        );
      })}
    </>
  );
}

export function ClaimShape(props: { isDenial: boolean; width: number; height: number }) {
  const { isDenial, width, height } = props;
  return isDenial ? (
    <path class="q-claim" d={`M5 ${height - 4}L${width - 5} 4`} />
  ) : (
    <rect class="q-claim" x={0.5} y={1} width={width - 1} height={height - 2} rx={6} />
  );
}
