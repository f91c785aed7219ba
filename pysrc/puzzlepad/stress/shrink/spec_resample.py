"""Generates small inputs from the spec, and tries those that are smaller than the best."""

from contextlib import suppress
from itertools import cycle, islice

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.engine.cases import TestCase
from puzzlepad.engine.problem import ShrinkContext
from puzzlepad.engine.scheduler import Steps
from puzzlepad.spec.generation.generator import InputGenerator
from puzzlepad.spec.model import InputSpec
from puzzlepad.stress.generation.invocation import Provenance, derive_seeds
from puzzlepad.stress.shrink.sort_key import count_tokens, get_sort_key

SIZES = (1, 2, 2, 3, 3, 4, 5, 6, 8, 12)  # The values of the generator's `size`, used in turn.
MAX_RESAMPLED_CHARS = 500_000  # In one round. Even the smallest valid input may be large.


class SpecResamplePass:
    def __init__(self, context: ShrinkContext, spec: InputSpec, seed: int) -> None:
        self._context = context
        self._spec = spec
        self._seeds = derive_seeds(seed + 1)
        self._seen_texts: set[str] = set()

    def resample_spec(self, seed_count: int) -> Steps[bool]:
        """Returns whether any new input was smaller than the best one, and so was tried."""
        token_count = count_tokens(self._context.best.text)
        texts = {
            text for text in self._generate_texts(seed_count) if count_tokens(text) < token_count
        }
        new_texts = sorted(texts - self._seen_texts, key=get_sort_key)
        self._seen_texts |= texts
        source = Message("hunt.source.shrinking")
        yield from self._context.try_candidates(
            TestCase(text, source, Provenance()) for text in new_texts
        )
        return bool(new_texts)

    def _generate_texts(self, seed_count: int) -> list[str]:
        texts: list[str] = []
        char_count = 0
        # A spec that only validates, such as one without bounds, cannot generate.
        with suppress(InputError):
            generator = InputGenerator(self._spec)
            for seed, size in zip(islice(self._seeds, seed_count), cycle(SIZES)):
                texts.append(generator.generate_input(seed, size))
                if (char_count := char_count + len(texts[-1])) > MAX_RESAMPLED_CHARS:
                    break
        return texts
