/** Derives the displayed frame from the page's state, and changes its step and options. */
import { batch, computed, signal } from "@preact/signals";
import type { Explanation } from "../../../backend/rpc";
import type { View } from "../../../components/view";
import type { ViewOptions } from "../../../platform/content";
import type { PageContext } from "../context";
import { getReplayedOutput } from "../state/page";

export interface PlaybackFrame {
  explanation: Explanation;
  /** Whether `explanation` replays the user's output instead of the reference answer. */
  isTheirs: boolean;
  step: number;
  options: ViewOptions;
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Playback {
  readonly isBusy;
  readonly frame;
  /** The maximum duration of the transition into the current step. */
  readonly motionMs;
  readonly isPlaying;
  /** Tied to one explanation, so that a new explanation starts paused and without a transition. */
  readonly #motion = signal<{ explanation: Explanation; isPlaying: boolean; ms: number } | null>(
    null,
  );
  /** Whether the frame matches the page's solved input and replayed output, ignoring options. */
  readonly #isCurrent;

  constructor(
    private readonly context: PageContext,
    private readonly view: View<unknown>,
  ) {
    const { store, results } = context;
    const position = store.selectValue((page) => page.position);
    this.isBusy = computed(() => results.isBusy);
    this.#isCurrent = computed(() => {
      const request = results.explanation.latest.value?.args;
      const output = request?.isUserOutput ? request.output : null;
      return request?.text === store.page.solvedInput && output === getReplayedOutput(store.page);
    });
    let lastFrame: PlaybackFrame | null = null;
    this.frame = computed(() => {
      const reply = results.explanation.current;
      if (this.isBusy.value) {
        // Keep the previous frame until the next is ready, but apply option changes immediately.
        if (lastFrame && this.#isCurrent.value)
          lastFrame = { ...lastFrame, options: position.value.options };
      } else if (reply?.result) {
        const explanation = reply.result;
        const { options, step = explanation.opens_at } = position.value;
        const clampedStep = Math.max(0, Math.min(step, explanation.captions.length - 1));
        lastFrame = { explanation, isTheirs: reply.args.isUserOutput, step: clampedStep, options };
      } else lastFrame = null;
      return lastFrame;
    });
    const motion = computed(() => {
      const isForCurrentFrame = this.#motion.value?.explanation === this.frame.value?.explanation;
      const hasExplicitStep = position.value.step !== undefined && !this.isBusy.value;
      return isForCurrentFrame && hasExplicitStep ? this.#motion.value : null;
    });
    this.motionMs = computed(() => motion.value?.ms ?? 0);
    this.isPlaying = computed(() => motion.value?.isPlaying ?? false);
  }

  readonly seekToStep = (step: number, { isPlaying = false, motionMs = 0 } = {}): void => {
    const { store } = this.context;
    const explanation = this.frame.value?.explanation;
    if (!explanation || this.#isFrameObsolete) return;
    batch(() => {
      this.#motion.value = { explanation, isPlaying, ms: reducedMotion.matches ? 0 : motionMs };
      store.updatePage({ position: { ...store.page.position, step } });
    });
  };

  readonly setStep = (step: number): void => this.seekToStep(step);

  readonly setOptions = (changes: ViewOptions): void => {
    const { store } = this.context;
    if (this.#isFrameObsolete) return;
    const previousPosition = store.page.position;
    const options = { ...previousPosition.options, ...changes };
    const changesExplanation = this.view.explainOptions.some(
      (name) => options[name] !== previousPosition.options[name],
    );
    store.updatePage({
      position: { options, step: changesExplanation ? undefined : previousPosition.step },
    });
  };

  readonly editInput = (change: ViewOptions): void => {
    const { rewriter, backend } = this.context;
    void rewriter.rewriteInput("edit", (text) => backend.call("edit", { text, change }));
  };

  readonly undoEdit = (): void => this.context.store.applyUndo("input");

  /**
   * Whether the frame is about to be replaced. A step or option chosen on it would not apply to the
   * next.
   */
  get #isFrameObsolete(): boolean {
    return this.isBusy.value && !this.#isCurrent.value;
  }
}
