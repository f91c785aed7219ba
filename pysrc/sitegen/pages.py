"""Writes the HTML pages in each language: the index, the stress page, and two per puzzle."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from puzzlepad.core import links
from puzzlepad.core.links import STRESS_PAGE
from puzzlepad.core.messages import LANGUAGES, Message, load_templates, read_package_text
from puzzlepad.core.output_tokens import MAX_OUTPUT_BYTES
from puzzlepad.languages import BROWSER_LANGUAGES, SUFFIXES_BY_LANGUAGE
from puzzlepad.puzzles.puzzle import Puzzle
from puzzlepad.puzzles.registry import list_puzzles
from puzzlepad.puzzles.token_reader import MAX_INPUT_CHARS
from puzzlepad.rpc import dispatcher
from puzzlepad.stress import starters
from sitegen.output import BuildOutput, compute_integrity
from sitegen.prose import highlight_python, render_markdown
from sitegen.runner import RunnerAssets
from sitegen.runtime import Runtime
from sitegen.scripts import EntryPoint
from sitegen.stress import ROLE_EXAMPLES, build_stress_config
from sitegen.toolchain import ROOT

SITE = ROOT / "site"

_JINJA = Environment(
    loader=FileSystemLoader(SITE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_JINJA.filters["integrity"] = lambda script: compute_integrity(script.encode())
_JINJA.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


class Assets(NamedTuple):
    runtime: Runtime
    runner: RunnerAssets
    compiler: dict[str, object]
    entries: Mapping[str, EntryPoint]
    boot: str  # Inlined in the page, so that the backend worker starts without another request.
    icon: str


def add_pages(output: BuildOutput, puzzles: list[Puzzle], assets: Assets) -> None:
    runtime = {
        name: {"path": path, "bytes": len(output.files[path])}
        for name, path in assets.runtime.backend._asdict().items()
    }
    shared = {"assets": assets, "runtime": runtime}
    for lang in LANGUAGES:
        _add_page(output, lang, "", "index.html", **shared, **_build_index_context(puzzles, assets))
        stress = _build_stress_context(lang, assets)
        _add_page(output, lang, f"{STRESS_PAGE}/", "stress.html", **shared, **stress)
        for puzzle in puzzles:
            context = _build_puzzle_context(puzzle, lang, assets)
            _add_page(output, lang, f"{puzzle.name}/", "puzzle.html", **shared, **context)
            context["entry"] = assets.entries["statement"]
            _add_page(
                output, lang, f"{puzzle.name}/statement/", "statement.html", **shared, **context
            )


def _add_page(output: BuildOutput, lang: str, page: str, template: str, **context: object) -> None:
    def get_directory(language: str) -> str:
        return page if language == "en" else f"{language}/{page}"

    def translate(key: str, **args: object) -> str:
        return Message(key, **args).render(lang)

    root = "../" * get_directory(lang).count("/") or "./"
    [other] = (language for language in LANGUAGES if language != lang)
    html = _JINJA.get_template(template).render(
        t=translate,
        build=output.compute_build_id(),
        lang=lang,
        root=root,
        other={
            "lang": other,
            "href": root + get_directory(other),
            "name": load_templates("page", other)["language"],
        },
        **context,
    )
    output.add_file(f"{get_directory(lang)}index.html", html.encode())


def _build_index_context(puzzles: list[Puzzle], assets: Assets) -> dict[str, object]:
    icons = {
        puzzle.name: Markup((SITE / "puzzles" / puzzle.name / "icon.svg").read_text("utf-8"))
        for puzzle in puzzles
    }
    return {"entry": assets.entries["index"], "icons": icons}


def _build_puzzle_context(puzzle: Puzzle, lang: str, assets: Assets) -> dict[str, object]:
    directory = SITE / "puzzles" / puzzle.name
    templates = load_templates(puzzle.name, lang)
    view_messages = {
        f"{puzzle.name}.{key}": text for key, text in templates.items() if key.startswith("view.")
    }
    config = {
        **_build_common_config(
            lang, assets, lambda name: puzzle.read_starter(BROWSER_LANGUAGES[name].suffix)
        ),
        "puzzle": puzzle.name,
        "messages": _collect_messages(lang) | view_messages,
        "examples": [
            {
                "title": templates[f"example.{name}"],
                "lesson": templates[f"lesson.{name}"],
                "text": puzzle.read_example(name),
            }
            for name in puzzle.examples
        ],
        "levels": [
            {
                "name": name,
                "title": templates[f"level.{name}"],
                "lesson": templates[f"level.{name}.lesson"],
                "text": puzzle.read_level(name),
            }
            for name in puzzle.levels
        ],
        "rules": [
            {
                "name": name,
                "title": templates[f"rule.{name}"],
                "about": templates[f"rule.{name}.about"],
            }
            for name in puzzle.rules
        ],
        "opening": _solve_example(puzzle, lang, puzzle.read_example(puzzle.examples[0])),
    }
    return {
        "puzzle": puzzle,
        "entry": assets.entries[puzzle.name],
        "config": config,
        "statement": render_markdown(directory / f"statement.{lang}.md", puzzle, lang),
        "writeup": render_markdown(directory / f"writeup.{lang}.md", puzzle, lang),
        "source": highlight_python(read_package_text(f"puzzles/{puzzle.package_name}/solve.py")),
    }


def _build_stress_context(lang: str, assets: Assets) -> dict[str, object]:
    config = {
        **_build_common_config(lang, assets, lambda name: starters.load_template("solution", name)),
        "puzzle": STRESS_PAGE,
        "messages": _collect_messages(lang, "own", "picture"),
        "rules": [],
        "stress": build_stress_config(lang),
    }
    return {"entry": assets.entries[STRESS_PAGE], "config": config, "namings": ROLE_EXAMPLES}


def _collect_messages(lang: str, *extra_namespaces: str) -> dict[str, str]:
    namespaces = ("page", "load", "code", "setup", *extra_namespaces)
    return {
        f"{namespace}.{key}": text
        for namespace in namespaces
        for key, text in load_templates(namespace, lang).items()
    }


def _build_common_config(
    lang: str, assets: Assets, get_starter: Callable[[str], str]
) -> dict[str, object]:
    titles = {each.name: each.title.render(lang) for each in list_puzzles()}
    return {
        "titles": {**titles, STRESS_PAGE: Message("own.title").render(lang)},
        "limits": {
            "inputChars": MAX_INPUT_CHARS,
            "outputBytes": MAX_OUTPUT_BYTES,
            "linkBytes": links.MAX_UNPACKED_BYTES,
            "chatChars": links.CHAT_LIMIT_CHARS,
        },
        "languages": {
            name: {
                **language._asdict(),
                "suffixes": SUFFIXES_BY_LANGUAGE[name],
                "starter": get_starter(name),
            }
            for name, language in BROWSER_LANGUAGES.items()
        },
        "lazyBundles": assets.runtime.lazy_bundles,
        "compiler": assets.compiler,
        "runner": assets.runner.config,
    }


def _solve_example(puzzle: Puzzle, lang: str, text: str) -> dict[str, object]:
    """Precomputes the results for the input `text`, so that the page draws before Python loads."""

    def send_request(name: str, **arguments: object) -> Any:
        request = {"call": name, "puzzle": puzzle.name, "lang": lang, "text": text, **arguments}
        return json.loads(dispatcher.handle_request(json.dumps(request)))["result"]

    answer = send_request("solve")
    return {
        "answer": answer,
        "explanation": send_request("explain", output=answer["output"], options={}),
    }
