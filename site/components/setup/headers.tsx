/** The sheet's section for the header library. */
import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { t } from "../../platform/i18n";
import { userLibrary } from "../../platform/setup";
import type { HeaderGroup } from "../../platform/setup/database";
import {
  HEADER_SUFFIXES,
  HeaderImportError,
  MAX_HEADER_BYTES,
  MAX_HEADER_COUNT,
  MAX_LIBRARY_BYTES,
  type PickedFiles,
  readHeaders,
} from "../../platform/setup/header-import";
import { EMPTY_STATUS, RemovableRow, StatusLine } from "./status";

const status = signal(EMPTY_STATUS);

/** Adds the headers among `picked`, and reports that in the section. */
export async function addPickedHeaders(picked: PickedFiles): Promise<void> {
  status.value = { text: t("setup.headers.reading") };
  await userLibrary.ready;
  try {
    const { headers, skippedCount } = await readHeaders(picked, userLibrary.headers);
    await userLibrary.addHeaders(headers);
    const counts = { count: Object.keys(headers).length, skipped: skippedCount };
    status.value = { text: t("setup.headers.added", counts) };
  } catch (error) {
    if (!(error instanceof HeaderImportError)) throw error;
    const text = t(`setup.headers.${error.reason}`, {
      name: error.path,
      megabytes: error.limitBytes / 2 ** 20,
      count: MAX_HEADER_COUNT,
      suffixes: HEADER_SUFFIXES.join(", "),
    });
    status.value = { text, isError: true };
  }
}

export function HeaderSection() {
  const directoryInput = useRef<HTMLInputElement>(null);
  const fileInput = useRef<HTMLInputElement>(null);
  function addSelectedFiles({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const files = [...(input.files ?? [])];
    input.value = "";
    void addPickedHeaders(
      new Map(files.map((file) => [file.webkitRelativePath || file.name, file])),
    );
  }
  const limits = {
    count: MAX_HEADER_COUNT,
    megabytes: MAX_LIBRARY_BYTES / 2 ** 20,
    fileMegabytes: MAX_HEADER_BYTES / 2 ** 20,
  };
  return (
    <section id="header-library" tabIndex={-1} aria-labelledby="headers-title">
      <h3 id="headers-title">{t("setup.headers")}</h3>
      <p class="hint">
        {t("setup.headers.description")} {t("setup.headers.limits", limits)}
      </p>
      <ul>
        {userLibrary.headerGroups.map((group) => (
          <GroupRow key={group.name} {...group} />
        ))}
      </ul>
      <div class="row">
        <button type="button" onClick={() => directoryInput.current?.click()}>
          {t("setup.headers.add_directory")}
        </button>
        <button type="button" onClick={() => fileInput.current?.click()}>
          {t("setup.headers.add_files")}
        </button>
      </div>
      <input
        ref={directoryInput}
        id="header-directory"
        type="file"
        hidden
        onChange={addSelectedFiles}
        {...{ webkitdirectory: true }}
      />
      <input
        ref={fileInput}
        id="header-files"
        type="file"
        multiple
        hidden
        onChange={addSelectedFiles}
      />
      <StatusLine id="header-status" status={status.value} />
    </section>
  );
}

function GroupRow({ name, files }: HeaderGroup) {
  const texts = Object.values(files);
  const kilobytes = Math.ceil(texts.reduce((sum, text) => sum + text.length, 0) / 1024);
  const title = Object.hasOwn(files, name) ? name : `${name}/`;
  function removeGroup(): void {
    void userLibrary.removeHeaders(name);
    const undoChange = () => {
      status.value = EMPTY_STATUS;
      void userLibrary.addHeaders(files);
    };
    status.value = { text: t("setup.removed", { name: title }), undoChange };
  }
  const detail = t("setup.headers.size", { count: texts.length, kilobytes });
  return <RemovableRow name={title} detail={detail} onRemove={removeGroup} />;
}
