"""Starter generators produce their named shapes, and the worked example has its documented bug."""

import ast
import io
import subprocess
import sys
from collections import Counter
from contextlib import redirect_stdout
from itertools import product
from unittest.mock import patch

import pytest

from puzzlepad.core.messages import LANGUAGES, Message
from puzzlepad.stress import starters
from puzzlepad.stress.visualization import visualize_input
from tests.support.native_builds import compile_native

WORKED = starters.load_worked_problem()


def run_source(source, text="", *args):
    with (
        patch.multiple(sys, argv=["program", *map(str, args)], stdin=io.StringIO(text)),
        redirect_stdout(io.StringIO()) as output,
    ):
        exec(source, {})
    return output.getvalue()


def parse_integers(line):
    return [int(token) for token in line.split(" ")]


def is_array(lines):
    size, values = map(parse_integers, lines)
    return size == [len(values)] and len(values) <= 20 and set(values) <= set(range(1, 101))


def is_string(lines):
    size, word = lines
    return int(size) == len(word) > 0 and set(word) <= set("abc")


def is_permutation(lines):
    return sorted(parse_integers(lines[1])) == list(range(1, int(lines[0]) + 1)) and len(lines) == 2


def is_grid(lines):
    height, width = parse_integers(lines[0])
    return [len(row) for row in lines[1:]] == [width] * height and not "".join(lines[1:]).strip(
        ".#"
    )


def is_tree(lines):
    n = int(lines[0])
    components = {vertex: vertex for vertex in range(1, n + 1)}
    for u, v in map(parse_integers, lines[1:]):
        components = {
            vertex: components[u] if component == components[v] else component
            for vertex, component in components.items()
        }
    return len(lines) == n and len(set(components.values())) == 1


def is_graph(lines):
    (n, m), *edges = map(parse_integers, lines)
    return len({frozenset(edge) for edge in edges}) == len(edges) == m and all(
        u != v and {u, v} <= set(range(1, n + 1)) for u, v in edges
    )


def is_case_list(lines):
    starts = range(1, len(lines), 2)
    return int(lines[0]) == len(starts) and all(
        is_array(lines[start : start + 2]) for start in starts
    )


SHAPES = {
    "array": (is_array, "bars"),
    "string": (is_string, "grid"),
    "permutation": (is_permutation, "bars"),
    "grid": (is_grid, "grid"),
    "tree": (is_tree, "tree"),
    "graph": (is_graph, "graph"),
    "cases": (is_case_list, "bars"),
}


@pytest.mark.parametrize("name", starters.GENERATORS)
def test_generator_output_is_valid_and_classified_correctly(name):
    is_valid_input, kind = SHAPES[name]
    source = starters.load_generator(name)
    texts = [run_source(source, "", seed) for seed in range(100)]
    assert run_source(source, "", 0) == texts[0]
    assert len(set(texts)) > 60
    assert [text for text in texts if not is_valid_input(text.splitlines())] == []
    guesses = Counter(visualize_input(text)["guess"] for text in texts)
    assert guesses.keys() <= {kind, None}
    assert guesses[kind] >= 70  # The other inputs are too small to classify.
    assert all(Message(f"picture.starter.{name}").render(lang) for lang in LANGUAGES)


@pytest.mark.parametrize("language", ["python", "cpp", "c"])
@pytest.mark.slow
def test_templates_form_a_passing_problem(language, tmp_path):
    commands = {}
    for role in starters.ROLES:
        source = starters.load_template(role, language)
        if language == "python":
            commands[role] = [sys.executable, "-S", "-c", source]
        else:
            name = f"{role}.{language}"
            commands[role] = [compile_native(name, {name: source}, ("-Wall", "-Werror"))]

    def run_role(role, text="", *args):
        command = [*commands[role], *args]
        return subprocess.run(command, input=text, text=True, capture_output=True, cwd=tmp_path)

    text = run_role("generator", "", "5").stdout
    assert is_array(text.splitlines())
    assert run_role("generator", "", "5").stdout == text != run_role("generator", "", "6").stdout
    assert run_role("validator", text).returncode == 0
    assert all(
        run_role("validator", invalid_text).returncode
        for invalid_text in ("2\n1\n", "1\n1 1\n", "1\n0\n", "")
    )
    total = f"{sum(parse_integers(text.splitlines()[1]))}\n"
    assert run_role("solution", text).stdout == run_role("reference", text).stdout == total
    for name, content in {"in": text, "right": total, "wrong": "0", "long": total * 2}.items():
        (tmp_path / name).write_text(content)
    outputs = ("right", "wrong", "long")
    assert [run_role("checker", "", "in", name, "right").returncode for name in outputs] == [
        0,
        1,
        1,
    ]


def test_worked_solution_first_fails_at_size_four():
    failures = []
    for coins in (row for n in range(1, 5) for row in product((1, 2, 3), repeat=n)):
        text = f"{len(coins)}\n{' '.join(map(str, coins))}\n"
        best = max(
            sum(amount for corner, amount in enumerate(coins) if bands >> corner & 1)
            for bands in range(2 ** len(coins))
            if not bands & bands << 1
        )
        assert int(run_source(WORKED["brute.py"], text)) == best
        if int(run_source(WORKED["sol.py"], text)) != best:
            failures.append(text)
    assert failures[0] == "4\n2 1 1 2\n"
    assert visualize_input(failures[0])["guess"] == "bars"


def test_worked_generator_produces_large_valid_failures():
    texts = [run_source(WORKED["gen.py"], "", seed) for seed in range(20)]
    for text in texts:
        run_source(WORKED["validator.py"], text)
    failures = [
        text
        for text in texts
        if run_source(WORKED["sol.py"], text) != run_source(WORKED["brute.py"], text)
    ]
    assert len(failures[0].split()) > 30
    for invalid_text in ("2\n1\n", "1\n0\n", "1\n1001\n", "1\n1\n1\n", "0\n\n"):
        with pytest.raises((AssertionError, ValueError)):
            run_source(WORKED["validator.py"], invalid_text)


def test_korean_worked_example_differs_only_in_comments():
    for name, korean in starters.load_worked_problem("ko").items():
        assert ast.dump(ast.parse(korean)) == ast.dump(ast.parse(WORKED[name]))
        assert not korean.splitlines()[0].isascii()
