/** The menu of the open level's other stored games, from this tab or any other. */
import { useState } from "preact/hooks";
import { focusPlayer } from "../../../components/focus";
import { describeSaveTime } from "../../../components/text-menu";
import { t } from "../../../platform/i18n";
import type { StoredGame } from "../state/game-repository";
import { countMoves } from "../state/games";
import type { PuzzleStore } from "../state/store";

export function GameMenu({ store }: { store: PuzzleStore }) {
  const [entries, setEntries] = useState<StoredGame[]>([]);
  // Games are read when the menu opens, because other tabs store games too.
  const listEntries = () => setEntries(store.listOtherGames());

  function pickGame(menu: HTMLSelectElement): void {
    const entry = entries[Number(menu.value)];
    menu.value = "";
    if (entry) store.reopenGame(entry.game);
    focusPlayer();
  }

  return (
    <select
      id="other-games"
      aria-label={t("page.play.other_games")}
      autocomplete="off"
      value=""
      onFocus={listEntries}
      onPointerDown={listEntries}
      onChange={(event) => pickGame(event.currentTarget)}
    >
      <option value="" hidden>
        {t("page.play.other_games")}
      </option>
      {entries.map((entry, index) => (
        <option key={index} value={index}>
          {formatLabel(entry)}
        </option>
      ))}
      {!entries.length && <option disabled>{t("page.play.other_games.none")}</option>}
    </select>
  );
}

function formatLabel({ game, draft }: StoredGame): string {
  const count = countMoves(game);
  const moves = t(count === 1 ? "page.play.move" : "page.play.moves", { count });
  return [moves, ...describeSaveTime(draft)].join(" · ");
}
