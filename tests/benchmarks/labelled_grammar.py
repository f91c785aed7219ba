"""Checks an input against a labelled grammar and its constraints. It imports nothing of Puzzlepad.

A label looks like this, where `<s>` is a space and `<n>` is a line break:

    <S>->[n] <n> <T_n>      <T_i>-><T_i-1> <s> a_i      <T_1>->a_1      1<=n<=100      a_i!=a_j
"""

import re
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise, product
from math import gcd
from operator import eq, ge, gt, le, lt, ne
from types import CodeType
from typing import NamedTuple

from tests.benchmarks.label_notation import LENGTH, STRING, normalize_constraint, split_arguments

NUMBER = re.compile(r"-?\d+(\.\d+)?")
NAME = r"[A-Za-z][A-Za-z0-9]*'?(?:_(?:\{[\w,]+\}|\w+(?:,[ij1]\b)?))?"
CHARACTERS = re.compile(r"(\[[^\]]+\])\{([^{},]+)(?:,([^{},]+))?\}")
COMPARATORS = {"<": lt, "<=": le, ">": gt, ">=": ge, "=": eq, "==": eq, "!=": ne}
MAX_EXTRA_SYMBOL_COUNT = 1000
FUNCTION_NAMES = ("min", "max", "abs", "gcd")
SEPARATORS = {"<s>": " ", "<n>": "\n"}


class LabelError(Exception):
    """The label is malformed, or has a notation that this checker lacks."""


class InvalidInputError(Exception):
    pass


class Expression(NamedTuple):
    code: CodeType
    names: frozenset[str]


class Symbol(NamedTuple):
    kind: str  # "text", "variable", "characters", "nonterminal" or "choice".
    value: object
    bounds: tuple[Expression, ...] = ()


class Checker:
    """Raises LabelError if it cannot interpret every production and constraint."""

    def __init__(self, productions: list[str], constraints: list[str]) -> None:
        rules = [production.partition("->")[::2] for production in productions]
        body = " ".join(right for _, right in rules)
        self.arrays = set(re.findall(r"(?<![<\w])([A-Za-z]+?)_?\{?(?:i|i,?j|j)\b", body))
        tokens = [token.strip("[]") for token in re.split(r"[ |]", body)]
        self.scalars = self.arrays.intersection(tokens)  # As `a`, beside an array `a_i`.
        self.variables = list(
            dict.fromkeys(self.get_key(x) for x in tokens if re.fullmatch(NAME, x))
        )
        # The `n` of `[a-z]{n}`, if the input does not contain it. The first such string sets it.
        known_names = {name.lower() for name in (*self.variables, "i")}
        lengths = re.findall(r"\]\{([A-Za-z])\}", body)
        self.implicit_lengths = {x for x in lengths if x.lower() not in known_names}
        self.variables[:0] = sorted(self.implicit_lengths)
        if len(set(CHARACTERS.findall(body))) == 1:
            self.variables += [LENGTH, STRING]
            self.arrays.add(STRING)
        self.rules: dict[tuple[str, str], list[Symbol]] = {}
        for left, right in rules:
            match = re.fullmatch(r"<(\w+?)(?:_(i|\d+))?>", left.strip())
            if not match or (match[1], match[2] or "") in self.rules:
                raise LabelError(left)
            self.rules[match[1], match[2] or ""] = list(
                map(self.parse_symbol, split_symbols(right))
            )
        self.checks: dict[str, list[tuple[str, Callable[[], bool]]]] = defaultdict(list)
        self.values: dict[str, object] = {}
        self.columns: dict[str, dict[int, object]] = defaultdict(dict)
        self.seen: dict[str, set[object]] = defaultdict(set)
        # These run after the last element of an array, and for a scalar at the end of the input.
        self.total_checks: dict[str, list[tuple[str, Callable[[], bool]]]] = defaultdict(list)
        self.length = 0  # The number of elements in the list that is being read.
        self.totals: dict[str, object] = defaultdict(int)
        self.index = 0
        for constraint in filter(str.strip, constraints):
            for chain in normalize_constraint(constraint, self.variables):
                self.add_constraint(chain)

    def get_key(self, name: str) -> str:
        """Returns "a" for the elements `a_i`, `ai` and `a_1`, and "x1" for the scalar `x_1`."""
        if name in self.scalars:
            return f"{name}scalar"
        flat = re.sub(r"[_{},']", lambda match: "p" * (match[0] == "'"), name)
        base = re.sub(r"(?<=.)[ij1]{1,2}$", "", flat)
        return base if base in self.arrays else flat

    def parse_expression(self, text: str) -> Expression:
        names = set()

        def translate_name(match: re.Match[str]) -> str:
            if match[0] in (*FUNCTION_NAMES, "sum"):
                return match[0]
            key = self.get_key(match[0])
            keys = [x for x in (key, key.swapcase(), f"{key}i") if x in (*self.variables, "i")]
            if not keys:
                raise LabelError(f"unknown name {match[0]}")
            names.add(keys[0])
            return f"get({keys[0]!r})"

        source = re.sub(r"\|([^|]+)\|", r"abs(\1)", text.replace("mod", "%").replace(" ", ""))
        if not re.fullmatch(r"[\w+\-*/^%(),.{}']+", source) or re.search(r"\^.*\^\d{2}", source):
            raise LabelError(text)
        source = re.sub(
            NAME, translate_name, re.sub(r"(?<![\w.])(\d+)([A-Za-z(])", r"\1*\2", source)
        )
        source = re.sub(r"sum\(get(\('\w+'\))\)", r"get_total\1", source)
        source = re.sub(r"\d+\.\d+", r"Fraction('\g<0>')", source)
        source = source.replace("^", "**").replace("/", "*Fraction(1)/")
        try:
            return Expression(compile(source, "label", "eval"), frozenset(names))
        except SyntaxError as error:
            raise LabelError(text) from error

    def parse_symbol(self, token: str) -> Symbol:
        if token in SEPARATORS or token == "ε":
            return Symbol("text", SEPARATORS.get(token, ""))
        if match := CHARACTERS.fullmatch(token):
            bounds = (self.parse_expression(match[2]), self.parse_expression(match[3] or match[2]))
            return Symbol(
                "characters",
                re.compile(f"[{re.escape(match[1][1:-1])}]*".replace("\\-", "-")),
                bounds,
            )
        if match := re.fullmatch(r"<([A-Za-z]+)(?:_([^<>,]+))?>", token):
            return Symbol(
                "nonterminal", match[1], (self.parse_expression(match[2]),) if match[2] else ()
            )
        if "|" in token and not re.search(r"[<>\[]", token):
            return Symbol("choice", [self.parse_option(option) for option in token.split("|")])
        if re.fullmatch(rf"{NAME}|\[{NAME}\]", token):
            return Symbol("variable", self.get_key(token.strip("[]")))
        if re.search(r"[<>\[\]{}]", token):
            raise LabelError(token)
        return Symbol("text", token)

    def parse_option(self, option: str) -> Symbol:
        return Symbol("variable", self.get_key(option)) if "_" in option else Symbol("text", option)

    def add_constraint(self, text: str) -> None:
        if numbered := self.list_numbered_scalars(text):
            for name in numbered:
                self.add_constraint(re.sub(r"[A-Za-z]+_i\b", name, text))
            return
        if match := re.fullmatch(r"([A-Za-z]+)_1!=(\d+)", text):
            key, excluded = self.get_key(f"{match[1]}_i"), int(match[2])
            self.add_check(
                text, frozenset({key}), lambda: self.index != 1 or self.values[key] != excluded
            )
            return
        left, _, right = text.partition("!=")
        if "_i" in left and right == re.sub(r"i\b", "j", left):
            columns = self.parse_expression(left)
            self.add_check(text, columns.names, lambda: self.is_new(text, self.evaluate(columns)))
            return
        if match := re.fullmatch(r"(\w+)_i([<>]=?|!=)\1_\{?i([-+])1\}?", text):
            self.add_order(text, self.get_key(f"{match[1]}_i"), match[2], match[3])
            return
        parts = re.split(r"([<>!=]=|[<>=])", text)
        if len(parts) < 3 or re.search(r"(\w+_i)\b.*\1[-+]1|(\w+_i)[-+]1.*\2\b", text):
            raise LabelError(text)
        groups = [split_arguments(part) for part in parts[::2]]
        listed = [operand for group in groups if len(group) > 1 for operand in group]
        elements = re.findall(r"\b([A-Za-z]+)_\d\b", text)
        if not all(re.fullmatch(rf"\|?{NAME}\|?", x) for x in listed) or self.arrays & {*elements}:
            raise LabelError(text)  # Two chains, or a constraint on one element.
        for (lefts, rights), operator in zip(pairwise(groups), parts[1::2], strict=True):
            for operands in product(lefts, rights):
                self.add_comparison(text, operator, *map(self.parse_expression, operands))

    def list_numbered_scalars(self, text: str) -> list[str]:
        """Returns `a1`, `a2` and so on, if they are what the only element `a_i` of `text` means."""
        bases = set(re.findall(r"([A-Za-z]+)_i\b", text))
        if len(bases) != 1 or bases <= self.arrays:
            return []
        names = [x for x in self.variables if x[:-1] in bases and x[-1].isdigit()]
        return names if len(names) > 1 else []

    def add_comparison(self, text: str, operator: str, left: Expression, right: Expression) -> None:
        compare = COMPARATORS[operator]

        def is_satisfied() -> bool:
            return compare(self.evaluate(left), self.evaluate(right))

        totals = [x for x in (left, right) if "get_total" in x.code.co_names]
        others = (left.names | right.names).difference(*(each.names for each in totals))
        if not totals or others & self.arrays:
            self.add_check(text, left.names | right.names, is_satisfied)
        else:
            self.total_checks[min(totals[0].names)].append((text, is_satisfied))

    def add_order(self, text: str, key: str, operator: str, sign: str) -> None:
        def is_ordered() -> bool:
            if self.index <= 1:
                return True
            pair = [self.columns[key][self.index - 1], self.columns[key][self.index]]
            return COMPARATORS[operator](*(pair if sign == "+" else pair[::-1]))

        self.add_check(text, frozenset({key}), is_ordered)

    def add_check(self, text: str, names: frozenset[str], check: Callable[[], bool]) -> None:
        """Runs `check` whenever the last of `names` in the input's order has been read."""
        known = [name for name in self.variables if name in names]
        if not known:
            raise LabelError(text)
        self.checks[known[-1]].append((text, check))

    def is_new(self, text: str, value: object) -> bool:
        if self.index <= 1:
            self.seen[text].clear()
        is_new = value not in self.seen[text]
        self.seen[text].add(value)
        return is_new

    def evaluate(self, expression: Expression) -> object:
        scope = {
            "get": self.get_value,
            "get_total": self.totals.__getitem__,
            "gcd": gcd,
            "Fraction": Fraction,
        }
        try:
            return eval(expression.code, scope)
        except (KeyError, TypeError) as error:
            raise LabelError(f"cannot evaluate {sorted(expression.names)}") from error

    def get_value(self, key: str) -> object:
        if key == "i" and key not in self.variables:
            return self.index
        return (
            self.columns[key].get(self.index, self.values[key])
            if key in self.arrays
            else self.values[key]
        )

    def check_input(self, text: str) -> None:
        """Raises InvalidInputError if the label does not allow `text`."""
        self.values.clear()
        self.columns.clear()
        self.totals.clear()
        text, offset = text.rstrip("\n"), 0
        stack = [(Symbol("nonterminal", "S"), 0)]
        while stack:
            if len(stack) > 4 * len(text) + MAX_EXTRA_SYMBOL_COUNT:
                raise InvalidInputError("the productions need more text than there is")
            symbol, self.index = stack.pop()
            if symbol.kind == "nonterminal":
                stack += self.expand_symbol(symbol)
            elif symbol.value in SEPARATORS.values() and stack and self.is_empty_list(*stack[-1]):
                offset += text.startswith(f"{symbol.value}\n", offset)  # It may be a blank line.
            elif (end := self.match_symbol(symbol, text, offset)) is not None:
                offset = end
            elif offset < len(text) or symbol.value not in SEPARATORS.values():
                raise InvalidInputError(
                    f"expected {symbol.value!r} at {text[offset : offset + 20]!r}"
                )
        if offset < len(text):
            raise InvalidInputError(f"extra text {text[offset : offset + 20]!r}")
        for key in self.total_checks.keys() - self.arrays:
            run_checks(self.total_checks[key], key, self.totals[key])

    def is_empty_list(self, symbol: Symbol, index: int) -> bool:
        """Whether `symbol` is a list of no elements, which needs no separator before it."""
        self.index = index
        return symbol.kind == "nonterminal" and any(self.evaluate(x) <= 0 for x in symbol.bounds)

    def expand_symbol(self, symbol: Symbol) -> list[tuple[Symbol, int]]:
        count = self.evaluate(symbol.bounds[0]) if symbol.bounds else None
        if count is not None and "i" not in symbol.bounds[0].names:
            self.length = count
        if count is not None and count <= 0:
            return []
        keys = [(symbol.value, index) for index in ([""] if count is None else [str(count), "i"])]
        rule = next((self.rules[key] for key in keys if key in self.rules), None)
        if rule is None:
            raise LabelError(f"no production for {symbol.value}")
        return [(each, self.index if count is None else count) for each in reversed(rule)]

    def match_symbol(self, symbol: Symbol, text: str, offset: int) -> int | None:
        """Returns the offset after `symbol`, or None if `text` lacks it at `offset`."""
        if symbol.kind == "text":
            return offset + len(symbol.value) if text.startswith(symbol.value, offset) else None
        if symbol.kind == "choice":
            options = sorted(symbol.value, key=lambda each: (each.kind != "text", -len(each.value)))
            ends = (self.match_symbol(option, text, offset) for option in options)
            return next((end for end in ends if end is not None), None)
        if symbol.kind == "characters":
            length = len(symbol.value.match(text, offset)[0])
            for name in symbol.bounds[0].names & self.implicit_lengths:
                if self.index not in self.columns[name]:
                    self.record_value(name, length)
            low, high = map(self.evaluate, symbol.bounds)
            length = min(length, high)
            self.record_value(LENGTH, length)
            self.record_value(STRING, text[offset : offset + length])
            return offset + length if length >= low else None
        if not (match := NUMBER.match(text, offset)):
            return None
        self.record_value(symbol.value, Fraction(match[0]) if match[1] else int(match[0]))
        return match.end()

    def record_value(self, key: str, value: object) -> None:
        self.values[key] = self.columns[key][self.index] = value
        if key != STRING:
            is_first = key in self.arrays and self.index == 1
            self.totals[key] = value + (0 if is_first else self.totals[key])
        run_checks(self.checks[key], key, value)
        if key in self.arrays and self.index == self.length:
            run_checks(self.total_checks[key], key, value)


def run_checks(checks: list[tuple[str, Callable[[], bool]]], key: str, value: object) -> None:
    for constraint, check in checks:
        if not check():
            raise InvalidInputError(f"{constraint} fails at {key} = {str(value)[:30]}")


def split_symbols(text: str) -> list[str]:
    return re.sub(r"(?<=\})(?=\[)|(?<=<[ns]>)(?=\[)", " ", text).split()
