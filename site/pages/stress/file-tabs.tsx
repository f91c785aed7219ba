/** Controls that select, add and rename the files other than the solution. */
import type { ReadonlySignal } from "@preact/signals";
import { MenuButton } from "../../components/menu";
import { t } from "../../platform/i18n";
import type { Role } from "./state/file-names";
import type { StressStore } from "./state/store";

const TAB_ROLES: Role[] = ["statement", "spec", "reference", "generator", "validator", "checker"];
/** Above this count, files that have no role's tab are listed in a menu instead of tabs. */
const MAX_EXTRA_TAB_COUNT = 3;

interface Props {
  store: StressStore;
  openPath: string;
  /** Test files that the test list does not show, and that could otherwise not be removed. */
  unlistedPaths: ReadonlySignal<string[]>;
}

export function FileTabs({ store, openPath, unlistedPaths }: Props) {
  const { names } = store;
  const problem = store.problem.value;
  const { files, solutionPath } = problem;
  const listPaths = (role: Role) => {
    const paths = names.listPaths(problem, role);
    const isNewFile = !(openPath in files) && store.getRole(openPath) === role;
    return isNewFile ? [...paths, openPath] : paths;
  };
  // A role with no file has a tab too, which opens an empty editor.
  const roleTabs = TAB_ROLES.flatMap((role) => {
    const paths = listPaths(role);
    const title = t(`own.role.${role}`);
    return paths.length > 1
      ? paths.map((path, index) => ({ path, title: `${title} ${index + 1}` }))
      : { path: paths[0] ?? names.getFirstPath(problem, role), title };
  });
  const extraPaths = [
    ...listPaths("header"),
    ...listPaths("solution").filter((path) => path !== solutionPath),
    ...unlistedPaths.value,
  ];
  const hasMenu = extraPaths.length > MAX_EXTRA_TAB_COUNT;
  const tabs = [...roleTabs, ...(hasMenu ? [] : extraPaths.map((path) => ({ path, title: path })))];
  // A verdict can open a test's file, which has a tab only meanwhile.
  if (!tabs.some(({ path }) => path === openPath)) tabs.push({ path: openPath, title: openPath });

  const openFile = (path: string) => store.updatePage({ openPath: path });
  const listAddActions = () =>
    (["generator", "header"] as const).map((role) => ({
      label: t(`own.role.${role}`),
      onSelect: () => openFile(names.createUnusedPath(store.problem.value, role)),
    }));
  const listOpenActions = () =>
    extraPaths.map((path) => ({ label: path, onSelect: () => openFile(path) }));
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form's fields
    <div class="file-tabs" role="group" aria-label={t("own.files")}>
      {tabs.map(({ path, title }) => (
        <button
          key={path}
          type="button"
          data-file={path}
          class={files[path] ? undefined : "absent"}
          title={t(`own.description.${store.getRole(path)}`)}
          aria-pressed={path === openPath}
          onClick={() => openFile(path)}
        >
          {title}
          {!files[path] && <span class="unseen">{t("own.empty")}</span>}
        </button>
      ))}
      {hasMenu && (
        <MenuButton id="data-files" listGroups={() => [{ items: listOpenActions() }]}>
          {t("own.data_files", { n: extraPaths.length })}
        </MenuButton>
      )}
      <MenuButton id="add-file" listGroups={() => [{ items: listAddActions() }]}>
        {t("own.add")}
      </MenuButton>
    </div>
  );
}

/** A header's name is editable, because programs `#include` it by name. */
export function HeaderNameField({ store, name }: { store: StressStore; name: string }) {
  function renameHeader(field: HTMLInputElement): void {
    const { files } = store.page;
    const newName = field.value.trim();
    if (store.names.getRole(newName) !== "header" || newName in files) field.value = name;
    else {
      store.writeFile(newName, files[name] ?? "", "draft", [name]);
      store.updatePage({ openPath: newName });
    }
  }
  return (
    <input
      class="file-name"
      aria-label={t("own.header_name")}
      autocomplete="off"
      defaultValue={name}
      onChange={(event) => renameHeader(event.currentTarget)}
    />
  );
}
