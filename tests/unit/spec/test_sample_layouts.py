"""Layouts that are inferred from samples. In a sample, a slash represents a line break."""

from random import Random

import pytest

from puzzlepad.spec.inference.samples.input_layout import infer_layout, list_input_layouts
from puzzlepad.spec.inference.samples.layout_search import list_layouts
from puzzlepad.spec.reader import read_input
from puzzlepad.spec.syntax.parser import parse_spec


def expand_lines(text):
    return text.replace("/", "\n")


def abbreviate_spec(text):
    return "/".join(text.replace("   for i in 1..", " x ").replace("    ", ">").splitlines())


def find_best_layout(samples, sources=()):
    return list_layouts(list(map(expand_lines, samples.split(";"))), sources)[0]


@pytest.mark.parametrize(
    ("samples", "expected"),
    [
        ("17", "N"),
        ("8 30 2", "A B C"),
        ("4/9 1 7 7", "N/A_1 ... A_N"),
        ("3 2/5 6 9/8 4", "N M/A_1 ... A_N/B_1 ... B_M"),
        ("3/10 40/25 31/12 77", "N/A_i B_i x N"),
        ("2 4/5 6 7 8/9 8 7 6", "N M/A_{i,1} ... A_{i,M} x N"),
        ("4 2/..#./#...", "N M/S_i x M/S: string"),
        ("2 4/1011/1100", "N M/S_i x N/S: string"),
        ("3/2 7 9/4 1 5 5 8/1 6", "N/M_i A_{i,1} ... A_{i,M_i} x N"),
        ("4/7/3 8/8 1 5/2 7 4 4", "N/A_{i,1} ... A_{i,i} x N"),
        ("5/1 2/1 3/3 4/3 5", "N/A_i B_i x N - 1"),
        ("2/7 8 9 6;3/4 4 9 1 6 5", "N/A_1 ... A_{2*N}"),
        ("2/3/9 8 7/4/5 5 6 6", "T/repeat T:/>N/>A_1 ... A_N"),
        ("2/3 0/4 3/1 2/3 4/2 4", "T/repeat T:/>N M/>A_i B_i x M"),
        ("12 7/30 5/9 14/0 0", "repeat until 0 0:/>A B"),
        ("2/8 9/3/5 6 7/0", "repeat until 0:/>N/>A_1 ... A_N"),
        ("cat/horse/ox/END", 'repeat until "END":/>S/S: string'),
        ("70 81/65 90/88 72;91 60/75 75", "repeat until EOF:/>A B"),
        ("14 9 22 0;35 8 11 17 40 0", "A_1 A_2 ... 0"),
        ("4/push 5/pop/push 17/pop", 'Q/"push" A_i | "pop" x Q'),
        ("9 4/1 3 50/2 7/1 8 20/2 1", "N Q/1 A_i B_i | 2 C_i x Q"),
        ("2/0.5 1.25/3 -4.75", "N/A_i B_i x N/A: real/B: real"),
        ("2/to be or not/that is it;1/yes", "N/S_i x N/S: text"),
        ("\ufeff\r/3\r/ 4  5 6 \r/", "N/A_1 ... A_N"),
    ],
)
def test_best_layout_is_the_intended_one(samples, expected):
    assert abbreviate_spec(find_best_layout(samples).text) == expected


def test_alternative_layouts_are_listed_by_cost():
    candidates = list_layouts(["3 3\n1 2 5\n2 3 7\n3 1 9\n"])
    rows = [abbreviate_spec(candidate.format_lines[1]) for candidate in candidates]
    assert rows[0] == "A_i B_i C_i x M"
    assert "A_{i,1} ... A_{i,M} x N" in rows
    assert [each.cost for each in candidates] == sorted(each.cost for each in candidates)


def test_renaming_avoids_collisions_with_variables_and_indices():
    renamed = find_best_layout("3 9/10 40/25 31/12 77").rename_variables({"N": "i", "A": "M"})
    assert renamed.format_lines == ["i C", "M_j B_j   for j in 1..i"]
    assert tuple(parse_spec(renamed.text).variables) == renamed.names


@pytest.mark.parametrize(
    "source",
    [
        "for _ in range(int(input())):\n n = int(input())\n h = [int(input()) for _ in range(n)]",
        "def solve():\n n = int(input())\n for i in range(n):\n  h[i] = int(input())\n"
        "t = int(input())\nwhile t:\n solve()",
        "void solve() { int n; cin >> n; vector<int> h(n); for (auto &x : h) cin >> x; }\n"
        "int main() { int t; std::cin >> t; /* cin >> z; */ while (t--) solve(); }",
        'int main() { scanf("%d", &t); while (t--) { scanf("%d", &n);\n'
        'for (int i = 0; i < n; i++) scanf("%d", &h[i]); } }',
    ],
)
def test_program_selects_and_names_the_layout(source):
    assert "repeat" not in find_best_layout("1/3/8/9/7").text
    expected = ["    n", "    h_i   for i in 1..n"]
    assert find_best_layout("1/3/8/9/7", [source]).format_lines[2:] == expected


def test_case_loop_of_a_template_may_run_once():
    source = "int main() { int t = 1; while (t--) { cin >> k; rep(i, k) cin >> w[i]; } }"
    assert find_best_layout("3/4 5 6", [source]).format_lines == ["k", "w_1 ... w_k"]


@pytest.mark.parametrize(
    "source",
    ["(" * 9000, "int main() {" + "for(" * 5000, "x = " + "-" * 20000 + "1", "/*" * 9000, "\0"],
)
def test_malformed_program_is_ignored(source):
    assert find_best_layout("3/4 5 6", [source]).format_lines == ["N", "A_1 ... A_N"]


def test_every_candidate_reads_arbitrary_samples():
    rng = Random(1)
    unusual_tokens = ["-1", "0", "007", "0.5", "-0", "9" * 5000, "²", "#", '"', "\\", "for", "\x07"]
    candidate_count = 0
    for _ in range(40):
        tokens = ["1", "2", "2", "3", *rng.sample(unusual_tokens, 2)]
        rows = [
            " ".join(rng.choices(tokens, k=rng.randint(1, 3))) for _ in range(rng.randint(1, 7))
        ]
        samples = ["\n".join(rows), "\n".join(rows[::2])][: rng.randint(1, 2)]
        for candidate in list_layouts(samples)[:4]:
            spec = parse_spec(candidate.text)
            assert all(read_input(spec, sample) for sample in samples)
            candidate_count += 1
    assert candidate_count > 60


@pytest.mark.parametrize("text", ["3/push 1/x{0}/push 2", "a b/c d/END{0}", "1 2/3 4/-{0}"])
def test_long_token_is_never_fixed_text_in_a_layout(text):
    sample = expand_lines(text.format("9" * 2000))
    assert max(len(candidate.text) for candidate in list_layouts([sample])) < 500


def test_large_sample_of_many_cases_is_within_the_step_budget():
    text = "20000\n" + "".join(f"{2 + n % 3}\n{'7 ' * (2 + n % 3)}\n" for n in range(20000))
    assert abbreviate_spec(list_layouts([text])[0].text) == "T/repeat T:/>N/>A_1 ... A_N"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3 3/1 2 5/2 3 7/3 1 9", "graph(N, A, B)"),
        ("4/0 1/0 2/2 3", "tree(N, A, B): 0-based"),
        ("5/1 1 2 2", "tree(N, A)"),
        ("3/-1 4/2 -3/0 0", "A_i B_i   for i in 1..N"),
        ("4 2/4 1 3 2/1 3/2 4", "B_i C_i   for i in 1..M"),
    ],
)
def test_only_edges_and_parents_get_a_graph_line(text, expected):
    assert infer_layout(expand_lines(text)).text.splitlines()[-1] == expected


def test_other_inputs_settle_an_ambiguous_input():
    assert infer_layout("2 1\n1 2\n").is_ambiguous
    assert len(list_input_layouts("2 1\n1 2\n")) > 1
    layout = infer_layout("2 1\n1 2\n", ["5 3\n1 2\n4 2\n5 3\n"])
    assert not layout.is_ambiguous
    assert layout.text.endswith("graph(N, A, B)\n")
    assert layout.values == {"N": 2, "M": 1, "A": [1], "B": [2]}


def test_other_inputs_of_another_format_are_ignored():
    layout = infer_layout("3 2\n1 2\n2 3\n", ["4\n2 1 1 2\n", "3\n5 6 7\n"])
    assert layout.text.endswith("graph(N, A, B)\n")


def test_blank_input_has_no_layout():
    assert infer_layout(" \n", ["1 2\n"]) is None
