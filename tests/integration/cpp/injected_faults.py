"""Cases of undefined behaviour, each with its faulting line marked `//!`.

To compile only once, they are joined into one program for SAVE the World. The position of the only
hero selects the case. `one` is the number of heroes, which the compiler cannot constant-fold.
"""

from textwrap import dedent
from typing import NamedTuple


class FaultCase(NamedTuple):
    pattern: str  # A regular expression that the fault's message must match.
    body: str
    declarations: str = ""


OUT_OF_BOUNDS = "out of bounds|past the end"
FAULTS = {
    "global_array": FaultCase(
        "index 1000 is past the end of an array of 1000",
        "table[999 + one] = 7; //!\nsink = table[one];",
        "int table[1000];",
    ),
    "negative_index": FaultCase(
        "index -1 is before the start of an array",
        "int a[8] = {};\nsink = a[-one]; //!",
    ),
    "row_of_a_grid": FaultCase(
        "index 5 is past the end of an array of 5",
        "sink = grid[one][4 + one]; //!",
        "int grid[9][5];",
    ),
    "increment_past_a_row": FaultCase(
        "index 4 is past the end of an array of 4",
        "tally[one][3 + one]++; //!",
        "int tally[8][4];",
    ),
    "pointer_past_a_row": FaultCase(
        "one past the end", "int *cell = &tally[one][3 + one];\n*cell = 1; //!"
    ),
    "read_past_a_heap_block": FaultCase(
        OUT_OF_BOUNDS, 'int *p = new int[4];\nistringstream("1") >> p[3 + one]; //!'
    ),
    "variable_length_array": FaultCase(
        OUT_OF_BOUNDS, "int a[one + 2];\nfill(a, a + 3, one);\nsink = a[one + 2]; //!"
    ),
    "vector_index": FaultCase(
        "past the end of a vector", "vector<int> v(3);\nsink = v[2 + one]; //!"
    ),
    "string_index": FaultCase(
        "past the end of a string", 'string s = "abc";\nsink = s[5 + one]; //!'
    ),
    "array_index": FaultCase(
        "past the end of an array", "array<int, 4> a{};\nsink = a[3 + one]; //!"
    ),
    "end_of_vector": FaultCase(
        OUT_OF_BOUNDS,
        "vector<long long> v;\nv.reserve(9);\nv.push_back(one);\n"
        "sink = *lower_bound(v.begin(), v.end(), 5); //!",
    ),
    "through_a_pointer": FaultCase(
        OUT_OF_BOUNDS,
        "int a[4] = {};\nint *volatile p = a;\nsink = p[3 + one]; //!",
    ),
    "heap_block": FaultCase(OUT_OF_BOUNDS, "int *p = new int[3 + one]();\nsink = p[3 + one]; //!"),
    "memset_too_long": FaultCase(
        OUT_OF_BOUNDS, "memset(marks, 1, sizeof marks + 4 * one); //!", "int marks[100];"
    ),
    "no_room_for_the_zero": FaultCase(
        OUT_OF_BOUNDS, 'char word[5];\nstrcpy(word, one ? "hello" : ""); //!\nsink = word[one];'
    ),
    "sum_overflow": FaultCase(
        r"(2147483647 \+ 1|1 \+ 2147483647) is 2147483648, which does not fit in the type int",
        "int maximum = INT_MAX;\nsink = maximum + one; //!",
    ),
    "product_overflow": FaultCase(
        r"100000 \* 100000 is 10000000000",
        "int n = 100000 * one;\nlong long area = n * n; //!\nsink = area;",
    ),
    "long_long_overflow": FaultCase(
        "does not fit in the type long long", "long long big = 4e18 * one;\nsink = big * 3; //!"
    ),
    "accumulate_into_int": FaultCase(
        "signed overflow",
        "vector<int> v(3, 1000000000 * one);\nsink = accumulate(v.begin(), v.end(), 0); //!",
    ),
    "negated_minimum": FaultCase(
        "negative of -2147483648", "int minimum = INT_MIN + 1 - one;\nsink = -minimum; //!"
    ),
    "wide_shift": FaultCase(
        "shift by 40 places, but the type int has only 32", "sink = 1 << 40 * one; //!"
    ),
    "negative_shift": FaultCase("shift by -1 places", "sink = 8 >> -one; //!"),
    "division_by_zero": FaultCase("division by zero", "sink = 7 / (one - 1); //!"),
    "remainder_by_zero": FaultCase("division by zero", "sink = 7LL % (one - 1); //!"),
    "real_to_int": FaultCase(
        r"1e\+18 is converted to the type int", "int infinity = 1e18 * one; //!\nsink = infinity;"
    ),
    "zero_bits": FaultCase("is given 0", "sink = __builtin_clz(one - 1); //!"),
    "missing_return": FaultCase(
        "ends without a return",
        "sink = sign(one - 1);",
        "int sign(int n) { //!\n    if (n > 0) return 1;\n    if (n < 0) return -1;\n}",
    ),
    "empty_vector": FaultCase("empty container", "vector<int> v(one - 1);\nsink = v.back(); //!"),
    "empty_stack": FaultCase(
        "empty container", "stack<int> s;\nif (!one) s.push(1);\nsink = s.top(); //!"
    ),
    "empty_queue": FaultCase(
        "empty container", "queue<int> q;\nif (!one) q.push(1);\nq.pop(); //!"
    ),
    "empty_heap": FaultCase(
        "empty container", "priority_queue<int> q;\nif (!one) q.push(1);\nsink = q.top(); //!"
    ),
    "erase_the_end": FaultCase(
        r"such as end\(\)", "set<int> s{2, 3};\ns.erase(s.find(one)); //!\nsink = s.size();"
    ),
    "comparator": FaultCase(
        "comparator is not a strict order",
        "vector<int> v(40, one);\nsort(v.begin(), v.end(), [](int a, int b) { return a <= b; "
        "}); //!",
    ),
    "use_after_delete": FaultCase(
        "used after it was freed", "int *volatile p = new int(one);\ndelete p;\nsink = *p; //!"
    ),
    "reference_after_push_back": FaultCase(
        "used after it was freed",
        "vector<int> v{one};\nint &first = v[0];\nv.resize(100);\nsink = first; //!",
    ),
    "double_delete": FaultCase(
        "freed twice", "int *volatile p = new int;\ndelete p;\ndelete p; //!"
    ),
    "null_pointer": FaultCase(
        "null pointer",
        "Node leaf{one, nullptr};\nNode *volatile node = &leaf;\nsink = node->next->value; //!",
        "struct Node { int value; Node *next; };",
    ),
}

# Prints a valid route, so that the fault is the only error.
_MAIN = """
int main() {
    int n, x, y;
    cin >> n >> x >> y;
    if (n != 1 || x < 1 || y < 1) return 0;
    size_t selected = 15 * (y - 1) + x - 1;
    if (selected < size(faults)) faults[selected](n);
    cout << 'Z' << string(x - 1, 'A') << string(y - 1, 'X') << endl;
}
"""


def build_source(names=tuple(FAULTS)):
    """Returns the source, and a mapping from each of `names` to its input and faulting line."""
    source = "#include <bits/stdc++.h>\nusing namespace std;\nvolatile long long sink;\n"
    cases = {}
    for index, name in enumerate(names):
        y, x = divmod(index, 15)  # The contest keeps coordinates within 15.
        _, body, declarations = FAULTS[name]
        part = f"{declarations}\nvoid {name}(int one) {{\n{dedent(body)}\n}}\n"
        cases[name] = f"1\n{x + 1} {y + 1}\n", (source + part.partition("//!")[0]).count("\n") + 1
        source += part
    return f"{source}void (*faults[])(int) = {{{', '.join(names)}}};\n{_MAIN}", cases
