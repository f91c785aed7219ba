"""Runs a generator many times, and the other programs only on inputs smaller than the best."""

from itertools import islice
from random import Random

from puzzlepad.engine.cases import TestCase
from puzzlepad.engine.problem import ShrinkContext
from puzzlepad.engine.result_cache import hash_input
from puzzlepad.engine.scheduler import Steps, Work
from puzzlepad.stress.generation.invocation import GeneratorInvocation, derive_seeds, generate_case
from puzzlepad.stress.generation.pool import CasePredicate
from puzzlepad.stress.generation.profile import SMALL_INPUT_CHARS, GeneratorProfile
from puzzlepad.stress.generation.sampling import sample_small_choices
from puzzlepad.stress.shrink.sort_key import count_tokens, get_sort_key

MAX_ROUND_CHARS = 10_000_000  # The maximum total length of the unforced inputs in one round.
# The inputs to judge in each round from a hooked generator. Few are needed, because
# ChoiceSequencePass shrinks the result further.
MAX_JUDGED_INPUTS = 24


class ResamplePass:
    def __init__(
        self,
        context: ShrinkContext,
        seed: int,
        time_limit: float,
        is_plausible: CasePredicate,
    ) -> None:
        self._is_plausible = is_plausible
        self._context = context
        self._rng = Random(f"sift {seed}")  # Changing the salt changes every seed's result.
        self._seeds = derive_seeds(seed + 1)
        self._time_limit = time_limit
        self._seen_hashes: set[int] = set()

    @property
    def candidate_count(self) -> int:
        """The number of distinct generated inputs that were smaller than the best one."""
        return len(self._seen_hashes)

    def resample_generator(self, profile: GeneratorProfile, seed_count: int) -> Steps[None]:
        generator, rng = profile.generator, self._rng
        length = len(profile.first_case.text) + 1
        if profile.is_hooked:
            bounds = (1, 2, 3, 5, 8, min(count_tokens(self._context.best.text), 500))
            sequences = [
                sample_small_choices(rng, rng.choice(bounds), profile.size_choice_count)
                for _ in range(seed_count)
            ]
            forced = [
                GeneratorInvocation(generator, next(self._seeds), forced_choices)
                for forced_choices in sequences
            ]
            yield from self._try_smallest_first(forced, MAX_JUDGED_INPUTS)
        if not profile.is_hooked or length < 5 * SMALL_INPUT_CHARS:
            seeds = islice(self._seeds, min(seed_count, MAX_ROUND_CHARS // length))
            unforced = [GeneratorInvocation(generator, seed) for seed in seeds]
            yield from self._try_smallest_first(
                unforced, MAX_JUDGED_INPUTS if profile.is_hooked else seed_count
            )

    def _try_smallest_first(
        self, invocations: list[GeneratorInvocation], max_count: int
    ) -> Steps[None]:
        best_token_count = count_tokens(self._context.best.text)
        cases_by_index: dict[int, TestCase] = {}

        def collect_case(index: int, invocation: GeneratorInvocation) -> Work[None]:
            case = yield from generate_case(invocation, self._time_limit)
            if case and count_tokens(case.text) < best_token_count and self._is_plausible(case):
                cases_by_index[index] = case

        yield from self._context.try_candidates(
            collect_case(*each) for each in enumerate(invocations)
        )
        cases_by_text = {
            cases_by_index[index].text: cases_by_index[index] for index in sorted(cases_by_index)
        }
        self._seen_hashes.update(map(hash_input, cases_by_text))
        cases = [cases_by_text[text] for text in sorted(cases_by_text, key=get_sort_key)]
        # Beyond `max_count` cases, a stride samples every size.
        yield from self._context.try_candidates(cases[:: 1 + len(cases) // (max_count + 1)])
