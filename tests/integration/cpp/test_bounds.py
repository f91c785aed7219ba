"""Accesses one past an array, and library calls that overrun a buffer, with sanitizers.

Each statement runs twice. It is within bounds when `n` is 3, and one element too far when `n` is 4.
"""

import pytest

PAST_ROW_END = "index 4 is past the end of an array of 4"
OUT_OF_BOUNDS = "out of bounds"
GLOBALS = """
int grid[3][4], line[4], n;
char text[4];
struct Node { int children[4], value; } nodes[2];
struct Point { int x, y; } points[3][4];
void use(const void *pointer) { static const void *volatile sink; sink = pointer; }
"""
COMMON_CASES = {
    "grid[1][n]++;": PAST_ROW_END,
    "--grid[1][n];": PAST_ROW_END,
    "grid[1][n] += 2;": PAST_ROW_END,
    "if (n == 4) grid[n - 3][4]++;": PAST_ROW_END,
    "int local[3][4] = {0}; local[1][n]++; use(local);": PAST_ROW_END,
    "int rows[n][4]; rows[1][n]++; use(rows);": PAST_ROW_END,
    "nodes[0].children[n]++;": PAST_ROW_END,
    "struct Point copy = points[1][n]; use(&copy);": PAST_ROW_END,
    "*(grid[1] + n) = 1;": PAST_ROW_END,
    "int *cell = &grid[1][n]; *cell = 1;": "pointer one past the end",
    'scanf("%d", &grid[1][n]);': PAST_ROW_END,
    'scanf("%d", line + n);': PAST_ROW_END,
    'int *heap = (int *)malloc(16); fscanf(stdin, "%d", heap + n);': OUT_OF_BOUNDS,
    'int *heap = (int *)malloc(16); sscanf("a% 1", "%*[a%]%d", heap + n);': OUT_OF_BOUNDS,
    'scanf("%s", text);': OUT_OF_BOUNDS,
    "fgets(text, 99, stdin);": OUT_OF_BOUNDS,
    "char local[4]; fgets(local, 99, stdin);": OUT_OF_BOUNDS,
    "char sized[4 + n / 9]; fgets(sized, 99, stdin);": OUT_OF_BOUNDS,
    "fgets((char *)malloc(4), 99, stdin);": OUT_OF_BOUNDS,
    "fread(text + 1, 1, 99, stdin);": OUT_OF_BOUNDS,
    "read(0, text + 1, 99);": OUT_OF_BOUNDS,
    'sprintf(text, "%0*d", n, 1);': OUT_OF_BOUNDS,
    'snprintf(text, n + 1, "%d", 123456 + n);': OUT_OF_BOUNDS,
    'strcat(text, &"abcd"[4 - n]);': OUT_OF_BOUNDS,
    'strncat(text, "abcdef", n);': OUT_OF_BOUNDS,
    'strncpy(text, "a", n + 1);': OUT_OF_BOUNDS,
}
CASES = {
    "c": COMMON_CASES | {"gets(text);": OUT_OF_BOUNDS},
    "cpp": COMMON_CASES
    | {
        "int &cell = grid[1][n]; cell = 1;": PAST_ROW_END,
        "swap(grid[1][n], grid[0][0]);": PAST_ROW_END,
        "cout << max(grid[1][n], 0);": PAST_ROW_END,
        "static vector<int> lists[2][4]; lists[0][n].push_back(1);": PAST_ROW_END,
        "cin >> grid[1][n];": PAST_ROW_END,
        "cin >> line[n];": PAST_ROW_END,
        "long long local[4]; cin >> local[n];": PAST_ROW_END,
        "int sized[4 + n / 9]; cin >> sized[n];": "index 4 is past the end",
        "double *heap = new double[4]; cin >> heap[n];": OUT_OF_BOUNDS,
        "string *heap = new string[4]; cin >> heap[n]; delete[] heap;": OUT_OF_BOUNDS,
        "int *heap = new int[4]; swap(heap[0], heap[n]); use(heap);": OUT_OF_BOUNDS,
        "char *heap = new char[4]; cin >> heap[n]; use(heap);": OUT_OF_BOUNDS,
        "cin.getline(text, 99);": OUT_OF_BOUNDS,
        "cin.get(text, 99, ' ');": OUT_OF_BOUNDS,
        "cin.read(text + 1, 99);": OUT_OF_BOUNDS,
    },
}
# These form a pointer one past the end when `n` is 4, and never dereference it.
COMMON_VALID_STATEMENTS = (
    "use(&line[n]); use(line + n); use(&grid[1][n]); use(grid[n - 1]); use(&grid[1][4]);",
    "for (int *cell = grid[1], *end = &grid[1][n]; cell != end; cell++) *cell = 1;",
    "int *end = &grid[1][n]; end[-1] = 1; *--end = 1; *end = 2;",
    "int *cell = &grid[1][n]; int **alias = &cell; *alias = line; *cell = 1;",
    "int *cell = &grid[1][n]; if (n < 4) *cell = 1; cell = line; *cell = 1;",
    "memcpy(&grid[1][n], line, 4 * (4 - n));",
    "for (int size = 1; size < 99; size++) { char sized[size]; memset(sized, 0, size); }",
)
VALID_STATEMENTS = {
    "c": COMMON_VALID_STATEMENTS,
    "cpp": (
        *COMMON_VALID_STATEMENTS,
        "sort(line, line + n); sort(&grid[1][0], &grid[1][n]); fill(grid[0], grid[n - 1], 1);",
        "vector<int> copy(&line[0], &line[n]); for (int &cell : grid[1]) cell++;",
        "cin >> text;",  # From C++20 on, this stops at the end of the array.
        "int *heap = new int[4]; while (cin >> heap[n - 1]); cin >> heap[n];",
    ),
}
HEADERS = {
    "c": "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n",
    "cpp": "#include <bits/stdc++.h>\nusing namespace std;\n",
}


@pytest.mark.parametrize("language", ["c", "cpp"])
def test_only_an_access_past_the_end_is_reported(toolchain, language):
    cases = CASES[language] | dict.fromkeys(VALID_STATEMENTS[language])
    source = HEADERS[language] + GLOBALS
    source += "".join(f"void run{index}() {{ {body} }}\n" for index, body in enumerate(cases))
    source += f"void (*runs[])() = {{{', '.join(f'run{index}' for index in range(len(cases)))}}};\n"
    source += "int main(int argc, char **argv) { n = atoi(argv[2]); runs[atoi(argv[1])](); }\n"
    inputs = [
        {"stdin": "1" * n, "args": [f"{index}", f"{n}"]}
        for index in range(len(cases))
        for n in (3, 4)
    ]
    runs = toolchain.run_source(source, inputs, language, has_sanitizers=True)
    mismatches = {}
    for (body, expected), valid_run, overrun in zip(
        cases.items(), runs[::2], runs[1::2], strict=True
    ):
        report = overrun.fault and overrun.fault.render("en")
        is_expected = expected in (report or "") if expected else report is None
        if (valid_run.outcome, valid_run.fault) != ("finished", None) or not is_expected:
            mismatches[body] = valid_run.outcome, valid_run.fault, report
    assert mismatches == {}
