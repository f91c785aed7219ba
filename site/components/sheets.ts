/** Sheets are modal side panels. Opening one pushes a history entry, so that Back closes it. */
import { getElement } from "../platform/dom";

const openHandlers = new Map<string, () => void>();

export function connectSheets(): void {
  for (const button of document.querySelectorAll("[command=show-modal]")) {
    button.addEventListener("click", (event) => {
      event.preventDefault(); // `command` opens the dialog natively until the scripts load.
      openSheet(button.getAttribute("commandfor") as string);
    });
  }
  for (const sheet of listSheets()) connectSheet(sheet);
  addEventListener("popstate", syncSheetsWithHistory);
  syncSheetsWithHistory();
}

/** Call it for a sheet that is created after `connectSheets`. */
export function connectSheet(sheet: HTMLDialogElement): void {
  sheet.addEventListener("close", () => history.state?.sheet === sheet.id && history.back());
  // The dialog is the target of a backdrop click, but also of a drag that ends on the backdrop.
  let isBackdropPress = false;
  sheet.addEventListener("pointerdown", ({ clientX }) => {
    isBackdropPress = clientX < sheet.getBoundingClientRect().left;
  });
  sheet.addEventListener("click", ({ target }) => {
    if (isBackdropPress && target === sheet) sheet.close();
  });
  if (sheet.open) openSheet(sheet.id);
}

export function onSheetOpen(id: string, handler: () => void): void {
  openHandlers.set(id, handler);
}

export function openSheet(id: string): void {
  if (history.state?.sheet !== id) history.pushState({ ...history.state, sheet: id }, "");
  showSheet(getElement(id));
}

function syncSheetsWithHistory(): void {
  for (const sheet of listSheets()) {
    if (sheet.id === history.state?.sheet) showSheet(sheet);
    else sheet.close();
  }
}

function showSheet(sheet: HTMLDialogElement): void {
  if (sheet.open) return;
  openHandlers.get(sheet.id)?.();
  sheet.showModal();
}

function listSheets(): NodeListOf<HTMLDialogElement> {
  return document.querySelectorAll("dialog.sheet");
}
