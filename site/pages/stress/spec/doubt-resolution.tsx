/** The part of a "differs" verdict that lists what to check, and resolves it either way. */
import { useComputed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Calls } from "../../../backend/rpc";
import { repeatJob } from "../../../components/code/result-view";
import { DoubtList } from "../../../components/doubt-list";
import type { JobController } from "../../../execution/job-controller";
import { findLeadingFailure } from "../../../execution/test-results";
import { t } from "../../../platform/i18n";
import { selectSamples } from "../state/samples";
import { confirmSpec, rejectInput } from "../state/spec-edits";
import type { StressStore } from "../state/store";

interface Props {
  store: StressStore;
  jobController: JobController;
  goToLine(file: string, line: number): void;
}

export function DoubtResolution({ store, jobController, goToLine }: Props) {
  const result = useComputed(() => store.page.jobResult).value;
  // The doubts of an earlier text are not those that the button would confirm.
  const isSpecCurrent = useComputed(() => {
    const { names, page } = store;
    return (
      !!page.jobResult &&
      names.getText(page.jobResult.setup, "spec") === names.getText(page, "spec")
    );
  }).value;
  const entry =
    result?.kind === "tests"
      ? findLeadingFailure(jobController.testResults.entries.value)
      : undefined;
  const [judged, input] = entry
    ? [entry.row?.judged, entry.test.input]
    : [result?.judged, result?.input];
  if (!judged?.doubts?.length || typeof input !== "string" || !isSpecCurrent) return null;

  // A job waits for the store's pending tasks, so it has the edited spec.
  function handleConfirm(): void {
    void confirmSpec(store);
    repeatJob(jobController, result);
  }
  const handleReject = (constraint?: string) => {
    void rejectInput(store, input, constraint);
    void jobController.startHunt();
  };
  const specPath = store.names.getFirstPath(store.problem.peek(), "spec");
  return (
    <div id="doubt-resolution">
      <p>{t("own.spec.check_input")}</p>
      <DoubtList doubts={judged.doubts} goToLine={(line) => goToLine(specPath, line)} />
      <div class="row spec-actions">
        <button type="button" data-testid="confirm-spec" onClick={handleConfirm}>
          {t("own.spec.confirm")}
        </button>
        <button type="button" data-testid="exclude-input" onClick={() => handleReject()}>
          {t("own.spec.exclude")}
        </button>
      </div>
      <ConstraintSuggestions key={input} {...{ store, input }} onSelect={handleReject} />
    </div>
  );
}

function ConstraintSuggestions(props: {
  store: StressStore;
  input: string;
  onSelect(constraint: string): void;
}) {
  const { store, input, onSelect } = props;
  const [suggestions, setSuggestions] = useState<Calls["suggest_constraints"]["result"]>([]);
  useEffect(() => {
    const problem = store.problem.peek();
    const args = {
      text: store.names.getText(problem, "spec"),
      samples: selectSamples(problem, store.names),
      input_text: input,
    };
    store.services.sendRequest("suggest_constraints", args).then(setSuggestions, () => {});
  }, [store, input]);
  if (!suggestions.length) return null;
  return (
    <div class="row spec-actions">
      <span>{t("own.spec.suggestions")}</span>
      {suggestions.map(({ code, reason }) => (
        <button
          key={code}
          type="button"
          data-testid="add-constraint"
          title={reason}
          onClick={() => onSelect(code)}
        >
          <code>{code}</code>
        </button>
      ))}
    </div>
  );
}
