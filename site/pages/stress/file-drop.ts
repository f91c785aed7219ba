/** Imports the files and directories that are picked, or dropped anywhere on the page. */
import { importWheelFiles } from "../../components/setup/sheet";
import { getElement } from "../../platform/dom";
import { listDroppedFiles } from "../../platform/dropped-files";
import type { DropTarget } from "./state/editing";
import { receiveFiles } from "./state/importing";
import type { StressStore } from "./state/store";

export function connectFileInputs(store: StressStore): void {
  for (const id of ["files", "folder"]) {
    const picker = getElement<HTMLInputElement>(id);
    picker.addEventListener("change", () => {
      const files = [...(picker.files ?? [])];
      picker.value = "";
      const picked = new Map(files.map((file) => [file.webkitRelativePath || file.name, file]));
      void store.enqueueTask(() => importFiles(store, picked));
    });
  }
  const dropZone = getElement("code-panel");
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dropZone.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => dropZone.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    dropZone.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    const target = getDropTarget(event.target as Element);
    const dropped = listDroppedFiles(event.dataTransfer, (name) => store.names.isHidden(name));
    void store.enqueueTask(async () => importFiles(store, await dropped, target));
  });
}

/** Python wheels go to the user's set-up, and anything else to the problem. */
async function importFiles(
  store: StressStore,
  files: Map<string, File | undefined>,
  target: DropTarget = null,
): Promise<void> {
  const wheels = [...files.values()].filter((file): file is File => !!file?.name.endsWith(".whl"));
  if (!wheels.length || wheels.length < files.size) return receiveFiles(store, files, target);
  void importWheelFiles(wheels); // Installing takes seconds, and later tasks need not wait for it.
}

function getDropTarget(element: Element): DropTarget {
  const file = element.closest<HTMLElement>("[data-file]")?.dataset.file;
  return file ? { file } : element.closest("#input-card") ? "input" : null;
}
