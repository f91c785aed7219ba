"""Idioms of contest code, each with its output under g++ on 64-bit Linux.

To compile only once, they are joined into one program, which prints one line for each.
`zero` is 0, which the compiler cannot constant-fold.
"""

# Each value is a statement, its expected output and, optionally, the declarations that it needs.
CPP_IDIOMS = {
    "long_has_64_bits": (
        "long big = 1L << 40; cout << big * 2 << ' ' << sizeof(long);",
        "2199023255552 8",
    ),
    "long_in_formats": (
        'long a; sscanf("9000000000", "%ld", &a); printf("%ld %lu", a, -1UL);',
        "9000000000 18446744073709551615",
    ),
    "long_functions": (
        'cout << stol("9000000000") + labs(-LONG_MAX) % 10 << __builtin_popcountl(-1L);',
        "900000000764",
    ),
    "long_in_text": ('cout << "long main() 1L"; /* long */', "long main() 1L"),
    "size_minus_one": ("vector<int> v(zero); long long last = v.size() - 1; cout << last;", "-1"),
    "size_squared": ("string s(100000, 'a'); cout << s.size() * s.length();", "10000000000"),
    "min_of_a_size": (
        "vector<int> v(5); cout << min(v.size(), 3ul) << max<size_t>(v.size(), 1);",
        "35",
    ),
    "find_in_a_long_long": (
        "string s = \"ab\"; long long at = s.find('c'); "
        "cout << (at == -1) << (at == string::npos);",
        "11",
    ),
    "find_in_a_map": (
        "map<int, int> m{{1, 2}}; cout << m.find(1)->second << (*m.find(1)).first << !m.count(2);",
        "211",
    ),
    "printf_of_other_widths": (
        "vector<int> v(3); "
        'printf("%d %d %lld %.1f %s %*d", v.size(), 7LL, v.size(), .5, "x", 2, 1);',
        "3 7 3 0.5 x  1",
    ),
    "long_double": ('printf("%.3Lf", 1.0L / 8);', "0.125"),
    "online_judge": ("\n#ifdef ONLINE_JUDGE\ncout << 1;\n#endif\n", "1"),
    "gnu_functions": ("cout << __gcd(12, 18) << __lg(1024) << __lg(1LL << 40);", "61040"),
    "int128": (
        "__int128 big = (__int128)1 << 100; cout << (long long)(abs(-big) % 1000000007);",
        "976371285",
    ),
    "bitset_search": (
        "bitset<200> b; b[3] = b[150] = 1; for (int i = b._Find_first(); i < 200; "
        "i = b._Find_next(i)) cout << i << ',';",
        "3,150,",
    ),
    "random_shuffle": (
        "vector<int> v{1, 2, 3}; random_shuffle(v.begin(), v.end()); cout << v[0] + v[1] + v[2];",
        "6",
    ),
    "mersenne_twister": ("mt19937 engine(1); cout << (engine() << 32 >> 32);", "1791095845"),
    "string_of_ints": (
        "basic_string<int> s{3, 1}; s += 2; sort(s.begin(), s.end()); cout << s[0] << s.find(3);",
        "12",
    ),
    "less_that_is_not_const": (
        "vector<Item> v{{2}, {1}}; sort(v.begin(), v.end()); cout << v[0].key;",
        "1",
        "struct Item { int key; bool operator<(Item &other) { return key < other.key; } };",
    ),
    "narrowing": (
        "long long wide = 5 + zero; vector<int> v{wide}; register int r = v[0]; cout << r;",
        "5",
    ),
    "exceptions": (
        'try { stoi("x"); } catch (const invalid_argument &) { cout << "caught"; }',
        "caught",
    ),
    "large_static_array": (
        "large[4999][4999] = 7; cout << large[4999][4999 - zero] + large[9][zero];",
        "7",
        "int large[5000][5000];",
    ),
    "large_array_of_vectors": (
        "edges[999999].push_back(4); cout << edges[999999 - zero][0];",
        "4",
        "vector<int> edges[1000000];",
    ),
    "large_local_array": (
        "int local[5000000]; fill(local, local + 5000000, 1); cout << local[4999999 - zero];",
        "1",
    ),
    "stack_limit": (
        "rlimit limit; getrlimit(RLIMIT_STACK, &limit); setrlimit(RLIMIT_STACK, &limit); "
        "cout << 1;",
        "1",
        "#include <sys/resource.h>",
    ),
    "clock": (
        "clock_t start = clock(); while (clock() - start < 2000); cout << CLOCKS_PER_SEC;",
        "1000000",
    ),
    "unused_ordered_set": (
        "cout << 1;",
        "1",
        "#include <ext/pb_ds/assoc_container.hpp>\nusing namespace __gnu_pbds;\n"
        "template <class T> using ordered_set = tree<T, null_type, "
        "less<T>, rb_tree_tag, tree_order_statistics_node_update>;",
    ),
}

C_IDIOMS = {
    "long_has_64_bits": (
        'long big = 1L << 40; printf("%ld %d", big * 2, (int)sizeof(long));',
        "2199023255552 8",
    ),
    "printf_of_other_widths": (
        'printf("%d %ld %zu %c %s %.1f", 7LL, strlen("ab"), sizeof(int), 65, "x", .5f);',
        "7 2 4 A x 0.5",
    ),
    "printf_evaluates_once": ('int i = zero; printf("%d", i++); printf("%d%%", i);', "01%"),
    "undeclared_function": ('printf("%d", abs(-3 + zero));', "3"),
    "implicit_int": ('printf("%d", twice(4));', "8", "twice(n) { return 2 * n; }"),
    "maths": ('printf("%.2f", sqrt(2 + zero));', "1.41", "#include <math.h>"),
}

_PREAMBLES = {
    "cpp": '#pragma GCC optimize("O3")\n#include <bits/stdc++.h>\nusing namespace std;\n',
    "c": "#include <stdio.h>\n#include <string.h>\n",
}


def build_source(language):
    """Returns the source, and the expected output of each idiom by name."""
    idioms = {"cpp": CPP_IDIOMS, "c": C_IDIOMS}[language]
    source = _PREAMBLES[language] + "volatile int zero;\n"
    for name, (statement, _, *declarations) in idioms.items():
        source += "".join(declarations) + f"\nvoid use_{name}() {{ {statement} }}\n"
    calls = "".join(f'use_{name}(); puts("");\n' for name in idioms)
    return f"{source}main() {{\n{calls}}}\n", {name: idiom[1] for name, idiom in idioms.items()}
