import type { SessionConfig } from "../../../platform/storage/session-controller";
import type { Level } from "./games";

/** The part of the build's configuration that a puzzle page's state depends on. */
export interface PuzzleSiteConfig extends SessionConfig {
  /** The text of the input box on a first visit. */
  example: string;
  levels: readonly Level[];
  languages: Record<string, { starter: string; standards: readonly string[] }>;
}
