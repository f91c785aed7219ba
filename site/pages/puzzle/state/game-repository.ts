/** Stores the user's games and stars for later visits. docs/formats.md has the format. */
import { type Draft, DraftRepository } from "../../../platform/storage/drafts";
import {
  CUSTOM_LEVEL,
  chainGames,
  countMoves,
  type Game,
  type Level,
  listGames,
  mergeStars,
  STARS,
  type Star,
  type Stars,
} from "./games";
import { parseGameRecord, serializeGame } from "./schema";

/**
 * The limit for each level. Games that continue a link have a separate limit, as link drafts do.
 */
const MAX_STORED_GAME_COUNT = 20;
/** The kind of a record whose presence means that a new tab does not resume the custom level. */
const CUSTOM_CLOSED_KIND = "custom-closed";

export interface StoredGame {
  game: Game;
  draft: Draft;
}

/**
 * Each game and each star is a record of its own. A tab rewrites only the record that equals its
 * own previous state, and never removes a star, so a stale tab cannot undo another tab's progress.
 */
export class GameRepository {
  readonly #drafts: DraftRepository;
  readonly #levelNames: string[];

  constructor(
    browser: Pick<Window, "localStorage">,
    root: string,
    puzzle: string,
    levels: readonly Level[],
  ) {
    this.#drafts = new DraftRepository(browser, root, `${puzzle}/games`, MAX_STORED_GAME_COUNT);
    this.#levelNames = [CUSTOM_LEVEL, ...levels.map(({ name }) => name)];
  }

  /** Returns the games of `level`, newest first. An older record may contain a second game. */
  listStoredGames(level: string): StoredGame[] {
    return this.#drafts
      .listDrafts(getGameKind(level))
      .flatMap((draft) => listRecordGames(draft).map((game) => ({ game, draft })));
  }

  /** Returns the stored games of `level` that have moves, except `openGame`. */
  listOtherGames(level: string, openGame: Game | null): StoredGame[] {
    const openJson = openGame && serializeGame(openGame);
    return this.listStoredGames(level)
      .filter(({ game }) => level === CUSTOM_LEVEL || game.text === openGame?.text)
      .filter(({ game }) => countMoves(game) && serializeGame(game) !== openJson);
  }

  /** Each level's games, chained newest first. On a built-in level, own games precede links'. */
  loadGames(): Record<string, Game> {
    const entries = this.#levelNames.flatMap((level) => {
      const stored = this.listStoredGames(level).map(({ game }) => game);
      if (level !== CUSTOM_LEVEL) stored.sort((a, b) => Number(!!a.origin) - Number(!!b.origin));
      const game = chainGames(stored);
      return game ? [[level, game]] : [];
    });
    return Object.fromEntries(entries);
  }

  /** The custom level's newest game, if it is half played and its answer has not been shown. */
  findResumableGame(): StoredGame | undefined {
    const [newest] = this.listStoredGames(CUSTOM_LEVEL);
    return newest?.game.moves.length && !this.#drafts.listDrafts(CUSTOM_CLOSED_KIND).length
      ? newest
      : undefined;
  }

  /** Keeps new tabs from resuming the custom level, until its next move. */
  closeCustomGame(): void {
    this.#drafts.ensureDraft(CUSTOM_CLOSED_KIND, "true");
  }

  /** Makes `game` the level's newest. It overwrites the record of `previous`, if there is one. */
  saveGame(level: string, game: Game, previous?: Game): void {
    if (game.origin === "link") return;
    const [kind, text, fromLink] = [getGameKind(level), serializeGame(game), !!game.origin];
    const previousText = previous && serializeGame(previous);
    let overwritten: Draft | undefined;
    for (const draft of this.#drafts.listDrafts(kind)) {
      if (draft.text === previousText && !!draft.fromLink === fromLink) overwritten = draft;
      else if (!listRecordGames(draft).some(countMoves)) this.#drafts.removeDraft(draft);
    }
    if (overwritten) this.#drafts.updateDraft(kind, overwritten, text);
    else this.#drafts.addDraft(kind, text, fromLink);
    if (level === CUSTOM_LEVEL && game.moves !== previous?.moves)
      for (const draft of this.#drafts.listDrafts(CUSTOM_CLOSED_KIND))
        this.#drafts.removeDraft(draft);
  }

  loadStars(): Stars {
    const stars = this.#levelNames.flatMap((level) => {
      const texts = this.#drafts.listDrafts(getStarKind(level)).map(({ text }) => text);
      const legacyStars = this.#drafts
        .listDrafts(getGameKind(level))
        .flatMap(({ text }) => parseGameRecord(text)?.stars ?? []);
      const earned = STARS.filter((star) => texts.includes(star) || legacyStars.includes(star));
      return earned.map((star) => ({ [level]: star }));
    });
    return mergeStars(...stars);
  }

  saveStars(stars: Stars): void {
    for (const [level, star] of Object.entries<Star>(stars))
      this.#drafts.ensureDraft(getStarKind(level), star);
  }

  /** Writes the records that have changed. */
  flushRecords(): void {
    this.#drafts.flushDrafts();
  }
}

function listRecordGames(draft: Draft): Game[] {
  return listGames(parseGameRecord(draft.text)?.game);
}

function getGameKind(level: string): string {
  return `level-${level}`;
}

function getStarKind(level: string): string {
  return `star-${level}`;
}
