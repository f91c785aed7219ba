/** Asks which of several programs is the solution, or which role one program has. */
import { getElement } from "../../platform/dom";
import { t } from "../../platform/i18n";
import type { Role } from "./state/file-names";
import type { ImportPrompt } from "./state/notices";
import type { StressStore } from "./state/store";

/** Above this count, the choices are listed in a menu instead of buttons. */
const MAX_BUTTON_COUNT = 8;

export function QuestionNotice({
  store,
  question,
}: {
  store: StressStore;
  question: ImportPrompt;
}) {
  const isRole = question.kind === "role";
  const label = isRole
    ? t("own.question.role", { name: question.name })
    : t("own.question.solution");
  const closeQuestion = () => {
    store.prompt.value = null;
  };
  function submitAnswer(choice: string): void {
    closeQuestion();
    void store.enqueueTask(() => question.submitChoice(choice as Role));
  }
  return (
    <div id="question" class="notice warn row" role="alert">
      <p>{label}</p>
      {question.choices.length > MAX_BUTTON_COUNT ? (
        <select name="choice" aria-label={label} id="question-choices">
          {question.choices.map((choice) => (
            <option key={choice} value={choice}>
              {choice}
            </option>
          ))}
        </select>
      ) : (
        question.choices.map((choice) => (
          <button key={choice} type="button" onClick={() => submitAnswer(choice)}>
            {isRole ? t(`own.role.${choice}`) : choice}
          </button>
        ))
      )}
      {question.choices.length > MAX_BUTTON_COUNT && (
        <button
          type="button"
          onClick={() => submitAnswer(getElement<HTMLSelectElement>("question-choices").value)}
        >
          {t("own.question.open")}
        </button>
      )}
      <button type="button" class="quiet" onClick={closeQuestion}>
        {t("own.question.cancel")}
      </button>
    </div>
  );
}
