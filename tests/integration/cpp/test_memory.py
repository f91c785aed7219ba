"""A run's peak memory is what would be resident on a judge, and decides the memory limit."""

import pytest

MEGABYTE = 2**20
# A statement, and the megabytes that it makes resident on Linux. `M` is 2**20.
RESIDENT_MEGABYTES = {
    "fill_bytes(static_array, 20 * M);": 20,
    "": 0,
    "vector<int> zeros(10 * M); keep_alive(zeros.data());": 40,
    "vector<vector<char>> rows(1000); for (auto &row : rows) row.resize(30 << 10);": 29,
    "vector<char> bytes; bytes.reserve(300 * M); bytes.push_back(1); keep_alive(&bytes);": 0,
    "vector<char> bytes; while (bytes.size() < 12 * M) bytes.insert(bytes.end(), M, 1);": 16,
    "for (int i = 0; i < 9; i++) { vector<char> bytes(9 * M, 1); keep_alive(bytes.data()); }": 9,
    "for (int i = 0; i < 9000; i++) fill_bytes((char *)malloc(1000), 1000);": 9,
    "vector<queue<int>> queues(15000); for (auto &each : queues) each.push(1);": 9,
    "fill_bytes((char *)calloc(200, M), 7 * M);": 7,
    "char local[6 * M]; fill_bytes(local, 6 * M);": 6,
    "keep_alive(vector<char>(30 * M).data()); fill_bytes(static_array, 9 * M);": 30,
}
EXHAUSTING_BODY = "vector<char> bytes(1400 * M); keep_alive(bytes.data());"
BODIES = [*RESIDENT_MEGABYTES, EXHAUSTING_BODY]
SOURCE = """#include <bits/stdc++.h>
using namespace std;
const int M = 1 << 20;
char static_array[60 * M];
void *volatile escaped;
void keep_alive(void *address) { escaped = address; }
void fill_bytes(char *bytes, int size) { keep_alive(bytes); memset(escaped, 1, size); }
void (*bodies[])() = {BODIES};
int main(int, char **argv) { bodies[atoi(argv[1])](); }
""".replace("BODIES", ",\n".join(f"[] {{ {body} }}" for body in BODIES))


@pytest.mark.parametrize("has_sanitizers", [False, True])
def test_peak_memory_and_memory_limit(toolchain, has_sanitizers):
    toolchain.build_program(SOURCE, has_sanitizers=has_sanitizers)
    with toolchain.load_program() as run_input:

        def run_body(body, limit_megabytes=0):
            program_input = {"stdin": "", "args": [str(BODIES.index(body))]}
            return run_input(program_input, memoryLimitBytes=limit_megabytes * MEGABYTE)

        runs = {body: run_body(body, 32) for body in RESIDENT_MEGABYTES}
        actual = {body: run.memory_bytes / MEGABYTE for body, run in runs.items()}
        assert actual == pytest.approx(RESIDENT_MEGABYTES, abs=1.5)
        for body, run in runs.items():
            is_over_limit = RESIDENT_MEGABYTES[body] > 32
            expected = ("out_of_memory", 32 * MEGABYTE) if is_over_limit else ("finished", None)
            assert (run.outcome, run.memory_limit_bytes) == expected, body
        outcomes = [run_body(EXHAUSTING_BODY, limit).outcome for limit in (0, 256, 2048)]
        assert outcomes == ["out_of_memory", "out_of_memory", "unjudged"]
