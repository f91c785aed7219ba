/** Selects the rule that judges an output, for a puzzle that has more than one. */
import { useComputed } from "@preact/signals";
import { config } from "../../../platform/config";
import type { Rule, StateAccess } from "../../../platform/content";
import { t } from "../../../platform/i18n";

export function RuleMenu({ store }: { store: StateAccess<"rule"> }) {
  const rule = useComputed(() => store.page.rule).value;
  const selected = config.rules.find(({ name }) => name === rule) ?? config.rules[0];
  if (!selected) return null;
  return (
    <label class="row hint rule" title={selected.about}>
      {t("page.rule")}
      <select
        autocomplete="off"
        value={selected.name}
        onChange={(event) => selectRule(store, event.currentTarget.value)}
      >
        {config.rules.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

interface SuggestionProps {
  /** Another rule that would accept the output, if there is one. */
  rule: Rule | undefined;
  onAccept(rule: string): void;
}

export function RuleSuggestion({ rule, onAccept }: SuggestionProps) {
  const suggested = config.rules.find(({ name }) => name === rule);
  if (!suggested) return null;
  return (
    <button type="button" onClick={() => onAccept(suggested.name)}>
      {t("page.rule.suggestion", { rule: suggested.title })}
    </button>
  );
}

export function selectRule(store: StateAccess<"rule">, name: string): void {
  store.updatePage({ rule: name === config.rules[0]?.name ? null : name });
}
