/** The figure that explain.py sends, and its decoding. Players count from 1, cards from 0. */
import { formatNumber, t } from "../../platform/i18n";

export type SerializedAction = [
  kind: "yes" | "no" | "Q",
  player: number,
  target: number,
  card: number,
];

export interface ProofStep {
  text: string;
  actions: number[];
  cards: number[];
}

export interface Claim {
  action: number;
  player: number;
  isDenial: boolean;
  cards: number[];
}

/** A proof that `player` cheated, which needs `action`, an action after the first contradiction. */
export interface LaterProof {
  action: number;
  player: number;
  proof: ProofStep[];
}

export interface Figure {
  cards: string[];
  log: SerializedAction[];
  /** For each card, its initial holder if certain, or else the number of deals for each player. */
  distributions: { deals: string; cards: (number | string[])[] }[];
  /** The turn, the hand sizes and a code per card: 1-4 holder, a-d laid down, 0 unrevealed. */
  states: string[];
  /** Indices into `distributions` and `states`, for each step before the contradiction. */
  steps: [number, number][];
  deal: number[];
  contradictionNumber: number | null;
  earlyNumber: number | null;
  report: {
    cheaters: number[];
    claims: Claim[];
    proofs: ProofStep[][];
    laterProofs: LaterProof[];
  } | null;
}

export type CardLocation =
  | { status: "seen" | "laid" | "deduced" | "dealt"; holder: number }
  | { status: "uncertain"; counts: string[] };

export interface BoardState {
  /** The step shown. From the contradiction on, it stays at the last honest step (`isFrozen`). */
  step: number;
  isFrozen: boolean;
  deals: string;
  /** 0 once the game is over. */
  turn: number;
  handSizes: number[];
  locations: CardLocation[];
  /** The players proven to have cheated by the actions up to the requested step. */
  cheaters: number[];
}

export const PLAYERS = [1, 2, 3, 4];
export const SUITS = [0, 1, 2, 3, 4, 5, 6, 7];

export const getSuit = (card: number) => card >> 2;
export const getSuitCards = (suit: number) => [0, 1, 2, 3].map((letter) => 4 * suit + letter);
export const getActionCards = ([kind, , , card]: SerializedAction) =>
  kind === "Q" ? getSuitCards(getSuit(card)) : [card];

export function getBoardState(
  figure: Figure,
  requestedStep: number,
  isFaceUp: boolean,
): BoardState {
  const step = Math.min(requestedStep, figure.steps.length - 1);
  const [distributionIndex, stateIndex] = figure.steps[step] as [number, number];
  const { deals, cards } = figure.distributions[
    distributionIndex
  ] as Figure["distributions"][number];
  const [turn, sizesText = "", codes = ""] = (figure.states[stateIndex] as string).split(" ");
  const locations = cards.map((holderOrCounts, card): CardLocation => {
    const index = "1234abcd".indexOf(codes.charAt(card));
    if (index >= 0) return { status: index < 4 ? "seen" : "laid", holder: (index % 4) + 1 };
    if (isFaceUp) return { status: "dealt", holder: figure.deal[card] as number };
    return Array.isArray(holderOrCounts)
      ? { status: "uncertain", counts: holderOrCounts }
      : { status: "deduced", holder: holderOrCounts };
  });
  const handSizes = sizesText.split(",").map(Number);
  const isFrozen = step < requestedStep;
  const { cheaters = [], laterProofs = [] } = (isFrozen && figure.report) || {};
  const laterCheaters = laterProofs
    .filter(({ action }) => action <= requestedStep)
    .map(({ player }) => player);
  return {
    step,
    isFrozen,
    deals,
    turn: Number(turn),
    handSizes,
    locations,
    cheaters: [...cheaters, ...laterCheaters],
  };
}

/** Lists the proofs of the first contradiction, then one for each cheater exposed later. */
export const listProofs = ({ report }: Figure): ProofStep[][] =>
  report ? [...report.proofs, ...report.laterProofs.map(({ proof }) => proof)] : [];

export const formatCount = (count: string) => formatNumber(BigInt(count));

/**
 * Formats `count / deals` as a percentage. It never rounds to 0% or 100%, which imply certainty.
 */
export function formatPercent(count: string, deals: string): string {
  const rounded = Math.round((100 * Number(count)) / Number(deals));
  return rounded < 1 ? "<1%" : rounded > 99 ? ">99%" : `${rounded}%`;
}

/** Describes whether `player` holds `card`, with the exact probability if it is uncertain. */
export function describeCell(board: BoardState, card: number, player: number): string {
  const location = board.locations[card] as CardLocation;
  if (location.status !== "uncertain" && location.holder === player)
    return t(`quartets.view.${location.status}`);
  const count = location.status !== "uncertain" ? "0" : (location.counts[player - 1] as string);
  if (count === "0")
    return t(`quartets.view.${location.status === "dealt" ? "absent" : "impossible"}`);
  const share = formatPercent(count, board.deals);
  return t("quartets.view.exact_probability", {
    share,
    count: formatCount(count),
    deals: formatCount(board.deals),
  });
}
