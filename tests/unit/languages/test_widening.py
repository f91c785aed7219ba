import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlepad.languages.clang.widening import widen_types

WIDE = "->*__wide()"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("long a; unsigned long int b;", "long long a; unsigned long long int b;"),
        ("x = 1L + 0xFul + 2'000lu + 3LL + 4.0L;", "x = 1LL + 0xFuLL + 2'000uLL + 3LL + 4.0L;"),
        ('scanf("%ld %5lu %zu %llf %lf")', 'scanf("%lld %5llu %llu %Lf %lf")'),
        ("stol(s) < LONG_MAX", "stoll(s) < LLONG_MAX"),
        ("#define int long\nlong\tx;", "#define int long long\nlong long\tx;"),
        ("#define int long long\nmain() {}", "#define int long long\nsigned main() {}"),
        ("#include <set>\nint n;main(){main();}", "#include <set>\nint n;signed main(){main();}"),
        ("v.size() - p->length()", f"v.size(){WIDE} - p->length(){WIDE}"),
        ("s.find(f(x), 1) == string::npos", f"s.find(f(x), 1){WIDE} == string::npos{WIDE}"),
    ],
)
def test_narrow_types_are_widened(source, expected):
    assert widen_types(source, is_cpp=True, widens_sizes=True) == expected


@pytest.mark.parametrize(
    "source",
    [
        "long long a; long double b; long /* */ int long c; double long d; belong = longer;",
        'puts("long 1L 100%%ld"); \'"\'; // long\n/* long */ R"x(long )" long)x";',
        "#include <long>",
        "int\nmain() {} ll main() {} s.main();",
        "int size() const { return m.find(1)->second + find(x) + m.find(2).y; }",
    ],
)
def test_other_code_is_unchanged(source):
    assert widen_types(source, is_cpp=True, widens_sizes=True) == source


FRAGMENTS = [
    "long",
    " ",
    "\n",
    "\\\n",
    '"',
    "'",
    "/*",
    "//",
    "main",
    "(",
    ")",
    ".size",
    "1L",
    "#",
    "R",
]


@given(st.lists(st.sampled_from(FRAGMENTS)).map("".join))
def test_line_count_is_preserved(source):
    assert widen_types(source, is_cpp=True, widens_sizes=True).count("\n") == source.count("\n")
