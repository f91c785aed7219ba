"""The commands of build.py. Each runs its tools in the virtual environment."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from sitegen.browsers import ensure_chromium
from sitegen.server import StaticServer
from sitegen.toolchain import (
    DIST,
    SetupError,
    get_node_tool,
    install_dependencies,
    run_command,
    run_python,
)

DEFAULT_PORT = 8000
# The tests of a file share slow fixtures, so they stay together. tests/conftest.py orders files.
XDIST_OPTIONS = (
    "--numprocesses=auto",
    "--maxprocesses=4",
    "--dist=loadfile",
    "--no-loadscope-reorder",
)


def build_site() -> None:
    install_dependencies("build")
    run_python("-m", "sitegen", DIST)


def serve_site(port: int | None) -> None:
    build_site()
    with _open_server(port) as server, suppress(KeyboardInterrupt):
        print(f"Puzzlepad is at {server.url} (Ctrl+C stops it)", flush=True)
        server.serve_forever()


def run_linters() -> None:
    install_dependencies("test")
    run_python("-m", "ruff", "check")
    run_python("-m", "ruff", "format", "--check")
    run_python("-m", "mypy")
    for platform in ("win32", "darwin"):
        # Each has its own cache, which a change of platform would invalidate.
        options = f"--platform={platform}", f"--cache-dir=.mypy_cache/{platform}"
        run_python("-m", "mypy", *options, "pysrc/puzzlepad/cli", "pysrc/puzzlepad/execution")
    run_python(
        "-c", "from importlinter.cli import lint_imports_command as lint; lint()", "--no-cache"
    )
    run_command(get_node_tool("depcruise"), "site")
    run_command(get_node_tool("biome"), "ci", "--error-on-warnings")
    run_command(get_node_tool("tsc"))
    run_command(get_node_tool("tsc"), "--project", "site/platform/offline/service-worker")


def run_tests(pytest_arguments: list[str]) -> None:
    install_dependencies("test")
    if {"--no-browser", "--quick"}.isdisjoint(pytest_arguments):
        install_dependencies("build")
        ensure_chromium()
        with ThreadPoolExecutor() as pool:
            for task in [pool.submit(run_linters), pool.submit(build_site)]:
                task.result()
    run_python("-m", "pytest", *XDIST_OPTIONS, *pytest_arguments, PUZZLEPAD_DIST=str(DIST))


def run_benchmarks(arguments: list[str]) -> None:
    install_dependencies("test")
    ensure_chromium()
    build_site()
    run_python("-m", "tests.benchmarks", *arguments)


def _open_server(port: int | None) -> StaticServer:
    try:
        return StaticServer(DIST, DEFAULT_PORT if port is None else port)
    except (OSError, OverflowError) as error:
        if port is None:
            return StaticServer(DIST)
        raise SetupError(f"Cannot listen on port {port}: {error}") from error
