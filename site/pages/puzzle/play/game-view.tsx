/** The Play tab's game: its status, the puzzle's board, and the buttons common to all games. */
import { batch, useComputed } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GamePosition } from "../../../backend/rpc";
import { focusPlayer } from "../../../components/focus";
import type { AnyView } from "../../../components/view";
import { copyToClipboard } from "../../../platform/clipboard";
import { config } from "../../../platform/config";
import { ignoreRepeatedClicks } from "../../../platform/dom";
import { t } from "../../../platform/i18n";
import type { PageContext } from "../context";
import { scrollToAnswer } from "../panels/scrolling";
import { CUSTOM_LEVEL, type Game, getOpenLevel, redoMove, undoMove } from "../state/games";
import type { GameController } from "./game-controller";
import { GameMenu } from "./game-menu";
import { useGameKeys } from "./keys";
import { openLevel } from "./levels";

interface Props {
  context: PageContext;
  gameController: GameController;
  view: AnyView;
  container: HTMLElement;
  isBare: boolean;
}

export function GameView({ context, gameController, view, container, isBare }: Props) {
  const game = gameController.game.value;
  const { latest, isPending } = gameController.position;
  // Keep the previous position until the next is ready, unless it belongs to another level.
  const reply = latest.value?.args.text === game?.text ? latest.value : null;
  const position = reply?.result;
  const feedback = gameController.feedback.value;
  const hintedMove = feedback?.hint?.move ?? null;
  const isStale = useComputed(() => {
    const { level, solvedInput, input } = context.store.page;
    return level === CUSTOM_LEVEL && solvedInput !== input.text;
  }).value;
  const placeholder = t(game ? "page.play.loading" : "page.play.no_input");

  useLayoutEffect(() => {
    container.ariaBusy = `${isPending}`;
  });
  const feedbackRef = useRef<HTMLDivElement>(null);
  // Scroll only for a hint. The board must not move under a drag, so a rejection is sticky instead.
  useLayoutEffect(() => {
    if (feedback?.hint) feedbackRef.current?.scrollIntoView({ block: "nearest" });
  }, [feedback]);
  useGameKeys((key) => {
    const applyOrRequestHint = hintedMove
      ? () => gameController.playMove(hintedMove)
      : gameController.requestHint;
    const action = { Backspace: gameController.undoMove, H: applyOrRequestHint }[key];
    action?.();
    return !!action;
  });

  return (
    <>
      <div
        class="headline game-status"
        data-outcome={position?.outcome ?? (reply ? "broken" : "playing")}
      >
        <div role="status">
          <h2 data-testid="play-status" data-outcome={position?.outcome}>
            {position?.status ?? reply?.error?.message ?? placeholder}
          </h2>
        </div>
        {isStale && <span class="badge warn">{t("page.output.stale")}</span>}
        {position?.outcome === "won" && !isBare && <NextLevelButton context={context} />}
      </div>
      {game && position && view.Game ? (
        <view.Game
          key={game.text}
          figure={position.figure as never}
          outcome={position.outcome}
          legal={position.legal}
          options={game.options}
          hintedMove={hintedMove}
          play={gameController.playMove}
          prefetchMoves={gameController.prefetchMoves}
          setOptions={gameController.setOptions}
        />
      ) : (
        <p class="no-figure" data-testid="figure" />
      )}
      <div class="game-bar">
        {game && <GameButtons {...{ context, gameController, game, position, isBare }} />}
        <div
          class={feedback?.errorMessage ? "remark rejection" : "remark"}
          role="status"
          ref={feedbackRef}
        >
          {feedback && (
            <p class={feedback.hint ? "notice" : "notice warn"}>
              {feedback.hint?.reason ?? feedback.errorMessage}
              {hintedMove && (
                <button
                  type="button"
                  title="H"
                  onClick={ignoreRepeatedClicks(() => {
                    gameController.playMove(hintedMove);
                    focusPlayer();
                  })}
                >
                  {t("page.play.apply_hint")}
                </button>
              )}
            </p>
          )}
        </div>
      </div>
    </>
  );
}

function NextLevelButton({ context: { store } }: { context: PageContext }) {
  const index = config.levels.findIndex(
    ({ name }) => name === getOpenLevel(store.page, config.levels),
  );
  const next = index < 0 ? undefined : config.levels[index + 1];
  if (!next) return null;
  return (
    <button type="button" class="primary" onClick={() => openLevel(store, next.name)}>
      {t("page.play.next")}
    </button>
  );
}

interface ButtonsProps extends Pick<Props, "context" | "gameController" | "isBare"> {
  game: Game;
  position: GamePosition | undefined;
}

function GameButtons({ context, gameController, game, position, isBare }: ButtonsProps) {
  const { store } = context;
  const [copyStatus, setCopyStatus] = useState<{ output: string; message: string }>();
  const { output, recorded } = position ?? {};
  const solveText = (text: string, origin: "page" | "fresh") => {
    batch(() => {
      store.updatePage({ tab: "solve" });
      store.solveInput(text === store.page.input.text ? undefined : { text, origin });
    });
    focusPlayer();
    scrollToAnswer(context);
  };
  const renderButton = (
    name: string,
    onClick: (event: MouseEvent) => void,
    isEnabled: unknown,
    title = "",
  ) => (
    <button type="button" {...{ onClick, title }} disabled={!isEnabled}>
      {t(`page.play.${name}`)}
    </button>
  );
  const copyOutput = async (output: string) =>
    setCopyStatus({
      output,
      message: t((await copyToClipboard(output)) ? "page.copied" : "page.not_copied"),
    });
  return (
    <div class="row game-buttons">
      {renderButton("undo", gameController.undoMove, undoMove(game), "Backspace / Ctrl+Z")}
      {renderButton("redo", gameController.redoMove, redoMove(game), "Ctrl+Shift+Z")}
      {renderButton("restart", ignoreRepeatedClicks(gameController.restartGame), true)}
      {renderButton("hint", gameController.requestHint, position, "H")}
      <span class="hint" role="status">
        {copyStatus?.output === output && copyStatus?.message}
      </span>
      {!isBare && <GameMenu store={store} />}
      {output && renderButton("copy", () => copyOutput(output), true)}
      {!isBare && recorded && renderButton("use", () => solveText(recorded, "fresh"), true)}
      {!isBare &&
        game.text.trim() &&
        renderButton("answer", () => solveText(game.text, "page"), true)}
    </div>
  );
}
