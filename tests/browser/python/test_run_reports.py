"""The sandbox's run reports: written files, standard input, thread errors and freshness."""

import subprocess
import sys
from textwrap import dedent

import pytest

from puzzlepad.core.runs import MAX_WRITTEN_FILE_COUNT

INPUT_FILES = {"milk.in": "2 3\n", "data/extra.txt": "한글\n"}
INPUT = {"stdin": "7\n", "files": [list(file) for file in INPUT_FILES.items()]}

FILE_PROGRAMS = [
    "print(open('milk.in').read(), open('data/extra.txt').read())",
    "with open('milk.out', 'w') as out: print(open('milk.in').read(), file=out)",
    "out = open('milk.out', 'w'); out.write('left open 한글')",
    "import sys; sys.stdin = open('milk.in'); sys.stdout = open('milk.out', 'w'); print(input())",
    "import os; os.dup2(os.open('milk.out', os.O_WRONLY | os.O_CREAT), 1); print('descriptor 1')",
    "open('empty.out', 'w')",
    "open('milk.in', 'a').write('appended')",
    "open('milk.in', 'r+').write('9')",
    "open('milk.in', 'r+').read()",
    "import os; os.truncate('milk.in', 1)",
    "import os; os.remove('milk.in')",
    "import os; os.rename('milk.in', 'milk.out')",
    "import os; os.makedirs('a/b'); os.chdir('a'); open('b/1.in', 'w').write('nested')",
    "import os; open('t', 'w').write('renamed'); os.replace('t', 'milk.out')",
    "import os; open('t', 'w').write('scratch'); os.remove('t')",
    "import os; os.symlink('.', 'loop'); open('x', 'w').write('x'); os.chmod('x', 0o400)",
    "import os; out = open('milk.out', 'w'); out.write('never flushed'); os._exit(0)",
    "open('milk.out', 'w').write('before the error'); 1 / 0",
    "import atexit; atexit.register(lambda: open('milk.out', 'w').write('at exit'))",
]


def run_with_files_natively(source, directory):
    """Returns the standard output, and the files that differ from INPUT_FILES after the run."""
    (directory / "data").mkdir(parents=True)
    for name, text in INPUT_FILES.items():
        (directory / name).write_text(text, encoding="utf-8")
    command = [sys.executable, "-I", "-X", "utf8", "-c", source]
    process = subprocess.run(command, cwd=directory, capture_output=True, encoding="utf-8")
    files = {
        path.relative_to(directory).as_posix(): path.read_text(encoding="utf-8")
        for path in directory.rglob("*")
        if path.is_file()
    }
    return process.stdout, dict(files.items() - INPUT_FILES.items())


@pytest.mark.core
def test_written_files_match_cpython_on_every_run_of_one_interpreter(sandbox, tmp_path):
    for index, source in enumerate(FILE_PROGRAMS):
        expected = run_with_files_natively(source, tmp_path / str(index))
        for run in sandbox.run_batch(source, [INPUT, INPUT]):
            assert (run["stdout"], dict(run["written_files"])) == expected, source


def test_no_file_descriptor_or_rebound_stream_survives_a_run(sandbox):
    source = """
        import os, sys
        print(sorted(os.listdir()), os.listdir("/tmp"), os.open(__file__, os.O_RDONLY))
        print(os.getcwd(), len(open(__file__).read()), input(), flush=True)
        os.mkdir("sub")
        for path in ("milk.out", "sub/x", "/tmp/x", __file__):
            sys.stdout = open(path, "w")
        sys.stdin = open("milk.out")
        os.chdir("sub")
        os.chmod(".", 0)
    """
    first, supplied, last = sandbox.run_batch(source, ["7\n", INPUT, "7\n"])
    assert first["stdout"].startswith("['solution.py'] [] 3\n"), first
    assert supplied["stdout"].startswith("['data', 'milk.in', 'solution.py'] [] 3\n")
    assert last["stdout"] == first["stdout"]


def test_written_files_are_limited_in_count_and_total_size(sandbox):
    run = sandbox.run_program("for index in range(30): open(f'{index:02}', 'w').write('x')")
    assert run["written_files"] == [[f"{i:02}", "x"] for i in range(MAX_WRITTEN_FILE_COUNT)]
    rewriting = "for _ in range(3): open('out', 'w').write('x' * 2**23)"
    assert [run["outcome"] for run in sandbox.run_batch(rewriting, [""] * 3)] == ["finished"] * 3
    for source in [
        "import sys; sys.stdout = open('out', 'w')\nwhile True: print('x' * 999)",
        "while True:\n    try: open('out', 'a').write('x' * 2**20)\n    except OSError: pass",
        "for index in range(17): open(str(index), 'w').write('x' * 2**20)",
        "open('out', 'w').truncate(2**30)",
    ]:
        assert sandbox.run_program(source)["outcome"] == "output_limit_exceeded", source


def test_has_read_stdin_detects_every_read_api(sandbox):
    expected = {
        "input()": True,
        "input(); 1 / 0": True,
        "import sys; sys.stdin.buffer.read(1)": True,
        "open(0).read()": True,
        "open('/dev/stdin').read()": True,
        "import os; os.read(os.dup(0), 1)": True,
        "import os; os.pread(0, 1, 0)": True,
        "import mmap; mmap.mmap(0, 0, access=mmap.ACCESS_READ)": True,
        "import fileinput; list(fileinput.input())": True,
        "import decimal, os, sys; read = sys.stdin.readline; os.fstat(0)": False,
        "import sys; sys.stdin = open('milk.in'); input()": False,
        "import io, sys; sys.stdin = io.StringIO('1'); input()": False,
        "import os; os.dup2(os.open('milk.in', os.O_RDONLY), 0); input()": False,
    }
    actual = {
        source: sandbox.run_batch(source, [INPUT])[0]["has_read_stdin"] for source in expected
    }
    assert actual == expected


def test_an_uncaught_exception_in_a_thread_is_a_runtime_error_with_its_line(sandbox):
    template = dedent("""\
        import sys, threading
        def main():
            print("yes")
            {}
        threading.Thread(target=main).start()
    """)
    run = sandbox.run_program(template.format("[][0]"))
    assert (run["outcome"], run["cause"], run["line"]) == ("crashed", "exception", 4)
    assert (run["detail"], run["stdout"]) == ("IndexError: list index out of range", "yes\n")
    assert run["stderr"].endswith("IndexError: list index out of range\n")
    for statement in ("sys.exit()", "sys.exit(3)"):
        assert sandbox.run_program(template.format(statement))["outcome"] == "finished"


def test_first_is_true_only_for_first_run_of_shared_interpreter(sandbox):
    # The runner cannot reset a library's class, so this counts the interpreter's earlier runs.
    reference = "from fractions import Fraction as F; print(n := getattr(F, 'n', 0)); F.n = n + 1"
    generator = f"{reference} # Another program."
    runs = sandbox.run_job([generator, 2, False], [reference, 1, False], [reference, 2, True])
    # The second job reuses the first job's interpreter.
    runs += sandbox.run_job([reference, 1, False], [generator, 1, True], [generator, 1, True])
    runs += sandbox.run_job([generator, 1, True])
    run_counts = [int(run["stdout"]) for run in runs]
    assert run_counts == [0, 1, 2, 0, 1, 2, 0, 0, 0]
    assert [run["was_fresh"] for run in runs] == [count == 0 for count in run_counts]
