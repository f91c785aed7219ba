/** The notifications and questions that the store raises about the open problem. */
import type { Role } from "./file-names";
import type { Problem } from "./problem";

export interface SkippedFile {
  name: string;
  cause: "no_role" | "too_large" | "not_text" | "read_failed";
  /** The size limit that the file exceeds. */
  maxBytes?: number;
}

/** A notification about the latest import, fork or deletion. */
export type Notice =
  | { kind: "files"; importedPaths: string[]; skipped: SkippedFile[]; notes: string[] }
  | { kind: "forked"; name: string }
  | { kind: "deleted"; problem: Problem };

/** A choice that the user must make before dropped files are imported. */
export type ImportPrompt =
  | { kind: "solution"; choices: string[]; submitChoice(path: string): Promise<void> }
  | {
      kind: "role";
      name: string;
      choices: readonly Role[];
      submitChoice(role: Role): Promise<void>;
    };
