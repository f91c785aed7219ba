/** The controls for recording an action, in sentence order. Only legal moves are enabled. */
import { useLayoutEffect, useState } from "preact/hooks";
import type { GameProps } from "../../../components/view";
import { useMovePrefetch } from "../../../pages/puzzle/play/move-prefetcher";
import { t } from "../../../platform/i18n";
import { PLAYERS, SUITS } from "../figure";
import { MoveButton } from "./move-button";
import type { Scene } from "./scene";

const TARGETS = PLAYERS.map(String);
const SETS = SUITS.map((suit) => `${suit + 1}`);
const LETTERS = [..."ABCD"];

export function Recorder({ game }: { game: GameProps<Scene> }) {
  const { legal, hintedMove, figure } = game;
  const [selection, setSelection] = useState({ target: "", suit: "", letter: "A" });
  const targets = TARGETS.filter((target) => legal.some((move) => move.startsWith(`${target}:`)));
  const suits = SETS.filter((suit) =>
    legal.some((move) => move.includes(`:${suit}`) || move === `Q${suit}`),
  );
  const getEnabledValue = (value: string, enabledValues: string[]) =>
    enabledValues.includes(value) ? value : (enabledValues[0] ?? "1");
  const [target, suit] = [
    getEnabledValue(selection.target, targets),
    getEnabledValue(selection.suit, suits),
  ];
  const card = suit + selection.letter;
  const [yesMove, noMove, quartetMove] = [
    `${target}:${card}:yes`,
    `${target}:${card}:no`,
    `Q${suit}`,
  ];
  useMovePrefetch(game, [yesMove, noMove, quartetMove]);
  const createSetter = (field: string) => (value: string) =>
    setSelection((previous) => ({ ...previous, [field]: value }));

  useLayoutEffect(() => {
    const fields = hintedMove?.match(/^(?:Q|(?<target>.):)(?<suit>.)(?<letter>.)?/)?.groups ?? {};
    for (const [field, value] of Object.entries(fields)) if (value) createSetter(field)(value);
  }, [hintedMove]);

  const askLabel = t("quartets.view.game.asks", { player: figure.turn || "–" });
  return (
    <div class="q-controls q-recorder">
      <div class="q-choices">
        <b aria-hidden="true">{askLabel}</b>
        <RadioGroup
          label={askLabel}
          values={TARGETS}
          enabledValues={targets}
          value={target}
          onSelect={createSetter("target")}
          getClassName={(player) => `q-target q-p${player}`}
        />
      </div>
      <div class="q-choices">
        <b aria-hidden="true">{t("quartets.view.game.for")}</b>
        <RadioGroup
          label={t("quartets.view.game.set")}
          values={SETS}
          enabledValues={suits}
          value={suit}
          onSelect={createSetter("suit")}
        />
      </div>
      <RadioGroup
        label={t("quartets.view.game.card")}
        values={LETTERS}
        enabledValues={targets.length ? LETTERS : []}
        value={selection.letter}
        onSelect={createSetter("letter")}
        prefix={suit}
      />
      <div class="q-answers">
        <MoveButton game={game} move={yesMove} shortcut="Y" className="primary">
          {t("quartets.view.game.gets", { card })}
        </MoveButton>
        <MoveButton game={game} move={noMove} shortcut="N" className="primary">
          {t("quartets.view.game.denied")}
        </MoveButton>
        <MoveButton game={game} move={quartetMove} shortcut="Q">
          {t("quartets.view.game.lay", { suit })}
        </MoveButton>
      </div>
    </div>
  );
}

interface RadioGroupProps {
  label: string;
  values: string[];
  enabledValues: string[];
  value: string;
  onSelect(value: string): void;
  prefix?: string;
  getClassName?(value: string): string;
}

function RadioGroup({
  label,
  values,
  enabledValues,
  value,
  onSelect,
  prefix,
  getClassName,
}: RadioGroupProps) {
  return (
    <fieldset class="q-choice" aria-label={label}>
      {values.map((option) => (
        <label key={option} class={getClassName?.(option)}>
          <input
            type="radio"
            name={`q-choice-${values.join("")}`}
            checked={option === value && enabledValues.includes(option)}
            disabled={!enabledValues.includes(option)}
            onChange={() => onSelect(option)}
          />
          {prefix}
          {option}
        </label>
      ))}
    </fieldset>
  );
}
