"""Each edit of an input's values keeps its counts, indices and parallel arrays consistent."""

import pytest

from puzzlepad.spec.shrink.editor import InputEditor
from puzzlepad.spec.syntax.parser import parse_spec
from puzzlepad.spec.validation import validate_input
from puzzlepad.spec.writer import write_input

QUERIES = "N Q\nA_1 ... A_N\nL_i R_i for i in 1..Q\n1 <= L_i <= R_i <= N"
UPPER_TRIANGLE = "N\nD_{i,i+1} ... D_{i,N} for i in 1..N-1"
LOWER_TRIANGLE = "N\nD_{i,1} ... D_{i,i} for i in 1..N"
TREE = "N\nA_1 ... A_N\nU_i V_i W_i for i in 1..N-1\ntree(N, U, V)"
GRAPH = "N M\nU_i V_i for i in 1..M\nW_1 ... W_M\ngraph(N, U, V): simple"


def expand_lines(text):
    return text.replace("/", "\n") + "\n"


def apply_first_edit(editor, list_items, values, chunk):
    """Returns the first edit that the spec allows, after checking that its text is valid too."""
    original = write_input(editor.spec, values)
    text, edited = next(editor.write_edits(list_items(values).propose_edits(chunk)))
    assert validate_input(editor.spec, text) == edited
    assert write_input(editor.spec, values) == original
    return text


# `kind` selects a deletion of the dimension. A graph has isolated vertices, edges, and vertices.
@pytest.mark.parametrize(
    ("spec", "text", "name", "kind", "chunk", "expected"),
    [
        ("N\nA_1 ... A_N\nB_1 ... B_N", "3/1 2 3/4 5 6", "N", 0, (1, 2), "2/1 3/4 6"),
        ("N\nA_1 ... A_{2N}", "3/1 2 3 4 5 6", "N", 0, (1, 2), "2/1 2 5 6"),
        ("N\nA_0 ... A_N", "3/0 1 2 3", "N", 0, (0, 2), "1/2 3"),
        ("T\nrepeat T:\n N\n A_1 ... A_N", "2/1/7/2/8 9", "T", 0, (0, 1), "1/2/8 9"),
        ("T\nrepeat T:\n N\n A_1 ... A_N", "2/1/7/2/8 9", "N", 0, (0, 1), "2/1/7/1/9"),
        ("repeat until 0 0:\n A B", "1 2/3 4/0 0", "A", 0, (0, 1), "3 4/0 0"),
        ("H W\nS_i for i in 1..H\nS: [a-f]\n|S| = W", "2 3/abc/def", "W", 0, (1, 2), "2 2/ac/df"),
        ("N\nS_i for i in 1..N\nS: [a-i]\n|S| = N", "3/abc/def/ghi", "N", 0, (1, 2), "2/ac/gi"),
        ("S\nT\nS: [a-z]\nT: [a-z]\n|T| = |S|", "abc/xyz", "S", 0, (0, 1), "bc/yz"),
        (UPPER_TRIANGLE, "4/12 13 14/23 24/34", "N", 0, (1, 2), "3/13 14/34"),
        (LOWER_TRIANGLE, "3/11/21 22/31 32 33", "N", 0, (1, 2), "2/11/31 33"),
        ("Q\n1 X_i | 2 L_i R_i for i in 1..Q", "3/1 5/2 6 7/1 8", "Q", 0, (0, 1), "2/2 6 7/1 8"),
        ("N\nP_1 ... P_N\nP: permutation", "4/2 4 1 3", "N", 0, (0, 1), "3/3 1 2"),
        ("N\nP_1 ... P_N\nP: permutation, 0-based", "4/1 3 0 2", "N", 0, (0, 1), "3/2 0 1"),
        (QUERIES, "4 2/1 2 3 4/3 4/1 2", "N", 0, (1, 2), "3 2/1 3 4/2 3/1 1"),
        ("N M\nA_1 ... A_N\nB_1 ... B_M\nM <= N", "3 3/1 2 3/4 5 6", "N", 0, (0, 1), "2 2/2 3/4 5"),
        ("H W K\nS_i for i in 1..H\nK <= H*W", "2 3 6/7/8", "H", 0, (0, 1), "1 3 3/8"),
        (TREE, "4/5 6 7 8/1 3 10/3 2 20/3 4 30", "N", 1, (1, 2), "3/5 6 8/1 2 10/2 3 30"),
        ("N\nP_2 ... P_N\ntree(N, P)", "5/1 1 2 4", "N", 1, (2, 3), "4/1 1 2"),
        ("N\nP_1 ... P_N\ntree(N, P): root -1", "4/3 1 -1 2", "N", 1, (0, 1), "3/2 -1 1"),
        (GRAPH, "4 4/1 2/2 3/1 3/3 4/5 6 7 8", "N", 1, (0, 1), "3 2/1 2/2 3/6 8"),
        (GRAPH, "9 2/8 2/2 5/6 7", "N", 0, (0, 1), "3 2/3 1/1 2/6 7"),
    ],
)
def test_deletion_repairs_dependent_values(spec, text, name, kind, chunk, expected):
    editor = InputEditor(parse_spec(spec))
    values = validate_input(editor.spec, expand_lines(text))
    dimension = next(
        each
        for each in editor.structure.dimensions
        if name == (getattr(each.size, "name", None) or each.size.names[0])
    )
    list_items = list(editor.list_deletions(dimension, values, 1))[kind]
    assert apply_first_edit(editor, list_items, values, range(*chunk)) == expand_lines(expected)


def test_edit_that_breaks_the_spec_is_dropped():
    editor = InputEditor(parse_spec("N\nA_1 ... A_N\nN: even"))
    items = editor.list_items(editor.structure.dimensions[0], (), {"N": 4, "A": [5, 6, 7, 8]})
    assert list(editor.write_edits(items.propose_edits(range(1)))) == []
    assert list(editor.write_edits(items.propose_edits(range(2)))) != []


@pytest.mark.parametrize(
    ("constraints", "text", "expected"),
    [
        ("500 <= A <= 900", "777 888", "500 500"),
        ("-9 <= A <= 9", "-7 8", "0 0"),
        ("-90 <= A < -10", "-77 -88", "-11 -11"),
        ("A in {40, 8, 16}", "40 16", "8 8"),
        ("A: 2 decimals\n0.5 < A <= 9", "7.25 8.50", "1.00 1.00"),
        ("A: [a-z]", "zab q", "aaa a"),
        ('A in {"down", "up"}', "down up", "up up"),
    ],
)
def test_simplest_value_is_within_the_bounds(constraints, text, expected):
    editor = InputEditor(parse_spec(f"A_1 ... A_2\n{constraints}"))
    values = validate_input(editor.spec, text)
    (list_items,) = editor.list_simplifications()
    chunk = range(list_items(values).size)
    assert apply_first_edit(editor, list_items, values, chunk) == f"{expected}\n"


def test_substitutions_keep_equal_letters_equal():
    editor = InputEditor(parse_spec("S T\nS: [a-z]\nT: [a-z]"))
    edits = editor.write_edits(editor.list_substitutions({"S": "zqz", "T": "qz"}))
    assert [text for text, _ in edits][:2] == ["aba ba\n", "bab ab\n"]
