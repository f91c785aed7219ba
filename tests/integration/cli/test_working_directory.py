"""The files in a run's working directory, the reported writes, and isolation from the user's."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from puzzlepad.core.runs import MAX_WRITTEN_FILE_COUNT, SOLUTION, RunRequest
from puzzlepad.execution import manifest
from puzzlepad.execution.pool import open_pool
from tests.support.execution import MAX_OUTPUT_BYTES, build_program, run_in_pool, run_program
from tests.support.hunt_command import (
    compile_c,
    compile_java,
    make_shell_command,
    read_tree,
    require_tool,
    write_files,
)

pytestmark = pytest.mark.usefixtures("workspace")

PYTHON_FORMS = {
    "source": lambda: "sol.py",
    "absolute source": lambda: Path("sol.py").absolute(),
    "command": lambda: [sys.executable, "sol.py"],
    "absolute command": lambda: [sys.executable, str(Path("sol.py").absolute())],
    "script": lambda: ["sh", "run.sh"],
}


@pytest.fixture(autouse=True)
def enter_subdirectory(workspace, monkeypatch):
    write_files({"work/run.sh": f"'{sys.executable}' sol.py\n"})
    monkeypatch.chdir("work")


@pytest.fixture(params=PYTHON_FORMS)
def python_program(request, enter_subdirectory):
    return PYTHON_FORMS[request.param]()


def test_run_reports_created_and_modified_files(python_program):
    code = """import os
os.mkdir("new")
for name in ("paint.out", "new/a", "../above", "data/old"):
    print(name, file=open(name, "a"))
open("data/same").read()"""
    write_files({"sol.py": code, "data/old": "old ", "data/same": ""})
    assert dict(run_program(python_program).written_files) == {
        "paint.out": "paint.out\n",
        "new/a": "new/a\n",
        "../above": "../above\n",
        "data/old": "old data/old\n",
    }


def test_output_file_has_priority_among_written_files():
    run = run_program(make_shell_command("touch a b c d e f g h i j k; echo 1 > z.out"))
    assert len(run.written_files) == MAX_WRITTEN_FILE_COUNT
    assert ("z.out", "1\n") in run.written_files


def test_supplied_files_are_replaced_for_each_run():
    code = """import os, sys
print({name: open(name).read() for name in sorted(os.listdir()) if len(name) == 1})
if sys.argv[1:]: open("a", "w").write("2")"""
    write_files({"sol.py": code, "b": "user"})
    cases = [{"a": "long"}, {"a": "1"}, {"b": "1", "c": ""}, {}, {"a": "1"}]
    with open_pool({SOLUTION: build_program("sol.py", reads_test_input=False)}) as pool:
        for files in cases:
            run = run_in_pool(pool, RunRequest(SOLUTION, files=tuple(files.items())))
            assert run.stdout == f"{dict(sorted(({'b': 'user'} | files).items()))}\n"
            assert run.written_files == ()
        run = run_in_pool(pool, RunRequest(SOLUTION, args=("write",), files=(("a", "1"),)))
        assert run.written_files == (("a", "2"),)
        assert run_in_pool(pool, RunRequest(SOLUTION)).stdout == "{'b': 'user'}\n"


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        (f"open('a', 'w').write('x' * {MAX_OUTPUT_BYTES})", "finished"),
        (f"open('a', 'w').write('x' * {MAX_OUTPUT_BYTES + 1})", "output_limit_exceeded"),
        ("file = open('../a', 'w')\nwhile True: file.write('x' * 99)", "output_limit_exceeded"),
        ("for index in range(10**9): open(str(index), 'w')", "output_limit_exceeded"),
    ],
)
def test_output_limit_applies_to_written_files(code, outcome):
    write_files({"sol.py": code})
    assert run_program("sol.py").outcome == outcome


@pytest.mark.parametrize("is_fresh", [False, True])
@pytest.mark.parametrize(("code", "expected"), [("input()", True), ("print(1)", False)])
def test_run_reports_whether_stdin_was_read(code, expected, is_fresh):
    write_files({"sol.py": code})
    assert run_program("sol.py", "1\n", is_fresh=is_fresh).has_read_stdin is expected


def test_conditional_input_file_does_not_replace_stdin(python_program):
    code = """import os, sys
here = os.path.dirname(os.path.abspath(__file__))
paths = ["a.txt", "../input.txt", "tests/1.in", os.path.join(here, "b.txt"), __file__[:-2] + "in"]
for path in filter(os.path.exists, paths):
    sys.stdin = open(path)
if os.path.exists("../c.txt"): sys.stdin = open("../c.txt")
print(input())"""
    names = ["a.txt", "../input.txt", "tests/1.in", "b.txt", "sol.in", "../c.txt"]
    write_files({"sol.py": code} | {name: name for name in names})
    assert run_program(python_program, "stdin\n").stdout == "stdin\n"


def test_conditional_freopen_does_not_replace_stdin():
    code = """#include <stdio.h>
int main(void) { if (fopen("in.txt", "r")) freopen("in.txt", "r", stdin); putchar(getchar()); }"""
    write_files({"in.txt": "f"})
    command = compile_c(code)
    assert [run_program(program, "s").stdout for program in (command, "sol.c")] == ["s", "s"]


@pytest.mark.parametrize(
    "path", ["'words.txt'", "f'data/{1}.in'", "'word' + 's.txt'", "'../input.txt'"]
)
def test_generator_reads_its_data_file(path):
    files = dict.fromkeys(["words.txt", "data/1.in", "../input.txt"], "data")
    write_files({"gen.py": f"print(open({path}).read())", **files})
    assert run_program("gen.py", reads_test_input=False).stdout == "data\n"


def test_writes_do_not_modify_user_files(python_program, tmp_path):
    code = """import os, shutil
here = os.path.dirname(os.path.abspath(__file__))
for path in ["tests/0.in", "tests/new", ".hidden", "large", "../above", "../other/a", "link/a"]:
    open(path, "w").write("overwritten")
open(os.path.join(here, "beside"), "w").write("overwritten")
shutil.rmtree("tests")
os.remove("sol.py")"""
    names = ["tests/0.in", ".hidden", "large", "../above", "../other/a", "beside"]
    write_files({"sol.py": code} | dict.fromkeys(names, "original"))
    os.truncate("large", manifest.NEIGHBOUR_LIMIT.byte_count + 1)
    Path("link").symlink_to("../other")
    expected = read_tree(tmp_path)
    with open_pool({SOLUTION: build_program(python_program, reads_test_input=False)}) as pool:
        for _ in range(2):
            run = run_in_pool(pool, RunRequest(SOLUTION))
            assert (run.outcome, run.stderr) == ("finished", "")
    assert read_tree(tmp_path) == expected


def test_reset_does_not_follow_created_symlink(tmp_path):
    write_files({"data/a": "original"})
    program = build_program(
        make_shell_command(f"cat data/a; rm -r data; ln -s {Path('data').absolute()} data")
    )
    expected = read_tree(tmp_path)
    with open_pool({SOLUTION: program}) as pool:
        assert [run_in_pool(pool, RunRequest(SOLUTION)).stdout for _ in range(2)] == [
            "original"
        ] * 2
    assert read_tree(tmp_path) == expected


@pytest.fixture
def fill_directories(enter_subdirectory, monkeypatch):
    """Gives three directories too many entries to be copied whole."""
    monkeypatch.setattr(manifest, "REFERENCED_LIMIT", manifest.NEIGHBOUR_LIMIT)
    for directory in ("..", ".", "data"):
        write_files(
            {f"{directory}/{n}.x": "" for n in range(manifest.NEIGHBOUR_LIMIT.entry_count + 1)}
        )


@pytest.mark.usefixtures("fill_directories")
def test_only_referenced_files_are_copied_from_large_directories(python_program):
    files = {
        "sol.py": "import helper, os\nfrom package.module import NAME\n"
        "print(helper.NAME, NAME, sum(len(names) for _, _, names in os.walk('..')) < 9)",
        "helper.py": "from nested import NAME",
        "nested.py": "NAME = 'nested'",
        "package/__init__.py": "",
        "package/module.py": "from .inner import NAME",
        "package/inner.py": "NAME = 'inner'",
    }
    write_files(files)
    assert run_program(python_program).stdout == "nested inner True\n"


@pytest.mark.usefixtures("fill_directories")
@pytest.mark.parametrize(
    "command", [["./a.out"], ["../sol"], make_shell_command("./a.out"), ["./start"]]
)
def test_executable_runs_by_relative_path(command):
    compile_c('#include <stdio.h>\nint main(void) { puts("ran"); }')
    os.link("a.out", "../sol")
    write_files({"start": '#!/bin/sh\ncd "$(dirname "$0")" && exec ../sol\n'})
    Path("start").chmod(0o755)
    assert run_program(command).stdout == "ran\n"


@pytest.mark.usefixtures("fill_directories")
def test_joined_path_resolves_in_large_directory():
    code = """import sys
from pathlib import Path
sys.path.append("data")
import helper
print(helper.NAME, (Path(__file__).parent / "data" / "words.txt").read_text())"""
    write_files({"gen.py": code, "data/words.txt": "words", "data/helper.py": "NAME = 'helper'"})
    assert run_program("gen.py", reads_test_input=False).stdout == "helper words\n"


@pytest.mark.usefixtures("fill_directories")
def test_crash_cause_names_omitted_directory():
    write_files({"gen.py": "open(f'data/{1}.x')"})
    cause = run_program("gen.py", reads_test_input=False).cause
    assert f"“{Path('data').absolute()}” was not copied" in str(cause)


@pytest.mark.usefixtures("fill_directories")
@pytest.mark.parametrize(
    "command",
    [
        ["node", "sol.js"],
        [sys.executable, "-m", "package"],
        make_shell_command(".venv/python -m package"),
    ],
)
def test_interpreter_resolves_program_modules(command):
    require_tool(command[0])
    files = {
        "sol.js": "console.log(require('./helper'))",
        "helper.js": "module.exports = require('library')",
        "node_modules/library/index.js": "module.exports = 'ran'",
        "package/__main__.py": "from . import helper",
        "package/helper.py": "print('ran')",
        ".venv/empty": "",
    }
    write_files(files)
    Path(".venv/python").symlink_to(sys.executable)
    assert run_program(command).stdout == "ran\n"


@pytest.mark.slow
@pytest.mark.usefixtures("fill_directories")
def test_java_resolves_all_class_files():
    code = """class Helper { static class Inner { String name = "inner"; } }
public class Main {
    public static void main(String[] args) { System.out.print(new Helper.Inner() {}.name); }
}"""
    compile_java("Main.java", code)
    Path("out").mkdir()
    for class_file in Path().glob("*.class"):
        shutil.copy(class_file, "out")
    for command in (["java", "Main"], ["java", "-cp", "out", "Main"]):
        assert run_program(command).stdout == "inner"
