"""The state that one sentence of a statement leaves for the next."""

from dataclasses import dataclass, field

from puzzlepad.spec.inference.korean.subjects import COUNT, Subject
from puzzlepad.spec.inference.readings import Fact, Mention, ValueMention


@dataclass
class Context:
    formula_names: frozenset[str] = frozenset()  # The letters that the statement's formulas use.
    query_names: frozenset[str] = frozenset()  # The operands in forms such as "1 i v".
    values: list[ValueMention] = field(default_factory=list)  # All that lines have mentioned.
    # The values of each list, by the expression of its length.
    lists: dict[str, tuple[ValueMention, ...]] = field(default_factory=dict)
    announced_row_count: str | None = None  # From "각 케이스는 2줄로 이루어져 있다".
    has_open_rows: bool = False  # Whether the latest mention is of several lines.
    line_values: tuple[ValueMention, ...] = ()  # Those of the latest sentence with a line.
    # What a clause with no topic is about. None if no Subject can express that.
    subjects: list[Subject] | None = field(default_factory=list)
    defined_nouns: set[str] = field(default_factory=set)  # Those of "이 수는 ...를 의미한다".
    symbols: dict[str, tuple[str, ...]] = field(default_factory=dict)  # Each one's nouns.

    def has_name(self, name: str) -> bool:
        return name in self.query_names or any(value.name == name for value in self.values)

    def has_noun(self, noun: str) -> bool:
        return noun in self.defined_nouns or any(noun in value.nouns for value in self.values)

    def select_nouns(self, nouns: tuple[str, ...]) -> tuple[str, ...]:
        """Omits those of `nouns` that would make "도로의 길이" match "도로의 개수"."""
        counters = [value for value in self.values if value.counted_nouns]
        if COUNT in nouns and any(set(x.counted_nouns) & set(nouns) for x in counters):
            return nouns
        misleading_nouns = {noun for counter in counters for noun in counter.nouns}
        for value in self.values:
            misleading_nouns -= set(() if value.counted_nouns else value.nouns)
        return tuple(noun for noun in nouns if noun not in misleading_nouns and noun != COUNT)


@dataclass
class Findings:
    """What the clauses of one sentence have said so far."""

    mentions: list[Mention] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    is_understood: bool = True
    has_line: bool = False  # Whether `mentions` has a line, and not only nouns for known names.
    # The symbols that the sentence explains, such as "#" in "'#'은 벽이다", and whose they are.
    symbols: list[str] = field(default_factory=list)
    symbol_owner: Subject | None = None

    def add_facts(self, facts: list[Fact] | None) -> None:
        """None stands for a restriction that could not be expressed."""
        self.facts += facts or ()
        self.is_understood &= facts is not None
