"""The source files of a problem's programs."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class ProgramPaths(NamedTuple):
    solution: Path  # For a command, the source file that it names, or else the file that it runs.
    directory: Path | None  # The problem's directory, which is also searched for headers.
    generators: Sequence[Path]
    reference: Path | None
    validator: Path | None
    checker: Path | None
    command: Sequence[str] = ()  # If not empty, it runs the solution, which is not built.
    command_files: Sequence[Path] = ()  # The files that `command` names.
    has_solution_source: bool = True

    @property
    def helpers(self) -> list[Path]:
        """The helper programs, without duplicates."""
        paths = (*self.generators, self.reference, self.validator, self.checker)
        return list(dict.fromkeys(filter(None, paths)))

    @property
    def programs(self) -> list[Path]:
        """The solution and then the helper programs, without duplicates."""
        return list(dict.fromkeys([self.solution, *self.helpers]))

    def get_program_name(self, path: Path) -> str:
        """Returns the file name of `path`, or all of `path` if two programs share that name.

        A seed's inputs depend on these names, so they should not vary with the current directory.
        """
        names = [other.name for other in self.programs]
        return path.name if names.count(path.name) == 1 else str(path)
