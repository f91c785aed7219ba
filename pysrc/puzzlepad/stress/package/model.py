"""The data model of a user's problem, independent of the files that it was loaded from."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from puzzlepad.stress.package.layout import SkippedFile


class FixedTest(NamedTuple):
    """`name` and `answer_name` are the paths of its files, as the user knows them."""

    name: str
    text: str
    answer: str | None = None
    answer_name: str | None = None
    is_generated: bool = False  # Whether it is an earlier counterexample, which a spec may reject.


class SpecFile(NamedTuple):
    name: str
    text: str
    is_inferred: bool = False  # Whether it exists only in memory. A fixed test need not satisfy it.


class Generator(NamedTuple):
    """`arguments` is a template for `parse_arguments`. If it is empty, the seed is passed."""

    program: str
    arguments: str = ""

    @property
    def label(self) -> str:
        return f"{self.program} {self.arguments}".strip()


class ComparisonOptions(NamedTuple):
    tolerance: float = 0.0  # The maximum absolute or relative error.
    ignore_case: bool = False


class ProblemPackage(NamedTuple):
    """Programs are given by name. `sources` has the source code of each, by that name."""

    solution: str
    sources: Mapping[str, str] = MappingProxyType({})
    generators: tuple[Generator, ...] = ()
    reference: str | None = None
    validator: str | None = None
    checker: str | None = None
    tests: tuple[FixedTest, ...] = ()
    # Any of these makes a pass inconclusive.
    unreadable_tests: tuple[SkippedFile, ...] = ()
    skipped: tuple[SkippedFile, ...] = ()  # Unused files, which do not affect the result.
    comparison: ComparisonOptions = ComparisonOptions()
    spec: SpecFile | None = None
    has_several_answers: bool = False  # If so, only a checker can reject an output.

    @property
    def has_inputs(self) -> bool:
        return bool(self.generators or self.spec or self.tests or self.unreadable_tests)

    @property
    def generates_from_spec(self) -> bool:
        return bool(self.spec and not self.generators)

    @property
    def has_oracle(self) -> bool:
        """Whether a reference or a checker can judge the output for any input."""
        return bool(self.reference or self.checker)

    def remove_generators(self) -> "ProblemPackage":
        """Also removes a spec beside them, which must not pass for the origin of their inputs."""
        return self._replace(generators=(), spec=None) if self.generators else self
