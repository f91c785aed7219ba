"""Lists the reads of a C or C++ program: `cin >>`, `scanf` and `getline`, from `main` on."""

import re
from collections.abc import Iterator

from puzzlepad.spec.inference.samples.read_order.model import (
    MAX_CALL_DEPTH,
    MAX_LOOP_DEPTH,
    LoopNames,
    Read,
)

# A directive, a comment or a literal is skipped. None needs its closer, so none can backtrack.
_TOKEN = re.compile(
    r"""\#.*|//.*|/\*(?:[^*]|\*(?!/))*+(?:\*/)?|"(?:\\.|[^"\\\n])*+"?|'\\?.'|(\w+|>>|::|\S)"""
)
_LOOP_KEYWORD = re.compile(r"while|(?i:for[a-z]?|rep[a-z0-9]?)")  # With the usual loop macros.
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def list_c_reads(source: str) -> list[Read]:
    return list(_ReadScanner(source).scan_function("main", (), 0))


class _ReadScanner:
    def __init__(self, source: str) -> None:
        self._tokens = [*filter(None, _TOKEN.findall(source)), "", ""]
        self._end = len(self._tokens) - 2
        self._closer_indices = _match_brackets(self._tokens)
        self._bodies = dict(self._list_functions())
        self._array_names: dict[str, str] = {}  # By the variable of a range-based `for`.

    def scan_function(self, name: str, loops: tuple[LoopNames, ...], depth: int) -> Iterator[Read]:
        """Scans each function only at its first call."""
        if depth <= MAX_CALL_DEPTH and (body := self._bodies.pop(name, None)):
            yield from self._scan_tokens(body.start, body.stop, loops, depth)

    def _list_functions(self) -> Iterator[tuple[str, range]]:
        index = 0
        while index < self._end:
            next_index = self._skip_token(index)
            if self._tokens[index] == "(" and self._tokens[next_index] == "{":
                yield self._tokens[index - 1], range(next_index, self._skip_token(next_index))
            index = next_index

    def _scan_tokens(
        self, index: int, stop: int, loops: tuple[LoopNames, ...], depth: int
    ) -> Iterator[Read]:
        while index < stop:
            token, index = self._tokens[index], index + 1
            is_call = self._tokens[index] == "("
            if token == "cin":
                while self._tokens[index] == ">>":
                    yield Read(self._find_name(index + 1), loops)
                    index = self._find_token(index + 1, {">>", ";", ",", ")", "&"})
            elif is_call and token in ("scanf", "getline"):
                while self._tokens[index := self._find_token(index + 1, {",", ")"})] == ",":
                    yield Read(self._find_name(index + 1), loops, token == "getline")
            elif is_call and _LOOP_KEYWORD.fullmatch(token):
                end = self._find_statement_end(self._skip_token(index))
                if len(loops) < MAX_LOOP_DEPTH:
                    yield from self._scan_tokens(
                        index, end, (*loops, self._enter_loop(index)), depth
                    )
                index = end
            elif is_call:
                yield from self.scan_function(token, loops, depth + 1)

    def _enter_loop(self, index: int) -> LoopNames:
        header = self._tokens[index : self._skip_token(index)]
        if header[-3:-2] == [":"] and len(header) > 4:
            self._array_names[header[-4]] = header[-2]
            return frozenset()
        return frozenset(header)

    def _find_name(self, index: int) -> str:
        name = next(filter(str.isidentifier, self._tokens[index : index + 3]), "")
        return self._array_names.get(name, name)

    def _find_statement_end(self, index: int) -> int:
        return self._skip_token(self._find_token(index, {";", "{"}))

    def _find_token(self, index: int, tokens: set[str]) -> int:
        """Returns the index of the first of `tokens` that is outside nested brackets."""
        while index < self._end and self._tokens[index] not in tokens:
            index = self._skip_token(index)
        return min(index, self._end)

    def _skip_token(self, index: int) -> int:
        """Returns the index after a token, or after the closer if the token opens a bracket."""
        return min(self._closer_indices.get(index, index) + 1, self._end)


def _match_brackets(tokens: list[str]) -> dict[int, int]:
    """Maps the index of each opening bracket to that of its closer, or to the end."""
    closer_indices, open_indices = {}, []
    for index, token in enumerate(tokens):
        if token in _CLOSERS:
            open_indices.append(index)
        elif open_indices and token == _CLOSERS[tokens[open_indices[-1]]]:
            closer_indices[open_indices.pop()] = index
    return closer_indices | dict.fromkeys(open_indices, len(tokens))
