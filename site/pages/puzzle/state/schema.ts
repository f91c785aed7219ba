/**
 * Version 2 of the stored form of a puzzle's page and of its games. docs/formats.md specifies it.
 *
 * The encoders and decoders name every key, so renaming a field of `PuzzlePage` or `Game` does not
 * change what is stored. A change to these schemas needs a new version and a migration.
 */
import {
  array,
  custom,
  fallback,
  type GenericSchema,
  type InferOutput,
  lazy,
  nullish,
  number,
  object,
  picklist,
  record,
  string,
} from "valibot";
import {
  DiagnosticsSchema,
  decodeJobResult,
  encodeJobResult,
  JobResultSchema,
} from "../../../backend/result-schema";
import { type Content, EMPTY_CONTENT, TABS, type ViewOptions } from "../../../platform/content";
import { IntegerSchema, ViewOptionsSchema } from "../../../platform/links";
import { mapValues } from "../../../platform/records";
import {
  BUILD_SETTING_ENTRIES,
  ContentSchema,
  decodeContent,
  defaultToNull,
  defaultToUndefined,
  encodeContent,
  TIME_LIMIT_ENTRIES,
} from "../../../platform/storage/content-schema";
import { MAX_STORED_CHARS } from "../../../platform/storage/drafts";
import { parseJson, parseValue } from "../../../platform/validation";
import { type Game, STARS, type Star, type Stars } from "./games";
import { createSolveChanges, type PuzzleJobResult, type PuzzlePage } from "./page";

interface EncodedGame {
  text: string;
  seed: number;
  moves: readonly string[];
  undone: readonly string[];
  options: ViewOptions;
  origin?: "link" | "continued";
  replaced?: EncodedGame | null;
  /** The level's star. Only older records have it: stars are now stored separately. */
  best?: Star;
}

const GameSchema: GenericSchema<unknown, EncodedGame> = object({
  text: string(),
  seed: IntegerSchema,
  moves: array(string()),
  undone: array(string()),
  options: custom<ViewOptions>(Boolean),
  origin: defaultToUndefined(picklist(["link", "continued"])),
  replaced: nullish(lazy(() => GameSchema)),
  best: defaultToUndefined(picklist(STARS)),
});

const PuzzleResultSchema = object({
  ...JobResultSchema.entries,
  code: string(),
  build: fallback(string(), ""),
  diagnostics: fallback(DiagnosticsSchema, []),
  rule: defaultToNull(string()),
});
type StoredPuzzleResult = InferOutput<typeof PuzzleResultSchema>;

/** Only the boxes are required. A field that an older build did not store gets its default. */
const PageSchema = object({
  input: ContentSchema,
  output: ContentSchema,
  code: ContentSchema,
  tab: fallback(picklist(TABS), "solve"),
  solved: defaultToNull(string()),
  checked: defaultToNull(object({ input: string(), output: string() })),
  test: defaultToNull(PuzzleResultSchema),
  replay: fallback(picklist(["ours", "checked", "test"]), "ours"),
  position: fallback(
    object({
      options: fallback(ViewOptionsSchema, {}),
      step: defaultToUndefined(number()),
    }),
    { options: {}, step: undefined },
  ),
  parked: fallback(record(string(), ContentSchema), {}),
  rule: defaultToNull(string()),
  ...BUILD_SETTING_ENTRIES,
  ...TIME_LIMIT_ENTRIES,
  level: defaultToNull(string()),
  games: fallback(record(string(), GameSchema), {}),
  stars: defaultToUndefined(record(string(), picklist(STARS))),
});
type StoredPage = InferOutput<typeof PageSchema>;

export function encodePage(page: PuzzlePage): StoredPage {
  return {
    input: encodeContent(page.input),
    output: encodeContent(page.output),
    code: encodeContent(page.code),
    tab: page.tab,
    solved: page.solvedInput,
    checked: page.checkedTexts && {
      input: page.checkedTexts.input,
      output: page.checkedTexts.output,
    },
    test: page.jobResult && encodePuzzleResult(page.jobResult),
    replay: page.replaySource,
    position: { options: page.position.options, step: page.position.step },
    parked: mapValues(page.inactiveCode, encodeContent),
    rule: page.rule,
    standard: page.standard,
    checks: page.checks,
    timeLimit: page.timeLimit,
    huntSeconds: page.huntSeconds,
    level: page.level,
    games: mapValues(page.games, encodeGame),
    stars: page.stars,
  };
}

/** Returns undefined if `value` is invalid. The result always has its input solved. */
export function decodePage(value: unknown): PuzzlePage | undefined {
  const stored = parseValue(PageSchema, value);
  if (!stored) return undefined;
  const page: PuzzlePage = {
    input: decodeContent(stored.input),
    output: decodeContent(stored.output),
    code: decodeContent(stored.code),
    tab: stored.tab,
    solvedInput: stored.solved,
    checkedTexts: stored.checked,
    jobResult: stored.test && decodePuzzleResult(stored.test),
    replaySource: stored.replay,
    position: { options: stored.position.options, step: stored.position.step },
    inactiveCode: mapValues(stored.parked, decodeContent),
    rule: stored.rule,
    standard: stored.standard,
    checks: stored.checks,
    timeLimit: stored.timeLimit,
    huntSeconds: stored.huntSeconds,
    level: stored.level,
    games: mapValues(stored.games, decodeGame),
    stars: stored.stars ?? collectLegacyStars(stored.games),
  };
  const { text } = page.input;
  return page.solvedInput === text ? page : { ...page, ...createSolveChanges(text || null) };
}

/** Omits each text over `MAX_STORED_CHARS`, which storage would reject anyway. */
export function omitOversizedFields(page: PuzzlePage): PuzzlePage {
  const isWithinLimit = (...texts: (string | null | undefined)[]) =>
    texts.every((text) => (text?.length ?? 0) <= MAX_STORED_CHARS);
  const limitContent = (content: Content) =>
    isWithinLimit(content.text) ? content : EMPTY_CONTENT;
  return {
    ...page,
    input: limitContent(page.input),
    output: limitContent(page.output),
    code: limitContent(page.code),
    solvedInput: isWithinLimit(page.solvedInput) ? page.solvedInput : null,
    checkedTexts: isWithinLimit(page.checkedTexts?.input, page.checkedTexts?.output)
      ? page.checkedTexts
      : null,
    jobResult: isWithinLimit(page.jobResult?.code, page.jobResult?.judged?.run.stdout)
      ? page.jobResult
      : null,
  };
}

/** The record of `game` without its previous games. Equal games give equal strings. */
export function serializeGame(game: Game): string {
  return JSON.stringify(encodeGame({ ...game, previousGame: undefined }));
}

/** Returns undefined if `json` is invalid, so that a damaged record cannot break the page. */
export function parseGameRecord(json: string): { game: Game; stars: Star[] } | undefined {
  const stored = parseJson(GameSchema, json);
  return stored && { game: decodeGame(stored), stars: listLegacyStars(stored) };
}

function encodeGame(game: Game): EncodedGame {
  return {
    text: game.text,
    seed: game.seed,
    moves: game.moves,
    undone: game.undoneMoves,
    options: game.options,
    origin: game.origin,
    replaced: game.previousGame && encodeGame(game.previousGame),
  };
}

function decodeGame(stored: EncodedGame): Game {
  return {
    text: stored.text,
    seed: stored.seed,
    moves: stored.moves,
    undoneMoves: stored.undone,
    options: stored.options,
    origin: stored.origin,
    previousGame: stored.replaced ? decodeGame(stored.replaced) : undefined,
  };
}

function listLegacyStars({ best, replaced }: EncodedGame): Star[] {
  return [...(best ? [best] : []), ...(replaced ? listLegacyStars(replaced) : [])];
}

function collectLegacyStars(games: Record<string, EncodedGame>): Stars {
  const entries = Object.entries(games).flatMap(([level, { best }]) =>
    best ? [[level, best]] : [],
  );
  return Object.fromEntries(entries);
}

function encodePuzzleResult(result: PuzzleJobResult): StoredPuzzleResult {
  return {
    ...encodeJobResult(result),
    code: result.code,
    build: result.buildKey,
    diagnostics: result.diagnostics,
    rule: result.rule,
  };
}

function decodePuzzleResult(stored: StoredPuzzleResult): PuzzleJobResult {
  return {
    ...decodeJobResult(stored),
    code: stored.code,
    buildKey: stored.build,
    diagnostics: stored.diagnostics,
    rule: stored.rule,
  };
}
