import assert from "node:assert/strict";
import { test } from "node:test";
import { MovePrefetcher } from "../../../site/pages/puzzle/play/move-prefetcher";
import {
  appendMove,
  CUSTOM_LEVEL,
  createGame,
  type Game,
  getOpenGame,
  redoMove,
  undoMove,
} from "../../../site/pages/puzzle/state/games";
import { createLinkChanges, createPuzzlePayload } from "../../../site/pages/puzzle/state/sharing";
import type { PuzzleStore } from "../../../site/pages/puzzle/state/store";
import { DraftRepository } from "../../../site/platform/storage/drafts";
import { createPuzzleLink, FakeStorage, PUZZLE_SITE, PuzzleTab } from "./fake-browser";

const NO_INCLUSIONS = { output: false, code: false };
const getGame = (store: PuzzleStore) => getOpenGame(store.page, PUZZLE_SITE.levels) as Game;
const playMoves = (store: PuzzleStore, ...moves: string[]) => {
  for (const move of moves) store.setGame(appendMove(getGame(store), move), getGame(store));
};
const restartGame = (store: PuzzleStore, seed = 1) =>
  store.setGame(createGame(getGame(store).text, seed, getGame(store)));
const undoLastMove = (store: PuzzleStore) =>
  store.setGame(
    undoMove(getGame(store)) as Game,
    getGame(store).moves.length ? getGame(store) : undefined,
  );
const listOtherMoves = (store: PuzzleStore) =>
  store.listOtherGames().map(({ game }) => game.moves.join(""));
const makeGameLink = (...moves: string[]) =>
  createPuzzleLink({ tab: "play", level: "first", input: "level one", moves });

function openPlayTab(local = new FakeStorage()): PuzzleTab {
  const tab = new PuzzleTab(local);
  tab.store.updatePage({ tab: "play" });
  return tab;
}

/** Closes `tab`, and returns the store of a new tab. */
function reopenInNewTab(tab: PuzzleTab): PuzzleStore {
  tab.store.handlePageHide();
  return new PuzzleTab(tab.local).store;
}

function createStoreWithMoves(...moves: string[]): PuzzleStore {
  const { store } = openPlayTab();
  playMoves(store, ...moves);
  return store;
}

test("each level has its own moves", () => {
  const store = createStoreWithMoves("a", "b");
  store.updatePage({ level: "second" });
  assert.deepEqual(getGame(store).moves, []);
  store.updatePage({ level: "first" });
  assert.deepEqual(getGame(store).moves, ["a", "b"]);
});

test("Undo restores a game after repeated restarts", () => {
  const store = createStoreWithMoves("a");
  for (const seed of [5, 6]) restartGame(store, seed);
  assert.deepEqual(undoMove(getGame(store))?.moves, ["a"]);
  assert.equal(undoMove(getGame(store))?.seed, 0);
});

test("a link with no moves opens its level, and Undo restores the user's game", () => {
  const link = createPuzzlePayload(createStoreWithMoves().page, PUZZLE_SITE, NO_INCLUSIONS);
  const reader = createStoreWithMoves("mine");
  reader.updatePage({ level: "second" });
  reader.updatePage(createLinkChanges(link, reader.page, PUZZLE_SITE.levels));
  assert.deepEqual([reader.page.level, getGame(reader).moves], ["first", []]);
  assert.deepEqual(undoMove(getGame(reader))?.moves, ["mine"]);
});

test("a link to a level that has changed opens as a custom level", () => {
  const link = createPuzzlePayload(createStoreWithMoves("a").page, PUZZLE_SITE, NO_INCLUSIONS);
  const changedLevels = [{ name: "first", text: "rewritten" }];
  const reader = createStoreWithMoves();
  reader.updatePage(createLinkChanges(link, reader.page, changedLevels));
  const { text, moves } = getOpenGame(reader.page, changedLevels) as Game;
  assert.deepEqual([reader.page.level, text, moves], [CUSTOM_LEVEL, "level one", ["a"]]);
});

test("a game persists after its tab closes, and a link's game does not replace it", async () => {
  const local = new FakeStorage();
  const first = new PuzzleTab(local).store;
  playMoves(first, "mine");
  first.handlePageHide();

  const link = await createPuzzleLink(
    createPuzzlePayload(createStoreWithMoves("theirs").page, PUZZLE_SITE, NO_INCLUSIONS),
  );
  const reader = new PuzzleTab(local, undefined, link).store;
  await reader.ready;
  assert.deepEqual(getGame(reader).moves, ["theirs"]);
  playMoves(reader, "continued");
  reader.handlePageHide();

  assert.deepEqual(getGame(new PuzzleTab(local).store).moves, ["mine"]);
});

test("a game survives any number of links, whether they are restarted or continued", async () => {
  for (const actOnLink of [() => {}, restartGame, (store: PuzzleStore) => playMoves(store, "x")]) {
    const tab = openPlayTab();
    playMoves(tab.store, "mine");
    for (let index = 0; index < 40; index++) {
      await tab.followLink(await makeGameLink(`theirs ${index}`));
      actOnLink(tab.store);
      if (index % 7 === 0) await tab.reloadPage();
    }
    assert.ok(listOtherMoves(tab.store).includes("mine"));
    assert.deepEqual(getGame(reopenInNewTab(tab)).moves, ["mine"]);
  }
});

test("Undo restores the user's game across several links and a Restart", async () => {
  const tab = openPlayTab();
  playMoves(tab.store, "mine");
  for (const move of "abc") await tab.followLink(await makeGameLink(move));
  restartGame(tab.store);
  const history = [0, 1, 2].map(() => {
    undoLastMove(tab.store);
    return getGame(tab.store).moves.join("");
  });
  assert.deepEqual(history, ["c", "", "mine"]);
});

test("moves that are made after a damaged link survive a reload", async () => {
  const tab = openPlayTab();
  playMoves(tab.store, "a");
  await tab.followLink("#v1.damaged");
  playMoves(tab.store, "b");
  await tab.reloadPage();
  assert.deepEqual(getGame(tab.store).moves, ["a", "b"]);
});

test("every restarted game can be reopened in a new tab", () => {
  const tab = openPlayTab();
  for (const move of "abc") {
    playMoves(tab.store, move, move);
    for (let seed = 1; seed < 30; seed++) restartGame(tab.store, seed);
  }
  const store = reopenInNewTab(tab);
  assert.deepEqual([getGame(store).moves, undoMove(getGame(store))?.moves], [[], ["c", "c"]]);
  assert.deepEqual(listOtherMoves(store), ["cc", "bb", "aa"]);
  store.reopenGame(store.listOtherGames()[2].game);
  assert.deepEqual(
    [getGame(store).moves, listOtherMoves(store)],
    [
      ["a", "a"],
      ["cc", "bb"],
    ],
  );
});

test("a move in a stale tab preserves the game that another tab has continued", () => {
  const stale = openPlayTab();
  playMoves(stale.store, "a");
  const current = reopenInNewTab(stale);
  playMoves(current, "b", "c");
  current.handlePageHide();
  playMoves(stale.store, "z");
  assert.deepEqual(listOtherMoves(stale.store), ["abc"]);
});

test("a star survives Undo, Back, a worse win and a stale tab", async () => {
  const stale = openPlayTab();
  playMoves(stale.store, "a");
  stale.store.handlePageHide();
  const tab = openPlayTab(stale.local);
  await tab.followLink(await makeGameLink());
  playMoves(tab.store, "b");
  tab.store.finishGame("par");
  undoLastMove(tab.store);
  undoLastMove(tab.store);
  await tab.traverseHistory(-1);
  assert.deepEqual(tab.store.page.stars, { first: "par" });
  tab.store.handlePageHide();
  playMoves(stale.store, "z");
  stale.store.finishGame("won");
  assert.deepEqual(reopenInNewTab(stale).page.stars, { first: "par" });
});

test("a link's moves earn no star, even if they are redone or completed", async () => {
  const tab = openPlayTab();
  await tab.followLink(await makeGameLink("a"));
  const actions = [
    () => {},
    () => undoLastMove(tab.store),
    () => tab.store.setGame(redoMove(getGame(tab.store)) as Game, getGame(tab.store)),
    () => playMoves(tab.store, "b"),
    () => tab.reloadPage(),
  ];
  for (const action of actions) {
    await action();
    tab.store.finishGame("par");
    assert.deepEqual(tab.store.page.stars, {});
  }
  restartGame(tab.store);
  playMoves(tab.store, "own");
  tab.store.finishGame("won");
  assert.deepEqual(reopenInNewTab(tab).page.stars, { first: "won" });
});

test("an unfinished custom game resumes until it ends or its answer is shown", () => {
  const startGame = (origin: "fresh" | "page") => {
    const tab = openPlayTab();
    tab.store.updatePage({ level: CUSTOM_LEVEL });
    tab.store.solveInput({ text: "custom", origin });
    playMoves(tab.store, "a");
    return tab;
  };
  for (const origin of ["fresh", "page"] as const) {
    const store = reopenInNewTab(startGame(origin));
    assert.deepEqual(
      [store.page.tab, store.page.input.text, getGame(store).moves],
      ["play", "custom", ["a"]],
    );
  }
  for (const closeGame of [
    (store: PuzzleStore) => store.finishGame(null),
    (store: PuzzleStore) => store.updatePage({ tab: "solve" }),
  ]) {
    const tab = startGame("fresh");
    closeGame(tab.store);
    assert.equal(reopenInNewTab(tab).page.tab, "solve");
    tab.store.updatePage({ tab: "play" });
    playMoves(tab.store, "b");
    assert.deepEqual(getGame(reopenInNewTab(tab)).moves, ["a", "b"]);
  }
});

test("a game that the previous release stored opens with its star and its replaced game", () => {
  const empty = { text: "level one", seed: 9, moves: [], undone: [], options: {} };
  const replaced = { ...empty, seed: 0, moves: ["a"], best: "won" };
  const serializeRecord = (stored: object) =>
    JSON.stringify({ text: JSON.stringify(stored), savedAt: 5 });
  const tab = openPlayTab(
    new FakeStorage(undefined, {
      "puzzlepad:2:/pad/quartets/games:level-first:1-2": serializeRecord({
        ...empty,
        replaced,
        best: "par",
      }),
      "puzzlepad:2:/pad/quartets/games:level-second:3-4": serializeRecord({
        ...empty,
        text: "level two",
        best: "won",
      }),
    }),
  );
  assert.deepEqual([getGame(tab.store).seed, undoMove(getGame(tab.store))?.moves], [9, ["a"]]);
  playMoves(tab.store, "b");
  tab.store.updatePage({ level: "second" });
  playMoves(tab.store, "c");
  const store = reopenInNewTab(tab);
  assert.deepEqual(store.page.stars, { first: "par", second: "won" });
  assert.deepEqual([getGame(store).moves, listOtherMoves(store)], [["b"], ["a"]]);
});

test("an invalid game record is ignored, and other levels still load", () => {
  for (const damaged of ["{", "null", '{"text":"level one","seed":0,"moves":7}']) {
    const local = new FakeStorage();
    const tab = new PuzzleTab(local);
    tab.store.updatePage({ level: "second" });
    playMoves(tab.store, "kept");
    tab.store.handlePageHide();
    const records = new DraftRepository(
      { localStorage: local },
      PUZZLE_SITE.root,
      `${PUZZLE_SITE.puzzle}/games`,
    );
    records.addDraft("level-first", damaged);
    records.flushDrafts();

    const { games } = new PuzzleTab(local).store.page;
    assert.deepEqual(Object.keys(games), ["second"]);
    assert.deepEqual(games.second?.moves, ["kept"]);
  }
});

test("a prefetched move is requested again only after an error or a change of the game", async () => {
  const requestedMoves: string[] = [];
  const call = async (_name: string, { moves }: Game) => {
    requestedMoves.push(moves.join(""));
    if (moves.includes("x")) throw new Error("Refused");
    return { status: moves.join("") };
  };
  const prefetcher = new MovePrefetcher({ call } as never);
  const start = createGame("level one", 0);
  await Promise.all(["a", "x"].map((move) => prefetcher.requestPosition(start, move)));
  await prefetcher.prefetchMoves(start, ["unwanted"], () => false);

  assert.deepEqual(await prefetcher.requestPosition(start, "a"), { status: "a" });
  assert.ok((await prefetcher.requestPosition(start, "x")) instanceof Error);
  assert.deepEqual(await prefetcher.requestPosition(appendMove(start, "a"), "a"), { status: "aa" });
  await prefetcher.requestPosition({ ...start, seed: 1 }, "a");
  assert.deepEqual(requestedMoves, ["a", "x", "x", "aa", "a"]);
});
