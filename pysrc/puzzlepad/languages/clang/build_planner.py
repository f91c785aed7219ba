"""Plans a build: chooses the page compiler's next commands from the results of earlier ones."""

import re
from collections.abc import Generator, Mapping
from typing import Literal, NamedTuple, TypedDict

from puzzlepad.core.messages import Message
from puzzlepad.languages.clang import commands, diagnostics
from puzzlepad.languages.clang.commands import CompileSettings, PrecompiledHeader, SourceFeatures
from puzzlepad.languages.clang.debug_macros import MACRO_FILE, format_macro_file
from puzzlepad.languages.clang.declarations import Declarations, restore_names
from puzzlepad.languages.clang.diagnostics import Diagnostic
from puzzlepad.languages.clang.linkage import inline_atcoder_functions
from puzzlepad.languages.clang.widening import collect_tokens, mentions_size_type, widen_types
from puzzlepad.languages.includes import rewrite_machine_paths, select_referenced_headers

# In an anonymous namespace, only the functions that a program uses are compiled.
_ANONYMOUS_NAMESPACE = "#include <fcntl.h>\n#include <unistd.h>\nnamespace {{\n#line 1\n{}\n}}\n"
_OTHER_SCOPE = re.compile(r"(?:struct|class)\s+\w+\s*:[^:]|using\s+namespace\s+(?!std\s*;)")
_ITERATOR_DIFFERENCE = re.compile(
    r"-\s*[\w:.\[\]]*\b(?:begin|lower_bound|upper_bound)\s*\(|_bound\s*\(.*\)\s*-"
    r"|(?<![.>])\b(?:distance|count|count_if|ssize)\s*\("
)
_MULTIPLICATION_OR_AUTO = re.compile(r"[\w)\]]\s*\*|\bauto\b")


class BuildStep(TypedDict):
    """One request to the compiler's worker. `commands` run in order, until one fails."""

    files: dict[str, str]
    header: PrecompiledHeader | None
    commands: list[list[str]]
    output_file: str
    notes: dict[str, str]  # Added to every run's notes; see run_messages.py.


class StepResult(TypedDict):
    succeeded_count: int  # The number of the step's commands that succeeded.
    log: str
    crash: Literal["stack", "memory", "other"] | None  # Why the compiler itself crashed.


class BuildSuccess(NamedTuple):
    warnings: list[Diagnostic]


class BuildFailure(NamedTuple):
    status: Literal["error", "unsupported"]
    reason: Message
    errors: list[Diagnostic]
    log: str


def plan_next_step(
    source: str,
    settings: CompileSettings,
    results: list[StepResult],
    headers: Mapping[str, str],
    debug_macros: Mapping[str, str] | None = None,
) -> BuildStep | BuildSuccess | BuildFailure:
    """Returns the next step, or the build's outcome.

    `results` are those of all earlier steps. They are replayed, so no state lasts between calls.
    `debug_macros` has each macro's value by name, and is None except in a debug run.
    """
    headers = select_referenced_headers(source, headers)
    steps = _generate_steps(rewrite_machine_paths(source, headers), settings, headers)
    try:
        step = next(steps)
        for result in results:
            step = steps.send(result)
    except StopIteration as stop:
        outcome: BuildSuccess | BuildFailure = stop.value
        return outcome
    return step if debug_macros is None else _add_debug_macros(step, debug_macros)


def _add_debug_macros(step: BuildStep, macros: Mapping[str, str]) -> BuildStep:
    """The macros follow the precompiled header, so a debug build shares it with other builds."""
    (*options, source_file), *later_commands = step["commands"]
    return {
        **step,
        "files": {**step["files"], MACRO_FILE: format_macro_file(macros)},
        "commands": [[*options, "-include", MACRO_FILE, source_file], *later_commands],
    }


class _SourceAdaptations:
    """The source rewrites and options of a build. `adjust_after_error` revises them."""

    def __init__(self, source: str, settings: CompileSettings, headers: dict[str, str]) -> None:
        self.source, self.settings = source, settings
        # testlib.h is not widened: it overloads on every integer type, and works at any width.
        self.testlib = headers.get("testlib.h")
        self.headers = {name: text for name, text in headers.items() if name != "testlib.h"}
        self.user_text = "\n".join([source, *self.headers.values()])
        self.token_set = collect_tokens(self.user_text)
        self.declarations = Declarations([source, *headers.values()], settings)
        self.constexpr_steps = commands.INITIAL_CONSTEXPR_STEPS
        self.is_testlib_in_namespace = self.testlib is not None
        self.widens_sizes = True
        self.hides_names = not headers and self.declarations.can_hide_names
        self.conflicts: set[str] = set()  # User names that only our library also declares.
        self.member_conflicts: set[str] = set()  # The conflicts that are also member names.

    def make_step(self, *, widens: bool = True) -> BuildStep:
        settings = self.settings
        texts = {**self.headers, settings.source_file: self.source}
        files = {name: self._adapt_text(text, widens=widens) for name, text in texts.items()}
        if self.testlib is not None:
            is_private = self.is_testlib_in_namespace
            files["testlib.h"] = (
                _ANONYMOUS_NAMESPACE.format(self.testlib) if is_private else self.testlib
            )
        features = SourceFeatures(
            catches_exceptions="catch" in self.token_set,
            indexes_arrays="[" in self.token_set,
            multiplies_differences=_multiplies_differences(self.user_text),
            has_windows_formats="I64" in self.user_text,
            includes_testlib=self.testlib is not None,
        )
        has_32_bit_size_type = not self.widens_sizes and mentions_size_type(self.token_set)
        return BuildStep(
            files=files,
            header=commands.get_precompiled_header(settings) if settings.is_cpp else None,
            commands=[
                *commands.list_compile_commands(
                    settings, features, constexpr_steps=self.constexpr_steps
                ),
                commands.get_link_command(settings, features),
            ],
            output_file=commands.EXECUTABLE_FILE,
            notes={"size_type_32_bit": ""} if has_32_bit_size_type else {},
        )

    def adjust_after_error(self, log: str, failed_step: BuildStep) -> bool:
        """Revises one adaptation that may have caused the errors in `log`.

        Returns False if none is left to revise.
        """
        file = self.settings.source_file
        repaired = diagnostics.rewrite_vla_initializers(self.source, log, file)
        candidates = diagnostics.list_conflicting_names(log, failed_step["files"][file], file)
        conflicts = self.declarations.find_conflicts(candidates) if candidates else set()
        members = diagnostics.list_missing_members(log) & self.conflicts
        if repaired != self.source:
            self.source = repaired
        elif (
            self.constexpr_steps == commands.INITIAL_CONSTEXPR_STEPS
            and diagnostics.needs_more_constexpr_steps(log)
        ):
            self.constexpr_steps = commands.MAX_CONSTEXPR_STEPS
        elif conflicts - self.conflicts:
            self.conflicts |= conflicts
        elif members - self.member_conflicts:
            self.member_conflicts |= members
        elif self.find_hidden_name(log):
            return False
        elif self.is_testlib_in_namespace:
            self.is_testlib_in_namespace = False
        elif self.widens_sizes and self._is_changed_by_sizes():
            self.widens_sizes = False
        elif self.hides_names:
            self.hides_names = False
            return self.make_step() != failed_step
        else:
            return False
        return True

    def find_hidden_name(self, log: str) -> str | None:
        """Returns the library name that `log` reports as undeclared, if g++ would reject it too."""
        name = diagnostics.find_undeclared_name(log) or ""
        # A base class or another namespace may provide the name.
        has_other_scopes = "$$" not in name and _OTHER_SCOPE.search(self.source)
        is_hidden = self.hides_names and name.endswith("$") and not has_other_scopes
        return restore_names(name) if is_hidden else None

    def _adapt_text(self, text: str, *, widens: bool) -> str:
        text = self.declarations.rename_identifiers(
            inline_atcoder_functions(text),
            hides_undeclared=self.hides_names,
            conflicts=self.conflicts,
            members=self.member_conflicts,
        )
        if not widens:
            return text
        return widen_types(text, is_cpp=self.settings.is_cpp, widens_sizes=self.widens_sizes)

    def _is_changed_by_sizes(self) -> bool:
        text, is_cpp = self.user_text, self.settings.is_cpp
        return widen_types(text, is_cpp=is_cpp, widens_sizes=True) != widen_types(
            text, is_cpp=is_cpp, widens_sizes=False
        )


def _multiplies_differences(source: str) -> bool:
    """Whether a statement may multiply a difference of iterators, or store one as `auto`."""
    statements = re.split("[;{}]", source)
    return any(
        _ITERATOR_DIFFERENCE.search(statement) and _MULTIPLICATION_OR_AUTO.search(statement)
        for statement in statements
    )


def _generate_steps(
    source: str, settings: CompileSettings, headers: dict[str, str]
) -> Generator[BuildStep, StepResult, BuildSuccess | BuildFailure]:
    adaptations = _SourceAdaptations(source, settings, headers)
    while True:
        step = adaptations.make_step()
        result = yield step
        is_linked = result["succeeded_count"] == len(step["commands"])
        if is_linked or result["crash"] or not adaptations.adjust_after_error(result["log"], step):
            break
    if is_linked and "main" in adaptations.token_set:
        log = restore_names(result["log"])
        return BuildSuccess(diagnostics.parse_diagnostics(log, settings.source_file, "warning"))
    has_long = "long" in adaptations.token_set and not adaptations.find_hidden_name(result["log"])
    if has_long and not result["succeeded_count"] and not result["crash"]:
        unwidened = adaptations.make_step(widens=False)
        if unwidened != step and (yield unwidened)["succeeded_count"]:
            return _create_failure(result, settings, "unsupported", Message("cpp.build_error.long"))
    return _create_failure(
        result, settings, *_classify_failure(result, adaptations, len(step["commands"]))
    )


def _classify_failure(
    result: StepResult, adaptations: _SourceAdaptations, command_count: int
) -> tuple[Literal["error", "unsupported"], Message]:
    log = result["log"]
    if result["crash"]:
        return "unsupported", Message(f"cpp.build_error.crash.{result['crash']}")
    if name := adaptations.find_hidden_name(log):
        return "error", Message("cpp.build_error.not_included", name=name)
    if limit := diagnostics.find_unsupported_feature(
        log, adaptations.source, is_cpp=adaptations.settings.is_cpp
    ):
        return "unsupported", limit
    if (name := diagnostics.find_undeclared_name(log)) and adaptations.declarations.is_missing(
        name
    ):
        return "unsupported", Message("cpp.build_error.missing_name", name=name)
    if renamed := {name for name in diagnostics.list_missing_members(log) if "$" in name}:
        return "unsupported", Message("cpp.build_error.conflict", name=restore_names(min(renamed)))
    if missing := re.search(r"'([^'\n]*[./][^'\n]*)' file not found", log):
        return "error", Message("setup.missing_header", name=missing[1])
    if result["succeeded_count"] < command_count - 1:
        return "error", Message("cpp.build_error.errors")
    if "memory too small" in log:
        return "error", Message("cpp.build_error.too_large")
    if missing := re.search(r"undefined symbol: (.*)", log):
        return "error", Message("cpp.build_error.undefined", name=restore_names(missing[1]))
    if result["succeeded_count"] == command_count:
        return "error", Message("cpp.build_error.undefined", name="main")
    return "unsupported", Message("cpp.build_error.crash.other")


def _create_failure(
    result: StepResult,
    settings: CompileSettings,
    status: Literal["error", "unsupported"],
    reason: Message,
) -> BuildFailure:
    log = restore_names(result["log"])
    return BuildFailure(
        status, reason, diagnostics.parse_diagnostics(log, settings.source_file, "error"), log
    )
