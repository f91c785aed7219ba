"""Runs a user's program as a judge would, inside the browser's sandboxed interpreter.

That interpreter receives only this package, renamed `_runner`, so all imports here are relative and
none reaches the puzzles. Creating a `PyodideRunner` patches the whole interpreter.
"""

from .runner import PyodideRunner

__all__ = ["PyodideRunner"]
