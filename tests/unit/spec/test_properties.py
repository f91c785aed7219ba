"""Patterns, primes and graph properties against naive oracles."""

import re
from itertools import permutations, product
from random import Random

from puzzlepad.spec.patterns import format_alphabet, match_pattern, parse_alphabet, parse_pattern
from puzzlepad.spec.properties import is_prime
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.spec.validation import find_violation


def make_pattern(rng, depth):
    atoms = ["a", "b", "[ab]", *([f"({make_pattern(rng, depth - 1)})"] if depth else [])]
    quantifiers = ["", "", "?", "{2}", "{0,2}", "{1,3}"]
    return "|".join(
        "".join(rng.choice(atoms) + rng.choice(quantifiers) for _ in range(rng.randint(0, 3)))
        for _ in range(rng.randint(1, 2))
    )


def test_pattern_agrees_with_re():
    rng = Random(0)
    texts = ["".join(letters) for length in range(5) for letters in product("ab", repeat=length)]
    for source in (make_pattern(rng, 2) for _ in range(60)):
        root = parse_pattern(source)
        matches = [text for text in texts if match_pattern(root, text)]
        assert matches == list(filter(re.compile(source).fullmatch, texts)), source


def test_alphabet_survives_formatting():
    rng = Random(0)
    for _ in range(200):
        characters = "".join(sorted(rng.sample("abcde,-./[\\]^_#", rng.randint(1, 12))))
        assert parse_alphabet(format_alphabet(characters)) == characters


def test_primes():
    expected = [n for n in range(2, 1000) if all(n % divisor for divisor in range(2, n))]
    assert list(filter(is_prime, range(-5, 1000))) == expected
    assert is_prime(2**61 - 1)
    assert not is_prime(151 * 751 * 28351)  # A strong pseudoprime to the bases 2, 3, 5 and 7.


def test_graph_properties_on_every_small_graph():
    vertices = (1, 2, 3)
    splits = [{1}, {1, 2}, {1, 3}]
    oracles = {
        "connected": lambda edges: all(any((u in s) != (v in s) for u, v in edges) for s in splits),
        "bipartite": lambda edges: any(all((u in s) != (v in s) for u, v in edges) for s in splits),
        "directed, acyclic": lambda edges: any(
            all(order.index(u) < order.index(v) for u, v in edges)
            for order in permutations(vertices)
        ),
    }
    for attributes, oracle in oracles.items():
        spec = parse_spec(f"N M\nU V for i in 1..M\ngraph(N, U, V): {attributes}")
        for edges in product(product(vertices, repeat=2), repeat=3):
            values = {"N": 3, "M": 3, "U": [u for u, _ in edges], "V": [v for _, v in edges]}
            assert (find_violation(spec, values) is None) == oracle(edges), (attributes, edges)
