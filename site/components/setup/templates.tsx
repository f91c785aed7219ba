/** The sheet's section for templates, and the button that saves the editor's code as one. */
import { useState } from "preact/hooks";
import { t } from "../../platform/i18n";
import { userPreferences } from "../../platform/setup";
import { getLanguageTitle, LanguageSelect } from "../code/language-menu";
import { EMPTY_STATUS, StatusLine } from "./status";

export function TemplateSection() {
  const [language, setLanguage] = useState(userPreferences.language);
  const [status, setStatus] = useState(EMPTY_STATUS);
  const template = userPreferences.getTemplate(language) ?? "";
  const name = t("setup.template.named", { language: getLanguageTitle(language) });

  function saveTemplate(text: string): void {
    userPreferences.setTemplate(language, text);
    setStatus(EMPTY_STATUS);
  }

  function removeTemplate(): void {
    if (!template) return;
    userPreferences.setTemplate(language, "");
    setStatus({ text: t("setup.removed", { name }), undoChange: () => saveTemplate(template) });
  }

  return (
    <section aria-labelledby="templates-title">
      <h3 id="templates-title">{t("setup.templates")}</h3>
      <p class="hint">
        {t("setup.templates.description", { language: getLanguageTitle(userPreferences.language) })}
      </p>
      <div class="row">
        <LanguageSelect
          testId="template-language"
          label={t("setup.template.language")}
          value={language}
          onSelect={setLanguage}
        />
        <button
          type="button"
          class="quiet"
          aria-label={t("setup.remove_named", { name })}
          aria-disabled={!template}
          onClick={removeTemplate}
        >
          {t("page.remove")}
        </button>
      </div>
      <textarea
        key={language}
        id="template-text"
        rows={7}
        wrap="off"
        aria-label={name}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        placeholder={t("setup.template.placeholder")}
        value={template}
        onInput={(event) => saveTemplate(event.currentTarget.value)}
      />
      <StatusLine id="template-status" status={status} />
    </section>
  );
}

interface SaveProps {
  language: string;
  /** Returns the editor's code. It must read signals, so that the button follows edits. */
  getText(): string;
}

/** While the editor's code is what this button saved, a second button restores the old template. */
export function SaveTemplateButton({ language, getText }: SaveProps) {
  const [lastSave, setLastSave] = useState<{ text: string; oldText: string; isStored: boolean }>();
  const template = userPreferences.getTemplate(language) ?? "";
  const currentSave = lastSave?.text === template && template === getText() ? lastSave : undefined;

  function saveTemplate(): void {
    const text = getText();
    if (currentSave || !text.trim()) return;
    setLastSave({ text, oldText: template, isStored: userPreferences.setTemplate(language, text) });
  }

  const savedLabel = t(
    currentSave?.isStored ? "setup.template.saved" : "setup.template.not_stored",
  );
  return (
    <>
      <button
        type="button"
        id="save-template"
        class="quiet"
        aria-live="polite"
        title={t("setup.template.save.tooltip", { language: getLanguageTitle(language) })}
        onClick={saveTemplate}
      >
        {currentSave ? savedLabel : t("setup.template.save")}
      </button>
      {currentSave?.oldText && currentSave.oldText !== template && (
        <button
          type="button"
          id="undo-save-template"
          class="quiet"
          onClick={() => userPreferences.setTemplate(language, currentSave.oldText)}
        >
          {t("setup.undo")}
        </button>
      )}
    </>
  );
}
