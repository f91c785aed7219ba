/** Connects the controls for the rule, the standard and the checks to the page's state. */

import type { JudgeSettings, StateAccess } from "../../../platform/content";
import { getSettings, type PuzzlePage, type SettingsBox } from "./page";
import type { PuzzleStore } from "./store";

/** Returns the settings of `box`. Changing a setting also removes a link's override of it. */
export function createSettingsAccess(
  store: PuzzleStore,
  box: SettingsBox,
): StateAccess<keyof JudgeSettings> {
  return {
    get page() {
      return getSettings(store.page, box);
    },
    updatePage(settings) {
      const changes: Partial<PuzzlePage> = { ...settings };
      for (const affectedBox of ["input", box] as const) {
        const content = store.page[affectedBox];
        if (!content.settings) continue;
        const remaining = Object.entries(content.settings).filter(([name]) => !(name in settings));
        changes[affectedBox] = { ...content, settings: Object.fromEntries(remaining) };
      }
      store.updatePage(changes);
    },
  };
}
