"""Distinguishes a program that cannot start, which no input causes, from one that crashes."""

import errno
import os
import re
import shlex
import shutil
from pathlib import Path

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.text import excerpt_lines
from puzzlepad.execution.exit_status import WINDOWS_LOADER_ERRORS, describe_return_code
from puzzlepad.execution.file_io import describe_os_error

MAX_DISPLAYED_LINES = 10
MAX_SEARCHED_CHARS = 4_000
# The exit statuses of a shell, `env` or the dynamic loader that cannot run a command.
EXEC_FAILURE_STATUSES = (126, 127)


def _compile_line_patterns(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"^(?:{pattern})" for pattern in patterns), re.MULTILINE)


# Errors that only a launcher or a dynamic loader prints.
_LAUNCHER_ERROR = _compile_line_patterns(
    r".*(?:[Pp]ython|pypy)[^:\n]*: (?:can't open file|can't find '__main__'|No module named)",
    r".*(?:[Pp]ython|pypy)[^:\n]*: Error while finding module specification",
    r"Error: (?:Could not find or load main class|Could not create the Java Virtual Machine)",
    r"Error: (?:Unable to access|Invalid or corrupt) jarfile",
    r"Error: (?:LinkageError occurred while loading|Unable to initialize) main class",
    r"Error: Main method (?:not found|is not static|must return)",
    r"no main manifest attribute, in ",
    r"Error occurred during initialization of (?:VM|boot layer)",
    r"Exception in .*NoClassDefFoundError.*\n(?:\t.*\n)*Caused by: \S+ClassNotFoundException",
    r"Can't open perl script ",
    r".*ruby[^:\n]*: No such file or directory -- ",
    r"Could not open input file: ",  # PHP
    r".*lua[^:\n]*: cannot open ",
    r"Cannot open assembly |Could not execute because the specified command",  # Mono and .NET
    r".*: error while loading shared libraries: |.*: version `.*' not found \(required by ",
    r"dyld(?:\[\d+\])?: (?:Library not loaded|Symbol not found)",
    r"==\d+==(?:ASan runtime does not come first|Shadow memory range interleaves)",
    r"==\d+==ReserveShadowMemoryRange failed|FATAL: \w+Sanitizer: unexpected memory mapping",
)

# Errors that a running program can also cause. They count only if it has not read its stdin.
_SOURCE_ERROR = _compile_line_patterns(
    r'  File "(?!<).*", line \d+\n(?:    .*\n)*(?:Syntax|Indentation|Tab)Error: ',
    r'\A  File "<string>", line \d+\n(?:    .*\n)*(?:Syntax|Indentation|Tab)Error: ',
    r"\ASyntaxError: ",
    r"(?:ModuleNotFound|Import)Error: ",
    r"usage: .*(?:[Pp]ython|pypy).* \[option\]",
    r"Error: Cannot find module ",  # Node.js
    r"SyntaxError: .*\n +at (?:wrapSafe|.*[cC]ompile|.*moduleStrategy)",
    r".*: bad option: ",
    r"error: (?:compilation failed|can't find main|class found on application class path)",  # Java
    r".*\.(?:java|c[a-z+]{0,2}):\d+(?::\d+)?: (?:fatal )?error: ",
    r"error: (?:aborting due to|could not compile) ",  # Rust
    r"# command-line-arguments$|stat \S+\.go: no such file",  # Go
    r"Execution of .* aborted due to compilation errors|syntax error at .* line \d+",  # Perl
    r".*\.rb:\d+: syntax error|(?:PHP )?Parse error: ",
    r".*: (?:line )?\d+: [Ss]yntax error|.*sh: \d+: (?:cannot open|Can't open) ",  # Shells
)


def create_startup_error(command: list[str], error: OSError) -> InputError:
    """Explains the `error` with which the system failed to execute `command`."""
    program = command[0]
    if isinstance(error, FileNotFoundError) and (path := shutil.which(program)):
        # The file exists, so the missing file is the interpreter or the loader that it names.
        with Path(path).open("rb") as file:
            first_line = file.readline(200).decode(errors="replace").removesuffix("\n")
        if not first_line.startswith("#!"):
            return InputError(Message("execution.not_executable", program=program))
        key = "execution.crlf_shebang" if first_line.endswith("\r") else "execution.bad_shebang"
        return InputError(Message(key, program=program, line=first_line.rstrip()))
    if error.errno == errno.ENOEXEC:
        return InputError(Message("execution.not_executable", program=program))
    return InputError(
        Message("execution.cannot_start", program=program, cause=describe_os_error(error))
    )


def parse_exec_failure(stderr: str) -> OSError | None:
    """Returns the error of a failed exec, if `stderr` is the report of exec_server.py."""
    match = re.fullmatch(r"\0errno (\d{1,4})", stderr)
    return OSError(int(match[1]), os.strerror(int(match[1]))) if match else None


def check_startup_failure(
    command: list[str], return_code: int, stdout: str, stderr: str, *, has_read_stdin: bool
) -> None:
    """Raises InputError if a failed run shows that the user's own code never started."""
    if return_code in WINDOWS_LOADER_ERRORS:
        log = describe_return_code(return_code)
        raise InputError(Message("execution.startup_failed", command=shlex.join(command), log=log))
    # A few launchers print their errors to standard output.
    output = stderr if stderr.strip() else stdout
    head, tail = output[:MAX_SEARCHED_CHARS], output[-MAX_SEARCHED_CHARS:]
    is_startup_failure = _LAUNCHER_ERROR.search(head) or (
        not has_read_stdin
        and (
            _SOURCE_ERROR.search(head)
            or _SOURCE_ERROR.search(tail)
            or (return_code in EXEC_FAILURE_STATUSES and stderr.strip())
        )
    )
    if is_startup_failure:
        lines, _ = excerpt_lines(
            output, MAX_DISPLAYED_LINES, keep_end=output.startswith("Traceback")
        )
        excerpt = "\n".join(lines)
        raise InputError(
            Message("execution.startup_failed", command=shlex.join(command), log=excerpt)
        )
