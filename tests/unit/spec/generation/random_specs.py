"""Writes random specs that mix the constructs of the language. Many cannot be met."""

_FORMATS = [
    ("A_1 ... A_N\nB_1 ... B_N", {"A": "array", "B": "array"}),
    ("Z_1 ... Z_N", {"Z": "array"}),
    ("P_2 ... P_N", {"P": "array"}),
    ("U_i V_i for i in 1..M", {"U": "array", "V": "array"}),
    ("G_{i,1} ... G_{i,M} for i in 1..N", {"G": "grid"}),
    ("C_i D_{i,1} ... D_{i,C_i} for i in 1..M", {"C": "array", "D": "grid"}),
    ('1 X_i | 2 X_i Y_i | "end" for i in 1..M', {"X": "array", "Y": "array"}),
    ("1 H | 2 J F_1 ... F_J", {"H": "scalar", "J": "scalar", "F": "array"}),
    ("E_1 E_2 ... 0", {"E": "array"}),
    ("K", {"K": "scalar"}),
    ("R", {"R": "real"}),
    ("S", {"S": "string"}),
    ("W_i for i in 1..N", {"W": "strings"}),
]
_WRAPPERS = ["T\nrepeat T:", "repeat until 0 0:", "repeat until EOF:"]
_ALPHABETS = ["[ab]", "[a-z ]", "[()], balanced", "digits", "/a?(b|cd){1,3}/", "string"]
_ARRAY_RULES = [
    *("{0}: distinct", "{0}: sorted", "{0}: decreasing", "{0}: permutation", "{0}: odd"),
    *("{0}: prime", "{0} in {{1, 2, 5}}", "{0}_1 = 1", "{0}_N != {0}_1", "{0}_i != i"),
    *("{0}_i <= {0}_{{i-1}} + 1", "count({0}, 1) = 1", "sum({0}) <= 7", "sum({0}) = N"),
    *("{0}_i <= 2 (2 <= i <= N)", "{0}_i in {{1, 2}} if i != 2", "{0}_i < {0}_j (i < j)"),
]
_RULES = {
    "array": _ARRAY_RULES,
    "grid": ["{0}: distinct", "{0}_i: distinct", "{0}: symmetric", "{0}_{{1,1}} = 1", "{0}: even"],
    "scalar": ["{0}: odd", "{0}: prime", "{0} in {{0, 2, 3}}", "N % {0} = 0"],
    "real": ["{0}: 1 decimal", "{0} < 0.5", "{0} in {{0.25, 1}}"],
    "string": [
        "|{0}| = N",
        '{0}_1 != "a"',
        'count({0}, "a") = 2',
        '{0} != "a"',
        "{0}_i != {0}_{{i+1}}",
        '{0}_i in {{"a", "b"}} (i < N)',
    ],
    "strings": [
        "|{0}_i| = M",
        "{0}: distinct",
        "{0}: sorted",
        "{0}_{{i,j}} <= {0}_{{i+1,j}}",
        'count({0}, "b") <= 1',
        'count({0}_1, "a") = M',
    ],
}
_GRAPH_PROPERTIES = ["simple", "connected", "directed", "acyclic", "bipartite", "no loops"]


def write_random_specs(rng, limit):
    """Returns a spec with only bounds, all within `limit`, and that spec with more constraints."""
    formats = rng.sample(_FORMATS, rng.randint(0, 3))
    kinds = {"N": "scalar", "M": "scalar"} | {k: v for _, each in formats for k, v in each.items()}
    lines = ["N M", *(line for text, _ in formats for line in text.splitlines())]
    if rng.random() < 0.25:
        wrapper = rng.choice(_WRAPPERS)
        lines = [wrapper, *(f"  {line}" for line in lines)]
        lines += [f"1 <= T <= {limit}"] * wrapper.startswith("T")
        lines += [f"sum({rng.choice(['N', 'N*M'])}) <= {limit}"] * rng.randint(0, 1)
    for name, kind in kinds.items():
        if kind.startswith("string"):
            lines += [f"{name}: {rng.choice(_ALPHABETS)}", f"|{name}| <= {limit}"]
        else:
            lines += [f"{rng.choice([0, 1, 1, -limit])} <= {name} <= {limit}"]
            lines += [f"{name}: real"] * (kind == "real")
    constraints = [_write_constraint(rng, kinds) for _ in range(rng.randint(1, 3))]
    return "\n".join(lines), "\n".join(lines + constraints)


def _write_constraint(rng, kinds):
    if "U" in kinds and rng.random() < 0.5:
        properties = ", ".join(rng.sample(_GRAPH_PROPERTIES, rng.randint(1, 3)))
        graph = f"graph(N, U, V): {properties}"
        return rng.choice([graph, graph, graph, "tree(N, U, V)", "(U, V): distinct", "U < V"])
    if "A" in kinds and rng.random() < 0.3:
        return rng.choice(["(A, B): distinct", "(B, A): sorted", "graph(M, A, B)", "B_i < A_{i+1}"])
    if "P" in kinds and rng.random() < 0.3:
        return "tree(N, P)"
    if rng.random() < 0.5:
        name = rng.choice(list(kinds))
        return rng.choice(_RULES[kinds[name]]).format(name)
    left, right = (_write_expression(rng, kinds, rng.randint(0, 2)) for _ in range(2))
    return f"{left} {rng.choice(['<', '<=', '<=', '>=', '=', '!='])} {right}"


def _write_expression(rng, kinds, depth):
    if depth and rng.random() < 0.6:
        form = rng.choice(["({} + {})", "({} - {})", "({} * {})", "({} % {})", "({} / {})"] * 2)
        form = rng.choice([form, form, form, "min({}, {})", "max({}, {})", "abs({})", "2^({})"])
        return form.format(*(_write_expression(rng, kinds, depth - 1) for _ in range(2)))
    if rng.random() < 0.2:
        return str(rng.randint(1, 5))
    name = rng.choice(list(kinds))
    if kinds[name].startswith("string"):
        return f"|{name}|"
    forms = ["{}", "{}", "sum({})", "min({})", "max({})", "count({})"]
    return rng.choice(forms).format(name) if kinds[name] in ("array", "grid") else name
