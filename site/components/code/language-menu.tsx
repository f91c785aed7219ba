/** The menus for a program's language and language standard. */
import { useComputed } from "@preact/signals";
import { COMMAND_LINE_LANGUAGES } from "../../execution/languages/detect";
import { config } from "../../platform/config";
import type { StateAccess } from "../../platform/content";
import { t } from "../../platform/i18n";

interface SelectProps {
  testId: string;
  label: string;
  value: string;
  onSelect(language: string): void;
}

export function LanguageSelect({ testId, label, value, onSelect }: SelectProps) {
  return (
    <select
      data-testid={testId}
      aria-label={label}
      autocomplete="off"
      value={value}
      onChange={(event) => onSelect(event.currentTarget.value)}
    >
      {Object.entries(config.languages).map(([name, { title }]) => (
        <option key={name} value={name}>
          {title}
        </option>
      ))}
    </select>
  );
}

export function StandardMenu({
  store,
  language,
}: {
  store: StateAccess<"standard">;
  language: string;
}) {
  const standard = useComputed(() => store.page.standard).value;
  const standards = config.languages[language]?.standards ?? [];
  if (!standards.length) return null;
  return (
    <select
      id="code-standard"
      aria-label={t("code.standard")}
      autocomplete="off"
      value={standard ?? standards[0]}
      onChange={({ currentTarget: { value } }) =>
        store.updatePage({ standard: value === standards[0] ? null : value })
      }
    >
      {standards.map((name) => (
        <option key={name} value={name}>
          {name.toUpperCase()}
        </option>
      ))}
    </select>
  );
}

export function getLanguageTitle(language: string): string {
  return (config.languages[language] ?? COMMAND_LINE_LANGUAGES[language])?.title ?? language;
}
