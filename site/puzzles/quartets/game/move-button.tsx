import type { ComponentChildren } from "preact";
import type { GameProps } from "../../../components/view";
import { useGameKeys } from "../../../pages/puzzle/play/keys";
import { ignoreRepeatedClicks } from "../../../platform/dom";
import type { Scene } from "./scene";

interface Props {
  game: GameProps<Scene>;
  move: string;
  shortcut?: string;
  /** If false, a double click or a held key plays `move` once. */
  isRepeatable?: boolean;
  label?: string;
  className?: string;
  children: ComponentChildren;
}

/**
 * Uses `aria-disabled` instead of `disabled` when `move` is not legal, so that it keeps the focus.
 */
export function MoveButton(props: Props) {
  const { game, move, shortcut, isRepeatable, label, className = "", children } = props;
  const isLegal = game.legal.includes(move);
  const playMove = () => isLegal && game.play(move);
  useGameKeys((key, { repeat }) => {
    if (key === shortcut && (isRepeatable || !repeat)) playMove();
    return key === shortcut;
  });
  return (
    <button
      type="button"
      class={move === game.hintedMove ? `${className} q-hinted` : className}
      title={label ?? shortcut}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      aria-disabled={!isLegal}
      onClick={isRepeatable ? playMove : ignoreRepeatedClicks(playMove)}
    >
      {children}
      {shortcut && (
        <span class="q-shortcut" aria-hidden="true">
          {shortcut}
        </span>
      )}
    </button>
  );
}
