import pytest

from puzzlepad.pyodide_runner import rewriting
from puzzlepad.pyodide_runner.hashing import may_depend_on_hash_seed


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("print(*set(input()))", True),
        ("def f():\n    return [{x for x in row} for row in rows]", True),
        ("for x in {'a', 'b', 'c'}: print(x)", True),
        ("print(a.keys() & b)", True),
        ("print(hash('a'))", True),
        ("offset = {'set': 1}\nprint(f'{offset}')  # a set", False),
    ],
)
def test_only_sets_and_hash_calls_depend_on_hash_seed(source, expected):
    assert may_depend_on_hash_seed(rewriting.compile_program(source, "solution.py")) == expected
