/** Converts the open problem to the payload of a link or a zip. */
import { DEFAULT_TIME_LIMITS } from "../../../platform/content";
import { encodeBuildSettings } from "../../../platform/links";
import { getInputOrigin } from "./failures";
import { isTestRole } from "./file-names";
import { hasSeveralAnswers } from "./problem";
import type { ProblemPayload } from "./sharing";
import type { StressStore } from "./store";

/**
 * Includes the headers of the user's library that the programs need. Fields that have their default
 * value are omitted.
 */
export async function createProblemPayload(store: StressStore): Promise<ProblemPayload> {
  const { names, setup, services } = store;
  const problem = store.page;
  const sources = Object.entries(setup.files).filter(([path]) => !isTestRole(store.getRole(path)));
  const headers = await services.collectHeaders(Object.fromEntries(sources));
  const isNonEmpty = (record: object) => Object.keys(record).length > 0;
  return {
    puzzle: "stress",
    name: problem.name,
    files: { ...headers, ...setup.files },
    input: problem.input.text,
    ...(getInputOrigin(problem, problem.input.text, names) === "unconfirmed" && {
      isInputUnconfirmed: true,
    }),
    ...(setup.solutionPath !== names.findSolutionPath(setup.files) && {
      solution: setup.solutionPath,
    }),
    ...(isNonEmpty(setup.generatorArguments) && { generatorArguments: setup.generatorArguments }),
    ...(isNonEmpty(setup.unreadableFiles) && { unreadable: setup.unreadableFiles }),
    ...(setup.tolerance > 0 && { tolerance: setup.tolerance }),
    ...(setup.ignoreCase && { ignoreCase: true }),
    ...(hasSeveralAnswers(problem, names) && { hasSeveralAnswers: true }),
    ...(setup.timeLimit !== DEFAULT_TIME_LIMITS.timeLimit && { timeLimit: setup.timeLimit }),
    ...(setup.memoryLimit !== null && { memoryLimit: setup.memoryLimit }),
    ...encodeBuildSettings(setup),
  };
}
