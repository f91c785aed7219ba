/** The panels below the playback controls: the proofs, an honest deal and the probability table. */
import { useState } from "preact/hooks";
import { t } from "../../platform/i18n";
import { type BoardState, describeCell, type Figure, PLAYERS, type ProofStep } from "./figure";

interface ProofProps {
  proofs: ProofStep[][];
  selected: ProofStep | undefined;
  onSelect(proofStep: ProofStep): void;
  onHover(proofStep: ProofStep | undefined): void;
}

export function Proofs({ proofs, selected, onSelect, onHover }: ProofProps) {
  return (
    <section class="q-panel q-proofs">
      <h3>{t("quartets.view.proof")}</h3>
      <p class="hint">{t("quartets.view.assumptions")}</p>
      {proofs.map((proofSteps, index) => (
        <ol key={index} onPointerLeave={() => onHover(undefined)}>
          {proofSteps.map((proofStep) => (
            <li key={proofStep.text}>
              <button
                type="button"
                aria-pressed={proofStep === selected}
                onClick={() => onSelect(proofStep)}
                onPointerEnter={(event) => event.pointerType === "mouse" && onHover(proofStep)}
              >
                {proofStep.text}
              </button>
            </li>
          ))}
        </ol>
      ))}
    </section>
  );
}

export function Deal({ figure, onPlay }: { figure: Figure; onPlay(): void }) {
  return (
    <section class="q-panel q-deal">
      <div class="row">
        <h3>{t("quartets.view.deal", { action: `${figure.steps.length - 1}` })}</h3>
        <button type="button" onClick={onPlay}>
          {t("quartets.view.replay")}
        </button>
      </div>
      <dl>
        {PLAYERS.map((player) => (
          <div key={player} class={`q-p${player}`}>
            <dt>{t("quartets.view.player", { player })}</dt>
            <dd>{figure.cards.filter((_, card) => figure.deal[card] === player).join(" ")}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function ProbabilityTable({ figure, board }: { figure: Figure; board: BoardState }) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details class="q-panel q-table" onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>{t("quartets.view.table")}</summary>
      {isOpen && (
        <table>
          <caption>{t("quartets.view.after", { action: `${board.step}` })}</caption>
          <thead>
            <tr>
              <th scope="col">{t("quartets.view.card")}</th>
              {PLAYERS.map((player) => (
                <th key={player} scope="col">
                  {t("quartets.view.player", { player })}
                  <br />
                  {t("quartets.view.in_hand", { cards: board.handSizes[player - 1] as number })}
                  {board.turn === player && `, ${t("quartets.view.turn")}`}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {figure.cards.map((name, card) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {PLAYERS.map((player) => (
                  <td key={player}>{describeCell(board, card, player)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </details>
  );
}
