/** The edits of the spec that resolve a "differs" verdict. */
import { batch } from "@preact/signals";
import { EMPTY_CONTENT } from "../../../platform/content";
import type { Problem } from "./problem";
import type { StressStore } from "./store";

/** Marks every guess and every quoted sentence as checked. */
export function confirmSpec(store: StressStore): Promise<void> {
  return editSpec(
    store,
    (text) => store.services.sendRequest("confirm_spec", { text }),
    ({ failures }) => ({ failures: failures.map(({ isUnconfirmed, ...failure }) => failure) }),
  );
}

/** Makes `input` invalid, by the line `constraint` or else by its own text, and forgets it. */
export function rejectInput(store: StressStore, input: string, constraint?: string): Promise<void> {
  const transformSpec = async (text: string) =>
    constraint
      ? `${text.trimEnd()}\n${constraint}\n`
      : store.services.sendRequest("exclude_input", { text, input_text: input });
  return editSpec(store, transformSpec, (problem) => ({
    failures: problem.failures.filter((failure) => failure.input !== input),
    ...(problem.input.text === input && { input: EMPTY_CONTENT }),
  }));
}

/** Changes nothing if the spec is edited, or another problem opened, before the backend replies. */
function editSpec(
  store: StressStore,
  transformSpec: (text: string) => Promise<string>,
  getOtherChanges: (problem: Problem) => Partial<Problem>,
): Promise<void> {
  return store.enqueueTask(async () => {
    const path = store.names.getFirstPath(store.page, "spec");
    const text = store.page.files[path] ?? "";
    const problemNumber = store.openedProblemCount.value;
    const newText = await transformSpec(text);
    if (store.openedProblemCount.value !== problemNumber || store.page.files[path] !== text) return;
    batch(() => {
      store.writeFile(path, newText, "draft");
      store.updatePage(getOtherChanges(store.page));
    });
  });
}
