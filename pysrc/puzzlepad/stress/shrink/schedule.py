"""The shrink passes, and the order in which they run.

Every pass replaces `context.best` only with an input that has a lower `sort_key` and the same kind
of failure, and is deterministic for a given seed. Each pass's docstring adds its own invariant.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from puzzlepad.engine.cases import HelperProgramError
from puzzlepad.engine.problem import ShrinkContext
from puzzlepad.engine.scheduler import Steps
from puzzlepad.stress.generation.pool import CasePredicate, GeneratorPool
from puzzlepad.stress.generation.profile import LARGE_INPUT_CHARS, GeneratorProfile
from puzzlepad.stress.package.model import ProblemPackage
from puzzlepad.stress.package.roles import is_single_generator
from puzzlepad.stress.shrink.choice_sequence import ChoiceSequencePass
from puzzlepad.stress.shrink.resample import ResamplePass
from puzzlepad.stress.shrink.sort_key import count_tokens

if TYPE_CHECKING:  # These load the spec's modules, which start-up does not need.
    from puzzlepad.spec.model import InputSpec
    from puzzlepad.stress.shrink.spec_resample import SpecResamplePass
    from puzzlepad.stress.shrink.text_reduction import TextReductionPass

# The number of seeds to resample in each round. A slow generator completes only the first round.
ROUND_SEED_COUNTS = (24, 100, 400)
MAX_RESAMPLED_GENERATORS = 4
TINY_INPUT_TOKENS = 3  # The last round is skipped for an input of at most this many tokens.


class ShrinkMethod(Enum):
    """A family of passes, as the summary reports it."""

    RESAMPLE = "resample"
    CHOICE_SEQUENCE = "choice_sequence"
    SPEC_REDUCTION = "spec_reduction"
    TEXT_REDUCTION = "text_reduction"


class _PassState(NamedTuple):
    context: ShrinkContext
    seed: int
    time_limit: float
    has_validator: bool
    spec: InputSpec | None
    tried_methods: set[ShrinkMethod]  # A pass adds its method when it starts.
    is_plausible: CasePredicate = lambda _: True


def _resample_generators(
    state: _PassState, resampler: ResamplePass, profiles: list[GeneratorProfile], seed_count: int
) -> Steps[None]:
    """Tries new seeds. Invariant: the result is a plausible generator output with fewer tokens."""
    for profile in profiles:
        state.tried_methods.add(ShrinkMethod.RESAMPLE)
        yield from resampler.resample_generator(profile, seed_count)


def _lower_size_choices(state: _PassState) -> Steps[None]:
    """Lowers the first choices that are sizes. Invariant: the result is a plausible output."""
    if choice_pass := (yield from _start_choice_pass(state)):
        yield from choice_pass.lower_leading_sizes()


def _delete_text_items(state: _PassState) -> Steps[None]:
    """Deletes chunks of cases, rows and columns. Invariant: the result is valid."""
    if text_pass := _start_text_pass(state):
        yield from text_pass.delete_chunks()


def _minimize_choices(state: _PassState) -> Steps[None]:
    """Deletes, resamples and lowers any choice. Invariant: the result is a plausible output."""
    if choice_pass := (yield from _start_choice_pass(state)):
        yield from choice_pass.minimize_choices()


def _minimize_text(state: _PassState) -> Steps[None]:
    """Deletes items, and lowers or replaces values. Invariant: the result is valid."""
    if text_pass := _start_text_pass(state):
        yield from text_pass.minimize_text()


# These follow each round of resampling, cheap passes first. An input that a text pass has edited
# has no choice sequence, so each choice pass precedes the corresponding text pass.
_REDUCTION_PASSES: tuple[Callable[[_PassState], Steps[None]], ...] = (
    _lower_size_choices,
    _delete_text_items,
    _minimize_choices,
    _minimize_text,
)


class ShrinkSchedule:
    def __init__(self, package: ProblemPackage, pool: GeneratorPool, time_limit: float) -> None:
        self.tried_methods: set[ShrinkMethod] = set()
        self._package = package
        self._pool = pool
        self._time_limit = time_limit

    def run_passes(
        self, context: ShrinkContext, seed: int, spec: InputSpec | None = None
    ) -> Steps[None]:
        """With a `spec`, the judge must reject invalid inputs even if there is no validator."""
        if context.best.judgement.status == "wrong" and not self._package.has_oracle:
            return  # Stored answers cannot judge the output for a new input.
        has_validator = bool(self._package.validator)
        state = _PassState(context, seed, self._time_limit, has_validator, spec, self.tried_methods)
        profiles = yield from self._select_profiles(context, seed)
        is_large = len(context.best.text) > LARGE_INPUT_CHARS
        if is_large and not any(profile.size_choice_count for profile in profiles):
            # No generator is known to produce a smaller input, and each attempt would be slow.
            yield from _delete_text_items(state)
        is_plausible = yield from self._pool.learn_plausibility(context, profiles, seed)
        yield from _run_rounds(state._replace(is_plausible=is_plausible), profiles)

    def _select_profiles(self, context: ShrinkContext, seed: int) -> Steps[list[GeneratorProfile]]:
        """Profiles the failing input's generator and the first few others, except constant ones."""
        invocation = context.best.case.provenance.invocation
        generators = [invocation.generator] if invocation else []
        generators += [g for g in self._package.generators if not is_single_generator(g.program)]
        profiles = {}
        for generator in list(dict.fromkeys(generators))[:MAX_RESAMPLED_GENERATORS]:
            try:
                profile = yield from context.run_work(self._pool.load_profile(generator, seed))
            except HelperProgramError:
                continue  # A failing generator must not prevent shrinking with the others.
            if not profile.is_constant:
                profiles[profile.generator] = profile
        return list(profiles.values())


def _run_rounds(state: _PassState, profiles: list[GeneratorProfile]) -> Steps[None]:
    context = state.context
    resampler = ResamplePass(context, state.seed, state.time_limit, state.is_plausible)
    spec_resampler = None if profiles else _start_spec_resampler(state)
    last_reduced = None
    for seed_count in ROUND_SEED_COUNTS:
        is_last_round = seed_count == ROUND_SEED_COUNTS[-1]
        if is_last_round and count_tokens(context.best.text) <= TINY_INPUT_TOKENS:
            return
        previous_count = resampler.candidate_count
        yield from _resample_generators(state, resampler, profiles, seed_count)
        has_new_inputs = resampler.candidate_count > previous_count
        if spec_resampler:
            state.tried_methods.add(ShrinkMethod.RESAMPLE)
            has_new_inputs = yield from spec_resampler.resample_spec(seed_count)
        if context.best is not last_reduced:
            for run_pass in _REDUCTION_PASSES:
                yield from run_pass(state)
            last_reduced = context.best
        elif not has_new_inputs and all(p.is_hooked for p in profiles):
            return  # Even with forced choices, the generators produced no new smaller input.


def _start_choice_pass(state: _PassState) -> Steps[ChoiceSequencePass | None]:
    """Returns None unless recorded choices reproduce the best input."""
    choice_pass = ChoiceSequencePass(
        state.context, state.seed, state.time_limit, state.is_plausible
    )
    if not (yield from choice_pass.record_choices()):
        return None
    state.tried_methods.add(ShrinkMethod.CHOICE_SEQUENCE)
    return choice_pass


def _start_spec_resampler(state: _PassState) -> SpecResamplePass | None:
    if not state.spec:
        return None
    from puzzlepad.stress.shrink.spec_resample import SpecResamplePass

    return SpecResamplePass(state.context, state.spec, state.seed)


def _start_text_pass(state: _PassState) -> TextReductionPass | None:
    """Returns None if there is no validator or spec to reject invalid edits."""
    if not (state.has_validator or state.spec):
        return None
    from puzzlepad.stress.shrink.text_reduction import TextReductionPass

    has_validator = state.has_validator
    method = ShrinkMethod.TEXT_REDUCTION if has_validator else ShrinkMethod.SPEC_REDUCTION
    state.tried_methods.add(method)
    return TextReductionPass(state.context, state.seed, state.spec, has_validator=has_validator)
