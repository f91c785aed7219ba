"""Specs that cover the language, each with "; " for a line feed."""

from puzzlepad.spec.generation.generator import InputGenerator
from puzzlepad.spec.syntax.parser import parse_spec

ARRAY = "N; A_1 ... A_N; 1 <= N <= 2*10^5"
EDGES = "N M; U_i V_i for i in 1..M; 1 <= N <= 10^5; 0 <= M <= 10^5"
TREE = "N; U_i V_i for i in 1..N-1; 1 <= N <= 10^5"
GRID = "N M; G_i for i in 1..N; 1 <= N, M <= 500; |G_i| = M"
INTERVALS = "N; L_i R_i for i in 1..N; 1 <= N <= 10^4; 1 <= L_i <= R_i <= 10^9"
CASES = "T; repeat T:;   N;   A_1 ... A_N; 1 <= T <= 10^4; 1 <= N <= 2*10^5; 1 <= A <= 10^9"

SPECS = {
    "scalar": "N; 1 <= N <= 10^18",
    "later bound": "K N; 1 <= K <= N <= 10^9",
    "product": "N M; G_{i,1} ... G_{i,M} for i in 1..N; 2 <= N, M; N*M <= 10^5; 0 <= G <= 9",
    "sum of scalars": "C A B; 1 <= A, B; A + B <= C <= 10^9",
    "equal sum of scalars": "A B C; 0 <= A, B, C; A + B + C = 10^9",
    "magnitude": "X Y; |X| <= 9; 1 <= |Y| <= 10^9; X != Y",
    "disc": "X Y R; 1 <= R <= 10^6; X^2 + Y^2 <= R^2; |X|, |Y| <= 10^6",
    "parity": "N K; 1 <= N, K <= 10^9; N: odd; K % 1000 = 7",
    "divisor": "N K; 1 <= K <= N <= 10^9; N % K = 0",
    "power": "K; A_1 ... A_{2^K}; 0 <= K <= 17; 1 <= A <= 100",
    "index bound": "N; P_2 ... P_N; 1 <= N <= 10^5; 1 <= P_i < i",
    "array": f"{ARRAY}; |A| <= 10^9",
    "bound after array": "N; A_1 ... A_N; K; 1 <= N <= 10^5; 1 <= A <= K <= 10^9",
    "two arrays": "N; A_1 ... A_N; B_1 ... B_N; 1 <= N <= 10^5; 1 <= A_i < B_i <= 10^9",
    "array sum": f"{ARRAY}; 1 <= A; sum(A) <= 10^6",
    "exact array sum": "N S; A_1 ... A_N; 1 <= N <= 10^5; 1 <= A <= 100; sum(A) = S",
    "zero sum": f"{ARRAY}; |A| <= 10^9; sum(A) = 0",
    "distinct sum": "N S; A_1 ... A_N; 1 <= N <= 10^3; 1 <= A <= 10^4; A: distinct; sum(A) = S",
    "divisible sum": f"{ARRAY}; 1 <= A <= 10^9; sum(A) % N = 0",
    "sum of signs": f"{ARRAY}; N: even; A in {{-1, 1}}; sum(A) = 0",
    "sum of lengths": f"{INTERVALS}; sum(R - L) <= 1000",
    "distinct cases": f"{CASES}; N: distinct; sum(N) <= 2*10^5",
    "spread": f"{ARRAY}; 1 <= A <= 10^9; max(A) - min(A) <= 5",
    "maximum": "N K; A_1 ... A_N; 1 <= N <= 10^5; 1 <= A <= 10^9; max(A) = K",
    "cases": f"{CASES}; sum(N) <= 2*10^5",
    "exact case sum": f"{CASES}; sum(N) = 500",
    "cases of grids": (
        "T; repeat T:;   N M;   G_i for i in 1..N; 1 <= T <= 10^4; 1 <= N, M <= 10^5; "
        "|G_i| = M; G: [.#]; sum(N*M) <= 10^5"
    ),
    "cases of trees": (
        "T; repeat T:;   N;   U_i V_i for i in 1..N-1; 1 <= T <= 10^4; 2 <= N; "
        "sum(N) <= 10^5; tree(N, U, V)"
    ),
    "jagged": (
        "N; K_i A_{i,1} ... A_{i,K_i} for i in 1..N; 1 <= N <= 1000; 0 <= K <= N; 1 <= A <= N"
    ),
    "maze": f'{GRID}; G: [.#SG]; count(G, "S") = 1; count(G, "G") = 1',
    "fixed corners": f'{GRID}; G: [.#]; G_{{1,1}} = "."; G_{{N,M}} = "."; count(G, "#") <= 10',
    "walled maze": (
        f'{GRID}; 3 <= N, M; G: [.#S]; count(G, "S") = 1; G_{{i,1}} = "#"; G_{{i,M}} = "#"; '
        'count(G_1, "#") = M; count(G_N, "#") = M'
    ),
    "counted number": f"{ARRAY}; 0 <= A <= 9; count(A, 0) = 1",
    "fixed ends": (
        "N L; A_1 ... A_N; 2 <= N <= 10^5; L <= 10^9; 0 <= A <= L; A: increasing; A_1 = 0; A_N = L"
    ),
    "permutation": f"{ARRAY}; A: permutation",
    "derangement": "N; A_1 ... A_N; 2 <= N <= 10^5; A: permutation; A_i != i",
    "tight distinct": "N K; A_1 ... A_N; 1 <= N, K <= 10^5; 1 <= A <= K; A: distinct",
    "distinct pairs": (
        "H W N; X_i Y_i for i in 1..N; 1 <= H, W <= 300; 1 <= N; 1 <= X <= H; "
        "1 <= Y <= W; (X, Y): distinct"
    ),
    "distinct intervals": (
        "N M; L_i R_i for i in 1..M; 2 <= N <= 400; 1 <= M <= N*(N-1)/2; "
        "1 <= L < R <= N; (L, R): distinct"
    ),
    "distinct grid": (
        "N; G_{i,1} ... G_{i,N} for i in 1..N; 1 <= N <= 300; 1 <= G <= N*N; G: distinct"
    ),
    "sorted": f"{ARRAY}; 1 <= A <= 10^9; A: nonincreasing",
    "steps": "N; A_1 ... A_N; 1 <= N <= 10^4; 0 <= A <= 10^9; |A_i - A_{i+1}| <= 1",
    "disjoint intervals": f"{INTERVALS}; R_i < L_{{i+1}}",
    "primes": "N P; A_1 ... A_N; 1 <= N <= 10^5; P, A <= 10^9; P, A: prime",
    "matrix": (
        "N; G_{i,1} ... G_{i,N} for i in 1..N; 1 <= N <= 300; 0 <= G <= 99; "
        "G: symmetric; G_{i,i} = 0"
    ),
    "brackets": "S; S: [()], balanced; |S| <= 10^5",
    "pattern": r"S; S: /[A-Z][a-z]{0,9}(-[0-9]{2,3})?/; |S| >= 4",
    "sentence": "S; S: [a-z ]; |S| <= 1000",
    "big number": 'S; S: digits; |S| <= 10^5; S_1 != "0"',
    "string length": "N K; S; 1 <= K <= N <= 10^5; |S| = N; S: binary",
    "distinct words": "N; S_i for i in 1..N; 1 <= N <= 10^4; S: [ab], distinct; |S_i| <= 12",
    "total length": "N; S_i for i in 1..N; 1 <= N <= 10^4; S: lowercase; sum(|S|) <= 10^5",
    "reals": "X Y; X: 2 decimals; Y: real; 0 < X < Y <= 1000",
    "members": 'N; C_i X_i for i in 1..N; 1 <= N <= 10^5; C in {"up", "down"}; X in {1, 2, 4}',
    "queries": (
        'N Q; 1 X_i | 2 L_i R_i | "pop" for i in 1..Q; 1 <= N, Q <= 10^5; 1 <= X <= N; '
        "1 <= L < R <= N"
    ),
    "sentinel": "repeat until 0 0:;   A B; 0 <= A, B <= 2",
    "sentinel cases": "repeat until 0:;   N;   A_1 ... A_N; 0 <= N <= 100; 1 <= A <= 9",
    "end of file": "repeat until EOF:;   A_1 A_2 ... 0; 1 <= A <= 99",
    "tree": f"{TREE}; tree(N, U, V)",
    "ordered tree": f"{TREE}; tree(N, U, V); U < V",
    "rooted tree": f"{TREE}; tree(N, U, V): directed",
    "parents": "N; P_2 ... P_N; 1 <= N <= 10^5; tree(N, P)",
    "marked root": "N; P_1 ... P_N; 1 <= N <= 10^5; tree(N, P): root -1",
    "multigraph": f"{EDGES}; graph(N, U, V)",
    "connected": f"{EDGES}; graph(N, U, V): simple, connected",
    "dag": f"{EDGES}; graph(N, U, V): simple, directed, acyclic",
    "forest": f"{EDGES}; graph(N, U, V): acyclic, 0-based",
    "bipartite": f"{EDGES}; graph(N, U, V): simple, bipartite, connected",
    "no loops": f"{EDGES}; graph(N, U, V): directed, no loops",
}


def expand_spec(text):
    return text.replace("; ", "\n")


def make_generator(text):
    return InputGenerator(parse_spec(expand_spec(text)))
