"""The static analysis that decides whether a Python program's process may be reused."""

import importlib

import pytest

from puzzlepad.execution.toolchains import process_reuse
from puzzlepad.execution.toolchains.process_reuse import can_reuse_process


@pytest.mark.parametrize(
    "statement",
    [
        "math.pi += 1",
        "del math.pi",
        "setattr(math, 'pi', 4)",
        "vars(math)['pi'] = 4",
        "math.__dict__['pi'] = 4",
        "sys.path.append('more')",
        "from sys import path as other; other.append('more')",
        "from sys import *; path.append('more')",
        "sys.set_int_max_str_digits(0)",
        "sys.stdout.reconfigure(newline='\\r\\n')",
        "sys.stdout = sys.stderr",
        "exec('math.pi = 4')",
        "import decimal; decimal.setcontext(decimal.BasicContext)",
        "import os; os.environ['MORE'] = ''",
        "class Own:\n    def change(self): self.__class__.__base__.more = 1",
        "self = math; self.pi = 4",
        "import copy; copy.dispatch_table[1] = 1",
        "import copy as other; other.dispatch_table.clear()",
        "from copy import dispatch_table",
        "import copy; alias = copy; alias.dispatch_table.clear()",
        "import re; re.copyreg.dispatch_table.clear()",
        "import typing; typing.EXCLUDED_ATTRIBUTES.append('a')",
        "from operator import *; attrgetter('__dict__')(math.pi)",
        "import functools, random; functools.wraps(print)(random.Random)",
        "from dataclasses import dataclass; from random import Random; dataclass(Random)",
        "(x for x in ()).gi_frame.f_builtins['print'] = 1",
        "match sys.stdout:\n    case object(__dict__=members): members.clear()",
        "class Own:\n    def change(self): self.more = 1\nOwn.change(sys.stdout)",
        "class Own:\n    def change(self):\n        self = sys.stdout; self.more = 1",
        "from . import math",
    ],
)
def test_access_to_shared_state_prevents_reuse(statement):
    assert can_reuse_process(b"import math, sys\nprint(math.pi, sys.stdin.read())")
    assert not can_reuse_process(f"import math, sys\n{statement}".encode())


@pytest.mark.parametrize("module_name", sorted(process_reuse.ALLOWED_MODULES - {"sys"}))
def test_allowed_expressions_reach_no_mutable_container(module_name):
    objects = [(module_name, importlib.import_module(module_name))]
    for expression, value in objects:
        assert not isinstance(value, list | dict | set | bytearray), expression
        for name in dir(value) if expression.count(".") < 3 else ():
            member = f"{expression}.{name}"
            if name[0] != "_" and can_reuse_process(f"import {module_name}; {member}".encode()):
                objects.append((member, getattr(value, name, None)))
    assert len(objects) > 1


def test_common_contest_code_allows_reuse():
    code = b"""import sys, heapq as queue, re
from collections import *
from dataclasses import dataclass
from functools import lru_cache, total_ordering
from math import *
@dataclass(order=True)
class Node:
    def update(self): self._size = len([self.path for _ in "a"])
@lru_cache(None)
def solve(): return queue.heappop([inf]), re.compile("a", re.I), Counter(sys.stdin.buffer.read())"""
    assert can_reuse_process(code)
