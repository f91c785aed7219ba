import type { Calls } from "../../../backend/rpc";
import type { SessionConfig } from "../../../platform/storage/session-controller";
import type { SizeLimits } from "./directory";
import type { FileTexts, NameTable } from "./file-names";

/** The part of the build's configuration that the stress page's state depends on. */
export interface StressSiteConfig extends SessionConfig, NameTable, SizeLimits {
  languages: Record<string, { suffix: string; standards: readonly string[] }>;
  /** The example problem, which a first visit opens on. */
  worked: { name: string; files: FileTexts };
  /** The paths of the example's samples. */
  workedTests: Calls["inspect_problem"]["result"]["tests"];
  /** The built-in program templates. They are never stored as drafts. */
  starters: readonly { text: string }[];
  /** The default name of a problem. */
  defaultProblemName: string;
}
