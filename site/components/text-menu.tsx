/** A text box's menu of built-in examples and the user's drafts. */
import type { ReadonlySignal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Box, Content } from "../platform/content";
import { t } from "../platform/i18n";
import { createExcerpts } from "../platform/storage/draft-labels";
import { type Draft, type DraftRepository, getDraftKind } from "../platform/storage/drafts";
import { countLines } from "../platform/text";
import { openSheet } from "./sheets";

interface Props {
  id: string;
  store: { drafts: DraftRepository };
  box: Box;
  currentContent: ReadonlySignal<Content>;
  /** The accessible name. It is also displayed while `currentContent` matches no option. */
  label: string;
  examples: readonly { title: string; text: string }[];
  onSelect(content: Content): void;
}

interface DraftOption extends Draft {
  label: string;
}

export function TextMenu({ id, store, box, currentContent, label, examples, onSelect }: Props) {
  const [drafts, setDrafts] = useState<DraftOption[]>([]);
  const content = currentContent.value;
  const { text } = content;
  // Drafts are read when the menu opens, because other tabs add drafts and typing must stay fast.
  const refreshDrafts = () =>
    setDrafts(addDraftLabels(store.drafts.listDrafts(getDraftKind(box, content)), examples));
  const exampleIndex = examples.findIndex((entry) => entry.text === text);
  const selectedValue =
    exampleIndex >= 0
      ? `${exampleIndex}`
      : (drafts.find((draft) => draft.text === text)?.key ?? "");

  function handleChange(menu: HTMLSelectElement): void {
    const { value } = menu;
    menu.value = selectedValue;
    const draft = drafts.find(({ key }) => key === value);
    if (value === "manage") openSheet("drafts");
    else if (draft) onSelect({ text: draft.text, origin: draft.fromLink ? "link" : "draft" });
    else onSelect({ text: examples[Number(value)]?.text ?? "", origin: "page" });
  }

  return (
    <select
      id={id}
      aria-label={label}
      autocomplete="off"
      value={selectedValue}
      onFocus={refreshDrafts}
      onPointerDown={refreshDrafts}
      onChange={(event) => handleChange(event.currentTarget)}
    >
      <option value="" hidden>
        {label}
      </option>
      {examples.length > 0 && (
        <optgroup label={t("page.examples")}>
          {examples.map(({ title }, index) => (
            <option key={title} value={index}>
              {title}
            </option>
          ))}
        </optgroup>
      )}
      {drafts.length > 0 && (
        <optgroup label={t("page.drafts")}>
          {drafts.map(({ key, label }) => (
            <option key={key} value={key}>
              {label}
            </option>
          ))}
        </optgroup>
      )}
      <option value="manage">{t("page.drafts.manage")}</option>
    </select>
  );
}

/** Labels each draft with a distinguishing excerpt, its line count and its save time. */
export function addDraftLabels<D extends Draft>(
  drafts: D[],
  examples: readonly { text: string }[] = [],
) {
  const getTexts = (entries: readonly { text: string }[]) => entries.map(({ text }) => text);
  const differences = createExcerpts(getTexts(drafts), getTexts(examples));
  return drafts.map((draft, index) => {
    const lineCount = countLines(draft.text.trimEnd());
    const parts = [
      differences[index],
      t(lineCount === 1 ? "page.drafts.line" : "page.drafts.lines", { lines: lineCount }),
      ...describeSaveTime(draft),
    ];
    return { ...draft, label: parts.join(" · ") };
  });
}

export function describeSaveTime({ savedAt, fromLink }: Draft): string[] {
  const date = new Date(savedAt);
  const time = `${date.getMonth() + 1}/${date.getDate()} ${date.toTimeString().slice(0, 5)}`;
  return fromLink ? [time, t("page.drafts.from_link")] : [time];
}
