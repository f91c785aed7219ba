/**
 * Formats the `puzzlepad stress` command that runs the same stress test on the downloaded problem.
 */
import { getDirectoryName } from "./directory";
import type { Problem } from "./problem";

/** The directory's puzzlepad.json has the settings. Paths are quoted, as they may come from a link. */
export function formatCommand({ name, solutionPath }: Problem, lang: string): string {
  const directory = getDirectoryName(name);
  const commandArguments = [
    ...["puzzlepad", "stress", `${directory}/${solutionPath}`, directory],
    ...(lang === "en" ? [] : ["--lang", lang]),
  ];
  return commandArguments.map(quoteArgument).join(" ");
}

/** Prefers double quotes, which Windows shells accept too. */
function quoteArgument(argument: string): string {
  if (/^[\p{L}\p{N}_./-]+$/u.test(argument)) return argument;
  return /^[\p{L}\p{N}_./ {}=,:+'-]+$/u.test(argument)
    ? `"${argument}"`
    : `'${argument.replaceAll("'", "'\\''")}'`;
}
