/** The board's header (deal count, players) and footer (a cell's probability, or the legend). */
import type { ComponentChildren } from "preact";
import { t } from "../../platform/i18n";
import { Cell, ClaimShape } from "./board";
import { type BoardState, describeCell, type Figure, formatCount, PLAYERS } from "./figure";
import type { BoardLayout, CellAddress } from "./layout";

interface Props {
  figure: Figure;
  board: BoardState;
  layout: BoardLayout;
  /** True when there is no data to show yet, so instructions replace the deal count and legend. */
  isBlank: boolean;
}

const SEAT_GAP = 6;
const SWATCH = { width: 36, height: 22 };

export function Header({ board, layout, isBlank }: Omit<Props, "figure">) {
  const { isNarrow, width } = layout;
  const seatWidth = (width - 3 * SEAT_GAP) / 4;
  return (
    <>
      <text class="q-count" y={9}>
        {t(`quartets.view.${isBlank ? "how_to_read" : "deals"}`)}{" "}
        <tspan class={board.isFrozen ? "q-error" : ""}>
          {board.isFrozen ? 0 : !isBlank && formatCount(board.deals)}
        </tspan>
      </text>
      {board.isFrozen && (
        <text
          class="q-frozen q-error"
          x={isNarrow ? 0 : width}
          y={isNarrow ? 29 : 9}
          text-anchor={isNarrow ? "start" : "end"}
        >
          {t("quartets.view.frozen", { action: `${board.step}` })}
        </text>
      )}
      {PLAYERS.map((player) => {
        const cards = board.handSizes[player - 1] as number;
        const hasTurn = board.turn === player;
        const tag = board.cheaters.includes(player) ? "cheated" : hasTurn ? "turn" : undefined;
        return (
          <g
            key={player}
            class={`q-seat q-p${player}${hasTurn ? " q-turn" : ""}${cards ? "" : " q-inactive"}`}
            transform={`translate(${(player - 1) * (seatWidth + SEAT_GAP)} ${layout.seatsTop})`}
          >
            <rect width={seatWidth} height={40} rx={6} />
            <text class="q-player-name" x={8} y={12}>
              {t("quartets.view.player", { player })}
            </text>
            <text x={8} y={29}>
              {cards ? t("quartets.view.in_hand", { cards }) : t("quartets.view.left")}
            </text>
            {tag && (
              <text class={`q-tag q-${tag}-tag`} x={seatWidth - 7} y={isNarrow ? -8 : 20}>
                {t(`quartets.view.${tag}`)}
              </text>
            )}
          </g>
        );
      })}
    </>
  );
}

export function Footer(props: Props & { address: CellAddress | undefined; isFaceUp: boolean }) {
  const { figure, board, layout, address } = props;
  return (
    <g class="q-footer q-p1" transform={`translate(0 ${layout.footerTop})`}>
      {address?.player ? (
        <>
          <text class="q-readout" y={11}>
            {t("quartets.view.cell_question", {
              player: address.player,
              card: figure.cards[address.card] as string,
            })}
          </text>
          <text y={32}>{describeCell(board, address.card, address.player)}</text>
        </>
      ) : props.isBlank ? (
        <text class="q-count" y={11}>
          {t("quartets.view.initial_footer")}
        </text>
      ) : (
        <Legend {...props} />
      )}
    </g>
  );
}

function Legend({ figure, board, layout, isFaceUp }: Props & { isFaceUp: boolean }) {
  const variants = [
    "seen",
    ...(isFaceUp ? ["dealt"] : ["deduced", "possible", "impossible"]),
    "laid",
  ];
  const claimKinds = board.isFrozen && figure.report?.claims.length ? ["claims", "denies"] : [];
  const entriesPerRow = layout.isNarrow ? 3 : 5;
  const renderLegendEntry = (
    key: string,
    xFraction: number,
    rowIndex: number,
    swatch: ComponentChildren,
  ) => (
    <g
      key={key}
      transform={`translate(${xFraction * layout.width} ${rowIndex * (SWATCH.height + 2)})`}
    >
      {swatch}
      <text x={SWATCH.width + 4} y={SWATCH.height / 2}>
        {t(`quartets.view.legend.${key}`)}
      </text>
    </g>
  );
  return (
    <>
      {variants.map((variant, index) => {
        const text = { possible: "40%", impossible: "·" }[variant] ?? "1A";
        const cell = (
          <Cell variant={variant} text={text} share={text === "40%" ? 0.4 : 0} {...SWATCH} />
        );
        return renderLegendEntry(
          variant,
          (index % entriesPerRow) / entriesPerRow,
          Math.floor(index / entriesPerRow),
          cell,
        );
      })}
      {claimKinds.map((claimKind, index) => {
        const shape = <ClaimShape isDenial={claimKind === "denies"} {...SWATCH} />;
        return renderLegendEntry(
          claimKind,
          index * (layout.isNarrow ? 0.55 : 0.4),
          Math.ceil(variants.length / entriesPerRow),
          shape,
        );
      })}
    </>
  );
}
