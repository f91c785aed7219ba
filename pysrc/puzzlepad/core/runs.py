"""A request to run one program on one input, and its result."""

from typing import Literal, NamedTuple

from puzzlepad.core.messages import Message

# "unjudged" means that a limit of ours affected this run. Other inputs may still be judged.
Outcome = Literal[
    "finished",
    "crashed",
    "timed_out",
    "output_limit_exceeded",
    "out_of_memory",
    "unsupported",
    "unjudged",
]

MAX_WRITTEN_FILE_COUNT = 8  # The maximum length of `Run.written_files`.
MAX_PAGE_PYTHON_MEMORY_BYTES = 512 * 2**20  # It includes the interpreter.


class Run(NamedTuple):
    """The result of running one program on one input.

    `cause` is the driver's explanation of `outcome`, such as the signal that ended the program.
    `fault` is undefined behaviour that a sanitizer found, which fails the run whatever it printed.
    `doubt` names a limit of ours that the run reached, which makes a failure inconclusive.
    `remarks` are shown with any verdict.
    """

    outcome: Outcome
    stdout: str = ""
    stderr: str = ""
    seconds: float = 0.0
    cause: Message | None = None
    fault: Message | None = None
    doubt: Message | None = None
    remarks: tuple[Message, ...] = ()
    line: int | None = None  # The program's line at fault.
    was_alone: bool = False  # Whether no earlier or concurrent run could have affected it.
    is_reused: bool = False  # Whether its process or interpreter had served an earlier run.
    status: int | None = None  # The exit status, if it exited by itself and not with 0.
    # The name and text of each file that it created or changed in its working directory.
    written_files: tuple[tuple[str, str], ...] = ()
    has_read_stdin: bool | None = None  # None where the driver cannot tell.
    memory_bytes: int | None = None  # The peak. None where the driver cannot measure it.
    memory_limit_bytes: int | None = None  # The limit that an "out_of_memory" run exceeded.

    @property
    def kind(self) -> str:
        """The category of failure that shrinking preserves: the outcome, or the line of `fault`."""
        return f"fault {self.line}" if self.fault else self.outcome

    @property
    def is_undisturbed(self) -> bool:
        """Whether neither an earlier run's state nor the machine's load can explain the result."""
        return not self.is_reused and (self.was_alone or self.is_repeatable)

    @property
    def is_repeatable(self) -> bool:
        """Whether a rerun is quick, and the outcome does not depend on the machine's load."""
        return self.outcome in ("finished", "crashed")


SOLUTION = "solution"


class RunRequest(NamedTuple):
    """`program` is SOLUTION, or the name of a helper program."""

    program: str
    stdin: str = ""
    args: tuple[str, ...] = ()
    files: tuple[tuple[str, str], ...] = ()  # (name, text) of each file to create for it.
    time_limit: float | None = None  # In seconds. It overrides the engine's time limit.
    is_isolated: bool = False  # Whether it needs a process that has served no other run.
