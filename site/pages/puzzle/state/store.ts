/**
 * Owns a puzzle page's state. Every change goes through the store, which passes it on to the
 * drafts, the undo history, the stored games, the tab's session and the URL.
 */
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import {
  BOXES,
  type ChangeOptions,
  type Content,
  EMPTY_CONTENT,
  getLanguage,
  type TextBox,
} from "../../../platform/content";
import { LinkError, type LinkPayload } from "../../../platform/links";
import { type DraftRepository, getDraftKind } from "../../../platform/storage/drafts";
import type { BrowserEnvironment } from "../../../platform/storage/session";
import { SessionController } from "../../../platform/storage/session-controller";
import type { UndoDirection } from "../../../platform/undo";
import { BoxHistory, isEdit } from "./box-history";
import { GameRepository, type StoredGame } from "./game-repository";
import {
  attachPreviousGames,
  CUSTOM_LEVEL,
  type Game,
  getOpenGame,
  getOpenLevel,
  listGames,
  mergeStars,
  type Star,
  type Stars,
} from "./games";
import { InitialPageBuilder } from "./initial-page";
import { applyPageChanges, createPuzzlePage, createSolveChanges, type PuzzlePage } from "./page";
import { decodePage, encodePage, omitOversizedFields, serializeGame } from "./schema";
import { createLinkChanges } from "./sharing";
import type { PuzzleSiteConfig } from "./site-config";

/** The value of `page` until the constructor has loaded the tab's page. */
const UNLOADED_PAGE = createPuzzlePage({
  input: EMPTY_CONTENT,
  output: EMPTY_CONTENT,
  code: EMPTY_CONTENT,
});

export class PuzzleStore {
  readonly drafts: DraftRepository;
  /** Whether `localStorage` has rejected a draft. */
  readonly hasUnstoredData: ReadonlySignal<boolean>;
  readonly openedLinkCount = signal(0);
  /** Resolves once the link in the initial URL, if there is one, is open. */
  readonly ready: Promise<void> | void;

  readonly #page = signal(UNLOADED_PAGE);
  readonly #inputError = signal<{ error: Error; input: Content } | null>(null);
  readonly #controller: SessionController<PuzzlePage>;
  readonly #games: GameRepository;
  readonly #history: BoxHistory;
  readonly #initialPage: InitialPageBuilder;

  constructor(
    private readonly browser: BrowserEnvironment,
    private readonly site: PuzzleSiteConfig,
  ) {
    this.#controller = new SessionController(browser, site, {
      encodeRecord: (unstoredDrafts, isTransfer) => {
        const page = this.#page.peek();
        return { page: encodePage(isTransfer ? page : omitOversizedFields(page)), unstoredDrafts };
      },
      decodePage,
      showPage: (restored) => this.#showPage(restored ?? this.#loadOwnPage()),
      showPlaceholder: () => this.#showPage({ ...this.#loadOwnPage(), ...clearInput() }),
      openLink: (fragment) => this.openLink(fragment),
      flushRepository: () => this.#games.flushRecords(),
    });
    this.drafts = this.#controller.drafts;
    this.hasUnstoredData = this.#controller.hasUnstoredDrafts;
    this.#games = new GameRepository(browser, site.root, site.puzzle, site.levels);
    this.#history = new BoxHistory(this.drafts);
    this.#initialPage = new InitialPageBuilder(site, this.drafts, this.#games, browser);
    this.ready = this.#controller.loadLocation();
  }

  /** Reading `page` in an effect or a component subscribes to every change. See `selectValue`. */
  get page(): PuzzlePage {
    return this.#page.value;
  }

  /** Returns a signal that changes only when the result of `getValue` does. */
  selectValue<Value>(getValue: (page: PuzzlePage) => Value): ReadonlySignal<Value> {
    return computed(() => getValue(this.page));
  }

  /** Why a link, a file or an input request was rejected. Null once the input has changed. */
  get inputError(): Error | null {
    const entry = this.#inputError.value;
    return entry?.input === this.page.input ? entry.error : null;
  }

  setInputError(error: Error | null): void {
    this.#inputError.value = error && { error, input: this.#page.peek().input };
  }

  /** With `isContinuation`, one Undo reverts both this change and the previous one. */
  updatePage(changes: Partial<PuzzlePage>, { isContinuation = false }: ChangeOptions = {}): void {
    this.#history.recordUndo(this.#page.peek(), changes, isContinuation);
    this.#applyChanges(inheritSettings(this.#page.peek(), changes));
  }

  /** Puts `input` in the input box, and shows its answer. */
  solveInput(input: Content = this.#page.peek().input): void {
    batch(() => {
      this.setInputError(null);
      this.updatePage({ input, ...createSolveChanges(input.text) });
    });
  }

  /** Opens the user's code in `language`. The editor's code is saved in `inactiveCode`. */
  switchLanguage(language: string): void {
    const code = this.#page.peek().inactiveCode[language];
    const isOwn = code && code.origin !== "link";
    this.updatePage({ code: isOwn ? code : this.#initialPage.buildContent("code", language) });
  }

  /** Reassigns the editor's code to `language`, and removes its draft under the wrong language. */
  reassignCodeLanguage(language: string): void {
    const page = this.#page.peek();
    const { code } = page;
    const { [getLanguage(code)]: _removed, ...otherCode } = page.inactiveCode;
    const origin = code.origin === "link" ? "link" : "fresh";
    this.updatePage({ code: { ...code, origin, language }, inactiveCode: otherCode });
    const oldDraft = this.drafts
      .listDrafts(getDraftKind("code", code))
      .find(({ text }) => text === code.text);
    if (oldDraft) this.drafts.removeDraft(oldDraft);
  }

  /** Puts `game` in the open level and stores it. `previous` is the same game before this change. */
  setGame(game: Game, previous?: Game): void {
    const page = this.#page.peek();
    const level = getOpenLevel(page, this.site.levels);
    // The session saves no page while the URL has a link that failed to open.
    if (this.inputError instanceof LinkError) this.#controller.session.leaveLink();
    this.#games.saveGame(level, game, previous);
    this.updatePage({ games: { ...page.games, [level]: game } });
  }

  /** Returns the open level's stored games that have moves, except the open game. */
  listOtherGames(): StoredGame[] {
    const page = this.#page.peek();
    const { levels } = this.site;
    return this.#games.listOtherGames(getOpenLevel(page, levels), getOpenGame(page, levels));
  }

  /** Opens a `game` from `listOtherGames`. On the custom level, its input fills the input box. */
  reopenGame(game: Game): void {
    const page = this.#page.peek();
    const level = getOpenLevel(page, this.site.levels);
    const json = serializeGame(game);
    const otherGames = listGames(page.games[level]).filter((each) => serializeGame(each) !== json);
    batch(() => {
      if (level === CUSTOM_LEVEL && game.text !== page.solvedInput)
        this.solveInput({ text: game.text, origin: "draft" });
      this.setGame(attachPreviousGames(game, otherGames));
    });
  }

  /** Records that the open game has ended. `star` is null for a loss. */
  finishGame(star: Star | null): void {
    const page = this.#page.peek();
    const level = getOpenLevel(page, this.site.levels);
    const origin = getOpenGame(page, this.site.levels)?.origin;
    if (level === CUSTOM_LEVEL && origin !== "link") this.#games.closeCustomGame();
    if (level !== CUSTOM_LEVEL && star && !origin) this.syncStars({ [level]: star });
    this.#controller.scheduleSave();
  }

  /** Sets each level's star, in the page and in storage, to the best of both and of `earned`. */
  syncStars(earned: Stars = {}): void {
    const page = this.#page.peek();
    const stars = mergeStars(page.stars, this.#games.loadStars(), earned);
    this.#games.saveStars(stars);
    const isChanged = Object.entries(stars).some(([level, star]) => page.stars[level] !== star);
    if (isChanged) this.#applyChanges({ stars });
  }

  applyUndo(box: TextBox, direction: UndoDirection = "undo"): void {
    const page = this.#page.peek();
    const entry = this.#history.popUndo(page, box, direction);
    if (!entry) return;
    const { content, wasSolved } = entry;
    const canBeEdit = content.origin === "edit" && page[box].origin === "edit";
    const shouldSolve = wasSolved && content.text !== page.solvedInput;
    this.#applyChanges(
      { [box]: content, ...(shouldSolve && createSolveChanges(content.text)) },
      { canBeEdit },
    );
  }

  /** Opens the link with `fragment`, which is the URL's, or was pasted, or was read from a file. */
  openLink(fragment: string): Promise<void> {
    const { input } = this.#page.peek();
    const isInUrl = fragment === this.browser.location.hash;
    return this.#controller.readLink(fragment, (result) => {
      const page = this.#page.peek();
      // An input that was typed while the link was being decoded takes precedence over the link's.
      const typed =
        page.input === input
          ? null
          : { input: page.input, ...createSolveChanges(page.solvedInput) };
      batch(() => {
        if (!(result instanceof Error)) this.#showLink(fragment, result, typed);
        else if (!typed) {
          if (isInUrl) this.#applyNavigation(clearInput());
          this.setInputError(result);
        }
      });
    });
  }

  followNavigation(): Promise<void> {
    return this.#controller.followNavigation();
  }

  transferState(path: string): void {
    this.#controller.transferState(path);
  }

  handlePageHide(): void {
    this.#history.preserveContents(this.#page.peek());
    this.saveState();
  }

  /** Writes the staged drafts now, so that other tabs see them, and schedules the rest. */
  saveDrafts(): void {
    this.drafts.flushDrafts();
    this.#controller.scheduleSave();
  }

  saveState(): void {
    void this.#controller.saveState();
  }

  /** Returns the page saved for the URL with no fragment or, in a new tab, the initial page. */
  #loadOwnPage(): PuzzlePage {
    const { session } = this.#controller;
    return session.loadOwnPage() ?? this.#initialPage.buildPage(session.takeVersion1Texts());
  }

  #showPage(page: PuzzlePage): void {
    const current = this.#page.peek();
    if (current === UNLOADED_PAGE) {
      this.#page.value = this.#initialPage.applyLastLanguage(page);
      this.syncStars();
      this.#history.resumeDrafts(page);
    } else this.#applyNavigation({ ...page, stars: current.stars });
    this.#controller.enableSaving();
  }

  #showLink(fragment: string, payload: LinkPayload, overrides: Partial<PuzzlePage> | null): void {
    const { levels } = this.site;
    const tab = payload.tab === "play" && !levels.length ? "solve" : payload.tab;
    const changes = {
      ...createLinkChanges({ ...payload, tab }, this.#page.peek(), levels),
      ...overrides,
    };
    if (this.#controller.session.enterLink(fragment)) this.#applyNavigation(changes);
    else this.updatePage(changes);
    this.openedLinkCount.value++;
  }

  /** Applies `changes` that result from the current URL, whose fragment therefore stays. */
  #applyNavigation(changes: Partial<PuzzlePage>): void {
    this.#history.recordUndo(this.#page.peek(), changes, false);
    this.#applyChanges(changes, { canBeEdit: false, isNavigation: true });
  }

  #applyChanges(
    changes: Partial<PuzzlePage>,
    { canBeEdit = true, isNavigation = false } = {},
  ): void {
    const before = this.#page.peek();
    const after = applyPageChanges(before, changes);
    const boxes = BOXES.filter((box) => isContentChanged(before[box], after[box]));
    if (boxes.length && !isNavigation) this.#leaveLink(before, after);
    for (const box of boxes) this.#history.recordDraft(box, before[box], after[box], canBeEdit);
    if (!isNavigation && isCustomAnswerShown(after) && !isCustomAnswerShown(before))
      this.#games.closeCustomGame();
    this.#page.value = after;
    // Playback changes `position` on every frame, so that alone is saved only when the tab is hidden.
    const fieldCount = Object.keys(changes).length;
    if (fieldCount > (changes.position ? 1 : 0)) this.#controller.scheduleSave();
  }

  /** Removes the link from the URL, and stores the texts that came from a link as drafts. */
  #leaveLink(before: PuzzlePage, after: PuzzlePage): void {
    const wasInUrl = this.#controller.session.leaveLink();
    for (const box of BOXES) {
      if (wasInUrl) this.#history.preserveLinkContent(box, before[box]);
      else if (after[box] !== before[box]) this.#history.preserveLinkContent(box, after[box]);
    }
  }
}

function clearInput(): Partial<PuzzlePage> {
  return { input: EMPTY_CONTENT, ...createSolveChanges(null) };
}

/** Copies `changes`, so that an edit of a link's text retains the link's settings. */
function inheritSettings(page: PuzzlePage, changes: Partial<PuzzlePage>): Partial<PuzzlePage> {
  const result = { ...changes };
  for (const box of BOXES) {
    const [before, after] = [page[box], changes[box]];
    if (before.settings && after && isEdit(before, { language: before.language, ...after }))
      result[box] = { settings: before.settings, ...after };
  }
  return result;
}

/** False if only `settings` differs, which neither creates a draft nor removes the URL's link. */
function isContentChanged(before: Content, after: Content): boolean {
  if (before.settings === after.settings) return before !== after;
  return (["text", "origin", "language"] as const).some((key) => before[key] !== after[key]);
}

function isCustomAnswerShown(page: PuzzlePage): boolean {
  return page.tab !== "play" && page.solvedInput === page.games[CUSTOM_LEVEL]?.text;
}
