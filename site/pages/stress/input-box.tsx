/** The input box, its menu of drafts and its picture. */
import { computed, effect, signal } from "@preact/signals";
import { render } from "preact";
import type { BackendClient } from "../../backend/client";
import { connectTextBox } from "../../components/text-box";
import { TextMenu } from "../../components/text-menu";
import { getElement } from "../../platform/dom";
import { t } from "../../platform/i18n";
import { revealElement } from "./result";
import { isBlank } from "./state/file-names";
import { selectSamples } from "./state/samples";
import type { StressStore } from "./state/store";
import { Picture, type PictureSelection, type Pictures } from "./visualization/picture";

/** The delay between the last edit of the input and the request for its picture. */
const PICTURE_DEBOUNCE_MS = 150;
/** The number of tests that help to infer the layout of a small input. */
const LAYOUT_SAMPLE_COUNT = 3;
/** The box grows with its text up to this many lines, and then scrolls. */
const MAX_ROW_COUNT = 14;

export function connectInputBox(store: StressStore): void {
  connectTextBox(store, "input", "input", Infinity); // IndexedDB holds an input of any size.
  const content = computed(() => store.page.input);
  effect(() => {
    const lines = content.value.text.split("\n", MAX_ROW_COUNT);
    const { style } = getElement("input-card");
    style.setProperty("--rows", `${lines.length}`);
    style.setProperty("--columns", `${Math.max(...lines.map((line) => line.length))}`);
  });
  render(
    <TextMenu
      id="input-drafts"
      store={store}
      box="input"
      currentContent={content}
      label={t("own.drafts")}
      examples={[]}
      onSelect={(input) => store.updatePage({ input })}
    />,
    getElement("input-menu"),
  );
}

export function connectPicture(
  store: StressStore,
  backend: BackendClient,
  hasJobEnded: () => boolean,
): void {
  const text = computed(() => store.page.input.text);
  const specText = computed(() => store.names.getText(store.problem.value, "spec") || null);
  const isEdited = computed(() => store.page.input.origin === "edit");
  const selectedKind = computed(() => store.page.pictureKind as PictureSelection | null);
  const latest = signal<{ text: string; pictures: Pictures | null } | null>(null);
  effect(() => {
    const inputText = text.value;
    const args = { text: inputText, spec_text: specText.value };
    let isCurrent = true;
    const showPictures = (pictures: Pictures | null) => {
      if (!isCurrent) return;
      const hadPictures = !!latest.peek()?.pictures;
      latest.value = { text: inputText, pictures };
      // A counterexample's picture arrives after its verdict, and makes the result taller.
      if (
        pictures &&
        !hadPictures &&
        !isEdited.peek() &&
        store.page.jobResult?.input === inputText &&
        hasJobEnded()
      )
        revealElement(getElement("run-section"));
    };
    // The request has no abort signal, since aborting could restart the backend worker during a
    // stress test.
    const requestPictures = () =>
      backend.call("pictures", { ...args, other_inputs: listShortTests(store) }).then(
        (pictures) => showPictures(pictures as Pictures | null),
        () => showPictures(null),
      );
    const isReplaced = !isEdited.peek() && latest.peek()?.text !== inputText;
    if (isReplaced || isBlank(inputText)) showPictures(null);
    const timer = isBlank(inputText) ? undefined : setTimeout(requestPictures, PICTURE_DEBOUNCE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  });
  // During typing, the previous picture is dimmed and not removed, so that the layout is stable.
  const InputPicture = () =>
    latest.value?.pictures && (
      <div aria-busy={latest.value.text !== text.value}>
        <Picture
          pictures={latest.value.pictures}
          chosen={selectedKind.value}
          onChoose={(picture) => store.updatePage({ pictureKind: picture })}
        />
      </div>
    );
  render(<InputPicture />, getElement("drawing"));
}

function listShortTests({ problem, names }: StressStore): string[] {
  const samples = Object.values(selectSamples(problem.peek(), names));
  return samples.sort((a, b) => a.length - b.length).slice(0, LAYOUT_SAMPLE_COUNT);
}
