/** The replay view: the map, with the heroes' orders and the arrival chart beside it. */
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { focusPlayer } from "../../components/focus";
import type { View, ViewProps } from "../../components/view";
import type { ViewOptions } from "../../platform/content";
import { ArrivalChart } from "./arrivals";
import {
  CameraBounds,
  FOLLOW_MODES,
  type FollowMode,
  getBoundingBox,
  getCloseUpBounds,
  getEditorBounds,
} from "./camera-bounds";
import { MapEditor } from "./editor";
import { type Cell, type Figure, localize } from "./figure";
import type { Board } from "./game/board";
import { Game } from "./game/game";
import { HeroMap } from "./map";
import { OrdersPanel } from "./orders";
import { createTracks } from "./track";
import "./view.css";

/** At most 8 heroes can enter one cell. Only missing orders make more heroes faulty. */
const MAX_FAULTY_HEROES = 8;

function ReplayView(props: ViewProps<Figure>) {
  const { figure, step, setStep, motionMs, options, setOptions, isBare } = props;
  const { fault } = figure;
  const isEmpty = !figure.starts.length;
  const [isEditing, setIsEditing] = useState(isEmpty && !isBare);
  // A fault closes the editor, which would replace the panel that shows the faulty letters.
  useLayoutEffect(
    () => setIsEditing((wasEditing) => (wasEditing || isEmpty) && !fault && !isBare),
    [fault, isEmpty],
  );
  const tracks = useMemo(() => createTracks(figure), [figure]);
  const cameraBounds = useMemo(() => new CameraBounds(tracks, figure.lastTick), [tracks]);
  const selected = typeof options.hero === "number" ? tracks[options.hero - 1] : undefined;
  const highlighted = useMemo(() => {
    const faultyHeroes = fault?.heroes.slice(0, MAX_FAULTY_HEROES) ?? [];
    return tracks.filter((track) => track === selected || faultyHeroes.includes(track.hero));
  }, [tracks, selected]);

  const followedTrack = selected ?? highlighted[0];
  const defaultMode = fault?.cell && !cameraBounds.isSmall ? "hero" : "everyone";
  const availableModes = FOLLOW_MODES.filter((name) => followedTrack || name !== "hero");
  const followMode = availableModes.find((name) => name === options.follow) ?? defaultMode;
  const boundsByMode = {
    everyone: (time: number) => cameraBounds.getBoundsAt(time),
    routes: () => cameraBounds.routes,
    home: () => getCloseUpBounds([0, 0]),
    hero: (time: number) => getCloseUpBounds(followedTrack?.getPosition(time) ?? [0, 0]),
  } satisfies Record<FollowMode, unknown>;
  const getBounds =
    isEditing && step === 0 ? () => getEditorBounds(figure) : boundsByMode[followMode];
  // The Clear button resets the camera. A click that removes the last hero must not move it.
  const [wasCleared, setWasCleared] = useState(false);
  const isCameraFixed = isEditing && step === 0 && !(isEmpty && wasCleared);
  const holdsFor = isCameraFixed ? getBoundingBox(figure.starts) : undefined;
  // At tick 0, only the heroes and the introduction are shown by default.
  const showsDetails = step > 0 || !!(fault || selected || isEditing || options.details);
  // An edit produces a new `figure`, but must not reset the user's zoom.
  const subject = useMemo(() => ({}), [isEditing || figure, isEditing || followMode]);

  const selectHero = (hero?: number) => setOptions({ hero: hero === undefined ? null : hero + 1 });
  function applyEdit(change: ViewOptions): void {
    setWasCleared("clear" in change);
    props.edit(change);
  }
  const toggleHero = ([x, y]: Cell) => applyEdit({ x, y });
  const handlePick = (cell: Cell, hero?: number) =>
    isEditing ? toggleHero(cell) : selectHero(hero === selected?.hero ? undefined : hero);

  const stage = (
    <div class="stage">
      <HeroMap
        {...{
          figure,
          tracks,
          highlighted,
          step,
          motionMs,
          getBounds,
          subject,
          holdsFor,
          showsDetails,
          onPick: handlePick,
        }}
      />
    </div>
  );
  if (isBare) {
    return (
      <div class="hero-replay map-only">
        {stage}
        {props.player}
      </div>
    );
  }
  return (
    <div class={isEditing ? "hero-replay editing" : "hero-replay"}>
      <div class="row tools">
        <select
          aria-label={localize("follow")}
          value={followMode}
          onChange={(event) => setOptions({ follow: event.currentTarget.value })}
        >
          {availableModes.map((name) => (
            <option key={name} value={name}>
              {localize(`follow.${name}`)}
            </option>
          ))}
        </select>
        <button
          type="button"
          aria-pressed={isEditing}
          disabled={isEmpty}
          onClick={() => {
            setIsEditing(!isEditing);
            setStep(0);
          }}
        >
          {localize("edit")}
        </button>
      </div>
      {stage}
      {props.player}
      <div class="panels">
        {!showsDetails && <IntroPanel showDetails={() => setOptions({ details: true })} />}
        {isEditing && (
          <MapEditor
            onToggle={toggleHero}
            onUndo={props.undoEdit}
            onClear={() => applyEdit({ clear: true })}
          />
        )}
        {showsDetails && !isEditing && (
          <OrdersPanel {...{ figure, tracks, highlighted, selected, step, selectHero }} />
        )}
        {showsDetails && !isEmpty && <ArrivalChart {...{ figure, step, setStep }} />}
      </div>
    </div>
  );
}

function IntroPanel({ showDetails }: { showDetails(): void }) {
  return (
    <section class="replay-intro">
      <p>{localize("intro.map")}</p>
      <p>{localize("intro.question")}</p>
      <button
        type="button"
        onClick={() => {
          showDetails();
          focusPlayer();
        }}
      >
        {localize("intro.details")}
      </button>
    </section>
  );
}

export default {
  Game,
  drawsEmpty: true,
  Component: ReplayView,
  explainOptions: [],
  // A replay takes about 15 seconds, with the rate clamped to 1.5 to 60 ticks per second.
  stepsPerSecond: (ticks) => Math.max(1.5, Math.min(60, ticks / 15)),
} satisfies View<Figure, Board>;
