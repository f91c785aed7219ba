"""Seeded mutation of texts, for fuzzing parsers."""

import os
import re

SCALE = int(os.environ.get("PUZZLEPAD_FUZZ_SCALE", "1"))
FRAGMENTS = [
    *"()[]{}|_^<>=:,.#\"'`$\\/*-+%&;\n\t \0²≤…가\ud800",
    *["...", "10^999", "9" * 50, "0", "-1", "0.5", "1e999", "i", "N", "A_i", "sum(", "count("],
    *["for i in 1..N", "repeat ", "until ", "assert ", "<p>", "</pre>", "<sup>", "\\frac{", "```"],
]


def mutate_text(rng, corpus):
    """Returns one of `corpus`, with a few tokens deleted, repeated, replaced or inserted."""
    tokens = re.findall(r"[^\W_]+|.", rng.choice(corpus), re.DOTALL) or [""]
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(tokens) + 1)
        stop = start + rng.choice((0, 1, 1, 3))
        tokens[start:stop] = rng.choice(
            (
                [],
                [rng.choice(FRAGMENTS)],
                rng.sample(tokens, min(1, len(tokens))),
                tokens[start:stop] * rng.choice((2, 2, 40)),
                ["\n", rng.choice(rng.choice(corpus).split("\n")), "\n"],
            )
        )
    return "".join(tokens)
