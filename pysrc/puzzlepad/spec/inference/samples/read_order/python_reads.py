"""Lists the reads of a Python program: its statements that call `input` or `readline`."""

import ast
import warnings
from collections.abc import Iterator, Sequence

from puzzlepad.spec.inference.samples.read_order.model import (
    MAX_CALL_DEPTH,
    MAX_LOOP_DEPTH,
    LoopNames,
    Read,
)

_READERS = ("input", "readline")


def list_python_reads(source: str) -> list[Read]:
    """Returns no reads if `source` is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(source)
        return list(_ReadScanner(module).scan_statements(module.body, (), 0))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


class _ReadScanner:
    def __init__(self, module: ast.Module) -> None:
        functions = (node for node in ast.walk(module) if isinstance(node, ast.FunctionDef))
        self._bodies = {function.name: function.body for function in functions}

    def scan_statements(
        self, statements: Sequence[ast.AST], loops: tuple[LoopNames, ...], depth: int
    ) -> Iterator[Read]:
        """Scans each function only at its first call."""
        for statement in statements if len(loops) <= MAX_LOOP_DEPTH else ():
            if isinstance(statement, ast.For):
                yield from _list_reads(None, statement.iter, loops)
                inner_loops = (*loops, _list_names(statement.iter))
                yield from self.scan_statements(statement.body, inner_loops, depth)
            elif isinstance(statement, ast.While):
                inner_loops = (*loops, _list_names(statement.test))
                yield from self.scan_statements(
                    [statement.test, *statement.body], inner_loops, depth
                )
            elif isinstance(statement, ast.If | ast.Try | ast.With):
                yield from self.scan_statements(list(ast.iter_child_nodes(statement)), loops, depth)
            elif not isinstance(statement, ast.FunctionDef | ast.ClassDef):
                target = statement.targets[0] if isinstance(statement, ast.Assign) else None
                yield from _list_reads(target, statement, loops)
                for name in _list_called_names(statement) if depth < MAX_CALL_DEPTH else ():
                    yield from self.scan_statements(self._bodies.pop(name, ()), loops, depth + 1)


def _list_reads(
    target: ast.expr | None, value: ast.AST, loops: tuple[LoopNames, ...]
) -> Iterator[Read]:
    if not _has_read(value):
        return
    for node in ast.walk(value):
        if isinstance(node, ast.ListComp | ast.GeneratorExp) and _has_read(node.elt):
            yield from _list_reads(None, node.generators[0].iter, loops)
            if not isinstance(target, ast.Tuple):
                loops += tuple(_list_names(each.iter) for each in node.generators)
            value = node.elt
            break
    if isinstance(target, ast.Tuple | ast.List):
        for element in target.elts:
            yield Read(_get_name(element), loops, isinstance(element, ast.Starred))
    else:
        names = _list_called_names(value)
        is_whole_line = "split" in names or {"int", "float"}.isdisjoint(names)
        yield Read(_get_name(target), loops, is_whole_line)


def _has_read(node: ast.AST) -> bool:
    return any(name in _READERS for name in _list_called_names(node))


def _list_called_names(node: ast.AST) -> list[str]:
    functions = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
    return [each.attr if isinstance(each, ast.Attribute) else _get_name(each) for each in functions]


def _list_names(node: ast.AST) -> LoopNames:
    return frozenset(each.id for each in ast.walk(node) if isinstance(each, ast.Name))


def _get_name(target: ast.expr | None) -> str:
    while isinstance(target, ast.Subscript | ast.Starred):
        target = target.value
    return target.id if isinstance(target, ast.Name) else ""
