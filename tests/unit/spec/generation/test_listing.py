"""A stress test's inputs: all of them if they are few, and else those that expose common bugs."""

from collections import Counter
from functools import cache
from itertools import combinations, islice, pairwise, permutations, product

import pytest

from tests.unit.spec.generation.example_specs import SPECS, make_generator


def format_lines(*lines):
    return "".join(f"{' '.join(map(str, line))}\n" for line in lines)


def list_arrays(lengths, values):
    return [array for length in lengths for array in product(values, repeat=length)]


EDGES = list(permutations((1, 2, 3), 2))
COMPLETE_LISTS = {
    "K N; 1 <= K <= N <= 20": [[(k, n)] for n in range(1, 21) for k in range(1, n + 1)],
    "N M; 2 <= N, M; N*M <= 20; N != M": [
        [(n, m)] for n, m in product(range(2, 11), repeat=2) if n * m <= 20 and n != m
    ],
    "X Y; X^2 + Y^2 <= 10; (X + Y) % 2 = 1": [
        [(x, y)] for x, y in product(range(-3, 4), repeat=2) if x * x + y * y <= 10 and (x + y) % 2
    ],
    "N; A_1 ... A_N; 0 <= N <= 4; 1 <= A; sum(A) <= 5": [
        [[len(array)], array] for array in list_arrays(range(5), range(1, 6)) if sum(array) <= 5
    ],
    "N; A_1 ... A_N; 1 <= N <= 4; A: permutation; A_1 != 1": [
        [[n], array] for n in range(1, 5) for array in permutations(range(1, n + 1)) if array[0] > 1
    ],
    "N; P_2 ... P_N; 1 <= N <= 5; 1 <= P_i < i": [
        [[n], array]
        for n in range(1, 6)
        for array in product(*(range(1, i) for i in range(2, n + 1)))
    ],
    'S; S: [ab]; |S| <= 4; count(S, "a") = 1': [
        [["".join(word)]] for word in list_arrays(range(1, 5), "ab") if word.count("a") == 1
    ],
    "S; S: /a?(b|cd){1,2}/": [
        [[head + "".join(tail)]] for head in ("", "a") for tail in list_arrays((1, 2), ("b", "cd"))
    ],
    "X; X: 1 decimal; 0 < X < 0.5": [[[f"0.{digit}"]] for digit in range(1, 5)],
    "N; U_i V_i for i in 1..N-1; N = 3; tree(N, U, V)": [
        [[3], first, second] for first, second in product(EDGES, EDGES) if {*first} != {*second}
    ],
    "N M; U_i V_i for i in 1..M; 1 <= N <= 2; 0 <= M <= 1; graph(N, U, V): simple": [
        *([(1, 0)], [(2, 0)], [(2, 1), (1, 2)], [(2, 1), (2, 1)])
    ],
    'N; 1 X | 2 L R | "end"; 1 <= N <= 2; 1 <= X <= N; 1 <= L < R <= N': [
        *([[1], (1, 1)], [[2], (1, 1)], [[2], (1, 2)], [[2], (2, 1, 2)]),
        *([[1], ["end"]], [[2], ["end"]]),
    ],
    "repeat until 0 0:;   A B; 0 <= A, B <= 1; count(A) <= 2": [
        [*rows, (0, 0)] for rows in list_arrays((1, 2), [(0, 1), (1, 0), (1, 1)])
    ],
}


@pytest.mark.parametrize("text", COMPLETE_LISTS)
def test_a_small_spec_lists_each_input_once_and_ends(text):
    listed = [each.text for each in make_generator(text).list_inputs(0)]
    assert sorted(listed) == sorted(format_lines(*lines) for lines in COMPLETE_LISTS[text])


@cache
def list_numbers(name, count=400):
    inputs = islice(make_generator(SPECS[name]).list_inputs(0), count)
    return [list(map(int, each.text.split())) for each in inputs]


def test_the_smallest_inputs_come_first_and_large_ones_are_rare():
    generator = make_generator("N; A_1 ... A_N; 1 <= N <= 5000; 1 <= A <= 10^9")
    inputs = list(islice(generator.list_inputs(0), 800))
    assert [each.text for each in inputs[:3]] == ["1\n1\n", "1\n2\n", "2\n1 1\n"]
    lengths = [int(each.text.split()[0]) for each in inputs]
    assert max(lengths[:400]) <= 100
    assert sum(length <= 15 for length in lengths) > 0.8 * len(inputs)
    assert 1 <= lengths.count(5000) == sum(each.stage == "max" for each in inputs) <= 3


def test_large_values_come_early_but_stay_a_minority():
    pairs = list_numbers("later bound")
    assert any(n > 10**6 for _, n in pairs[:30])
    assert any(n == 10**9 for _, n in pairs)
    assert sum(n <= 10**4 for _, n in pairs) > 0.65 * len(pairs)


ARRAY_SHAPES = {
    "equal": lambda array: len(set(array)) == 1,
    "sorted": lambda array: len(set(array)) > 4 and array == sorted(array),
    "reversed": lambda array: len(set(array)) > 4 and array == sorted(array, reverse=True),
    "negative": lambda array: max(array) < 0,
    "overflowing": lambda array: len(array) < 13 and sum(array) >= 2**32,
    "at both bounds": lambda array: {-(10**9), 10**9} <= set(array),
}


@pytest.mark.parametrize("shape", ARRAY_SHAPES)
def test_arrays_have_each_shape(shape):
    assert any(ARRAY_SHAPES[shape](array) for n, *array in list_numbers("array") if n >= 6)


def test_trees_include_paths_and_stars():
    degrees = [(n, max(Counter(ends).values())) for n, *ends in list_numbers("tree") if n >= 10]
    assert any(degree == 2 for _, degree in degrees)
    assert any(degree == n - 1 for n, degree in degrees)


def test_connected_graphs_range_from_trees_to_complete_ones():
    graphs = [numbers for numbers in list_numbers("connected") if 6 <= numbers[0] <= 12]
    assert any(m == n - 1 for n, m, *_ in graphs)
    assert any(m == n * (n - 1) // 2 for n, m, *_ in graphs)
    for n, m, *ends in graphs:
        edges = {frozenset(pair) for pair in list(pairwise(ends))[::2]}
        assert len(edges) == m
        assert edges <= set(map(frozenset, combinations(range(1, n + 1), 2)))
        reached = {1}
        while crossing := [edge for edge in edges if len(edge & reached) == 1]:
            reached = reached.union(*crossing)
        assert len(reached) == n


def test_the_largest_size_has_many_small_cases_or_one_large_case():
    text = "T; repeat T:;   N;   A_1 ... A_N; 1 <= T <= 300; 1 <= N; sum(N) <= 900; 0 <= A <= 9"
    generator = make_generator(text)
    heads = {tuple(generator.generate_input(seed, "max").split()[:2]) for seed in range(8)}
    assert ("1", "900") in heads
    assert {case_count for case_count, _ in heads} == {"1", "300"}


def test_a_list_ends_if_no_further_input_is_found():
    generator = make_generator("N M; 1 <= N <= 10^9; 1 <= M <= 10^9; (N*M) % (N*M + 1) < 2")
    assert [each.text for each in generator.list_inputs(0)] == ["1 1\n"]
