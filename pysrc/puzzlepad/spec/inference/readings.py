"""What one sentence says about the input. Each language's reader produces these records.

A *noun* is the lower-case stem of a content word, without plural endings or particles. Nouns link a
sentence to an unnamed value: "N lines with the heights" and "each height is at most 100".
"""

from typing import Literal, NamedTuple

from puzzlepad.spec.model import Kind
from puzzlepad.spec.statement.model import Sentence

SUBJECT = "@"  # In `Fact.code`, it stands for the value that `Fact.nouns` describe.


class ValueMention(NamedTuple):
    """A value, or a run of values, in a line of the input."""

    name: str | None  # "A" for `A_i` and for `A_1, ..., A_N`, but "x_1" for a scalar of that name.
    nouns: tuple[str, ...] = ()
    kind: Kind | None = None
    # How many are in the line, such as "N" or "3". "?" means several.
    count: str | None = None  # type: ignore[assignment]
    counted_nouns: tuple[str, ...] = ()  # What it is the number of: ("vertex",), ("test", "case").


class LineMention(NamedTuple):
    values: tuple[ValueMention, ...]  # Empty if the sentence only says how many lines there are.
    row_count: str | None = None  # How many such lines follow, such as "N - 1". "?" means several.
    line_number: int | None = None  # From "the second line". -1 is the last line.
    is_elaboration: bool = False  # Whether it describes the previous mention's lines: "each line".


class BlockMention(NamedTuple):
    """The input, or its remainder, is a sequence of test cases."""

    end: Literal["count", "sentinel", "eof", "unknown"]
    text: str | None = None  # The count's name, or the sentinel line.


class FormatMention(NamedTuple):
    """The statement shows its format. `lines` are a spec's format lines, with their indentation."""

    lines: tuple[str, ...]


Mention = LineMention | BlockMention | FormatMention


class Fact(NamedTuple):
    """`code` is one constraint line of a spec: "1 <= N <= 100", "@ <= 10^9", "@: distinct".

    A graph's arguments may be left to the layout: "tree(@)", "graph(@): connected". With SUBJECT
    and no `nouns`, the subject is the values that this sentence, or else the last one, mentions.
    """

    code: str
    nouns: tuple[str, ...] = ()
    is_universal: bool = False  # Whether SUBJECT is every number: "All numbers are at most 100."


class Reading(NamedTuple):
    sentence: Sentence
    mentions: tuple[Mention, ...] = ()
    facts: tuple[Fact, ...] = ()
    # False if the sentence may restrict the input in a way that `facts` do not express. Outside the
    # input and constraints sections, that applies only to a guarantee.
    is_understood: bool = True
