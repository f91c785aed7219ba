/** Converts a puzzle's page to a link's payload, and a payload to changes of the page. */

import { DEFAULT_LANGUAGE, getLanguage, type Tab } from "../../../platform/content";
import { createLinkContent, encodeBuildSettings, type LinkPayload } from "../../../platform/links";
import { normalizeNewlines } from "../../../platform/text";
import {
  attachPreviousGames,
  CUSTOM_LEVEL,
  createGame,
  type Game,
  getOpenGame,
  getOpenLevel,
  type Level,
  listGames,
} from "./games";
import {
  getReplayedOutput,
  getReplayRule,
  getSettings,
  INITIAL_POSITION,
  isReplayStale,
  type PuzzlePage,
} from "./page";

/** Whether the user has chosen to include their output and their code in the link. */
export interface LinkInclusions {
  output: boolean;
  code: boolean;
}

/** Returns the output that the figure plays, or else the text of the output box. */
export function getOutputToShare(page: PuzzlePage): string | null {
  return getVisibleReplay(page) ?? (page.output.text || null);
}

export function createPuzzlePayload(
  page: PuzzlePage,
  site: { puzzle: string; levels: readonly Level[] },
  inclusions: LinkInclusions,
): LinkPayload {
  const { puzzle, levels } = site;
  if (page.tab === "play") return { puzzle, tab: "play", ...getGameFields(page, levels) };
  const output = inclusions.output ? getOutputToShare(page) : null;
  const usesCodeRule =
    output === null
      ? inclusions.code || page.tab === "code"
      : page.tab === "code" && inclusions.code;
  const chosenRule = getSettings(page, usesCodeRule ? "code" : "output").rule;
  const rule =
    output !== null && getVisibleReplay(page) !== null ? getReplayRule(page) : chosenRule;
  const payload: LinkPayload = {
    puzzle,
    input: page.input.text,
    ...(page.solvedInput === page.input.text && {
      options: page.position.options,
      step: page.position.step,
    }),
    ...(output !== null && { output }),
    ...(output !== null && getVisibleReplay(page) === null && { replay: false }),
    ...(rule !== null && { rule }),
    ...(inclusions.code && getCodeFields(page)),
  };
  const hasTab = { solve: true, check: output !== null, code: inclusions.code }[page.tab];
  return hasTab && page.tab !== getDefaultTab(payload) ? { ...payload, tab: page.tab } : payload;
}

/** Returns why the link would not reproduce the sender's figure, or null if it would. */
export function getShareWarning(
  page: PuzzlePage,
  inclusions: LinkInclusions,
): "no_output" | "earlier_code" | null {
  if (page.tab === "play" || getVisibleReplay(page) === null) return null;
  if (!inclusions.output) return "no_output";
  return inclusions.code && isReplayStale(page) ? "earlier_code" : null;
}

/**
 * Returns the changes that open `payload`. The user's output and code remain if it has none. Its
 * settings apply to its output and code or, if it has neither, to its input.
 */
export function createLinkChanges(
  payload: LinkPayload,
  page: PuzzlePage,
  levels: readonly Level[],
): Partial<PuzzlePage> {
  const input = createLinkContent(payload.input);
  const output = payload.output === undefined ? null : createLinkContent(payload.output);
  const code = payload.code === undefined ? null : createLinkContent(payload.code);
  const shouldReplay = output !== null && payload.replay !== false;
  const replacedContent = page.code.replacedContent ?? page.code;
  const language = payload.language ?? DEFAULT_LANGUAGE;
  const { rule = null, standard = null, checks = true } = payload;
  const settings = language === DEFAULT_LANGUAGE ? { rule } : { rule, standard, checks };
  const current = getSettings({ ...page, input }, "code");
  const isNewCode =
    code &&
    (code.text !== page.code.text ||
      language !== getLanguage(page.code) ||
      Object.entries(settings).some(([name, value]) => value !== Reflect.get(current, name)));
  return {
    input: rule === null || output || code ? input : { ...input, settings: { rule } },
    ...(output && { output: { ...output, settings: { rule } } }),
    ...(isNewCode && { code: { ...code, language, replacedContent, settings } }),
    tab: payload.tab ?? getDefaultTab(payload),
    solvedInput: input.text,
    checkedTexts: shouldReplay ? { input: input.text, output: output.text } : null,
    jobResult: null,
    replaySource: shouldReplay ? "checked" : "ours",
    position: { options: payload.options ?? {}, step: payload.step },
    ...(payload.tab === "play" && createGameChanges(payload, page, levels)),
  };
}

function getGameFields(page: PuzzlePage, levels: readonly Level[]) {
  const game = getOpenGame(page, levels);
  if (!game) return { input: page.input.text };
  const { text: input, moves, seed, options } = game;
  const level = getOpenLevel(page, levels);
  return { input, moves, seed, options, ...(level !== CUSTOM_LEVEL && { level }) };
}

/** A level that has changed since the link was made opens as a custom one, with the link's text. */
function createGameChanges(
  payload: LinkPayload,
  page: PuzzlePage,
  levels: readonly Level[],
): Partial<PuzzlePage> {
  const { moves = [], seed = 0, options = {} } = payload;
  const text = normalizeNewlines(payload.input);
  const level =
    levels.find((level) => level.name === payload.level && level.text === text)?.name ??
    CUSTOM_LEVEL;
  const linkedGame: Game = { ...createGame(text, seed), moves, options, origin: "link" };
  // Drop the games of earlier links, so that links cannot evict the user's own games.
  const ownGames = listGames(page.games[level]).filter(({ origin }) => origin !== "link");
  const game = attachPreviousGames(linkedGame, ownGames);
  return {
    level,
    games: { ...page.games, [level]: game },
    position: INITIAL_POSITION,
    ...(level !== CUSTOM_LEVEL && !text && { solvedInput: null }),
  };
}

function getCodeFields(page: PuzzlePage): Partial<LinkPayload> {
  const { code } = page;
  const language = getLanguage(code);
  if (language === DEFAULT_LANGUAGE) return { code: code.text };
  return { code: code.text, language, ...encodeBuildSettings(getSettings(page, "code")) };
}

function getVisibleReplay(page: PuzzlePage): string | null {
  return page.solvedInput === page.input.text ? getReplayedOutput(page) : null;
}

function getDefaultTab({ code, output }: LinkPayload): Tab {
  return code !== undefined ? "code" : output !== undefined ? "check" : "solve";
}
