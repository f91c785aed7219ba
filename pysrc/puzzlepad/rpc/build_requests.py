"""The requests that prepare a C or C++ build for the page's compiler."""

from typing import Any

from puzzlepad.core.messages import Message
from puzzlepad.core.verdicts import serialize_verdict
from puzzlepad.languages import get_browser_language
from puzzlepad.languages.clang.build_planner import (
    BuildFailure,
    BuildSuccess,
    StepResult,
    plan_next_step,
)
from puzzlepad.languages.clang.commands import CompileSettings
from puzzlepad.languages.header_library import select_headers
from puzzlepad.languages.includes import map_include_names


def plan_build(
    source: str,
    headers: dict[str, str],
    settings: dict[str, Any],
    results: list[StepResult],
    debug_macros: dict[str, str] | None = None,
) -> dict[str, object]:
    """Returns the next step or the outcome of the build, given the `results` of earlier steps."""
    plan = plan_next_step(source, CompileSettings(**settings), results, headers, debug_macros)
    if isinstance(plan, BuildSuccess):
        return {"diagnostics": plan.warnings}
    if not isinstance(plan, BuildFailure):
        return {"step": plan}
    title = Message("cpp.not_built" if plan.status == "error" else "hunt.title.unsupported")
    line = plan.errors[0]["line"] if plan.errors else None
    run = {"outcome": "not_built", "stdout": "", "stderr": plan.log, "seconds": 0, "line": line}
    verdict = serialize_verdict(plan.status, title, plan.reason, ())
    return {
        "diagnostics": plan.errors,
        "compileError": {"verdict": verdict, "input": None, "run": run},
    }


def select_library_headers(
    files: dict[str, str], library: dict[str, str | None], hooks_headers: bool
) -> dict[str, object]:
    """Returns the `headers` of `library` that the C and C++ programs among `files` reach.

    The page omits the texts of `library` at first, and asks again with those of `unloadedPaths`.
    """
    sources = [text for path, text in files.items() if get_browser_language(path) in ("c", "cpp")]
    own_headers = {path: text for path, text in files.items() if not get_browser_language(path)}
    headers, unloaded_paths = select_headers(sources, map_include_names(own_headers, ""), library)
    if hooks_headers:
        # Imported here, so that a build on a puzzle page does not wait for puzzlepad.stress.
        from puzzlepad.stress.generation.hooks import hook_header

        headers = {name: hook_header(text) for name, text in headers.items()}
    return {"headers": headers, "unloadedPaths": unloaded_paths}
