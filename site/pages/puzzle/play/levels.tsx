/** The list of levels, with the open level's lesson. */
import { effect, useComputed } from "@preact/signals";
import { render } from "preact";
import { focusPlayer } from "../../../components/focus";
import { config } from "../../../platform/config";
import { getElement } from "../../../platform/dom";
import { t } from "../../../platform/i18n";
import { scrollToGame } from "../panels/scrolling";
import { CUSTOM_LEVEL, getOpenLevel } from "../state/games";
import { createSolveChanges } from "../state/page";
import type { PuzzleStore } from "../state/store";

const STAR_SYMBOLS = { won: "✓", par: "★" };

export function connectLevels(store: PuzzleStore): void {
  const isOpen = store.selectValue((page) => page.tab === "play");
  const isCustom = store.selectValue((page) => page.level === CUSTOM_LEVEL);
  effect(() => {
    // A level's input would reveal its answer, so the input box is shown only for the custom level.
    getElement("input-card").hidden = isOpen.value && !isCustom.value;
    getElement("solve").textContent = t(isOpen.value ? "page.play.start_custom" : "page.solve");
    render(isOpen.value && <LevelList store={store} />, getElement("levels"));
  });
  addEventListener("storage", ({ key }) => key?.includes("/games:star-") && store.syncStars());
  document.querySelector("button[data-tab=play]")?.addEventListener("click", () => scrollToGame());
}

export function openLevel(store: PuzzleStore, level: string): void {
  const { input, solvedInput } = store.page;
  store.updatePage({
    level,
    ...(level === CUSTOM_LEVEL && solvedInput !== input.text && createSolveChanges(input.text)),
  });
  focusPlayer();
  scrollToGame();
}

function LevelList({ store }: { store: PuzzleStore }) {
  const openLevelName = useComputed(() => getOpenLevel(store.page, config.levels)).value;
  const stars = useComputed(() => store.page.stars).value;
  const levels = config.levels.map(({ name, title, lesson }, index) => ({
    name,
    lesson,
    shortTitle: `${index + 1}`,
    title: t("page.play.level", { number: index + 1, title }),
  }));
  const customTitle = t("page.play.custom");
  levels.push({
    name: CUSTOM_LEVEL,
    lesson: t("page.play.custom.lesson"),
    shortTitle: customTitle,
    title: customTitle,
  });
  const current = levels.find(({ name }) => name === openLevelName);
  return (
    <>
      <fieldset class="row" aria-label={t("page.play.levels")}>
        {levels.map(({ name, shortTitle, title }) => {
          const bestStar = name === CUSTOM_LEVEL ? undefined : stars[name];
          const label = bestStar ? t(`page.play.level.${bestStar}`, { level: title }) : title;
          return (
            <button
              key={name}
              type="button"
              title={label}
              aria-label={label}
              aria-pressed={name === openLevelName}
              onClick={() => openLevel(store, name)}
            >
              {shortTitle}
              {bestStar && (
                <span class="mark" aria-hidden="true">
                  {STAR_SYMBOLS[bestStar]}
                </span>
              )}
            </button>
          );
        })}
      </fieldset>
      <h2 class="level-title">{current?.title}</h2>
      <p>{current?.lesson}</p>
    </>
  );
}
