"""The backend worker's entry point: it takes a JSON request and returns a JSON reply.

A request is `{"call", "lang", ...arguments}`, where each argument's key is the name of a parameter
of the handler. The calls of PUZZLE_HANDLERS also have `"puzzle"`, and optionally `"rule"`. The
table in site/backend/rpc.ts gives the types of every call.

A reply is `{"result"}`, or `{"error": {"message", "line"}}` for invalid input. With
`"every_language": true`, each message in the result is serialized as `{"en", "ko"}`, so that the
page can store the result and show it in either language.
"""

import json
from collections.abc import Callable
from importlib import import_module
from typing import Any

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import LANGUAGES, Message
from puzzlepad.puzzles import registry
from puzzlepad.rpc.puzzle_requests import PUZZLE_HANDLERS

# The module and function of each remaining call. A module is imported on first use, so that a
# puzzle page's first answer does not wait for it. The page downloads these modules separately,
# as the lazy bundles.
LAZY_HANDLERS = {
    "plan_build": "rpc.build_requests:plan_build",
    "select_library_headers": "rpc.build_requests:select_library_headers",
    "plan_debug_run": "rpc.debug_requests:plan_debug_run",
    "describe_debug_run": "rpc.debug_requests:describe_debug_run",
    "plan_programs": "rpc.job_requests:plan_programs",
    "start_run": "rpc.job_requests:start_run",
    "start_tests": "rpc.job_requests:start_tests",
    "start_hunt": "rpc.job_requests:start_hunt",
    "step_job": "rpc.job_registry:step_job",
    "remove_job": "rpc.job_registry:remove_job",
    "plan_import": "rpc.import_requests:plan_import",
    "inspect_problem": "rpc.package_requests:inspect_problem",
    "preview_spec": "rpc.spec_requests:preview_spec",
    "suggest_constraints": "rpc.spec_requests:list_suggested_constraints",
    "confirm_spec": "spec.syntax.lines:confirm_spec",
    "exclude_input": "spec.syntax.lines:exclude_input",
    "preload_inference": "rpc.inference_requests:preload_inference",
    "read_statement": "rpc.inference_requests:read_statement",
    "infer_spec": "rpc.inference_requests:infer_problem_spec",
    "pictures": "stress.visualization:visualize_input",
}


def handle_bytes(request: Any) -> bytes:
    """`request` is a JavaScript array of UTF-8, which Pyodide copies far faster than a string."""
    # "backslashreplace" turns a lone surrogate into its JSON escape.
    return handle_request(request.to_bytes().decode()).encode(errors="backslashreplace")


def handle_request(request_json: str) -> str:
    arguments = json.loads(request_json)
    call, lang = arguments.pop("call"), arguments.pop("lang")
    puzzle_name, rule = arguments.pop("puzzle", None), arguments.pop("rule", None)
    is_multilingual = arguments.pop("every_language", False)
    try:
        if call in PUZZLE_HANDLERS:
            puzzle = registry.find_puzzle(puzzle_name).with_rule(rule)
            reply = {"result": PUZZLE_HANDLERS[call](puzzle, **arguments)}
        else:
            reply = {"result": import_handler(call)(**arguments)}
    except InputError as error:
        reply = {"error": {"message": error.render(lang), "line": error.line}}

    def localize_message(message: Message) -> str | dict[str, str]:
        if is_multilingual:
            return {language: message.render(language) for language in LANGUAGES}
        return message.render(lang)

    return json.dumps(reply, default=localize_message, ensure_ascii=False, separators=(",", ":"))


def import_handler(call: str) -> Callable[..., Any]:
    module_name, function_name = LAZY_HANDLERS[call].split(":")
    module = import_module(f"puzzlepad.{module_name}")
    handler: Callable[..., Any] = getattr(module, function_name)
    return handler


def preload_puzzles() -> None:
    """Imports the modules that a puzzle page needs first, so that a memory snapshot has them."""
    for puzzle in registry.list_puzzles():
        _ = puzzle.parse, puzzle.solve, puzzle.check, puzzle.explain, puzzle.levels and puzzle.play
