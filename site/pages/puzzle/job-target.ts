/** Connects the job controller to a puzzle page. */

import type { LanguageCorrector } from "../../components/setup/language-corrector";
import type { JobTarget } from "../../execution/job-controller";
import { warmUpLanguage } from "../../execution/warm-up";
import { config } from "../../platform/config";
import { getLanguage } from "../../platform/content";
import { t } from "../../platform/i18n";
import type { PageContext } from "./context";
import { prepareOwnSource } from "./panels/code-language";
import { createSolveChanges, getBuildKey, getSettings, type PuzzleJobResult } from "./state/page";
import { PuzzleTestSource } from "./state/test-source";

export function createPuzzleJobTarget(
  context: PageContext,
  corrector: LanguageCorrector,
): JobTarget<PuzzleJobResult> {
  const { store } = context;
  const backend = context.backend;
  store
    .selectValue(getBuildKey)
    .subscribe(() =>
      warmUpLanguage(backend, getLanguage(store.page.code), getSettings(store.page, "code")),
    );
  addEventListener("storage", ({ key }) => store.drafts.notifyChange(key));
  return {
    backend,
    store,
    testSource: new PuzzleTestSource(store, config.examples, (kind, number) =>
      t(`code.tests.name.${kind}`, { number }),
    ),
    createResult(initialResult) {
      const { code } = store.page;
      const { rule } = getSettings(store.page, "code");
      const build = getBuildKey(store.page);
      return { ...initialResult, code: code.text, buildKey: build, rule, diagnostics: [] };
    },
    describeJob(updateResult) {
      const { code, timeLimit } = store.page;
      const { rule, standard, checks } = getSettings(store.page, "code");
      const language = getLanguage(code);
      return {
        problem: { kind: "puzzle", name: config.puzzle, rule, language, source: code.text },
        settings: { standard, checks },
        timeLimit,
        onDiagnostics: (diagnostics) => updateResult({ diagnostics }),
      };
    },
    prepareJob: () => prepareOwnSource(store, corrector),
    listErrorDependencies: () => [store.page.input, store.page.code],
    listSavedFailures: () =>
      ["failures", "tests"].flatMap((kind) =>
        store.drafts.listDrafts(kind).map(({ text }) => text),
      ),
    showCounterexample(text, { judged }) {
      const { input } = store.page;
      if (judged?.verdict.status !== "unsupported") store.drafts.addDraft("failures", text);
      store.updatePage({
        input: text === input.text ? input : { text, origin: "page", settings: input.settings },
        ...createSolveChanges(text, "test"),
      });
    },
    showJudgedInput: (input) => store.updatePage(createSolveChanges(input, "test")),
    showInvalidInput: () => store.solveInput(), // Solving reports the error at its line of the input.
  };
}
