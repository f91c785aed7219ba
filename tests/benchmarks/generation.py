"""Times a spec's largest input, of about 200,000 numbers, against a handwritten generator."""

from itertools import islice
from random import Random

from tests.benchmarks.measure import make_speedup_row, make_timer, measure_interleaved
from tests.unit.spec.generation.example_specs import SPECS, make_generator

ROW_COUNT = 100_000
SMALL_INPUT_COUNT = 300
MIN_SPEEDUP = 2  # A spec's inputs are also validated, which a handwritten generator's are not.


def format_rows(rows):
    return "".join(f"{' '.join(map(str, row))}\n" for row in rows)


def write_array(rng, length=2 * ROW_COUNT):
    return format_rows([[length], [rng.randint(-(10**9), 10**9) for _ in range(length)]])


def write_tree(rng):
    labels = rng.sample(range(1, ROW_COUNT + 1), ROW_COUNT)
    edges = [(labels[rng.randrange(child)], labels[child]) for child in range(1, ROW_COUNT)]
    rng.shuffle(edges)
    return format_rows([[ROW_COUNT], *edges])


def write_graph(rng):
    edges = set()
    while len(edges) < ROW_COUNT:
        edges.add(tuple(sorted(rng.sample(range(ROW_COUNT), 2))))
    labels = rng.sample(range(1, ROW_COUNT + 1), ROW_COUNT)
    return format_rows([(ROW_COUNT, ROW_COUNT), *((labels[u], labels[v]) for u, v in edges)])


def write_queries(rng):
    def draw_query():
        kind = rng.randrange(3)
        return [kind, *sorted(rng.sample(range(1, ROW_COUNT + 1), kind))] if kind else ["pop"]

    return format_rows([(ROW_COUNT, ROW_COUNT), *(draw_query() for _ in range(ROW_COUNT))])


def write_cases(rng):
    return "10000\n" + "".join(write_array(rng, rng.randint(10, 30)) for _ in range(10_000))


WORKLOADS = {
    "an array": (SPECS["array"], write_array),
    "a tree": (SPECS["tree"], write_tree),
    "a simple DAG": (SPECS["dag"], write_graph),
    "queries": (SPECS["queries"], write_queries),
    "10,000 cases": (f"{SPECS['cases']}; T = 10^4", write_cases),
}


def measure_largest_input(text, write_input, rng):
    """Returns the seconds of `write_input`, and of the spec `text` from parsing to output."""
    return measure_interleaved(
        make_timer(lambda: write_input(rng)),
        make_timer(lambda: make_generator(text).generate_input(rng.randrange(10**6), "max")),
        runs=5,
    )


def measure_rows(seed):
    rng = Random(seed)
    for label, (text, write_input) in WORKLOADS.items():
        seconds = measure_largest_input(text, write_input, rng)
        yield make_speedup_row(f"200,000 numbers from a spec: {label}", *seconds, MIN_SPEEDUP)
    generator = make_generator(SPECS["array"])
    seconds = measure_interleaved(
        make_timer(
            lambda: [write_array(rng, rng.randint(1, 10)) for _ in range(SMALL_INPUT_COUNT)]
        ),
        make_timer(lambda: list(islice(generator.list_inputs(seed), SMALL_INPUT_COUNT))),
    )
    label = f"A spec's first {SMALL_INPUT_COUNT} inputs"
    yield make_speedup_row(label, *seconds, MIN_SPEEDUP)
