"""A compiled program's working directory. The expected values are those of g++ with glibc."""

import shutil
import subprocess
from typing import NamedTuple

import pytest

from puzzlepad.core.runs import MAX_WRITTEN_FILE_COUNT
from tests.support.native_builds import compile_native

SUPPLIED_FILES = {"paint.in": "3 4\n", "data/extra.txt": "5\n"}
STDIN = "10 20\n"
REOPEN = 'freopen("paint.in", "r", stdin); freopen("paint.out", "w", stdout);'
UNSYNC = "ios::sync_with_stdio(false); cin.tie(0);"
ADD = "cin >> a >> b; cout << a + b;"
SUM_FILE = {"paint.out": "7"}


class Case(NamedTuple):
    body: str
    written_files: dict[str, str]
    stdout: str = ""
    has_read_stdin: bool = False


CASES = {
    "standard_streams": Case(ADD, {}, "30", has_read_stdin=True),
    "freopen_stdio": Case(f'{REOPEN} scanf("%d %d", &a, &b); printf("%d", a + b);', SUM_FILE),
    "freopen_iostream": Case(REOPEN + ADD, SUM_FILE),
    "unsync_before_freopen": Case(UNSYNC + REOPEN + ADD, SUM_FILE),
    "unsync_after_freopen": Case(REOPEN + UNSYNC + ADD, SUM_FILE),
    "fclose_drops_unsynced_output": Case(
        f"{REOPEN}{UNSYNC}{ADD} fclose(stdout);", {"paint.out": ""}
    ),
    "freopen_flushes": Case(f'printf("x"); {REOPEN}{ADD}', SUM_FILE, "x"),
    "freopen_after_read": Case(f"cin >> a; {REOPEN}{ADD}", SUM_FILE, has_read_stdin=True),
    "freopen_after_fclose": Case(f"fclose(stdin); fclose(stdout); {REOPEN}{ADD}", SUM_FILE),
    "failed_freopen": Case(
        'cout << !freopen("no.in", "r", stdin) << scanf("%d", &a) << !(cin >> a);', {}, "1-11"
    ),
    "failed_freopen_unsynced": Case(
        f'{UNSYNC} freopen("no.in", "r", stdin); cout << !(cin >> a);', {}, "1"
    ),
    "freopen_after_failure": Case(f'freopen("no.in", "r", stdin); {REOPEN}{ADD}', SUM_FILE),
    "fopen_unclosed": Case(
        'fscanf(fopen("paint.in", "r"), "%d %d", &a, &b);'
        'fprintf(fopen("./paint.out", "w"), "%d", a + b); exit(0);',
        SUM_FILE,
    ),
    "fstream": Case(f'ifstream cin("paint.in"); ofstream cout("paint.out"); {ADD}', SUM_FILE),
    "static_fstream_at_exit": Case(
        f'static ifstream cin("paint.in"); static ofstream cout("paint.out"); {ADD} exit(0);',
        SUM_FILE,
    ),
    "local_fstream_at_exit": Case(
        'try { ofstream out("paint.out"); out << 7; exit(0); } catch (...) {}', {"paint.out": ""}
    ),
    "opened_fstream_at_exit": Case(
        'ofstream out; out.open("paint.out"); out << 7; exit(0);', {"paint.out": ""}
    ),
    "rdbuf": Case(
        'static ifstream in("paint.in"); static ofstream out("paint.out");'
        f"cin.rdbuf(in.rdbuf()); cout.rdbuf(out.rdbuf()); {ADD}",
        SUM_FILE,
    ),
    "access": Case(
        'cout << access("paint.in", F_OK) << access("paint.in", R_OK | W_OK)'
        '<< access("paint.out", F_OK) << !ifstream("paint.out");',
        {},
        "00-11",
    ),
    "append": Case('ofstream("paint.in", ios::app) << 5;', {"paint.in": "3 4\n5"}),
    "overwrite": Case('fputc(\'9\', fopen("paint.in", "r+"));', {"paint.in": "9 4\n"}),
    "truncate": Case('fopen("paint.in", "w");', {"paint.in": ""}),
    "rename": Case('rename("paint.in", "moved");', {"moved": "3 4\n"}),
    "remove": Case('ofstream("temporary") << 1; remove("temporary");', {}),
    "subdirectory": Case(
        'ifstream("data/extra.txt") >> a; ofstream("data/out") << a; cout << !ofstream("no/out");',
        {"data/out": "5"},
        "1",
    ),
    "devices": Case(
        'ifstream("/dev/stdin") >> a; ofstream("/dev/null") << a; ofstream("/dev/stdout") << a;',
        {},
        "10",
        has_read_stdin=True,
    ),
}
LIMIT_CASES = {
    "endless_write": f"{REOPEN} try {{ for (;;) cout << string(999, 'y'); }} catch (...) {{}}",
    "distant_seek": 'FILE *f = fopen("x", "w"); fseek(f, 2e9, SEEK_SET); fputc(1, f);',
    "many_files": "for (a = 0; a < 20; a++) ofstream(to_string(a)) << a;",
}
BODIES = {name: case.body for name, case in CASES.items()} | LIMIT_CASES
SOURCE = (
    "#include <bits/stdc++.h>\nusing namespace std;\nint main(int, char **argv) {\nint a, b;\n"
    + "".join(f'if (argv[1] == "{name}"s) {{ {body} }}\n' for name, body in BODIES.items())
    + "}\n"
)


def create_input(name, files=SUPPLIED_FILES):
    return {"stdin": STDIN, "args": [name], "files": list(files.items())}


@pytest.mark.parametrize("has_sanitizers", [False, True])
def test_files_are_read_written_and_reported(toolchain, has_sanitizers):
    runs = toolchain.run_source(SOURCE, map(create_input, CASES), has_sanitizers=has_sanitizers)
    for (name, case), run in zip(CASES.items(), runs, strict=True):
        actual = Case(case.body, dict(run.written_files), run.stdout, run.has_read_stdin)
        assert (run.outcome, run.fault, actual) == ("finished", None, case), name

    endless, distant, many, following = toolchain.run_inputs(
        map(create_input, [*LIMIT_CASES, "access"])
    )
    assert (endless.outcome, distant.outcome) == ("output_limit_exceeded", "output_limit_exceeded")
    assert many.written_files == tuple((f"{n}", f"{n}") for n in range(MAX_WRITTEN_FILE_COUNT))
    assert (following.stdout, following.written_files) == (CASES["access"].stdout, ())

    supplied, missing = toolchain.run_inputs(
        [create_input("freopen_iostream"), create_input("freopen_iostream", {})]
    )
    assert supplied.remarks == ()
    assert [remark.key for remark in missing.remarks] == [
        "cpp.note.input_file",
        "cpp.note.output_file",
    ]
    assert missing.has_read_stdin is False


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("g++"), reason="g++ is absent")
def test_expected_values_agree_with_gcc(tmp_path):
    executable = compile_native("main.cpp", {"main.cpp": SOURCE}, ["-w"])
    for name, case in CASES.items():
        directory = tmp_path / name
        (directory / "data").mkdir(parents=True)
        for path, text in SUPPLIED_FILES.items():
            (directory / path).write_text(text)
        stdout = subprocess.check_output([executable, name], input=STDIN, text=True, cwd=directory)
        files = {
            file.relative_to(directory).as_posix(): file.read_text()
            for file in directory.rglob("*")
            if file.is_file()
        }
        written_files = dict(files.items() - SUPPLIED_FILES.items())
        assert (stdout, written_files) == (case.stdout, case.written_files), name
