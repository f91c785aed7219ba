"""The stress page at three sizes of input, in each language, on a problem that sums numbers."""

import re

from playwright.sync_api import sync_playwright

from sitegen.toolchain import DIST
from tests.benchmarks.measure import format_duration, format_table
from tests.benchmarks.page_stress import load_problem, time_hunt
from tests.browser.stress.test_page import open_stress_page
from tests.support.browser import PageDriver, launch_browser
from tests.support.host import serve_directory

SIZES = (10, 100_000, 1_000_000)
HUNT_SECONDS = 5
# The bug needs a number in the top twentieth of the range. A validator lets inputs be cut.
PROGRAMS = {
    "C++": {
        "gen.cpp": """#include <bits/stdc++.h>
int main(int, char **words) {
    std::mt19937 rng(atoi(words[1]));
    printf("%d\\n", SIZE);
    for (int i = 0; i < SIZE; i++) printf("%d ", int(rng() % 1000000));
}""",
        "brute.cpp": """#include <bits/stdc++.h>
int main() {
    long long n, x, sum = 0;
    for (std::cin >> n; n-- && std::cin >> x;) sum += x;
    std::cout << sum;
}""",
        "sol.cpp": """#include <bits/stdc++.h>
int main() {
    int n;
    scanf("%d", &n);
    std::vector<int> a(n);
    for (int &x : a) scanf("%d", &x), x = std::min(x, CAP);
    printf("%lld", std::accumulate(a.begin(), a.end(), 0LL));
}""",
    },
    "Python": {
        "gen.py": "from random import *\nprint(SIZE)\nprint(*choices(range(10**6), k=SIZE))",
        "brute.py": "input()\nprint(sum(map(int, input().split())))",
        "sol.py": "input()\nprint(sum(min(int(x), CAP) for x in input().split()))",
    },
}
VALIDATOR = {"validator.py": "n, *a = open(0).read().split()\nassert 1 <= int(n) == len(a)"}


def make_files(language: str, size: int, cap: int) -> dict[str, str]:
    return {
        name: text.replace("SIZE", str(size)).replace("CAP", str(cap))
        for name, text in PROGRAMS[language].items()
    }


def measure_row(ui: PageDriver, language: str, size: int) -> list[str]:
    load_problem(ui, make_files(language, size, 10**6))
    ui.page.locator("[name=hunt_seconds]").fill(str(HUNT_SECONDS))
    time_hunt(ui, "accepted")
    inputs = int(re.search(r"([\d,]+) input", ui["verdict"].inner_text())[1].replace(",", ""))
    load_problem(ui, make_files(language, size, 950_000) | VALIDATOR)
    seconds = time_hunt(ui, "wrong")
    shrunk = f"{len(ui['input'].input_value().split()):,}"
    return [
        language,
        f"{size:,}",
        f"{inputs / HUNT_SECONDS:,.1f}",
        format_duration(seconds),
        shrunk,
    ]


def build_report(seed: int) -> str:
    """The page draws its own seeds."""
    with (
        serve_directory(DIST) as host,
        sync_playwright() as playwright,
        launch_browser(playwright) as browser,
    ):
        ui = open_stress_page(PageDriver(browser.new_page(), host.url))
        rows = [measure_row(ui, language, size) for language in PROGRAMS for size in SIZES]
    columns = ["Language", "Numbers", "Inputs a second", "To a shrunk failure", "Its tokens"]
    return format_table(columns, rows)
