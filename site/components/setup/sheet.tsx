/** The "My set-up" sheet, which the stress page and the puzzle pages share. */
import "./setup.css";
import { render } from "preact";
import { getElement } from "../../platform/dom";
import { listDroppedFiles } from "../../platform/dropped-files";
import { t } from "../../platform/i18n";
import { userLibrary, userPreferences } from "../../platform/setup";
import type { PickedFiles } from "../../platform/setup/header-import";
import { parseMacros } from "../../platform/setup/macros";
import { connectSheet, onSheetOpen, openSheet } from "../sheets";
import { addPickedHeaders, HeaderSection } from "./headers";
import { TemplateSection } from "./templates";
import { addPickedWheels, WheelSection } from "./wheels";

export { SaveTemplateButton } from "./templates";

const SHEET_ID = "setup";

export function SetupButton() {
  return (
    <button type="button" id="open-setup" aria-haspopup="dialog" onClick={() => openSetupSheet()}>
      {t("setup.title")}
    </button>
  );
}

/** `focusedId` is the id of an element of the sheet to move the focus to. */
export function openSetupSheet(focusedId?: string): void {
  if (!document.getElementById(SHEET_ID)) createSheet();
  openSheet(SHEET_ID);
  if (focusedId) getElement(focusedId).focus();
}

/** Adds the headers among `picked`, and shows the outcome in the sheet. */
export function importHeaderFiles(picked: PickedFiles): Promise<void> {
  openSetupSheet("header-library");
  return addPickedHeaders(picked);
}

/** Adds the wheels `files`, and shows the outcome in the sheet. */
export function importWheelFiles(files: readonly File[]): Promise<void> {
  openSetupSheet("wheels");
  return addPickedWheels(files);
}

function createSheet(): void {
  const sheet = Object.assign(document.createElement("dialog"), {
    id: SHEET_ID,
    className: "sheet",
  });
  sheet.setAttribute("aria-labelledby", "setup-title");
  document.querySelector("main")?.append(sheet);
  let openCount = 0;
  // A new key resets the sections, so that the template shown first is the last language's.
  onSheetOpen(SHEET_ID, () => render(<SheetContent key={++openCount} />, sheet));
  connectSheet(sheet);
  connectFileDrops(sheet);
}

/** Adds dropped wheels or headers. The page behind the sheet must not import them too. */
function connectFileDrops(sheet: HTMLElement): void {
  for (const type of ["dragover", "drop"] as const) {
    sheet.addEventListener(type, async (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (type !== "drop") return;
      const files = [...event.dataTransfer.files];
      if (files.every(({ name }) => name.endsWith(".whl"))) return importWheelFiles(files);
      const isHidden = (name: string) => name.startsWith(".");
      return importHeaderFiles(await listDroppedFiles(event.dataTransfer, isHidden));
    });
  }
}

// A reload keeps the history entry of an open sheet.
if (history.state?.sheet === SHEET_ID) queueMicrotask(() => openSetupSheet());

function SheetContent() {
  return (
    <>
      <form class="sheet-top" method="dialog">
        <h2 id="setup-title">{t("setup.title")}</h2>
        <button type="submit">{t("page.close")}</button>
      </form>
      {userPreferences.hasUnstoredData || userLibrary.hasUnstoredData ? (
        <p id="setup-not-stored" class="notice warn" role="alert">
          {t("setup.not_stored")}
        </p>
      ) : (
        <p class="hint">{t("setup.description")}</p>
      )}
      <TemplateSection />
      <MacroSection />
      <HeaderSection />
      <WheelSection />
    </>
  );
}

function MacroSection() {
  const parsed = parseMacros(userPreferences.macroText);
  const error = "invalidText" in parsed && t("setup.macros.invalid", { text: parsed.invalidText });
  return (
    <section>
      <h3 id="macros-title">{t("setup.macros")}</h3>
      <p id="macro-help" class="hint">
        {t("setup.macros.description")}
      </p>
      <input
        id="macro-text"
        aria-labelledby="macros-title"
        aria-describedby="macro-help macro-status"
        aria-invalid={!!error}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={userPreferences.macroText}
        onInput={(event) => userPreferences.setMacroText(event.currentTarget.value)}
      />
      <p id="macro-status" role="status" class={error ? "notice bad" : "hint"}>
        {error}
      </p>
    </section>
  );
}
