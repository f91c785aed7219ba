"""The record of functions that every puzzle fills in. docs/adding-a-puzzle.md describes each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message, read_package_text
from puzzlepad.core.output_tokens import MAX_OUTPUT_BYTES
from puzzlepad.core.verdicts import Verdict
from puzzlepad.puzzles.explanation import Explanation, ViewOptions

if TYPE_CHECKING:
    from random import Random

    from puzzlepad.puzzles.gameplay import GamePosition, Hint

ParsedInput = Any  # Its type is private to each puzzle.
Shape = Callable[["Random", int], ParsedInput]
T = TypeVar("T")


class _LazyMember(Generic[T]):
    """Imports `member` from the puzzle's `module` on first use, so a command loads only what it
    needs.
    """

    def __init__(self, module: str, member: str) -> None:
        self.module = module
        self.member = member

    def __set_name__(self, owner: type, attribute: str) -> None:
        self.attribute = attribute

    def __get__(self, puzzle: "Puzzle", owner: type) -> T:
        module = import_module(f"puzzlepad.puzzles.{puzzle.package_name}.{self.module}")
        member: T = getattr(module, self.member)
        vars(puzzle)[self.attribute] = member
        return member


class Puzzle:
    """A size is a number of rows. The first of `examples` opens the puzzle's page.

    `output_bytes` is the contest's output limit. `rules` names the ways to judge an output, the
    default first. With `has_corners`, the puzzle has corner cases that every stress test tries.
    `levels` names the levels of its game, the easiest first. With `starts_empty`, its figure or
    game accepts an input with no rows, as the parsed input `()`. With `has_unique_answer`, an
    input has only one correct output.
    """

    parse = _LazyMember[Callable[[str], ParsedInput]]("rules", "parse")
    write = _LazyMember[Callable[[ParsedInput], str]]("rules", "write")
    list_notes = _LazyMember[Callable[[ParsedInput], list[Message]]]("rules", "list_notes")
    solve = _LazyMember[Callable[[ParsedInput], str]]("solve", "solve")
    check = _LazyMember[Callable[[ParsedInput, str], Verdict]]("check", "check")
    explain = _LazyMember[Callable[[ParsedInput, str, ViewOptions], Explanation]](
        "explain", "explain"
    )
    narrate = _LazyMember[Callable[[ParsedInput], list[Message]]]("explain", "narrate")
    shapes = _LazyMember[Mapping[str, Shape]]("generate", "SHAPES")
    shrink = _LazyMember[Callable[[ParsedInput], Iterator[ParsedInput]]]("shrink", "shrink")
    # Only with `has_corners`.
    generate_corner_cases = _LazyMember[Callable[["Random"], Iterator[ParsedInput]]](
        "corners", "generate_corner_cases"
    )
    # Only for a puzzle whose figure can change the input.
    edit = _LazyMember[Callable[[ParsedInput, ViewOptions], ParsedInput]]("edit", "edit")
    # Only with `levels`. Each takes the parsed input, the moves and a random seed.
    play = _LazyMember[Callable[[ParsedInput, Sequence[str], int], "GamePosition"]]("play", "play")
    get_hint = _LazyMember[Callable[[ParsedInput, Sequence[str], int], "Hint"]]("play", "get_hint")

    def __init__(
        self,
        name: str,
        *,
        examples: tuple[str, ...],
        default_size: int,
        contest_size: int,
        max_size: int,
        output_bytes: int = MAX_OUTPUT_BYTES,
        rules: tuple[str, ...] = (),
        has_corners: bool = False,
        levels: tuple[str, ...] = (),
        starts_empty: bool = False,
        has_unique_answer: bool = False,
    ) -> None:
        self.name = name
        self.package_name = name.replace("-", "_")
        self.examples = examples
        self.default_size = default_size
        self.contest_size = contest_size
        self.max_size = max_size
        self.output_bytes = output_bytes
        self.rules = rules
        self.has_corners = has_corners
        self.levels = levels
        self.starts_empty = starts_empty
        self.has_unique_answer = has_unique_answer
        self.rule: str | None = None  # None for the default rule.

    def with_rule(self, rule: str | None) -> "Puzzle":
        """Returns a copy of this puzzle whose `check` and `explain` judge by `rule`."""
        if rule is None or (rule := rule.lower()) == (self.rule or next(iter(self.rules), None)):
            return self
        if rule not in self.rules:
            key = "common.unknown_rule" if self.rules else "common.one_rule"
            raise InputError(Message(key, name=rule, known=self.rules, puzzle=self.title))
        variant = Puzzle.__new__(Puzzle)
        vars(variant).update(vars(self), rule=None if rule == self.rules[0] else rule)
        for name in ("check", "explain"):
            vars(variant)[name] = partial(getattr(self, name), rule=rule)
        return variant

    @property
    def title(self) -> Message:
        return Message(f"{self.name}.title")

    def read_example(self, name: str) -> str:
        return read_package_text(f"puzzles/{self.package_name}/examples/{name}.in")

    def read_level(self, name: str) -> str:
        return read_package_text(f"puzzles/{self.package_name}/levels/{name}.in")

    def read_starter(self, suffix: str = ".py") -> str:
        """Returns the puzzle's starter program for `suffix`, or else the language's generic one."""
        try:
            return read_package_text(f"puzzles/{self.package_name}/starter{suffix}")
        except OSError:
            return read_package_text(f"languages/starter{suffix}")
