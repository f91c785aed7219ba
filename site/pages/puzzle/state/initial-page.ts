/** Builds the page that a new tab opens on, from the newest drafts and the stored games. */
import { type Box, type Content, DEFAULT_LANGUAGE, getLanguage } from "../../../platform/content";
import { findLinkFragment } from "../../../platform/links";
import { SetupPreferences } from "../../../platform/setup/preferences";
import { type Draft, type DraftRepository, getDraftKind } from "../../../platform/storage/drafts";
import type { GameRepository } from "./game-repository";
import { CUSTOM_LEVEL } from "./games";
import { createPuzzlePage, createSolveChanges, type PuzzlePage } from "./page";
import type { PuzzleSiteConfig } from "./site-config";

export class InitialPageBuilder {
  constructor(
    private readonly site: PuzzleSiteConfig,
    private readonly drafts: DraftRepository,
    private readonly games: GameRepository,
    private readonly browser: Pick<Window, "localStorage">,
  ) {}

  /** `version1Texts` come from a version 1 session, and take precedence over the drafts. */
  buildPage(version1Texts: Partial<Record<Box, string>>): PuzzlePage {
    const language = version1Texts.code
      ? DEFAULT_LANGUAGE
      : (this.#findDraftLanguage() ?? this.#getLastLanguage());
    const page = createPuzzlePage({
      input: this.buildContent("input", DEFAULT_LANGUAGE, version1Texts.input),
      output: this.buildContent("output", DEFAULT_LANGUAGE, version1Texts.output),
      code: this.buildContent("code", language, version1Texts.code),
    });
    return this.#resumeCustomGame({ ...page, games: this.games.loadGames() });
  }

  /** Returns the newest draft of `box`, or else its default text. */
  buildContent(
    box: Box,
    language = DEFAULT_LANGUAGE,
    text = this.#findOwnDraft(box, language)?.text,
  ): Content {
    const { example, languages } = this.site;
    const defaults = { input: example, output: "", code: languages[language]?.starter ?? "" };
    const content: Content =
      !text || text === defaults[box]
        ? { text: defaults[box], origin: "page" }
        : { text, origin: "draft" };
    return box === "code" ? { ...content, language } : content;
  }

  /** Gives a tab's saved `page` the user's last language, if they have no code for this puzzle. */
  applyLastLanguage(page: PuzzlePage): PuzzlePage {
    const language = this.#getLastLanguage();
    const { code } = page;
    // The user's template also has the origin "page", and no draft.
    const isStarter = code.text === this.site.languages[getLanguage(code)]?.starter;
    const isUnused =
      code.origin === "page" && isStarter && !page.jobResult && !this.#findDraftLanguage();
    return language && isUnused ? { ...page, code: this.buildContent("code", language) } : page;
  }

  #getLastLanguage(): string | undefined {
    const { root, languages } = this.site;
    return new SetupPreferences(this.browser, root, Object.keys(languages)).lastLanguage;
  }

  /** Returns the language of the newest code draft. */
  #findDraftLanguage(): string | undefined {
    const getSaveTime = (language: string) => this.#findOwnDraft("code", language)?.savedAt ?? 0;
    return Object.keys(this.site.languages)
      .filter((language) => this.#findOwnDraft("code", language))
      .sort((a, b) => getSaveTime(b) - getSaveTime(a))[0];
  }

  /** Opens an unfinished custom game instead of its answer, unless an input draft is newer. */
  #resumeCustomGame(page: PuzzlePage): PuzzlePage {
    const resumable = this.games.findResumableGame();
    if (!resumable) return page;
    const { game, draft } = resumable;
    const newestInput = this.#findOwnDraft("input", DEFAULT_LANGUAGE);
    if (newestInput && newestInput.text !== game.text && newestInput.savedAt > draft.savedAt)
      return page;
    const input: Content = {
      text: game.text,
      origin: game.text === newestInput?.text ? "draft" : "page",
    };
    return { ...page, input, ...createSolveChanges(game.text), tab: "play", level: CUSTOM_LEVEL };
  }

  #findOwnDraft(box: Box, language: string): Draft | undefined {
    return this.drafts
      .listDrafts(getDraftKind(box, { language }))
      .find((draft) => !draft.fromLink && !findLinkFragment(draft.text));
  }
}
