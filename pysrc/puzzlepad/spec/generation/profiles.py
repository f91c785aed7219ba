"""Chooses the size and the magnitude of a random input, within the limit on an input's size."""

from bisect import bisect_right
from random import Random
from typing import Literal

from puzzlepad.spec.generation.drawing.sampler import Magnitude, Profile
from puzzlepad.spec.generation.drawing.state import MAX_INPUT_SIZE
from puzzlepad.spec.generation.planning.intervals import Interval, estimate_interval
from puzzlepad.spec.generation.planning.plan import Block, Plan
from puzzlepad.spec.generation.planning.quantities import INFINITY, Quantity

SizeClass = Literal["small", "medium", "large", "max"]

MAX_SPREAD = 5
MIN_RETRY_SIZE = 8  # Failed attempts halve a size until it is at most this.
SAME_PROFILE_ATTEMPTS = 8

# In these tables each element is drawn with equal probability, so a repeated one is more likely.
_SIZES: dict[SizeClass, tuple[int, ...]] = {
    "small": (3, 4, 4, 5, 5, 6, 6, 7, 8, 8, 10, 12),
    "medium": (16, 20, 20, 30, 40, 60, 100),
    "large": (300, 1_000, 3_000),
    "max": (MAX_INPUT_SIZE,),
}
_CASE_COUNTS = (1, 1, 1, 1, 2, 3, 3, 5, 10, 30)
_SMALL_MAGNITUDES: tuple[Magnitude, ...] = (
    *(("tiny",) * 5),
    *(("small",) * 8),
    *(("medium",) * 3),
    *("uniform", "logarithmic", "extreme", "extreme"),
)
_LARGE_MAGNITUDES: tuple[Magnitude, ...] = (
    *(("uniform",) * 4),
    *("extreme", "extreme", "logarithmic", "medium", "small", "tiny"),
)
_FULL_RANGE_MAGNITUDES: tuple[Magnitude, ...] = ("uniform", "logarithmic", "extreme")
_MAX_TOTAL_SIZES = {"small": 2_000, "medium": 5_000, "large": 20_000, "max": MAX_INPUT_SIZE}


class ProfileChooser:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._has_cases = any(each.is_case_count for each in plan.quantities)
        self._fitted_sizes: dict[tuple[int, int, int], int] = {}

    def choose_profile(self, random: Random, size_class: SizeClass, spread: int = 0) -> Profile:
        """A `spread` up to MAX_SPREAD enlarges small inputs, for a spec that has few of them."""
        size, case_count = random.choice(_SIZES[size_class]), random.choice(_CASE_COUNTS)
        is_large, limit = size_class in ("large", "max"), _MAX_TOTAL_SIZES[size_class]
        if size_class == "small":
            size += spread * (spread + 1)
        elif self._has_cases and random.random() < 0.4:  # Many small cases.
            case_count = self._fit_case_count(size, limit)
            size = size if size_class == "max" else random.choice(_SIZES["small"])
        else:
            case_count = 1
        magnitude = random.choice(_LARGE_MAGNITUDES if is_large else _SMALL_MAGNITUDES)
        size = self._fit_size(size, case_count, limit)
        return Profile(size, case_count, magnitude, is_large, 3**spread)

    def choose_short_profile(self, random: Random, *, has_large_values: bool) -> Profile:
        profile = self.choose_profile(random, "small")
        if has_large_values:
            return profile._replace(magnitude=random.choice(_FULL_RANGE_MAGNITUDES))
        return profile

    def choose_exact_profile(self, random: Random, size: int | Literal["max"]) -> Profile:
        """Each count is as near to `size` as the spec allows. A number is the size of one case."""
        if size == "max":
            magnitude = random.choice(_FULL_RANGE_MAGNITUDES)
            profile = self.choose_profile(random, size)
            return profile._replace(magnitude=magnitude, scalar_target=INFINITY)
        magnitudes = _LARGE_MAGNITUDES if size > max(_SIZES["medium"]) else _SMALL_MAGNITUDES
        fitted_size = self._fit_size(min(size, MAX_INPUT_SIZE), 1, MAX_INPUT_SIZE)
        return Profile(fitted_size, 1, random.choice(magnitudes), True, scalar_target=size)

    def _fit_case_count(self, case_count: int, limit: int) -> int:
        def estimate_size(count: int) -> int:
            return _estimate_size(self._plan.root, 3, count)

        return max(1, bisect_right(range(1, case_count + 1), limit, key=estimate_size))

    def _fit_size(self, size: int, case_count: int, limit: int) -> int:
        """Returns the greatest size, up to `size`, at which an input is within `limit`."""

        def estimate_size(candidate: int) -> int:
            return _estimate_size(self._plan.root, candidate, case_count)

        key = size, case_count, limit
        if key not in self._fitted_sizes:
            is_within = estimate_size(size) <= limit
            fitted = size if is_within else bisect_right(range(1, size), limit, key=estimate_size)
            self._fitted_sizes[key] = max(min(size, 3), fitted)
        return self._fitted_sizes[key]


def relax_profile(random: Random, profile: Profile, attempt: int, *, is_costly: bool) -> Profile:
    """Returns the profile to try after `attempt` + 1 failures: in the end, any small one."""
    if attempt < (1 if is_costly else SAME_PROFILE_ATTEMPTS):
        return profile
    if max(profile.size, profile.case_count) > MIN_RETRY_SIZE:
        size = max(min(3, profile.size), profile.size // 2)
        return profile._replace(size=size, case_count=max(1, profile.case_count // 2))
    magnitude = random.choice(_SMALL_MAGNITUDES + _LARGE_MAGNITUDES)
    return Profile(1 + random.randrange(MIN_RETRY_SIZE), 1, magnitude, False, profile.window_scale)


def _estimate_size(block: Block, size: int, case_count: int) -> int:
    """Returns the size of `block` if each size is as near to `size` as its range allows."""

    def get_interval(quantity: Quantity) -> Interval:
        if not quantity.is_size and quantity.role != "index":
            return quantity.low, quantity.high
        limit = case_count if quantity.is_case_count else size
        return quantity.low, max(quantity.low, min(quantity.high, limit))

    total = sum(
        get_interval(each)[1] if each.role == "length" else each.weight for each in block.quantities
    )
    for loop in block.loops:
        count = size if loop.count is None else estimate_interval(loop.count, get_interval)[1]
        total += count * max(1, _estimate_size(loop.body, size, case_count))
    return int(total)
