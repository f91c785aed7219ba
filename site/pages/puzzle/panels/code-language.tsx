/** The code panel's language menu, its language mismatch notice, and the equivalent command. */
import { useComputed } from "@preact/signals";
import {
  CommandLineSection,
  CopyableCommands,
  escapeUrlForShell,
} from "../../../components/code/command-line";
import { getLanguageTitle, LanguageSelect } from "../../../components/code/language-menu";
import { LanguageCorrector, LanguageNotice } from "../../../components/setup/language-corrector";
import { COMMAND_LINE_LANGUAGES, detectOtherLanguage } from "../../../execution/languages/detect";
import { config, lang } from "../../../platform/config";
import { getLanguage, isUserContent } from "../../../platform/content";
import { resolveSiteUrl } from "../../../platform/dom";
import { t } from "../../../platform/i18n";
import { userPreferences } from "../../../platform/setup";
import { getSettings, type PuzzlePage } from "../state/page";
import type { PuzzleStore } from "../state/store";

export function LanguageMenu({ store }: { store: PuzzleStore }) {
  const selected = useComputed(() => getLanguage(store.page.code)).value;
  // A user who pastes code and then selects its language expects the code to stay in the editor.
  function selectLanguage(language: string): void {
    if (detectMismatchedLanguage(store.page) === language) store.reassignCodeLanguage(language);
    else store.switchLanguage(language);
    userPreferences.setLanguage(language);
  }
  return (
    <LanguageSelect
      testId="code-language"
      label={t("code.language")}
      value={selected}
      onSelect={selectLanguage}
    />
  );
}

export function createLanguageCorrector(store: PuzzleStore): LanguageCorrector {
  return new LanguageCorrector({
    listSources() {
      const { code } = store.page;
      return [{ id: "code", text: code.text, language: getLanguage(code) }];
    },
    moveSource(id, language) {
      store.reassignCodeLanguage(language);
      rememberOwnLanguage(store);
      return id;
    },
  });
}

/** Call before each job. It returns nothing, since no job need wait for it. */
export function prepareOwnSource(store: PuzzleStore, corrector: LanguageCorrector): undefined {
  corrector.correctSources();
  rememberOwnLanguage(store);
}

/** A link's code, and the starter program, say nothing about the user's language. */
function rememberOwnLanguage({ page: { code } }: PuzzleStore): void {
  if (isUserContent(code)) userPreferences.setLanguage(getLanguage(code));
}

interface NoticeProps {
  store: PuzzleStore;
  corrector: LanguageCorrector;
}

export function LanguageMismatchNotice({ store, corrector }: NoticeProps) {
  return (
    <LanguageNotice corrector={corrector} id="code">
      <UnsupportedLanguageCommands store={store} />
    </LanguageNotice>
  );
}

function UnsupportedLanguageCommands({ store }: { store: PuzzleStore }) {
  const detected = useComputed(() => detectMismatchedLanguage(store.page)).value;
  const command = useComputed(() => formatHuntCommand(store.page)).value;
  const description = t("code.mismatch.unsupported", {
    language: getLanguageTitle(detected ?? ""),
  });
  return <CopyableCommands id="misfit-command" {...{ command, description }} />;
}

export function HuntCommand({ store }: { store: PuzzleStore }) {
  const command = useComputed(() => formatHuntCommand(store.page)).value;
  return <CommandLineSection command={command} description={t("code.command_line.description")} />;
}

/** Returns the language that `code` is written in, if that is not the selected language. */
export function detectMismatchedLanguage({ code }: PuzzlePage) {
  return detectOtherLanguage(code.text, getLanguage(code));
}

function formatHuntCommand(page: PuzzlePage): string {
  const { rule } = getSettings(page, "code");
  const language = detectMismatchedLanguage(page) ?? getLanguage(page.code);
  const file = COMMAND_LINE_LANGUAGES[language]?.file ?? `sol${config.languages[language]?.suffix}`;
  const options = [
    ...(lang === "en" ? [] : [`--lang ${lang}`]),
    ...(rule ? [`--rule ${rule}`] : []),
    `--site ${escapeUrlForShell(resolveSiteUrl(""))}`,
  ];
  return `puzzlepad hunt ${config.puzzle} ${options.join(" ")} ${file}`;
}
