/** The page's main card. It shows the game on the Play tab, and the explanation on the others. */
import { effect, untracked } from "@preact/signals";
import { render } from "preact";
import { focusPlayerOnSelection } from "../../../components/focus";
import type { AnyView } from "../../../components/view";
import { getElement } from "../../../platform/dom";
import type { PageContext } from "../context";
import type { GameController } from "../play/game-controller";
import { GameView } from "../play/game-view";
import { Playback } from "../player/playback";
import { connectPlayerKeys } from "../player/player";
import { Stage } from "../player/stage";

export function connectStage(
  context: PageContext,
  gameController: GameController,
  view: AnyView,
  isBare = false,
): void {
  const { store } = context;
  const container = getElement("explanation");
  const playback = new Playback(context, view);
  const isGame = store.selectValue((page) => page.tab === "play");
  focusPlayerOnSelection(container);
  connectPlayerKeys(playback, (target) => !isGame.value && !target.closest(".sheet"));
  effect(() => {
    const sharedProps = { view, container, isBare };
    const content = isGame.value ? (
      <GameView {...{ ...sharedProps, context, gameController }} />
    ) : (
      <Stage {...{ ...sharedProps, store, playback }} />
    );
    container.classList.toggle("game", isGame.value);
    untracked(() => render(content, container));
  });
}
