"""Linker options for the systems on which the executable, and not the parent, sets its stack."""

import sys

from puzzlepad.execution.toolchains.tools import Tool

# Windows reserves this much for every thread, and a 32-bit program has only 2 GB of addresses.
LINKED_STACK_BYTES = 256 * 2**20


def targets_msvc(tool: Tool) -> bool:
    return "windows-msvc" in tool.identity


def get_stack_options(tool: Tool) -> list[str]:
    """Returns options for the linker itself, to be passed through the compiler `tool`."""
    if sys.platform == "darwin":
        return ["-stack_size", hex(LINKED_STACK_BYTES)]
    if sys.platform != "win32":
        return []
    if targets_msvc(tool):
        return [f"/STACK:{LINKED_STACK_BYTES}"]
    return ["--stack", str(LINKED_STACK_BYTES)]
