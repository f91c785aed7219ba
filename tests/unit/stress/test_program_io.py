"""Programs that use named input and output files are judged without modification."""

from functools import partial

import pytest

from puzzlepad.languages.named_files import find_input_names, find_output_names
from tests.support import stressing

run_stress_test = partial(stressing.run_stress_test, max_inputs=40)

WRONG = "n = int(input()); print(2 * n + (n >= 7))"
CORRECT = "print(2 * int(input()))"
GENERATOR = "import random; print(random.randrange(50))"
REDIRECTS = {
    "both": "sys.stdin = open('barn.in'); sys.stdout = open('barn.out', 'w')",
    "stem": "name = 'barn'\nsys.stdin = open(name + '.in'); sys.stdout = open(f'{name}.out', 'w')",
    "input only": "sys.stdin = open('./input.txt')",
    "output only": "sys.stdout = open('output.txt', 'w')",
    "any names": "sys.stdin = open('data'); sys.stdout = open('moo', 'w')",
    "debug output": "print('start')\nsys.stdin = open('a.in'); sys.stdout = open('a.out', 'w')",
    "log file": "with open('debug.txt', 'w') as log: log.write('9')",
    "guard": "if os.path.exists('input.txt'):\n    sys.stdin = open('input.txt'); print('local')",
    "required": "try: sys.stdin = open('barn.in')\nexcept OSError: sys.exit(1)",
    "comment": "# sys.stdin = open('input.txt')",
}


@pytest.mark.parametrize("redirect", REDIRECTS.values(), ids=REDIRECTS)
def test_solution_and_reference_can_use_named_files(redirect):
    correct, wrong = (
        f"import os, sys\n{redirect}\n{code}\nsys.stdout.flush()" for code in (CORRECT, WRONG)
    )
    for solution, reference in ((correct, CORRECT), (CORRECT, correct)):
        result = run_stress_test({"sol.py": solution, "ref.py": reference, "gen.py": GENERATOR})
        assert (result.failure, result.is_conclusive) == (None, True)
    failure = run_stress_test({"sol.py": wrong, "ref.py": correct, "gen.py": GENERATOR}).failure
    assert (failure.text, failure.run.stdout, failure.expected) == ("7\n", "15\n", "14\n")


@pytest.mark.parametrize("name", ["barn.in", "input.txt", "output.txt"])
@pytest.mark.parametrize("report", ["", "print('done')"])
def test_generator_can_write_input_to_file(name, report):
    if report and name == "output.txt":
        report = "pass"  # With text on stdout, output.txt is treated as an answer file.
    generator = (
        f"import random\nwith open({name!r}, 'w') as f: print(random.randrange(50), file=f)\n"
    )
    result = run_stress_test({"sol.py": WRONG, "ref.py": CORRECT, "gen.py": generator + report})
    assert result.failure.text == "7\n"


def test_generator_stdout_takes_precedence_over_unrelated_file():
    generator = f"with open('data.in', 'w') as file: file.write('1')\n{GENERATOR}"
    assert (
        run_stress_test({"sol.py": WRONG, "ref.py": CORRECT, "gen.py": generator}).failure.text
        == "7\n"
    )


def test_solution_output_file_is_not_a_stored_answer():
    redirect = f"import sys\n{REDIRECTS['both']}\n"
    files = {"sol.py": f"{redirect}{WRONG}\nsys.stdout.flush()", "ref.py": CORRECT}
    assert run_stress_test(files | {"barn.in": "8", "barn.out": "17"}).failure.expected == "16\n"


@pytest.mark.parametrize(
    "source",
    [
        'freopen("paint.in", "r", stdin); freopen("paint.out", "w", stdout);',
        'ifstream fin ("paint.in"); ofstream fout{"paint.out"};',
        'void setIO(string s) { freopen((s + ".in").c_str(), "r", stdin);'
        ' freopen((s + ".out").c_str(), "w", stdout); } int main() { setIO("paint"); }',
        '#define TASK "paint"\nfreopen(TASK ".in", "r", stdin); freopen(TASK ".out", "w", stdout);',
        'new BufferedReader(new FileReader("paint.in")); new PrintWriter("paint.out");',
        'Kattio(String s) { new FileReader(s + ".in"); new PrintWriter(s + ".out"); }'
        ' new Kattio("paint");',
        'fs::read_to_string("paint.in"); File::create("paint.out");',
    ],
)
def test_file_names_are_found_in_each_language(source):
    assert find_input_names(source) == ("paint.in",)
    assert find_output_names(source) == ("paint.out",)
