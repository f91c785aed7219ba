/** The header's controls: the problem's name, the menu of problems, and the menu of the rest. */
import { useComputed } from "@preact/signals";
import { MenuButton, type MenuGroup } from "../../components/menu";
import { openSetupSheet } from "../../components/setup/sheet";
import { openSheet } from "../../components/sheets";
import { downloadFile, getElement } from "../../platform/dom";
import { t } from "../../platform/i18n";
import { createProblemZip, getDirectoryName } from "./state/directory";
import { createProblemPayload } from "./state/exporting";
import type { StressStore } from "./state/store";
import { describeSummaryTime } from "./storage";

export function ProblemBar({ store }: { store: StressStore }) {
  const name = useComputed(() => store.page.name).value;
  return (
    <>
      <input
        id="problem-name"
        aria-label={t("own.name")}
        autocomplete="off"
        maxLength={80}
        value={name}
        onInput={(event) => store.updatePage({ name: event.currentTarget.value })}
      />
      <MenuButton id="problems" listGroups={() => listProblemActions(store)}>
        {t("own.problem_menu")}
      </MenuButton>
    </>
  );
}

export function MoreMenu({ resetLayout }: { resetLayout(): void }) {
  const items = [
    { id: "open-setup", label: t("setup.title"), onSelect: openSetupSheet },
    { id: "open-help", label: t("page.help"), onSelect: () => openSheet("help") },
    { id: "manage-storage", label: t("own.storage.manage"), onSelect: () => openSheet("drafts") },
    { id: "reset-layout", label: t("own.layout.reset"), onSelect: resetLayout },
  ];
  return (
    <MenuButton id="more" listGroups={() => [{ items }]}>
      {t("own.more_menu")}
    </MenuButton>
  );
}

function listProblemActions(store: StressStore): MenuGroup[] {
  const storedProblems = store.repository.summaries.value.map((summary) => ({
    label: summary.name || t("own.untitled"),
    note: describeSummaryTime(summary),
    onSelect: () => void store.enqueueTask(() => store.openStoredProblem(summary.id)),
  }));
  const example = {
    id: "open-example",
    label: store.site.worked.name,
    note: t("own.example"),
    onSelect: () => store.openExample(),
  };
  return [
    {
      items: [
        { id: "new-problem", label: t("own.new"), onSelect: () => store.openBlankProblem() },
        { label: t("own.open_files"), onSelect: () => getElement("files").click() },
        { label: t("own.open_directory"), onSelect: () => getElement("folder").click() },
      ],
    },
    {
      items: [
        {
          id: "download-problem",
          label: t("own.download"),
          onSelect: () => downloadProblem(store),
        },
        {
          id: "delete-problem",
          label: t("own.delete"),
          isDisabled: store.page.origin === "page",
          onSelect: () => void store.enqueueTask(() => store.deleteProblem()),
        },
      ],
    },
    { title: t("own.problems"), items: [...storedProblems, example] },
  ];
}

function downloadProblem(store: StressStore): void {
  void store.enqueueTask(async () => {
    const payload = await createProblemPayload(store);
    const fileName = `${getDirectoryName(payload.name)}.zip`;
    downloadFile(fileName, createProblemZip(payload), "application/zip");
  });
}
