"""Completes a draft with guesses, and removes the lines that the generator cannot meet."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from math import inf

from puzzlepad.core.errors import InputError
from puzzlepad.spec.generation.generator import InputGenerator
from puzzlepad.spec.inference.codes import list_names
from puzzlepad.spec.inference.draft import Entry, SpecDraft
from puzzlepad.spec.inference.layout_selection import Layout
from puzzlepad.spec.inference.noun_guesses import (
    find_stated_roles,
    list_minimum_sizes,
    list_noun_guesses,
)
from puzzlepad.spec.inference.outline import CASE_NOUNS, INPUT_SECTIONS, Slot
from puzzlepad.spec.inference.samples.guesses import Guess, guess_constraints
from puzzlepad.spec.inference.samples.relations import EQUAL_COUNTS
from puzzlepad.spec.model import InputSpec
from puzzlepad.spec.statement.model import Sentence
from puzzlepad.spec.validation import find_violation

MAX_ATTEMPT_COUNT = 8
STRONG_LOG_ODDS = 2.0  # Such an invariant is a guess even if the statement seems to say all.
MAX_INVARIANT_ATTEMPTS = 2  # After this many unmet lines, only missing bounds are guessed.
_ORDER = re.compile(r"distinct|sorted|creasing|^[^\W\d]\S* (?:<=?|!?=) [^\W\d]\S*$")
_NUMBER_SET = re.compile(r"\S+ in \{-?[0-9].*")
_DIVISIBILITY = re.compile(r"\S+(?:: (?:odd|even|prime)| % [0-9]+ = 0)")
_DIVISIBILITY_CUE = re.compile(
    r"[홀짝배소]수|나누어|단위|\b(?:odd|even|prime|multiple|divisible)", re.IGNORECASE
)
_WORD = re.compile("[A-Za-z][A-Za-z0-9]*")


def complete_draft(
    draft: SpecDraft, layout: Layout, unresolved_sentences: Sequence[Sentence]
) -> list[Sentence]:
    """Returns the further sentences whose lines had to be removed."""
    slots = layout.slots
    is_understood = not unresolved_sentences
    doubted_names = _list_doubted_names(draft.typed_spec, unresolved_sentences)
    for entries in list_noun_guesses(draft.build_spec(), slots):
        if accepted := next(filter(draft.try_entry, entries), None):
            is_understood = False
            doubted_names.update(name.text for name in list_names(accepted.code))
    for minimum in list_minimum_sizes(draft.build_spec()):
        draft.try_entry(minimum)
    stated_entries, removed_entries = list(draft.entries), list[Entry]()
    for attempt in range(MAX_ATTEMPT_COUNT):
        allows_invariants = attempt < MAX_INVARIANT_ATTEMPTS
        draft.restore_entries([each for each in stated_entries if each not in removed_entries])
        rejected_codes = {entry.code for entry in removed_entries if allows_invariants}
        guesses = _list_guesses(
            draft, slots, doubted_names, unresolved_sentences, is_understood, allows_invariants
        )
        for guess in guesses if layout.doubt else _remove_equal_counts(guesses):
            if guess.code not in rejected_codes:
                draft.add_guess(Entry(guess.code, doubt=guess.reason))
        error_line = _find_error_line(draft)
        entry = draft.get_entry(error_line) if error_line else None
        if not error_line or not (allows_invariants or entry in stated_entries):
            break
        removed_entries += [entry] if entry else []
    return [entry.sentence for entry in removed_entries if entry.sentence]


def _list_guesses(
    draft: SpecDraft,
    slots: Mapping[str, Slot],
    doubted_names: set[str],
    unresolved_sentences: Sequence[Sentence],
    is_understood: bool,
    allows_invariants: bool,
) -> list[Guess]:
    """Returns the missing bounds and, unless the statement is enough, the samples' invariants."""
    spec = draft.build_spec()
    sample_values = draft.read_samples(spec)
    roles = find_stated_roles(slots)
    guesses = guess_constraints(spec, sample_values, roles, bounds_only=True)
    case_counters = {name for name, slot in slots.items() if slot.counted_nouns & CASE_NOUNS}
    open_names = {name.text for guess in guesses for name in list_names(guess.code)}
    if not allows_invariants or not sample_values:
        return guesses
    all_guesses = [
        guess
        for guess in guess_constraints(spec, sample_values, roles)
        if not _narrows_stated_range(guess, open_names, unresolved_sentences)
    ]
    if not is_understood or open_names - case_counters:
        return [each for each in all_guesses if _is_needed(each, doubted_names | open_names)]
    return guesses + [each for each in all_guesses if STRONG_LOG_ODDS <= each.log_odds < inf]


def _narrows_stated_range(
    guess: Guess, open_names: set[str], unresolved_sentences: Sequence[Sentence]
) -> bool:
    """Whether `guess` excludes most of a stated range, and no unresolved sentence suggests it."""
    if any(name.text in open_names for name in list_names(guess.code)):
        return False
    if _NUMBER_SET.fullmatch(guess.code):
        return not unresolved_sentences
    has_cue = any(_DIVISIBILITY_CUE.search(each.text) for each in unresolved_sentences)
    is_weak = guess.log_odds < STRONG_LOG_ODDS and not has_cue
    return is_weak and bool(_DIVISIBILITY.fullmatch(guess.code))


def _remove_equal_counts(guesses: list[Guess]) -> list[Guess]:
    """In a stated format, `M = N` matters only if another guess may confuse M with N."""
    use_counts = Counter(name.text for guess in guesses for name in list_names(guess.code))
    return [
        guess
        for guess in guesses
        if guess.reason != EQUAL_COUNTS
        or any(use_counts[name.text] > 1 for name in list_names(guess.code))
    ]


def _list_doubted_names(spec: InputSpec, sentences: Sequence[Sentence]) -> set[str]:
    """Returns the variables that `sentences` may restrict: those named, or else all."""
    doubted_names: set[str] = set()
    for sentence in sentences:
        names = spec.variables.keys() & _WORD.findall(sentence.text)
        has_array = any(spec.variables[name].loops for name in names)
        is_general = sentence.section in INPUT_SECTIONS and not has_array
        doubted_names |= set(spec.variables) if is_general else names
    return doubted_names


def _is_needed(guess: Guess, doubted_names: set[str]) -> bool:
    """A guess that excludes ties hides common bugs, so it needs a reason besides the samples."""
    names = {text for name in list_names(guess.code) for text in (name.text, name.spelling)}
    excludes_ties = _ORDER.search(guess.code) and guess.log_odds < STRONG_LOG_ODDS
    return not excludes_ties or not names.isdisjoint(doubted_names)


def _find_error_line(draft: SpecDraft) -> int | None:
    """Returns a line of the draft's spec that a sample breaks, or that the generator fails on."""
    try:
        spec = draft.build_spec()
        for values in draft.read_samples(spec):
            if violation := find_violation(spec, values):
                return violation.constraint.line
        InputGenerator(spec)
    except InputError as error:
        # Another attempt would be as slow, and no one line is at fault.
        return None if error.message.key == "generation.too_slow" else error.line
    return None
