/**
 * The answer, the verdict and the explanation, which the backend computes from the page's state.
 */

import type { BackendClient } from "../../../backend/client";
import type { View } from "../../../components/view";
import { AsyncComputed } from "../../../platform/async-computed";
import { config } from "../../../platform/config";
import type { Rule, ViewOptions } from "../../../platform/content";
import { getCurrentCheck, getReplayedOutput, getReplayRule, getSettings } from "./page";
import type { PuzzleStore } from "./store";

interface ExplanationArgs {
  text: string;
  output: string;
  /** Whether `output` is the user's, rather than the built-in solver's. */
  isUserOutput: boolean;
  rule: Rule;
  /** The view's options as JSON, so that equal options compare equal. */
  options: string;
}

export type PuzzleResults = ReturnType<typeof createPuzzleResults>;

export function createPuzzleResults(
  store: PuzzleStore,
  backend: BackendClient,
  view: Pick<View<unknown>, "explainOptions" | "drawsEmpty">,
) {
  const { explainOptions, drawsEmpty } = view;
  // The build precomputes this input's results, so the page is drawn before Python has loaded.
  const initialInput = config.examples[0]?.text;

  const answer = new AsyncComputed(
    () => {
      const { solvedInput, input } = store.page;
      // After a figure's Clear button, the empty input has no answer and is not an error.
      const isCleared = drawsEmpty && solvedInput === "" && input.origin === "page";
      return solvedInput === null || isCleared ? null : { text: solvedInput };
    },
    (args, signal) =>
      args.text === initialInput ? config.opening.answer : backend.call("solve", args, signal),
  );

  const check = new AsyncComputed(
    () => {
      const texts = getCurrentCheck(store.page);
      return (
        texts && {
          text: texts.input,
          output: texts.output,
          rule: getSettings(store.page, "output").rule,
        }
      );
    },
    (args, signal) => backend.call("check", args, signal),
  );

  const explanation = new AsyncComputed(
    (): ExplanationArgs | null => {
      const { page } = store;
      if (page.tab === "play") return null;
      if (drawsEmpty && page.solvedInput?.trim() === "") {
        return {
          text: page.solvedInput,
          output: "",
          isUserOutput: false,
          rule: null,
          options: "{}",
        };
      }
      const solverAnswer = answer.current;
      if (!solverAnswer?.result) return null;
      const userOutput = getReplayedOutput(page);
      // Wait for the verdict, because an output that cannot be judged is not played.
      if (userOutput !== null && page.replaySource === "checked" && check.isPending) return null;
      const { args: checked, result: verdict } = check.latest.value ?? {};
      const wasJudged = verdict !== undefined && verdict.status !== "unsupported";
      const isUnjudged =
        !wasJudged && checked?.text === page.solvedInput && checked.output === userOutput;
      const isUserOutput = userOutput !== null && !isUnjudged;
      const { options } = page.position;
      return {
        text: solverAnswer.args.text,
        output: isUserOutput ? userOutput : solverAnswer.result.output,
        isUserOutput,
        rule: isUserOutput ? getReplayRule(page) : null,
        options: JSON.stringify(options, [...explainOptions]),
      };
    },
    ({ text, output, isUserOutput, rule, options }, signal) =>
      text === initialInput && !isUserOutput && options === "{}"
        ? config.opening.explanation
        : backend.call(
            "explain",
            { text, output, rule, options: JSON.parse(options) as ViewOptions },
            signal,
          ),
  );

  return {
    answer,
    check,
    explanation,
    /** Whether a computation that will change the figure is pending. */
    get isBusy(): boolean {
      const isVerdictPending = check.isPending && store.page.replaySource === "checked";
      return answer.isPending || explanation.isPending || isVerdictPending;
    },
    /** Why the input in the box has no answer or no figure. */
    get error(): Error | null {
      const { solvedInput, input } = store.page;
      if (solvedInput !== input.text) return null;
      return answer.current?.error ?? explanation.current?.error ?? null;
    },
    retryFailed(): void {
      for (const computation of [answer, check, explanation]) computation.retryIfFailed();
    },
  };
}
