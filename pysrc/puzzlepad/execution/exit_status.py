"""Interprets `Popen.returncode`: an exit status, a signal, or a Windows exception code."""

import signal
import sys

from puzzlepad.core.messages import Message

STATUS_STACK_OVERFLOW = 0xC00000FD
# The loader ends a process with these codes, before any of the program's code has run.
WINDOWS_LOADER_ERRORS = {
    0xC000007B: "STATUS_INVALID_IMAGE_FORMAT",
    0xC0000135: "STATUS_DLL_NOT_FOUND",
    0xC0000139: "STATUS_ENTRYPOINT_NOT_FOUND",
}
_WINDOWS_EXCEPTIONS = {
    0x80000003: "STATUS_BREAKPOINT",
    0xC0000005: "STATUS_ACCESS_VIOLATION",
    0xC0000017: "STATUS_NO_MEMORY",
    0xC000001D: "STATUS_ILLEGAL_INSTRUCTION",
    0xC0000094: "STATUS_INTEGER_DIVIDE_BY_ZERO",
    0xC0000095: "STATUS_INTEGER_OVERFLOW",
    STATUS_STACK_OVERFLOW: "STATUS_STACK_OVERFLOW",
    0xC0000374: "STATUS_HEAP_CORRUPTION",
    0xC0000409: "STATUS_STACK_BUFFER_OVERRUN",
    **WINDOWS_LOADER_ERRORS,
}


def get_exit_status(return_code: int) -> int | None:
    """Returns None if `return_code` is 0, a signal or a Windows exception."""
    return return_code if return_code > 0 and return_code not in _WINDOWS_EXCEPTIONS else None


def describe_return_code(return_code: int) -> Message:
    if name := _WINDOWS_EXCEPTIONS.get(return_code):
        return Message("execution.windows_exception", code=f"0x{return_code:08X}", name=name)
    if return_code > 0:
        # Windows reports `return -1` as an unsigned 32-bit integer.
        return Message("execution.exit_status", status=(return_code + 2**31) % 2**32 - 2**31)
    names = {known.value: known.name for known in signal.Signals}
    return Message("execution.signal", name=names.get(-return_code, -return_code))


def is_sigkill(return_code: int) -> bool:
    return sys.platform != "win32" and return_code == -signal.SIGKILL
