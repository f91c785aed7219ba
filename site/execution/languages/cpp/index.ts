/** C and C++: compiled by Clang in one worker, and run in another. */
import { cpp } from "@codemirror/lang-cpp";
import { config } from "../../../platform/config";
import { canTerminateOnlyInScript } from "../../sandbox/webkit";
import type { LanguageSupport, ProgramSource } from "../language";
import { type CompileRequest, compileProgram } from "./build";
import { wasKilledWhileCompiling } from "./compiler";
import { isCompilerCached } from "./compiler-assets";
import { CompilerNotice, SanitizerCheckbox } from "./controls";
import { CompiledProgram } from "./program";

/** `language` is "c" or "cpp". */
export function createCompiledLanguage(language: string): LanguageSupport {
  function createRequest(source: ProgramSource): CompileRequest {
    const { text, headers = {}, standard, checks, debugMacros = null } = source;
    const standards = config.languages[language]?.standards ?? [];
    const validStandard = standards.find((name) => name === standard) ?? standards[0] ?? null;
    return {
      source: text,
      headers,
      debug_macros: debugMacros,
      settings: {
        language,
        standard: validStandard,
        has_sanitizers: checks,
        polls_termination: canTerminateOnlyInScript,
      },
    };
  }

  return {
    hasMacros: true,
    createEditorMode: cpp,
    // Building `starter` generates the precompiled header, and makes the browser JIT-compile LLVM.
    async warmUp(starter, context) {
      if ((await isCompilerCached()) && !wasKilledWhileCompiling)
        await compileProgram(createRequest(starter), context).catch(() => {});
    },
    async buildProgram(source, context) {
      const result = await compileProgram(createRequest(source), context);
      if ("compileError" in result) return result;
      async function buildUnsanitized() {
        const rebuilt = await compileProgram(createRequest({ ...source, checks: false }), context);
        return "executable" in rebuilt ? rebuilt.executable : null;
      }
      const program = new CompiledProgram(
        result.executable,
        source.checks ? buildUnsanitized : null,
        context,
      );
      return { diagnostics: result.diagnostics, program };
    },
    Notice: CompilerNotice,
    Settings: SanitizerCheckbox,
  };
}
