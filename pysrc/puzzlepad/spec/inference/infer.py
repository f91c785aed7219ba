"""Infers a spec's text from a problem's samples and statement."""

from collections.abc import Sequence
from importlib import import_module

from puzzlepad.spec.inference.blank_lines import add_blank_lines
from puzzlepad.spec.inference.completion import complete_draft
from puzzlepad.spec.inference.cue_guesses import add_cue_guesses
from puzzlepad.spec.inference.draft import SpecDraft
from puzzlepad.spec.inference.facts import FactApplier
from puzzlepad.spec.inference.layout_selection import select_layout
from puzzlepad.spec.inference.outline import Outline
from puzzlepad.spec.inference.readings import Reading
from puzzlepad.spec.inference.references import list_reference_sentences
from puzzlepad.spec.inference.rendering import list_entries, render_spec
from puzzlepad.spec.statement.model import Statement

_READER_PACKAGES = {"en": "english", "ko": "korean"}


def infer_spec(
    samples: Sequence[str],
    statement: Statement | None,
    sources: Sequence[str] = (),
    lang: str = "en",
) -> str:
    """Returns a spec that accepts all `samples`, with comments in `lang`.

    `sources` are the texts of programs that read the input. Raises InputError if neither `samples`
    nor `statement` gives a layout.
    """
    return assemble_spec(samples, _read_statement(statement) if statement else [], sources, lang)


def assemble_spec(
    samples: Sequence[str],
    readings: Sequence[Reading],
    sources: Sequence[str] = (),
    lang: str = "en",
) -> str:
    """Like `infer_spec`, for a statement that has been read."""
    samples = [sample for sample in dict.fromkeys(samples) if sample.strip()]
    layout = select_layout(Outline(readings), samples, sources)
    format_lines = add_blank_lines(layout.format_lines, layout.kind_lines, samples)
    draft = SpecDraft(format_lines, samples)
    draft.add_kinds(layout.kind_lines)
    unresolved_sentences = FactApplier(draft, layout.slots, readings).apply_facts()
    unresolved_sentences += add_cue_guesses(draft, readings, unresolved_sentences)
    unresolved_sentences += list_reference_sentences(draft, layout.slots, readings)
    unresolved_sentences += complete_draft(draft, layout, unresolved_sentences)
    entries = list_entries(draft)
    return render_spec(format_lines, layout.doubt, entries, unresolved_sentences, lang)


def _read_statement(statement: Statement) -> list[Reading]:
    # Imported late: a reader compiles many patterns, and a statement needs only one reader.
    reader = import_module(f"{__package__}.{_READER_PACKAGES[statement.language]}.reader")
    readings: list[Reading] = reader.read_statement(statement)
    return readings
