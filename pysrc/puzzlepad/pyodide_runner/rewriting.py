"""Compiles a program, rewriting the calls that cannot be shimmed by patching a module.

Patching the built-in `max` would slow down every `max(a, b)`. New AST nodes copy the source
positions of the old ones, so tracebacks match a judge's.
"""

import ast
import builtins
import re
from collections.abc import Iterator
from types import CodeType

from . import int64_shims, recursion

# Added to `builtins`. The names are not valid identifiers, so no program can shadow them.
INJECTED_BUILTINS = {
    "<prefetch>": recursion.prefetch_items,
    "<map>": recursion.prefetch_map,
    "<hash>": int64_shims.compute_hash64,
}

# Functions that consume their whole argument, so prefetching its items does not change the result.
_CONSUMERS = {"sum", "min", "max", "sorted", "list", "tuple", "set", "frozenset", "dict"}
_CONSUMERS |= {"prod", "fsum", "join", "reduce", "Counter"}
_MAY_NEED_REWRITING = re.compile(rf"\b({'|'.join(_CONSUMERS)}|cast)\s*\(|\bhash\b")


def compile_program(source: str, path: str) -> CodeType:
    if not _MAY_NEED_REWRITING.search(source):
        return compile(source, path, "exec", dont_inherit=True)
    tree = ast.parse(source, path)
    nodes = list(_walk_nodes(tree))
    bound_names = {name for node, _ in nodes if (name := _get_bound_name(node))}
    for node, function in nodes:
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            if name in _CONSUMERS and function is not None:
                node.args = [_add_prefetching(argument, bound_names) for argument in node.args]
            elif name == "cast" and node.args:
                _widen_type_code(node.args[0])
        # A dict truncates the result of `__hash__` to 32 bits anyway.
        elif _is_builtin(node, "hash", bound_names) and function != "__hash__":
            vars(node)["id"] = "<hash>"
    return compile(tree, path, "exec", dont_inherit=True)


def _walk_nodes(tree: ast.AST) -> Iterator[tuple[ast.AST, str | None]]:
    """Yields each node of `tree` with the name of its enclosing function, if any."""
    pending: list[tuple[ast.AST, str | None]] = [(tree, None)]
    while pending:
        node, function = pending.pop()
        yield node, function
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            function = getattr(node, "name", "<lambda>")
        pending += [(child, function) for child in ast.iter_child_nodes(node)]


def _get_bound_name(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return name
        case ast.FunctionDef() | ast.ClassDef():
            return node.name
        case ast.alias():
            return node.asname or node.name
    return None


def _widen_type_code(argument: ast.expr) -> None:
    """Makes `memoryview.cast("l")` and `cast("L")` use 64-bit items."""
    if isinstance(argument, ast.Constant) and argument.value in ("l", "L"):
        argument.value = int64_shims.INT64_TYPE_CODES[str(argument.value)]


def _add_prefetching(argument: ast.expr, bound_names: set[str]) -> ast.expr:
    """Adds prefetching to `argument` if it is a generator or `map` that may call the program's
    functions.
    """

    def may_recurse(function: ast.expr) -> bool:
        name = function.id if isinstance(function, ast.Name) else ""
        return name in bound_names or not hasattr(builtins, name)

    match argument:
        case ast.GeneratorExp() if any(
            isinstance(node, ast.Call) and may_recurse(node.func) for node in ast.walk(argument)
        ):
            call = ast.Call(_create_name_node("<prefetch>", argument), [argument], [])
            return ast.copy_location(call, argument)
        case ast.Call(args=[function, _, *_], keywords=[]):
            if _is_builtin(argument.func, "map", bound_names) and may_recurse(function):
                argument.func = _create_name_node("<map>", argument.func)
    return argument


def _is_builtin(node: ast.AST, name: str, bound_names: set[str]) -> bool:
    return isinstance(node, ast.Name) and node.id == name and name not in bound_names


def _create_name_node(name: str, original_node: ast.expr) -> ast.Name:
    return ast.copy_location(ast.Name(name, ast.Load()), original_node)
