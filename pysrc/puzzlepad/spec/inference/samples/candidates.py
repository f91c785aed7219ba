"""A complete layout with names and kinds, and its text in a spec's notation."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from string import ascii_uppercase

from puzzlepad.spec.inference.samples.columns import FieldKind
from puzzlepad.spec.inference.samples.nodes import (
    ROW_INDEX,
    Count,
    Field,
    Line,
    Loop,
    Node,
    Query,
)
from puzzlepad.spec.reader import INTEGER

INDENT = "    "

Alternatives = Mapping[Field, Mapping[str, Sequence[Field]]]  # As in `Columns`.


@dataclass(frozen=True)
class LayoutCandidate:
    cost: float  # In bits. A gap under 3 decides nothing.
    nodes: tuple[Node, ...]
    alternatives: Alternatives
    kinds: Mapping[Field, FieldKind]
    field_names: Mapping[Field, str]  # In the order of the input.

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.field_names.values())

    @property
    def format_lines(self) -> list[str]:
        return list(_LayoutPrinter(self).format_nodes(self.nodes))

    @property
    def kind_lines(self) -> list[str]:
        kinds = ((name, self.kinds.get(each, "integer")) for each, name in self.field_names.items())
        return [f"{name}: {kind}" for name, kind in kinds if kind != "integer"]

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.format_lines + self.kind_lines)

    def rename_variables(self, new_names: Mapping[str, str]) -> LayoutCandidate:
        """Renames all at once. A variable whose name is then taken gets an unused one."""
        field_names: dict[Field, str] = {}
        for field, name in sorted(self.field_names.items(), key=lambda x: x[1] not in new_names):
            new_name = new_names.get(name, name)
            used_names = list(field_names.values())
            if new_name in used_names or (name not in new_names and name.swapcase() in used_names):
                new_name = find_unused_name("", [*self.names, *new_names.values(), *used_names])
            field_names[field] = new_name
        return replace(self, field_names={each: field_names[each] for each in self.field_names})


def find_unused_name(preferred_names: Iterable[str], used_names: Iterable[str]) -> str:
    """Returns the first of `preferred_names`, or else any name, that is unused in either case."""
    excluded = {"I", "J", "O", *map(str.upper, used_names)}
    names = chain(preferred_names, ascii_uppercase, (f"V{number}" for number in count(1)))
    return next(name for name in names if name.upper() not in excluded)


def list_index_names(variable_names: Iterable[str]) -> list[str]:
    """Returns the names for a row's and a column's index that no variable has."""
    names = set(variable_names)
    spare_names = [name for name in "tpqrsuvwxyzabcdefgh" if not {name, name.upper()} & names]
    return [name for name in "ijk" if name not in names] + spare_names


def format_token(token: str) -> str:
    is_bare = INTEGER.fullmatch(token) and len(token) < 10
    return token if is_bare else quote_string(token)


def quote_string(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


class _LayoutPrinter:
    def __init__(self, candidate: LayoutCandidate) -> None:
        self._alternatives = candidate.alternatives
        self._index = list_index_names(candidate.names)[0]
        self._names = {**candidate.field_names, ROW_INDEX: self._index}

    def format_nodes(self, nodes: Sequence[Node]) -> Iterator[str]:
        for node in nodes:
            if not isinstance(node, Loop):
                yield self._format_line(node, [])
            elif node.count and len(node.body) == 1 and not isinstance(node.body[0], Loop):
                line = self._format_line(node.body[0], [self._index])
                yield f"{line}   for {self._index} in 1..{self._format_count(node.count)}"
            else:
                yield f"repeat {self._format_end(node)}:"
                yield from (INDENT + line for line in self.format_nodes(node.body))

    def _format_end(self, loop: Loop) -> str:
        if loop.count:
            return self._format_count(loop.count)
        return f"until {' '.join(map(format_token, loop.sentinel)) if loop.sentinel else 'EOF'}"

    def _format_line(self, line: Line | Query, indices: list[str]) -> str:
        if isinstance(line, Query):
            return " | ".join(
                " ".join([format_token(token), *self._format_fields(fields, indices)])
                for token, fields in self._alternatives[line.selector].items()
            )
        items = self._format_fields(line.head, indices)
        if line.array:
            items += self._format_fields(line.array, [*indices, "1"])
            if line.count:
                own_indices = indices if set(line.count.operands) & set(line.head) else []
                length = self._format_count(line.count, own_indices)
                items += ["...", *self._format_fields(line.array, [*indices, length])]
            else:
                items += [*self._format_fields(line.array, [*indices, "2"]), "..."]
        items += self._format_fields(line.tail, indices)
        return " ".join([*items, line.terminator] if line.terminator else items)

    def _format_count(self, length: Count, indices: Sequence[str] = ()) -> str:
        return length.template.format(*self._format_fields(length.operands, indices))

    def _format_fields(self, fields: Sequence[Field], indices: Sequence[str]) -> list[str]:
        return [format_element(self._names[field], indices) for field in fields]


def format_element(name: str, indices: Sequence[str]) -> str:
    """Returns `A`, `A_i` or `A_{i,j}`. A name such as `x_1` takes no further subscript."""
    subscript = ",".join(indices)
    if not subscript or "_" in name:
        return name
    return f"{name}_{subscript}" if len(subscript) == 1 else f"{name}_{{{subscript}}}"
