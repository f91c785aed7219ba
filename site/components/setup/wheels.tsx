/** The sheet's section for Python wheels. */
import { signal } from "@preact/signals";
import { unzipSync } from "fflate";
import { useRef } from "preact/hooks";
import { getWheelFile, interpreterPool } from "../../execution/languages/python/interpreter-pool";
import { t } from "../../platform/i18n";
import { userLibrary } from "../../platform/setup";
import type { StoredWheel } from "../../platform/setup/database";
import { EMPTY_STATUS, RemovableRow, StatusLine } from "./status";

const MAX_WHEEL_MEGABYTES = 50;

const status = signal(EMPTY_STATUS);

/** Adds `files` in order until one fails, and reports that in the section. */
export async function addPickedWheels(files: readonly File[]): Promise<void> {
  try {
    for (const file of files) {
      const messageValues = { name: file.name, megabytes: MAX_WHEEL_MEGABYTES };
      if (!file.name.endsWith("-none-any.whl"))
        throw new Error(t("code.packages.not_pure", messageValues));
      if (file.size > MAX_WHEEL_MEGABYTES * 2 ** 20)
        throw new Error(t("code.packages.too_large", messageValues));
      status.value = { text: t("code.packages.installing", messageValues) };
      await addWheel(file);
      status.value = { text: t("code.packages.installed", messageValues) };
    }
  } catch (error) {
    status.value = { text: (error as Error).message, isError: true };
  }
}

export function WheelSection() {
  const fileInput = useRef<HTMLInputElement>(null);

  function addSelectedFiles(input: HTMLInputElement): void {
    void addPickedWheels([...(input.files ?? [])]);
    input.value = "";
  }

  function removeWheel(wheel: StoredWheel): void {
    void userLibrary.removeWheel(wheel);
    const undoChange = () => {
      status.value = EMPTY_STATUS;
      void userLibrary.addWheel(wheel);
    };
    status.value = { text: t("setup.removed", { name: wheel.name }), undoChange };
  }

  return (
    <section id="wheels" tabIndex={-1} aria-labelledby="wheels-title">
      <h3 id="wheels-title">{t("code.packages")}</h3>
      <p class="hint">{t("setup.wheels.description", { megabytes: MAX_WHEEL_MEGABYTES })}</p>
      <ul>
        {userLibrary.wheels.map((wheel) => (
          <RemovableRow key={wheel.name} name={wheel.name} onRemove={() => removeWheel(wheel)} />
        ))}
      </ul>
      <div class="row">
        <button type="button" onClick={() => fileInput.current?.click()}>
          {t("code.packages.add")}
        </button>
      </div>
      <input
        ref={fileInput}
        id="wheel-file"
        type="file"
        accept=".whl"
        multiple
        hidden
        onChange={(event) => addSelectedFiles(event.currentTarget)}
      />
      <StatusLine id="package-status" status={status.value} />
    </section>
  );
}

/** Test-installs `file` before storing it, so that an invalid wheel is rejected before any run. */
async function addWheel(file: File): Promise<void> {
  // Copy the bytes, since a selected file becomes unreadable once it changes on disk.
  const wheel = { name: file.name, bytes: await file.arrayBuffer() };
  await interpreterPool.validateWheel(getWheelFile(wheel));
  await userLibrary.addWheel({ ...wheel, modules: listTopLevelModules(wheel.bytes) });
}

/** A wheel installs its root, and the contents of its `.data/purelib` directory. */
function listTopLevelModules(wheelBytes: ArrayBuffer): string[] {
  const modules = new Set<string>();
  unzipSync(new Uint8Array(wheelBytes), {
    filter({ name }) {
      const [, module] = /^(?:[^/]+\.data\/purelib\/)?(\w+)(?:\/|\.pyc?$)/.exec(name) ?? [];
      if (module) modules.add(module);
      return false;
    },
  });
  return [...modules];
}
