"""Builds a spec's tree of lines and loops from its format lines, and declares its variables."""

from collections.abc import Iterator
from contextlib import contextmanager

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.spec.model import (
    Choice,
    Constant,
    Line,
    Loop,
    Node,
    Token,
    Variable,
    list_variables,
    walk_layout,
)
from puzzlepad.spec.syntax.expressions import Name, flatten_name
from puzzlepad.spec.syntax.format_lines import (
    VERTICAL_ELLIPSIS,
    FormatLine,
    InlineArray,
    Item,
    Range,
    list_row_names,
    merge_rows,
    parse_format_line,
)
from puzzlepad.spec.syntax.lines import SourceLine
from puzzlepad.spec.syntax.resolver import (
    INDEX_NAMES,
    Resolver,
    add_offset,
    is_string,
    make_operation,
)

MAX_LOOP_DEPTH = 6
MAX_VARIABLE_COUNT = 500

_Entry = tuple[SourceLine, FormatLine]


@contextmanager
def locate_errors(line_number: int) -> Iterator[None]:
    """Gives `line_number` to an InputError that has no line."""
    try:
        yield
    except InputError as error:
        raise InputError(error.message, error.line or line_number) from None


class LayoutBuilder:
    """Builds `layout` from the format `lines`. Call `resolve_counts` once the kinds are known."""

    def __init__(self, lines: list[SourceLine]) -> None:
        self.variables: dict[str, Variable] = {}
        # Each loop's range, and the number of variables that are declared before it.
        self._ranges: dict[Loop, tuple[Range, int]] = {}
        self._pending = _parse_entries(lines)[::-1]
        self.layout = self._build_nodes(None, -1)

    def resolve_counts(self) -> None:
        for loop, (loop_range, variable_count) in self._ranges.items():
            with locate_errors(loop.line):
                self._resolve_count(loop, loop_range, list(self.variables)[:variable_count])

    def _resolve_count(self, loop: Loop, loop_range: Range, known_names: list[str]) -> None:
        if loop_range.stop is None:
            return
        outer_loops = loop.chain[:-1]
        resolver = Resolver(self.variables, outer_loops)
        start, stop = resolver.resolve_expressions(loop_range.start, loop_range.stop)
        if is_string(start) or is_string(stop) or len(resolver.loops) > len(outer_loops):
            raise InputError(Message("spec.error.count"))
        loop.count = add_offset(make_operation("-", stop, start), 1)
        if isinstance(start, Constant) and isinstance(start.value, int):
            loop.start = start.value
        for variable in list_variables(loop.count):
            if variable.name not in known_names:
                raise InputError(Message("spec.error.read_later", name=variable.name))

    def _build_nodes(self, parent: Loop | None, header_indent: int) -> tuple[Node, ...]:
        """Consumes the pending lines that are indented by more than `header_indent`."""
        nodes: list[Node] = []
        while self._pending and self._pending[-1][0].indent > header_indent:
            source, line = self._pending.pop()
            with locate_errors(source.number):
                if not line.range:
                    nodes.append(self._build_line(line, parent, source.number))
                    continue
                loop = self._create_loop(line.range, parent, source.number)
                if line.alternatives:
                    _set_body(loop, (self._build_line(line, loop, source.number),))
                else:
                    _set_body(loop, self._build_nodes(loop, source.indent))
                nodes.append(loop)
        return tuple(nodes)

    def _create_loop(self, loop_range: Range, parent: Loop | None, line_number: int) -> Loop:
        loop = Loop(parent, line_number, index=loop_range.index, sentinel=loop_range.sentinel)
        if len(loop.chain) > MAX_LOOP_DEPTH:
            raise InputError(Message("spec.error.too_complex"))
        self._ranges[loop] = loop_range, len(self.variables)
        return loop

    def _build_line(self, line: FormatLine, parent: Loop | None, line_number: int) -> Node:
        alternatives = []
        for items in line.alternatives:
            built = tuple(self._build_item(item, parent, line_number) for item in items)
            names = [each.name for each in walk_layout(built) if isinstance(each, Variable)]
            if repeated := [name for name in names if names.count(name) > 1]:
                raise InputError(Message("spec.error.duplicate", name=repeated[0], n=line_number))
            alternatives.append(Line(built, line_number))
        if len(alternatives) == 1:
            return alternatives[0]
        return Choice(
            tuple(alternatives), f"|{line_number}", _list_names(alternatives), line_number
        )

    def _build_item(
        self, item: Item, parent: Loop | None, line_number: int
    ) -> Variable | Token | Loop:
        if isinstance(item, Name):
            return self._declare_variable(item, parent, line_number)
        if not isinstance(item, InlineArray):
            return item
        loop = self._create_loop(item.range, parent, line_number)
        loop.is_inline = True
        _set_body(
            loop, tuple(self._declare_variable(name, loop, line_number) for name in item.names)
        )
        return loop

    def _declare_variable(self, name: Name, parent: Loop | None, line_number: int) -> Variable:
        loops = parent.chain if parent else ()
        text, rank = _split_subscripts(name, loops, line_number)
        variable = self.variables.setdefault(text, Variable(text, loops, rank, line_number))
        if (variable.line, variable.loops) != (line_number, loops):
            raise InputError(Message("spec.error.duplicate", name=text, n=variable.line))
        if len(self.variables) > MAX_VARIABLE_COUNT:
            raise InputError(Message("spec.error.too_complex"))
        return variable


def _split_subscripts(name: Name, loops: tuple[Loop, ...], line_number: int) -> tuple[str, int]:
    """Returns a variable's name and rank. The name keeps a subscript that is no index: x_1."""
    if not loops:
        return flatten_name(name), 0
    indices = {*INDEX_NAMES, *(loop.index for loop in loops)}
    has_ellipsis = loops[-1].is_inline or " " in (loops[-1].index or "")
    kept = (
        ()
        if has_ellipsis
        else tuple(
            each
            for each in name.subscripts
            if not (isinstance(each, Name) and each.text in indices)
        )
    )
    if has_ellipsis and len(name.subscripts) > len(loops):
        kept = name.subscripts[len(loops) :]
    own_loop_count = sum(loop.line == line_number for loop in loops)
    rank = max(own_loop_count, len(name.subscripts) - len(kept))
    return flatten_name(Name(name.text, kept)), min(rank, len(loops))


def _set_body(loop: Loop, body: tuple[Node | Variable, ...]) -> None:
    loop.body, loop.names = body, _list_names(list(body))
    if not loop.names:
        raise InputError(Message("spec.error.empty_block"))


def _list_names(nodes: list[Node | Variable] | list[Line]) -> tuple[str, ...]:
    names = (
        node.name if isinstance(node, Variable) else node.selector
        for node in walk_layout(tuple(nodes))
        if isinstance(node, Variable | Choice)
    )
    return tuple(dict.fromkeys(names))


def _parse_entries(lines: list[SourceLine]) -> list[_Entry]:
    """Parses `lines`, and merges the rows around each vertical ellipsis into one loop."""
    entries: list[_Entry] = []
    follows_ellipsis = False
    first_row: FormatLine | None = None  # Of the loop that the previous line ended.
    for source in lines:
        if VERTICAL_ELLIPSIS.fullmatch(source.code):
            follows_ellipsis = True
            continue
        with locate_errors(source.number):
            line = parse_format_line(source.code)
            if follows_ellipsis:
                first = FormatLine(())
                while entries and list_row_names(entries[-1][1]) == list_row_names(line) != []:
                    first = entries.pop()[1]
                line, first_row = merge_rows(first, line), first
            elif first_row and list_row_names(first_row) == list_row_names(line):
                entries.pop()  # `A_N` follows `A_{N-1}`, which was not the last row after all.
                line = merge_rows(first_row, line)
            else:
                first_row = None
        entries.append((source, line))
        follows_ellipsis = False
    if follows_ellipsis:
        raise InputError(Message("spec.error.rows"), lines[-1].number)
    return entries
