/** Builds the programs that the backend has planned for a job. */

import type { Diagnostic, JudgedRun } from "../backend/results";
import type { ProgramPlan } from "../backend/rpc";
import { t } from "../platform/i18n";
import { userLibrary } from "../platform/setup";
import { SOLUTION } from "./job-driver";
import { getLanguageSupport } from "./languages";
import { COMMAND_LINE_LANGUAGES, detectOtherLanguage } from "./languages/detect";
import type { BuildResult, JobContext, ProgramSource, RunnableProgram } from "./languages/language";
import { selectLibraryHeaders } from "./library-headers";
import { applyOutputLimit } from "./output-limit";
import type { StressRun } from "./stress-run";

export interface BuildOptions {
  settings: Pick<ProgramSource, "standard" | "checks">;
  /** Receives the solution's diagnostics, and those of a helper program that does not compile. */
  onDiagnostics(diagnostics: Diagnostic[], path: ProgramPlan["path"]): void;
}

/** Returns the programs by name, or the verdict on the first one that does not compile. */
export async function buildPrograms(
  plans: ProgramPlan[],
  { settings, onDiagnostics }: BuildOptions,
  context: JobContext,
): Promise<{ programs: Map<string, RunnableProgram> } | { compileError: JudgedRun }> {
  const programs = new Map<string, RunnableProgram>();
  for (const plan of plans) {
    const { name, path, fallback } = plan;
    const buildPlan = () => buildFirstVariant(plan, settings, context);
    if (fallback !== null) {
      programs.set(name, createLazyProgram(buildPlan, programs.get(fallback) as RunnableProgram));
      continue;
    }
    const build = await buildPlan();
    context.signal.throwIfAborted();
    if (name === SOLUTION || !("program" in build)) onDiagnostics(build.diagnostics, path);
    if (!("program" in build))
      return {
        compileError:
          path === null ? build.compileError : attributeToFile(build.compileError, path),
      };
    programs.set(name, applyOutputLimit(build.program, plan.maxOutputBytes));
  }
  return { programs };
}

/** Builds the solution's `plan` for a debug run. No other build receives `debugMacros`. */
export function buildDebugProgram(
  plan: ProgramPlan,
  settings: BuildOptions["settings"],
  debugMacros: Record<string, string>,
  context: JobContext,
): Promise<BuildResult> {
  return buildFirstVariant(plan, { ...settings, debugMacros }, context);
}

/** Returns the build of the first variant that compiles, or else that of the last variant. */
async function buildFirstVariant(
  { name, path, language, interpreterGroup, variants, fallback }: ProgramPlan,
  settings: BuildOptions["settings"] & Pick<ProgramSource, "debugMacros">,
  context: JobContext,
): Promise<BuildResult> {
  checkLanguage(variants.at(-1)?.text ?? "", language, path);
  await userLibrary.ready;
  const support = getLanguageSupport(language);
  const reportWithPath = (text: string) =>
    context.reportProgress(path === null ? text : `${path}: ${text}`);
  const programContext: JobContext = { ...context, reportProgress: reportWithPath };
  const isSolution = name === SOLUTION;
  let build: BuildResult | undefined;
  for (const { text, headers, hooksHeaders } of variants) {
    const files = { ...headers, [`main.${language}`]: text };
    const libraryHeaders = support.hasMacros
      ? await selectLibraryHeaders(files, context.callBackend, hooksHeaders)
      : {};
    const source: ProgramSource = {
      ...settings,
      text,
      headers: { ...libraryHeaders, ...headers },
      wheels: userLibrary.selectWheels(variants.at(-1)?.text ?? ""),
      checks: settings.checks && (isSolution || fallback !== null),
      interpreterGroup,
      canReuseInterpreter: !isSolution,
    };
    build = await support.buildProgram(source, programContext);
    if ("program" in build) break;
  }
  return build as BuildResult;
}

/** Throws if `text` is in a language that the page cannot run, which is no error of the program. */
function checkLanguage(text: string, language: string, path: string | null): void {
  const unsupported = COMMAND_LINE_LANGUAGES[detectOtherLanguage(text, language) ?? ""];
  if (!unsupported) return;
  const message = t("setup.language.unsupported", { language: unsupported.title });
  throw new Error(path === null ? message : `${path}: ${message}`);
}

/** Calls `buildProgram` on the first run. `fallback` runs instead if it does not compile. */
function createLazyProgram(
  buildProgram: () => Promise<BuildResult>,
  fallback: RunnableProgram,
): RunnableProgram {
  let pendingBuild: Promise<BuildResult> | undefined;
  return {
    hasIsolatedRuns: true,
    async runInputs(inputs, options) {
      pendingBuild ??= buildProgram();
      const build = await pendingBuild;
      return ("program" in build ? build.program : fallback).runInputs(inputs, options);
    },
  };
}

function attributeToFile({ verdict, input, run }: JudgedRun, path: string): StressRun {
  const titles = Object.entries(verdict.title).map(([lang, title]) => [lang, `${path}: ${title}`]);
  // The compiler receives every program as main.c or main.cpp.
  const stderr = run.stderr.replace(/\bmain\.c(pp)?(?=:)/g, () => path);
  return {
    verdict: { ...verdict, title: Object.fromEntries(titles) },
    input,
    run: { ...run, stderr },
    file: path,
    expected: null,
    marks: null,
    suggestion: null,
  };
}
