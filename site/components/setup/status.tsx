/** The parts that the sheet's sections share: a status line, and a list's row. */
import { t } from "../../platform/i18n";

export interface SectionStatus {
  text: string;
  isError?: boolean;
  undoChange?(): void;
}

export const EMPTY_STATUS: SectionStatus = { text: "" };

export function StatusLine({ id, status }: { id: string; status: SectionStatus }) {
  return (
    <p id={id} role="status" class={status.isError ? "notice bad" : "hint"}>
      {status.text}
      {status.undoChange && (
        <button type="button" class="quiet" onClick={status.undoChange}>
          {t("setup.undo")}
        </button>
      )}
    </p>
  );
}

interface RowProps {
  name: string;
  detail?: string;
  onRemove(): void;
}

export function RemovableRow({ name, detail, onRemove }: RowProps) {
  return (
    <li class="row">
      <code>{name}</code>
      <span class="hint">{detail}</span>
      <button
        type="button"
        class="quiet"
        aria-label={t("setup.remove_named", { name })}
        onClick={(event) => {
          // The second click of a double click would remove the row that moves up.
          if (event.detail > 1) return;
          event.currentTarget.closest("section")?.focus();
          onRemove();
        }}
      >
        {t("page.remove")}
      </button>
    </li>
  );
}
