/**
 * Lists every draft that the browser stores for the site, with buttons to download and delete each.
 */
import { effect, type ReadonlySignal } from "@preact/signals";
import { render } from "preact";
import { config } from "../platform/config";
import { DEFAULT_LANGUAGE } from "../platform/content";
import { downloadFile, getElement } from "../platform/dom";
import { t } from "../platform/i18n";
import type { DraftKind, DraftRepository, SiteDraft } from "../platform/storage/drafts";
import { onSheetOpen } from "./sheets";
import { addDraftLabels } from "./text-menu";

export interface DraftOwner {
  readonly drafts: DraftRepository;
  /** Whether storage has rejected something that the user entered. */
  readonly hasUnstoredData: ReadonlySignal<boolean>;
  saveState(): void;
}

export function connectDraftsSheet(store: DraftOwner): void {
  effect(() => {
    getElement("not-stored").hidden = !store.hasUnstoredData.value;
  });
  onSheetOpen("drafts", () => renderDrafts(store));
}

function getKindTitle(kind: DraftKind): string {
  const language = config.languages[kind === "code" ? DEFAULT_LANGUAGE : kind]?.title;
  return language ? t("page.drafts.kind.code", { language }) : t(`page.drafts.kind.${kind}`);
}

function renderDrafts(store: DraftOwner): void {
  const groups = new Map<string, SiteDraft[]>();
  for (const draft of store.drafts.listAllDrafts()) {
    const puzzle = config.titles[draft.puzzle] ?? draft.puzzle;
    const heading = `${puzzle} · ${getKindTitle(draft.kind)}`;
    groups.set(heading, [...(groups.get(heading) ?? []), draft]);
  }

  function deleteDraft(draft: SiteDraft): void {
    store.drafts.removeDraft(draft);
    store.saveState(); // The freed space may fit drafts that storage rejected.
    renderDrafts(store);
    getElement("drafts").focus();
  }

  render(
    <>
      <p>{t(groups.size ? "page.drafts.description" : "page.drafts.none")}</p>
      {[...groups].map(([heading, drafts]) => (
        <section key={heading}>
          <h3>{heading}</h3>
          {addDraftLabels(drafts).map((draft) => (
            <div key={draft.key} class="row draft">
              <span>{draft.label}</span>
              <span class="hint">
                {t("page.drafts.size", { kilobytes: Math.ceil(draft.text.length / 1024) })}
              </span>
              <button
                type="button"
                class="quiet"
                onClick={() => downloadFile(`${draft.puzzle}-${draft.kind}.txt`, draft.text)}
              >
                {t("page.download")}
              </button>
              <button type="button" class="quiet" onClick={() => deleteDraft(draft)}>
                {t("page.drafts.delete")}
              </button>
            </div>
          ))}
        </section>
      ))}
    </>,
    getElement("drafts-list"),
  );
}
