/** The problem's limits and comparison options, and the equivalent command. */
import { useComputed } from "@preact/signals";
import { NumberField, TimeLimitFields } from "../../components/code/actions";
import { CommandLineSection } from "../../components/code/command-line";
import { lang } from "../../platform/config";
import { t } from "../../platform/i18n";
import { formatCommand } from "./state/command";
import { listValidFailures } from "./state/failures";
import { MEMORY_LIMIT_RANGE } from "./state/problem";
import type { StressStore } from "./state/store";

export function LimitFields({ store }: { store: StressStore }) {
  const memoryLimit = useComputed(() => store.page.memoryLimit).value;
  return (
    <TimeLimitFields store={store}>
      <NumberField
        name="memory_limit"
        label={t("own.memory_limit")}
        unit="MB"
        value={memoryLimit}
        placeholder="–"
        {...MEMORY_LIMIT_RANGE}
        onChange={(memoryLimit) => store.updatePage({ memoryLimit })}
        onClear={() => store.updatePage({ memoryLimit: null })}
      />
    </TimeLimitFields>
  );
}

export function ProblemSettings({ store }: { store: StressStore }) {
  const tolerance = useComputed(() => store.page.tolerance).value;
  const ignoreCase = useComputed(() => store.page.ignoreCase).value;
  const command = useComputed(() => formatCommand(store.problem.value, lang)).value;
  return (
    <>
      <OutdatedFailuresNote store={store} />
      <div class="row comparing">
        <NumberField
          name="tolerance"
          label={t("own.tolerance")}
          value={tolerance}
          min={0}
          max={Number.MAX_VALUE}
          onChange={(tolerance) => store.updatePage({ tolerance })}
        />
        <label class="row hint">
          <input
            id="ignore-case"
            type="checkbox"
            autocomplete="off"
            checked={ignoreCase}
            onChange={(event) => store.updatePage({ ignoreCase: event.currentTarget.checked })}
          />
          {t("own.ignore_case")}
        </label>
      </div>
      <CommandLineSection command={command} description={t("own.command")} />
    </>
  );
}

/** Explains why counterexamples have left the test list. */
function OutdatedFailuresNote({ store }: { store: StressStore }) {
  const listValid = () => listValidFailures(store.problem.value, store.names);
  const count = useComputed(() => store.problem.value.failures.length - listValid().length).value;
  if (!count) return null;
  return (
    <p id="failures" class="row hint">
      {t("own.failures.outdated", { n: count })}
      <button
        type="button"
        class="quiet"
        onClick={() => store.updatePage({ failures: listValid() }, { isFromJob: true })}
      >
        {t("own.clear")}
      </button>
    </p>
  );
}
