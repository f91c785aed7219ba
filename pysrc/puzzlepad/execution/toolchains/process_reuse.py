"""Decides by static analysis whether one process may serve several runs of a Python program.

The program may modify only its own globals, the standard streams, its arguments, the recursion
limit and the state of `random`, all of which the launcher resets. The analysis is conservative: a
rejected program only costs a fork for each run. It detects common contest code, and is not a
sandbox: a program can evade it deliberately.

The rules keep shared mutable objects out of the program's reach:
- A module is used only as `module.name`, where the name is a public function, class or constant.
- No attribute is private, and none leads to a stack frame.
- An attribute is assigned only on the `self` of a method.
"""

import ast
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib import import_module

ALLOWED_MODULES = {
    *("array", "bisect", "collections", "copy", "dataclasses", "fractions", "functools", "heapq"),
    *("itertools", "math", "operator", "random", "re", "string", "sys", "typing"),
}
_ALLOWED_IN_SYS = {
    *("argv", "stdin", "stdout", "stderr", "exit"),
    *("getrecursionlimit", "setrecursionlimit", "maxsize", "float_info"),
}
# These members take an attribute's name or code as a string, or have a global registry.
_REFLECTIVE_MEMBERS = {
    *("attrgetter", "methodcaller", "Formatter", "update_wrapper", "make_dataclass"),
    *("get_type_hints", "ForwardRef", "evaluate_forward_ref", "overload", "get_overloads"),
    *("singledispatch", "singledispatchmethod", "cached_property"),
}
# These functions modify their argument. As decorators they get only the program's own definitions.
_MUTATING_DECORATORS = {
    *("dataclass", "total_ordering", "wraps", "final", "override", "no_type_check"),
    *("no_type_check_decorator", "runtime_checkable", "dataclass_transform"),
}
_FORBIDDEN_ATTRIBUTES = {
    *("detach", "reconfigure", "register", "gi_frame", "cr_frame", "ag_frame", "tb_frame"),
}
_FORBIDDEN_NAMES = {
    *("getattr", "setattr", "delattr", "globals", "locals", "vars", "eval", "exec", "compile"),
    *("breakpoint", "help", "__builtins__", "__import__", "__loader__", "__spec__"),
}
_CONSTANT_TYPES = (int, float, str, bytes)
_FILE_NAME = "<process reuse>"

# Suppresses the parser's warnings here, because the program's own run prints them.
warnings.filterwarnings("ignore", module=r"<process reuse>")


def can_reuse_process(source: bytes) -> bool:
    try:
        tree = ast.parse(source, _FILE_NAME)
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # The syntax may be newer.
        return False
    nodes = list(ast.walk(tree))
    return all(map(_ProcessReuseChecker(nodes).is_allowed, nodes))


@cache
def get_allowed_members(module_name: str) -> frozenset[str]:
    if module_name == "sys":
        return frozenset(_ALLOWED_IN_SYS)
    members = vars(import_module(module_name))
    return frozenset(
        name
        for name in _get_exported_names(module_name)
        if callable(members.get(name)) or isinstance(members.get(name), _CONSTANT_TYPES)
    ).difference(_REFLECTIVE_MEMBERS)


def _get_exported_names(module_name: str) -> list[str]:
    module = import_module(module_name)
    return getattr(module, "__all__", [name for name in vars(module) if not name.startswith("_")])


class _ProcessReuseChecker:
    def __init__(self, nodes: list[ast.AST]) -> None:
        self._modules_by_name: dict[str, set[str]] = defaultdict(set)
        self._restricted_names = set(_FORBIDDEN_NAMES)  # Any use of these is rejected.
        self._decorator_names: set[str] = set()  # These are allowed only as decorators.
        self._class_names: set[str] = set()
        self._method_names: set[str] = set()
        self._attribute_bases = {node.value for node in nodes if isinstance(node, ast.Attribute)}
        self._decorators: set[ast.AST] = set()
        self._instance_attributes: set[ast.AST] = set()
        for node in nodes:
            self._record_definitions(node)

    def is_allowed(self, node: ast.AST) -> bool:
        match node:
            case ast.Import(names=aliases):
                return all(alias.name in ALLOWED_MODULES for alias in aliases)
            case ast.ImportFrom(module=module, names=aliases, level=level):
                if level or module not in ALLOWED_MODULES:
                    return False
                return all(alias.name in {"*", *get_allowed_members(module)} for alias in aliases)
            case ast.Attribute():
                return node in self._instance_attributes or self._is_attribute_allowed(node)
            case ast.MatchClass(kwd_attrs=names):
                return all(map(_is_public, names))
            case ast.Name(id=name, ctx=ast.Load()) if name in self._modules_by_name:
                return node in self._attribute_bases and name not in self._restricted_names
            case ast.Name(id=name) if name in self._decorator_names:
                return node in self._decorators
            case ast.Name(id=name):
                return name not in self._restricted_names
        return True

    def _is_attribute_allowed(self, node: ast.Attribute) -> bool:
        if not (isinstance(node.ctx, ast.Load) and _is_public(node.attr)):
            return False
        base_name = node.value.id if isinstance(node.value, ast.Name) else ""
        if base_name in self._class_names and node.attr in self._method_names:
            return False  # An unbound method takes any object as `self`.
        return all(
            node.attr in get_allowed_members(module)
            and (node.attr not in _MUTATING_DECORATORS or node in self._decorators)
            for module in ALLOWED_MODULES.intersection(self._modules_by_name.get(base_name, ()))
        )

    def _record_definitions(self, node: ast.AST) -> None:
        match node:
            case ast.Import(names=aliases):
                for alias in aliases:
                    self._modules_by_name[alias.asname or alias.name].add(alias.name)
            case ast.ImportFrom(module=str(module), names=aliases) if module in ALLOWED_MODULES:
                members = {alias.asname or alias.name: alias.name for alias in aliases}
                if "*" in members:
                    members = {name: name for name in _get_exported_names(module)}
                    self._restricted_names |= members.keys() - get_allowed_members(module)
                self._decorator_names |= {n for n in members if members[n] in _MUTATING_DECORATORS}
            case ast.ClassDef(name=name, body=statements):
                self._class_names.add(name)
                for method in statements:
                    if isinstance(method, ast.FunctionDef):
                        attributes = list(_find_instance_attributes(method))
                        self._instance_attributes.update(attributes)
                        self._method_names.update([method.name] if attributes else [])
        for decorator in getattr(node, "decorator_list", ()):
            self._decorators.add(decorator.func if isinstance(decorator, ast.Call) else decorator)


def _is_public(name: str) -> bool:
    return not name.startswith("_") and name not in _FORBIDDEN_ATTRIBUTES


def _find_instance_attributes(method: ast.FunctionDef) -> Iterator[ast.AST]:
    """Yields each `self.name`, provided that `self` is always the instance."""
    nodes = list(ast.walk(method))
    bindings = [node for node in nodes if _binds_self(node)]
    decorators = {node.id for node in method.decorator_list if isinstance(node, ast.Name)}
    if bindings != method.args.args[:1] or not bindings or "staticmethod" in decorators:
        return
    for node in nodes:
        match node:
            case ast.Attribute(value=ast.Name(id="self"), attr=name) if name[:2] != "__":
                yield node


def _binds_self(node: ast.AST) -> bool:
    match node:
        case ast.arg(arg="self") | ast.Name(id="self", ctx=ast.Store()) | ast.MatchAs(name="self"):
            return True
        case ast.alias(name=name, asname=alias):
            return (alias or name) == "self"
    return False
