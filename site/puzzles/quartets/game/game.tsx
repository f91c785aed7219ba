/** The Play tab: the seats, the revealed log, and the controls for calling or for recording. */
import { useMemo, useState } from "preact/hooks";
import { useTestId } from "../../../components/figure/test-ids";
import type { GameProps } from "../../../components/view";
import { useMovePrefetch } from "../../../pages/puzzle/play/move-prefetcher";
import { t } from "../../../platform/i18n";
import { ActionEntry, ActionList } from "../action-list";
import { getSuit, type ProofStep, type SerializedAction } from "../figure";
import { Proofs } from "../panels";
import { MoveButton } from "./move-button";
import { Recorder } from "./recorder";
import type { Scene } from "./scene";
import { Seats } from "./seats";
import "./game.css";

const SKIP_COUNTS = [10, 100];

export function Game(game: GameProps<Scene>) {
  const { figure: scene, options, setOptions } = game;
  const { log, cards, total, proof } = scene;
  // The selection resets to the last action whenever the log's length changes.
  const [selection, setSelection] = useState<{ action: number; logLength: number }>();
  if (selection && selection.logLength !== log.length) setSelection(undefined);
  const selected = selection?.logLength === log.length ? selection.action : log.length;
  const [pressed, setPressed] = useState<ProofStep>();
  const [hovered, setHovered] = useState<ProofStep>();
  const proofStep = [hovered, pressed].find((candidate) => candidate && proof?.includes(candidate));
  const suit = getSuit(log[selected - 1]?.[3] ?? 0);
  const filteredSuit = options.oneSet === true ? suit : undefined;
  const actions = useMemo(
    () =>
      log.flatMap((row, index) =>
        getSuit(row[3]) === (filteredSuit ?? getSuit(row[3])) ? [index + 1] : [],
      ),
    [log, filteredSuit],
  );
  const citedActions = new Set(
    (proofStep ? [proofStep] : proof)?.flatMap(({ actions }) => actions),
  );
  const getNoteKey = (action: number) =>
    action === scene.contradictionNumber
      ? "contradiction"
      : action === scene.calledNumber
        ? "output"
        : undefined;

  return (
    <div class={`stage q-game${total ? "" : " q-recording"}`} data-testid={useTestId("figure")}>
      <div class={proof ? "q-play-area q-proved" : "q-play-area"}>
        <Seats scene={scene} />
        {proof && (
          <Proofs proofs={[proof]} selected={pressed} onSelect={setPressed} onHover={setHovered} />
        )}
      </div>
      <div class="q-game-log">
        <div class="q-progress">
          <b>
            {total
              ? t("quartets.view.game.progress", { number: log.length, total })
              : t("quartets.view.game.recorded", { number: log.length })}
          </b>
          <label hidden={!log.length}>
            <input
              type="checkbox"
              checked={filteredSuit !== undefined}
              onChange={(event) => setOptions({ oneSet: event.currentTarget.checked })}
            />
            {t("quartets.view.game.one_set", { suit: suit + 1 })}
          </label>
        </div>
        <ActionList
          isCompact
          actions={actions}
          step={selected}
          setStep={(action) => setSelection({ action, logLength: log.length })}
          isHighlighted={(action) => citedActions.has(action)}
          scrollTarget={proofStep?.actions[0] ?? scene.contradictionNumber}
          renderEntry={(action) => (
            <ActionEntry
              {...{ action, cards }}
              row={log[action - 1] as SerializedAction}
              note={getNoteKey(action)}
            />
          )}
        />
      </div>
      {total ? <CallControls {...{ game, total, selected }} /> : <Recorder game={game} />}
    </div>
  );
}

function CallControls({
  game,
  total,
  selected,
}: {
  game: GameProps<Scene>;
  total: number;
  selected: number;
}) {
  const remainingCount = total - game.figure.log.length;
  const skipCounts = SKIP_COUNTS.filter((count) => count < total);
  const call = selected === game.figure.log.length ? "no" : `no${selected}`;
  useMovePrefetch(game, ["+1", "yes", call]);
  return (
    <div class={`q-controls q-calls${skipCounts.length ? " q-skipping" : ""}`}>
      <div>
        <MoveButton game={game} move="+1" shortcut="N" isRepeatable className="primary">
          {t("quartets.view.game.next")}
        </MoveButton>
        {skipCounts.map((n) => (
          <MoveButton
            key={n}
            game={game}
            move={`+${Math.min(n, remainingCount)}`}
            isRepeatable
            label={`+${n}: ${t("quartets.view.game.skip", { n })}`}
          >
            +{n}
          </MoveButton>
        ))}
        {skipCounts.length > 0 && (
          <MoveButton game={game} move={`+${remainingCount}`}>
            {t("quartets.view.game.end")}
          </MoveButton>
        )}
      </div>
      <div>
        <MoveButton game={game} move={call} shortcut="C" className="q-accuse">
          {t("quartets.view.game.call", { number: `${selected}` })}
        </MoveButton>
        <MoveButton game={game} move="yes" shortcut="Y">
          {t("quartets.view.game.honest")}
        </MoveButton>
      </div>
    </div>
  );
}
