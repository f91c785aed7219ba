/** The board's geometry: bands of sets, with a row per player and a column per card. */
import { getSuit, getSuitCards, PLAYERS } from "./figure";

export interface CellAddress {
  card: number;
  /** Undefined for the column header, which shows the card's name. */
  player?: number | undefined;
}

const LABEL_WIDTH = 26;
const SET_GAP = 12;

export class BoardLayout {
  readonly cellWidth = 39;
  readonly headerHeight: number;
  readonly rowHeight: number;
  readonly bandGap: number;
  readonly setsPerBand: number;
  readonly width: number;
  readonly seatsTop: number;
  readonly bandsTop: number;
  readonly footerTop: number;
  readonly height: number;

  constructor(
    readonly isNarrow: boolean,
    readonly suits: readonly number[],
  ) {
    // The narrow heights let a small phone show all four bands above the caption.
    this.headerHeight = isNarrow ? 18 : 20;
    this.rowHeight = isNarrow ? 22 : 32;
    this.bandGap = isNarrow ? 4 : 10;
    this.setsPerBand = isNarrow ? 2 : 4;
    this.width = LABEL_WIDTH + this.setsPerBand * (4 * this.cellWidth + SET_GAP) - SET_GAP;
    this.seatsTop = isNarrow ? 56 : 26;
    this.bandsTop = this.seatsTop + 40 + this.bandGap;
    this.footerTop = this.getTop(4 * (suits.at(-1) ?? 0)) + 4 * this.rowHeight + 8;
    // The bottom margin leaves room for the canvas's buttons.
    this.height = this.footerTop + (isNarrow ? 104 : 82);
  }

  getLeft(card: number): number {
    const column = this.suits.indexOf(getSuit(card)) % this.setsPerBand;
    return LABEL_WIDTH + column * (4 * this.cellWidth + SET_GAP) + (card % 4) * this.cellWidth;
  }

  getTop(card: number, player = 1): number {
    const band = Math.floor(this.suits.indexOf(getSuit(card)) / this.setsPerBand);
    const bandHeight = this.headerHeight + 4 * this.rowHeight + this.bandGap;
    return this.bandsTop + band * bandHeight + this.headerHeight + (player - 1) * this.rowHeight;
  }

  getCellAt(x: number, y: number): CellAddress | undefined {
    for (const card of this.suits.flatMap(getSuitCards)) {
      const [offsetX, offsetY] = [x - this.getLeft(card), y - this.getTop(card)];
      if (
        offsetX >= 0 &&
        offsetX < this.cellWidth &&
        offsetY >= -this.headerHeight &&
        offsetY < 4 * this.rowHeight
      ) {
        return { card, player: PLAYERS[Math.floor(offsetY / this.rowHeight)] };
      }
    }
    return undefined;
  }
}
