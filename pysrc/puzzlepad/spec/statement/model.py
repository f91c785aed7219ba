"""A statement without its markup."""

from typing import Literal, NamedTuple

Section = Literal["legend", "input", "constraints", "output", "note"]


class Sentence(NamedTuple):
    """`text` has its formulas in the spec's notation: `1 <= A_i <= 2*10^5`, `A_{i,j}`, `...`.

    A number has no thousands separators. A line of a format block is one sentence.
    """

    text: str
    section: Section
    paragraph: int  # Consecutive sentences of one paragraph, list item or block share this.
    is_preformatted: bool = False  # Whether the markup shows it in a code block.
    # The powers in `text` that were restored without evidence, as "10^5" from "105".
    guessed_powers: tuple[str, ...] = ()


class Sample(NamedTuple):
    text: str
    answer: str | None


class Statement(NamedTuple):
    language: Literal["en", "ko"]
    sentences: tuple[Sentence, ...]
    samples: tuple[Sample, ...] = ()
    title: str | None = None
    time_limit: float | None = None  # In seconds.
    memory_limit: float | None = None  # In MB.
    tolerance: float | None = None  # The error that it allows in a real answer.
    ignore_case: bool = False
    has_several_answers: bool = False  # Whether it accepts any one of them.
