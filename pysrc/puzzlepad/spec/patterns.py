"""Alphabets such as `[a-z]`, and patterns such as `/[A-Z][a-z]{0,9}/`.

A pattern is a regular expression with only bounded repetition. `re` is not used to match it, since
an untrusted pattern could make it backtrack without end, and generation needs the tree anyway.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message

MAX_PATTERN_SIZE = 20_000  # The number of nodes, with each repetition written out.
MAX_ALPHABET_SIZE = 20_000
MAX_GROUP_DEPTH = 10

CHARACTER_CLASS = r"\[(?:\\.|[^\]\\])+\]"
_CLASS_ITEM = re.compile(r"(\\.|.)(?:-(\\.|.))?")
_ATOM = re.compile(rf"{CHARACTER_CLASS}|\\.|[^\\\[\]{{}}()|?*+]")
_QUANTIFIER = re.compile(r"\?|\{([0-9]{1,6})(?:,([0-9]{1,6}))?\}")


@dataclass(frozen=True)
class Group:
    """Matches one of `alternatives`, each a sequence, from `min_count` to `max_count` times."""

    alternatives: tuple[tuple[PatternNode, ...], ...]
    min_count: int = 1
    max_count: int = 1


PatternNode = str | Group  # A string matches any one of its characters.


def parse_alphabet(source: str) -> str:
    """Returns the sorted characters of the class `source`, which includes its brackets."""
    characters: set[str] = set()
    for first, last in _CLASS_ITEM.findall(source[1:-1]):
        low, high = (48, 57) if first == r"\d" else (ord(first[-1]), ord((last or first)[-1]))
        if not 0 <= high - low < MAX_ALPHABET_SIZE - len(characters):
            raise InputError(Message("spec.error.alphabet", text=source))
        characters.update(filter(str.isprintable, map(chr, range(low, high + 1))))
    if not characters - {" "}:
        raise InputError(Message("spec.error.alphabet", text=source))
    return "".join(sorted(characters))


def format_alphabet(characters: str) -> str:
    """The inverse of `parse_alphabet`."""
    runs: list[str] = []
    for character in sorted(set(characters)):
        if runs and ord(character) == ord(runs[-1][-1]) + 1:
            runs[-1] += character
        else:
            runs.append(character)
    escaped = ([f"\\{each}" if each in "\\]-" else each for each in run] for run in runs)
    return (
        f"[{''.join(f'{run[0]}-{run[-1]}' if len(run) > 3 else ''.join(run) for run in escaped)}]"
    )


def parse_pattern(source: str) -> PatternNode:
    """Parses `source`, which excludes its slashes."""
    root, end = _parse_group(source, 0, 0)
    if end < len(source):
        raise InputError(Message("spec.error.pattern", text=source[end]))
    if _measure_size(root) > MAX_PATTERN_SIZE:
        raise InputError(Message("spec.error.pattern_size", limit=MAX_PATTERN_SIZE))
    return root


def match_pattern(root: PatternNode, text: str) -> bool:
    """Whether all of `text` matches. Takes at most MAX_PATTERN_SIZE steps on bit sets."""
    if len(text) > MAX_PATTERN_SIZE:
        return False
    masks: dict[str, int] = {}

    def advance_offsets(node: PatternNode, offsets: int) -> int:
        """Bit k of `offsets` is set if the match so far can end at the offset k."""
        if isinstance(node, str):
            if node not in masks:
                masks[node] = int("0" + "".join("01"[each in node] for each in reversed(text)), 2)
            return (offsets & masks[node]) << 1
        reached = 0 if node.min_count else offsets
        for count in range(1, node.max_count + 1):
            starts, offsets = offsets, 0
            for sequence in node.alternatives:
                ends = starts
                for child in sequence:
                    ends = ends and advance_offsets(child, ends)
                offsets |= ends
            if not offsets:
                break
            reached |= offsets if count >= node.min_count else 0
        return reached

    return bool(advance_offsets(root, 1) >> len(text) & 1)


def can_match_space(node: PatternNode) -> bool:
    if isinstance(node, str):
        return " " in node
    return any(can_match_space(child) for sequence in node.alternatives for child in sequence)


def _parse_group(source: str, offset: int, depth: int) -> tuple[Group, int]:
    """Parses alternatives from `offset`, and returns them with the first offset not consumed."""
    alternatives: list[list[PatternNode]] = [[]]
    while offset < len(source):
        node: PatternNode
        if source[offset] == "|":
            alternatives.append([])
            offset += 1
            continue
        if source[offset] == "(" and depth < MAX_GROUP_DEPTH:
            node, offset = _parse_group(source, offset + 1, depth + 1)
            if source[offset : offset + 1] != ")":
                raise InputError(Message("spec.error.pattern", text=source[offset:][:1] or "("))
            offset += 1
        elif atom := _ATOM.match(source, offset):
            is_single = atom[0] == " " or (len(atom[0]) <= 2 and atom[0] != r"\d")
            text = atom[0] if atom[0].startswith("[") else f"[{atom[0]}]"
            node, offset = atom[0][-1] if is_single else parse_alphabet(text), atom.end()
        else:
            break
        if quantifier := _QUANTIFIER.match(source, offset):
            low, high = int(quantifier[1] or 0), int(quantifier[2] or quantifier[1] or 1)
            if low > high:
                raise InputError(Message("spec.error.pattern", text=quantifier[0]))
            node, offset = Group(((node,),), low, high), quantifier.end()
        alternatives[-1].append(node)
    return Group(tuple(map(tuple, alternatives))), offset


def _measure_size(node: PatternNode) -> int:
    if isinstance(node, str):
        return 1
    return node.max_count * sum(sum(map(_measure_size, each)) or 1 for each in node.alternatives)
