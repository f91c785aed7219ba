"""The command's exit statuses."""

SUCCESS = 0
FAILURE = 1  # An output was rejected, or a failing input was found.
ERROR = 2  # Invalid input or usage, a failed build, or a result that is not a verdict.

SIGNAL_BASE = 128  # A shell adds the number of the signal that ended a program to this.
INTERRUPTED = SIGNAL_BASE + 2  # SIGINT
BROKEN_PIPE = SIGNAL_BASE + 13  # SIGPIPE
