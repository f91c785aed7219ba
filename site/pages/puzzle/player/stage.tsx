/** The explanation: its headline, the puzzle's view and the player. */
import { useComputed } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { useTestId } from "../../../components/figure/test-ids";
import type { View } from "../../../components/view";
import { t } from "../../../platform/i18n";
import { createSolveChanges, isReplayStale, type PuzzlePage } from "../state/page";
import type { PuzzleStore } from "../state/store";
import type { Playback } from "./playback";
import { Player } from "./player";

interface Props {
  store: PuzzleStore;
  playback: Playback;
  view: View<unknown>;
  container: HTMLElement;
  /** Whether to render only the figure, its caption and the player. */
  isBare: boolean;
}

export function Stage({ store, playback, view, container, isBare }: Props) {
  const staleReason = useComputed(() => {
    const isRendered = playback.frame.value !== null && !playback.isBusy.value;
    return isRendered ? getStaleReason(store.page) : null;
  });
  const isStale = staleReason.value === "input";
  useLayoutEffect(() => {
    container.dataset.stale = `${isStale}`;
    return () => container.removeAttribute("data-stale");
  }, [isStale]);
  return (
    <>
      {!isBare && <Headline {...{ store, playback, staleReason }} />}
      <Figure {...{ playback, view, isBare }} />
      <BusyAttribute {...{ playback, container }} />
    </>
  );
}

function getStaleReason(page: PuzzlePage): "input" | "code" | null {
  if (page.solvedInput !== page.input.text) return "input";
  return isReplayStale(page) ? "code" : null;
}

interface HeadlineProps {
  store: PuzzleStore;
  playback: Playback;
  staleReason: { value: ReturnType<typeof getStaleReason> };
}

function Headline({ store, playback, staleReason }: HeadlineProps) {
  const headline = useComputed(() => playback.frame.value?.explanation.headline).value;
  const isTheirs = useComputed(() => playback.frame.value?.isTheirs).value;
  const reason = staleReason.value;
  return (
    <div class="headline" hidden={!headline}>
      <div role="status">{headline && <h2>{headline}</h2>}</div>
      {reason === "input" && <span class="badge warn">{t("page.output.stale")}</span>}
      {reason === "code" && <span class="badge warn">{t("page.replay.stale_code")}</span>}
      {isTheirs && reason !== "code" && <span class="badge">{t("page.replay.user_output")}</span>}
      {isTheirs && (
        <button
          type="button"
          class="quiet"
          onClick={() => store.updatePage(createSolveChanges(store.page.solvedInput))}
        >
          {t("page.replay.show_reference")}
        </button>
      )}
    </div>
  );
}

function Figure({ playback, view, isBare }: Pick<Props, "playback" | "view" | "isBare">) {
  const player = useMemo(() => <Player {...{ playback, view }} />, [playback, view]);
  const testId = useTestId("figure");
  const frame = playback.frame.value;
  if (!frame?.explanation.figure) {
    const placeholder = t(playback.isBusy.value ? "page.figure.loading" : "page.figure.none");
    return (
      <p class="no-figure" data-testid={testId}>
        {frame?.explanation.captions[0] ?? placeholder}
      </p>
    );
  }
  const { setStep, setOptions, editInput: edit, undoEdit } = playback;
  return (
    <view.Component
      figure={frame.explanation.figure}
      step={frame.step}
      options={frame.options}
      motionMs={playback.motionMs.value}
      {...{ setStep, setOptions, edit, undoEdit, player, isBare }}
    />
  );
}

/**
 * Sets `aria-busy` on `container`. It is a component so that this happens in the figure's render
 * pass.
 */
function BusyAttribute({ playback, container }: { playback: Playback; container: HTMLElement }) {
  container.ariaBusy = `${playback.isBusy.value}`;
  return null;
}
