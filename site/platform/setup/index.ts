/** The page's instances of the user's set-up, which follow the changes of other tabs. */
import { config } from "../config";
import { resolveSiteUrl } from "../dom";
import { tryAccess } from "../storage/access";
import { SetupLibrary } from "./library";
import { SetupPreferences } from "./preferences";

const root = new URL(resolveSiteUrl("")).pathname;
const channel = tryAccess(() => new BroadcastChannel(`puzzlepad:${root}setup`));

export const userPreferences = new SetupPreferences(window, root, Object.keys(config.languages));
export const userLibrary = new SetupLibrary(root, () => channel?.postMessage(null));

addEventListener("storage", ({ key }) => userPreferences.handleStorageChange(key));
channel?.addEventListener("message", () => userLibrary.refreshRecords());
