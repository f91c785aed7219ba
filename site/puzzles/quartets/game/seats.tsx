/** The four players, each with their hand and their speech bubble for the last action. */
import { t } from "../../../platform/i18n";
import { getActionCards, getSuit, PLAYERS, type SerializedAction } from "../figure";
import type { Scene, Seat } from "./scene";

export function Seats({ scene }: { scene: Scene }) {
  const { cards, deal, turn } = scene;
  const lastAction = deal ? undefined : scene.log.at(-1);
  const mentionedSuits = new Set(
    scene.log.slice(0, scene.lastHonestNumber).map((row) => getSuit(row[3])),
  );
  const getCardClass = (card: number) => {
    if (deal) return mentionedSuits.has(getSuit(card)) ? "q-mentioned" : "q-unmentioned";
    return lastAction && getActionCards(lastAction).includes(card) ? "q-mentioned" : "";
  };
  return (
    <ul
      class={deal ? "q-seats q-first-deal" : "q-seats"}
      aria-label={t("quartets.view.game.table")}
    >
      {PLAYERS.map((player) => {
        const { knownCards, hiddenCount, removedSuits } = deal
          ? {
              knownCards: [...deal.keys()].filter((card) => deal[card] === player),
              hiddenCount: 0,
              removedSuits: [],
            }
          : (scene.seats[player - 1] as Seat);
        const speech = lastAction && formatSpeech(player, lastAction, cards);
        const notes = deal
          ? [t("quartets.view.game.first_hand")]
          : [
              player === turn && t("quartets.view.turn"),
              !hiddenCount && !knownCards.length && t("quartets.view.left"),
              removedSuits.length &&
                t("quartets.view.game.laid", {
                  suits: removedSuits.map((suit) => suit + 1).join(", "),
                }),
            ];
        return (
          <li key={player} class={`q-p${player}${!deal && player === turn ? " q-to-play" : ""}`}>
            <div class="q-player">
              <b>{t("quartets.view.player", { player })}</b>
              <span>{notes.filter(Boolean).join(" · ")}</span>
            </div>
            <div
              class="q-hand"
              style={{ "--q-cards": Math.max(8, knownCards.length + hiddenCount) }}
            >
              {knownCards.map((card) => (
                <b key={card} class={`q-card ${getCardClass(card)}`}>
                  {cards[card]}
                </b>
              ))}
              {hiddenCount > 0 && (
                <span
                  class="q-backs"
                  role="img"
                  aria-label={t("quartets.view.game.hidden", { n: hiddenCount })}
                >
                  {Array.from({ length: hiddenCount }, (_, index) => (
                    <span key={index} class="q-card q-back">
                      ?
                    </span>
                  ))}
                </span>
              )}
            </div>
            {speech && (
              <p
                key={scene.log.length}
                class={player === lastAction[1] ? "q-speech" : "q-speech q-reply"}
              >
                {speech}
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function formatSpeech(
  speaker: number,
  [kind, player, target, card]: SerializedAction,
  cards: string[],
) {
  if (speaker !== player) return speaker === target && t(`quartets.view.game.${kind}`);
  return kind === "Q"
    ? t("quartets.view.game.quartet", { suit: getSuit(card) + 1 })
    : t("quartets.view.game.question", { target, card: cards[card] as string });
}
