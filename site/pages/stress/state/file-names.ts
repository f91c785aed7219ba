/**
 * Maps a path to its role, using a table that the build derives from stress/package/roles.py.
 * Choosing between files, and pairing tests with answers, is left to Python.
 */

export const PROGRAM_ROLES = [
  "solution",
  "generator",
  "reference",
  "validator",
  "checker",
] as const;
/** The roles that a stress test's inputs may come from. */
export const INPUT_SOURCE_ROLES = ["generator", "statement", "spec"] as const;
export type Role =
  (typeof PROGRAM_ROLES)[number] | "test" | "answer" | "header" | "statement" | "spec";

/** Texts by relative path, with forward slashes. */
export type FileTexts = Record<string, string>;

export interface NameTable {
  roles: {
    /**
     * Roles and regular expressions. The first that matches the whole lower-case path gives its
     * role.
     */
    patterns: [Role, string][];
    /** The name of a new file. */
    defaultNames: Record<Role, string>;
    program: string;
    ambiguousName: string;
    unconfirmedMark: string;
    hiddenName: string;
    unsafePath: string;
  };
  /** The languages that the page runs, by suffix. */
  suffixes: Record<string, string>;
}

/** The file at `solutionPath` is the solution whatever its name is, and need not be in `files`. */
export interface FileSet {
  files: FileTexts;
  solutionPath: string;
}

export class FileNames {
  readonly #patterns: [Role, RegExp][];
  readonly #unsafePath: RegExp;
  /** A problem may have 10,000 files, which are listed after each keystroke. */
  readonly #roleCache = new Map<string, Role | undefined>();
  readonly #groupCache = new WeakMap<FileTexts, Map<Role | undefined, string[]>>();

  constructor(private readonly table: NameTable) {
    this.#patterns = table.roles.patterns.map(([role, pattern]) => [
      role,
      compileFullMatch(pattern),
    ]);
    this.#unsafePath = new RegExp(table.roles.unsafePath);
  }

  /** An unsafe `path` has no role, so that a download never writes outside its directory. */
  getRole(path: string, solutionPath?: string): Role | undefined {
    if (path === solutionPath) return "solution";
    if (!this.#roleCache.has(path)) {
      const match = this.#patterns.find(([, pattern]) => pattern.test(path.toLowerCase()));
      this.#roleCache.set(path, this.#unsafePath.test(path) ? undefined : match?.[0]);
    }
    return this.#roleCache.get(path);
  }

  isProgram(path: string): boolean {
    const pattern = compileFullMatch(this.table.roles.program);
    return pattern.test(path.toLowerCase()) && !this.#unsafePath.test(path);
  }

  /** Whether `name`, such as slowdown.cpp, may be a problem's name and not a role's. */
  isAmbiguous(name: string): boolean {
    const pattern = compileFullMatch(this.table.roles.ambiguousName);
    return this.isProgram(name) && pattern.test(name.toLowerCase());
  }

  /** Whether the command saved the test at `path` from a spec with doubts, so that it may be invalid. */
  isUnconfirmed(path: string): boolean {
    return getBaseName(path).toLowerCase().includes(this.table.roles.unconfirmedMark);
  }

  isHidden(name: string): boolean {
    return compileFullMatch(this.table.roles.hiddenName).test(name);
  }

  getLanguage(name: string): string | undefined {
    return this.table.suffixes[getSuffix(name).toLowerCase()];
  }

  listPaths({ files, solutionPath }: FileSet, role: Role): string[] {
    let groups = this.#groupCache.get(files);
    if (!groups) {
      groups = new Map();
      for (const path of Object.keys(files)) {
        const namedRole = this.getRole(path);
        if (!groups.get(namedRole)?.push(path)) groups.set(namedRole, [path]);
      }
      this.#groupCache.set(files, groups);
    }
    const others = groups.get(role)?.filter((path) => path !== solutionPath) ?? [];
    return (
      role === "solution" && solutionPath in files ? [solutionPath, ...others] : others
    ).sort();
  }

  /** Returns the path of the first file in `role`, or else the path that a new one would get. */
  getFirstPath(fileSet: FileSet, role: Role): string {
    if (role === "solution") return fileSet.solutionPath;
    return this.listPaths(fileSet, role)[0] ?? this.createUnusedPath(fileSet, role);
  }

  /** Returns the first text in `role` that is not blank, or else an empty string. */
  getText(fileSet: FileSet, role: Role): string {
    const texts = this.listPaths(fileSet, role).map((path) => fileSet.files[path] as string);
    return texts.find((text) => !isBlank(text)) ?? "";
  }

  /** Returns the default solution path, for a link or a stored problem that specifies none. */
  findSolutionPath(files: FileTexts): string {
    const [firstPath] = this.listPaths({ files, solutionPath: "" }, "solution");
    return firstPath ?? this.table.roles.defaultNames.solution;
  }

  /** A path for one more file in the role, in the directory of the others. */
  createUnusedPath(fileSet: FileSet, role: Role, suffix?: string): string {
    const defaultName = this.table.roles.defaultNames[role];
    const defaultStem = getDirectory(this.listPaths(fileSet, role)[0] ?? "") + getStem(defaultName);
    const paths = [fileSet.solutionPath, ...Object.keys(fileSet.files)];
    const stems = new Set(paths.filter((path) => path.startsWith(defaultStem)).map(getStem));
    let stem = defaultStem;
    for (let suffixNumber = 2; stems.has(stem); suffixNumber++)
      stem = `${defaultStem}${suffixNumber}`;
    return stem + (suffix ?? getSuffix(defaultName));
  }
}

function compileFullMatch(pattern: string): RegExp {
  return new RegExp(`^(?:${pattern})$`);
}

export function isTestRole(role: Role | undefined): boolean {
  return role === "test" || role === "answer";
}

/** Whether `role` describes the inputs in a text that is no program. */
export function isDescriptionRole(role: Role | undefined): role is "statement" | "spec" {
  return role === "statement" || role === "spec";
}

export function isBlank(text: string): boolean {
  return !/\S/.test(text);
}

/** Returns the directory of `path` with its trailing slash, or an empty string. */
export function getDirectory(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function getBaseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function getStem(name: string): string {
  return name.replace(/\.[^./]*$/, "");
}

export function getSuffix(name: string): string {
  return name.slice(getStem(name).length);
}

export function omitKeys<Value>(
  entries: Record<string, Value>,
  ...keys: string[]
): Record<string, Value> {
  const copy = { ...entries };
  for (const key of keys) delete copy[key];
  return copy;
}
