"""Draws one string of a given length: over an alphabet, with balanced brackets, or by a pattern."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from puzzlepad.spec.generation.drawing.sampler import Sampler
from puzzlepad.spec.generation.planning.pattern_lengths import PatternLengths, list_bits
from puzzlepad.spec.generation.planning.plan import TextRules
from puzzlepad.spec.model import Variable
from puzzlepad.spec.patterns import PatternNode

BRACKET_PAIRS = (("(", ")"), ("[", "]"), ("{", "}"))


def get_alphabet(variable: Variable, rules: TextRules) -> str:
    """Without a stated alphabet, a string has lowercase letters, or if balanced, parentheses."""
    if not rules.alphabet and any(each.name == "balanced" for each in rules.properties):
        return "()"
    return rules.alphabet or " " * variable.has_spaces + ascii_lowercase


class WordDrawer:
    """Draws the strings of one variable in one input. All strings share a subset of an alphabet."""

    def __init__(self, sampler: Sampler, variable: Variable, rules: TextRules) -> None:
        self._sampler, self._rules = sampler, rules
        self._lengths = PatternLengths()
        self.alphabet = get_alphabet(variable, rules)
        subsets, key = sampler.characters_by_alphabet, (self.alphabet, rules.counted)
        if key not in subsets:
            subsets[key] = self._pick_characters()
        self._characters = subsets[key]
        self._is_balanced = any(each.name == "balanced" for each in rules.properties)

    def _pick_characters(self) -> str:
        """Returns the characters to draw from. One that is repeated is drawn more often."""
        sampler, letters = self._sampler, self.alphabet.replace(" ", "")
        if sampler.is_exhaustive:
            return letters + " " * (" " in self.alphabet)
        letters = "".join(each for each in letters if each not in self._rules.counted) or letters
        size = sampler.pick_item((2, 2, 3, 3, 5, len(letters), len(letters), len(letters)))
        if size < len(letters) and sampler.profile.window_scale < 10:
            letters = (
                letters if sampler.draw_boolean(0.4) else "".join(sampler.shuffle_items([*letters]))
            )[:size]
        if sampler.draw_boolean(0.35):
            letters += sampler.pick_item(letters) * len(letters) * sampler.pick_item((1, 1, 3))
        return letters + " " * (" " in self.alphabet) * (1 + len(letters) // 5)

    def draw_word(self, length: int, *, is_uniform: bool = False) -> str:
        """With `is_uniform`, every string of the whole alphabet is as likely as any other."""
        sampler, rules = self._sampler, self._rules
        if rules.members:
            members = [each for each in rules.members if len(each) == length] or rules.members
            return members[sampler.pick_index(len(members))]
        if rules.pattern:
            return "".join(self._match_node(rules.pattern, length))
        if self._is_balanced and not sampler.is_exhaustive:
            return self._draw_balanced(length)
        characters = self.alphabet if is_uniform else self._characters
        items = [characters[each] for each in sampler.list_indices(0, len(characters), length)]
        if not is_uniform and not sampler.is_exhaustive:
            items = sampler.arrange_items(items)
        if " " in characters:  # A space stands alone, and at neither end.
            letters = characters.replace(" ", "")
            for index in range(length):
                if items[index] == " " and (index in (0, length - 1) or items[index - 1] == " "):
                    items[index] = sampler.pick_item(letters)
        return "".join(items)

    def _draw_balanced(self, length: int) -> str:
        sampler, alphabet = self._sampler, self.alphabet
        pairs = [pair for pair in BRACKET_PAIRS if pair[0] in alphabet and pair[1] in alphabet]
        others = [each for each in alphabet if each not in " ()[]{}"]
        pair_count = sampler.pick_index(length // 2 + 1) if others else length // 2
        pair_count *= bool(pairs)
        opening_rate = sampler.pick_item((0.5, 0.5, 0.5, 0.2, 0.8, 1))
        closers: list[str] = []
        brackets = []
        for remaining_count in range(2 * pair_count, 0, -1):
            if len(closers) < remaining_count and (
                not closers or sampler.draw_boolean(opening_rate)
            ):
                opener, closer = sampler.pick_item(pairs)
                closers.append(closer)
                brackets.append(opener)
            else:
                brackets.append(closers.pop())
        items = [sampler.pick_item(others or alphabet) for _ in range(length)]
        indices = sorted(sampler.sample_indices(0, length, len(brackets)))
        for index, bracket in zip(indices, brackets, strict=True):
            items[index] = bracket
        return "".join(items)

    def _match_node(self, node: PatternNode, length: int) -> Iterator[str]:
        """Yields `length` characters that match `node`, which must allow that length."""
        sampler, lengths = self._sampler, self._lengths
        if isinstance(node, str):
            yield node[sampler.pick_index(len(node))]
            return
        repetitions = lengths.list_repetition_lengths(node)
        counts = range(node.min_count, node.max_count + 1)
        count = self._pick_option([each for each in counts if repetitions[each] >> length & 1])
        for later_count in reversed(range(count)):
            part = self._pick_length(repetitions[1], repetitions[later_count], length)
            length -= part
            sequences = [
                each
                for each in node.alternatives
                if lengths.list_suffix_lengths(each)[-1] >> part & 1
            ]
            yield from self._match_sequence(sequences[sampler.pick_index(len(sequences))], part)

    def _match_sequence(self, sequence: Sequence[PatternNode], length: int) -> Iterator[str]:
        suffixes = self._lengths.list_suffix_lengths(sequence)
        for node, later in zip(sequence, reversed(suffixes[:-1]), strict=True):
            part = self._pick_length(self._lengths.get_lengths(node), later, length)
            length -= part
            yield from self._match_node(node, part)

    def _pick_length(self, own: int, later: int, total: int) -> int:
        """Returns a length of the set `own` that leaves one of the set `later`, out of `total`."""
        return self._pick_option(
            [x for x in list_bits(own) if x <= total and later >> total - x & 1]
        )

    def _pick_option(self, options: list[int]) -> int:
        return options[self._sampler.pick_index(len(options))]
