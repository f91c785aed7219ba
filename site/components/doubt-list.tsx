/** Lines of an input spec that need the user's attention. A word names the kind of each. */
import type { SpecDoubt } from "../backend/results";
import { t } from "../platform/i18n";

export type SpecRemark = SpecDoubt | { line: number | null; kind: "error"; text: string };

interface Props {
  doubts: readonly SpecRemark[];
  /** Moves the spec's editor to a line. Without it, the line numbers are omitted. */
  goToLine?: (line: number) => void;
}

export function DoubtList({ doubts, goToLine }: Props) {
  if (!doubts.length) return null;
  return (
    <ul class="doubts">
      {doubts.map(({ line, kind, text }) => (
        <li key={`${line} ${text}`} data-kind={kind}>
          {goToLine && line !== null && (
            <button type="button" class="quiet" onClick={() => goToLine(line)}>
              {t("code.line", { line: String(line) })}
            </button>
          )}{" "}
          <strong>{t(`code.doubt.${kind}`)}</strong> {kind === "guess" ? <code>{text}</code> : text}
        </li>
      ))}
    </ul>
  );
}
