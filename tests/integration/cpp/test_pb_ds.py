"""The page's implementation of pb_ds behaves as g++'s does, or is reported as unsupported."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.native_builds import compile_native

OPERATIONS_SOURCE = Path(__file__).with_name("pb_ds_operations.cpp").read_text()
CONTAINER_COUNT, SEED_COUNT = 8, 6

PREAMBLE = """#include <bits/stdc++.h>
#define left 0
#define key 1
#include <ext/pb_ds/assoc_container.hpp>
#include <ext/pb_ds/tree_policy.hpp>
#include <ext/pb_ds/hash_policy.hpp>
using namespace std;
using namespace __gnu_pbds;
template <class T> using Tree = tree<T, null_type, less<T>, rb_tree_tag,
                                     tree_order_statistics_node_update>;
"""
IDIOMS_SOURCE = f"""{PREAMBLE}
namespace std::tr1 {{
template <> struct hash<pair<int, int>> {{
  size_t operator()(pair<int, int> point) const {{ return hash<int>()(point.first); }}
}};
}}
int main(int, char **argv) {{
  Tree<int> numbers;
  gp_hash_table<pair<int, int>, int> counts;
  cc_hash_table<int, int, hash<int>, equal_to<int>, direct_mod_range_hashing<>> primes;
  switch (atoi(argv[1])) {{
  case 0:  // Quadratic time unless the tree stays balanced on sorted keys.
    for (int number = 0; number < 50000; number++) numbers.insert(number);
    cout << numbers.order_of_key(49999) * numbers.size() * 2 << ' ' << ++counts[{{1, 2}}];
    break;
  case 1: cout << *numbers.find_by_order(0); break;
  case 2: for (primes[1] = 2; auto [number, count] : primes) cout << count; break;
  }}
}}
"""


@pytest.mark.skipif(not shutil.which("g++"), reason="g++ is absent")
def test_random_operations_match_gcc(toolchain):
    executable = compile_native("main.cpp", {"main.cpp": OPERATIONS_SOURCE}, ["-std=c++17", "-w"])
    cases = [
        [str(container), str(seed)]
        for container in range(CONTAINER_COUNT)
        for seed in range(SEED_COUNT)
    ]
    inputs = [{"stdin": "", "args": args} for args in cases]
    runs = toolchain.run_source(OPERATIONS_SOURCE, inputs, has_sanitizers=True)
    for args, run in zip(cases, runs, strict=True):
        expected = subprocess.check_output([executable, *args]).decode(errors="replace")
        assert (run.outcome, run.fault, run.doubt) == ("finished", None, None), args
        assert run.stdout.split("\n") == expected.split("\n"), args


def test_idioms_faults_and_unknown_iteration_order(toolchain):
    inputs = [{"stdin": "", "args": [str(index)]} for index in range(3)]
    large, past_end, prime_order = toolchain.run_source(IDIOMS_SOURCE, inputs, has_sanitizers=True)
    assert (large.stdout, large.fault, large.doubt) == ("4999900000 1", None, None)
    assert "end()" in past_end.fault.render("en")
    assert (prime_order.stdout, prime_order.doubt.key) == ("2", "cpp.doubt.hash_order")


@pytest.mark.parametrize(
    ("declarations", "expected_status"),
    [
        (
            "template <class, class, class, class> struct Update {};"
            "tree<int, int, less<int>, rb_tree_tag, Update> numbers;",
            "unsupported",
        ),
        ("trie<string, null_type> words;", "unsupported"),
        ("auto count = Tree<int>().count(1);", "error"),
    ],
    ids=["node_update", "trie", "no_such_member"],
)
def test_compile_error_is_blamed_only_if_gcc_rejects_it(toolchain, declarations, expected_status):
    failure = toolchain.build_program(f"{PREAMBLE}{declarations}\nint main() {{}}")
    assert failure.status == expected_status, failure.log
