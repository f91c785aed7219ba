#!/usr/bin/env python3
"""Installs any missing tools, then builds, serves, tests or benchmarks."""

import argparse
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - the one line that an older Python must reach
    sys.exit("Puzzlepad needs Python 3.11 or later.")
sys.path.insert(0, str(Path(__file__).resolve().parent / "pysrc"))

from sitegen import tasks
from sitegen.toolchain import SetupError


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    commands.add_parser("build", help="build dist/ (the default)")
    serve = commands.add_parser("serve", help="build, then serve on this machine")
    serve.add_argument("--port", type=int, help="default: 8000, or any free port if that is taken")
    commands.add_parser("lint", help="run the linters, type checkers and layer checks")
    commands.add_parser(
        "test",
        help="lint, build and run every test; --chromium-only, --no-browser and --quick run only"
        " some tests; more arguments go to pytest",
    )
    commands.add_parser("bench", help="print every benchmark beside its baseline", add_help=False)
    options, extra = parser.parse_known_args()
    if extra and options.command not in ("test", "bench"):
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    try:
        if options.command == "serve":
            tasks.serve_site(options.port)
        elif options.command == "lint":
            tasks.run_linters()
        elif options.command == "test":
            tasks.run_tests(extra)
        elif options.command == "bench":
            tasks.run_benchmarks(extra)
        else:
            tasks.build_site()
    except SetupError as error:
        print(error, file=sys.stderr)
        return 2
    except subprocess.CalledProcessError as error:
        print(f"Failed: {' '.join(map(str, error.cmd))}", file=sys.stderr)
        return error.returncode
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
