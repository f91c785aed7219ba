"""A solution can read the user's files, and its writes never reach the user's directory."""

import sys
from pathlib import Path

import pytest

from tests.support.hunt_command import (
    compile_c,
    get_section,
    get_verdict_lines,
    invoke_hunt,
    make_python_command,
    make_shell_command,
    read_tree,
    write_files,
)

pytestmark = pytest.mark.usefixtures("workspace")

FREOPEN = r"""
#include <stdio.h>
int main(void) {
    freopen("input.txt", "r", stdin);
    freopen("output.txt", "w", stdout);
    getchar();
    puts("yes");
}
"""


@pytest.mark.parametrize("existing", [[], ["input.txt", "output.txt"]], ids=["new", "existing"])
def test_freopen_adds_hints_and_leaves_no_files(existing, tmp_path, workspace):
    command = compile_c(FREOPEN)
    for name in existing:
        Path(name).write_text("mine")
    original_tree = read_tree(tmp_path)
    status, out, _ = invoke_hunt(command, "--seconds", 1e-9)
    assert status == 1
    assert "wrote “output.txt” and printed nothing" in get_verdict_lines(out)[-2]
    assert "never read its standard input" in get_verdict_lines(out)[-1]
    assert read_tree(tmp_path) == original_tree
    assert read_tree(workspace) == {}


def test_file_written_in_parent_directory_adds_a_hint():
    assert (
        "“../answer”"
        in get_verdict_lines(invoke_hunt(make_shell_command("cat > ../answer")).out)[-1]
    )


@pytest.mark.parametrize(
    "read_statement",
    ["input()", "open('/dev/stdin').read()", "import mmap; mmap.mmap(0, 0, prot=1).read()"],
)
def test_log_file_adds_no_freopen_hint(read_statement):
    out = invoke_hunt(
        make_python_command(f"{read_statement}; open('log', 'w'); print('maybe')"),
        "--seconds",
        1e-9,
    ).out
    assert get_verdict_lines(out)[0] == "Wrong answer"
    assert "freopen" not in out


def test_relative_paths_and_imports_resolve(tmp_path, monkeypatch):
    files = {
        "above.txt": "above",
        "work/data/below.txt": "below",
        "work/helper.py": "WORD = 'beside'",
        "work/sol.py": "from helper import WORD\n"
        "print(open('../above.txt').read(), WORD, open('data/below.txt').read())",
    }
    write_files(files)
    original_tree = read_tree(tmp_path)
    monkeypatch.chdir("work")
    out = invoke_hunt([sys.executable, "-S", "sol.py"], "--seconds", 1e-9).out
    assert get_section(out, "Your program's output") == "above beside below\n"
    assert read_tree(tmp_path) == original_tree


def test_working_directory_is_reset_between_runs():
    Path("existing").write_text("mine\n")
    out = invoke_hunt(
        make_shell_command("cat existing; ls; echo more >> existing; mkdir created; touch output"),
        "--verbose",
    ).out
    assert get_section(out, "Your program's output") == "mine\nexisting\n"
    assert "Shrunk" in out


def test_traceback_shows_original_source_path(tmp_path):
    Path("sol.py").write_text("input()\n1 / 0\n")
    assert (
        f'File "{tmp_path}/sol.py", line 2'
        in invoke_hunt([sys.executable, "-S", "sol.py"], "--seconds", 1e-9).out
    )
