"""The English and Korean catalogs agree with each other, and with the code."""

import re
from functools import cache
from string import Formatter

import pytest

from puzzlepad.core.messages import load_templates
from puzzlepad.puzzles.registry import list_puzzles
from sitegen.toolchain import ROOT
from tests.unit.core.message_keys import find_message_keys

PUZZLES = [puzzle.name for puzzle in list_puzzles()]
NAMESPACES = sorted({file.stem for file in ROOT.glob("pysrc/puzzlepad/locales/*/*.json")}) + PUZZLES
KEYS = {f"{namespace}.{key}" for namespace in NAMESPACES for key in load_templates(namespace, "en")}
SOURCES = {
    file.relative_to(ROOT).as_posix(): file.read_text("utf-8")
    for pattern in ("pysrc/**/*.py", "site/**/*.ts*", "site/**/*.html")
    for file in ROOT.glob(pattern)
}


def list_placeholders(template):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None]


@pytest.mark.parametrize("namespace", NAMESPACES)
def test_both_languages_have_the_same_keys_and_placeholders(namespace):
    english, korean = load_templates(namespace, "en"), load_templates(namespace, "ko")
    assert english.keys() == korean.keys()
    for key in english:
        # Korean may omit a placeholder that only selects singular or plural.
        given = {name for name, _ in list_placeholders(english[key])}
        shown = {name for name, spec in list_placeholders(english[key]) if "|" not in spec}
        assert shown <= {name for name, _ in list_placeholders(korean[key])} <= given, key


@pytest.mark.parametrize("namespace", ["page", "load", "code", "own", "picture", *PUZZLES])
@pytest.mark.parametrize("lang", ["en", "ko"])
def test_messages_formatted_in_javascript_have_no_format_specs(namespace, lang):
    for key, template in load_templates(namespace, lang).items():
        if namespace not in PUZZLES or key.startswith("view."):
            assert not any(spec for _, spec in list_placeholders(template)), key


@cache
def match_keys(pattern):
    """Maps each key that matches `pattern` to the texts that its wildcards match."""
    if "*" not in pattern:
        return {pattern: ()} if pattern in KEYS else {}
    shape = re.compile(re.escape(pattern).replace(r"\*", "(.*)"))
    return {key: found.groups() for key in KEYS if (found := shape.fullmatch(key))}


def find_missing_keys(sources):
    return sorted(key for key in find_message_keys(sources, NAMESPACES) if not match_keys(key))


def test_every_key_in_the_code_is_in_a_catalog():
    assert find_missing_keys(SOURCES) == []


@pytest.mark.parametrize(
    ("directory", "file", "key"),
    [
        ("pysrc/puzzlepad/puzzles/epic_win", "play.py", "hint.beat"),
        ("pysrc/puzzlepad/puzzles/epic_win", "match.py", "no_candidate"),
        ("pysrc/puzzlepad/puzzles/quartets", "calling.py", "play.won_late"),
        ("pysrc/puzzlepad/puzzles/save_the_world", "play.py", "play.slow"),
        ("pysrc/puzzlepad/puzzles/save_the_world", "illustrate.py", "ring"),
        ("site/puzzles/epic-win", "game.tsx", "play.trail.moved"),
        ("site/puzzles/save-the-world", "game/controls.tsx", "game.door"),
        ("site/templates", "puzzle.html", ".intro"),
    ],
)
def test_misspelt_key_is_detected(directory, file, key):
    sources = {path: text for path, text in SOURCES.items() if path.startswith(directory)}
    sources[f"{directory}/{file}"] = sources[f"{directory}/{file}"].replace(f'"{key}"', f'"{key}x"')
    [missing] = find_missing_keys(sources)
    assert missing.endswith(f"{key}x")


def list_required_keys(puzzle):
    """Returns the keys that the examples, levels, rules and shapes of `puzzle` require."""
    lists = {
        ("example.{}", "lesson.{}"): puzzle.examples,
        ("level.{}", "level.{}.lesson"): puzzle.levels,
        ("rule.{}", "rule.{}.about"): puzzle.rules,
        ("shape.{}",): puzzle.shapes,
    }
    return {
        f"{puzzle.name}.{form.format(name)}"
        for forms, names in lists.items()
        for form in forms
        for name in names
    }


def find_unused_keys(sources):
    """A pattern uses a key only if each wildcard's text is a string or a name in `sources`."""
    word = re.compile(r"""(?=["']([^"'\n]+)["'])|\b(\w+):|\b([A-Z_]+|\d)\b""")
    words = {"".join(found).lower() for found in word.findall("\n".join(sources.values()))}
    words |= {"", *PUZZLES}
    used = {
        key
        for pattern in find_message_keys(sources, NAMESPACES) - {"*.*.*"}
        for key, parts in match_keys(pattern).items()
        if all(part.lower() in words for part in parts)
    }
    return sorted(KEYS.difference(used, *map(list_required_keys, list_puzzles())))


def test_every_key_in_a_catalog_is_used():
    assert find_unused_keys(SOURCES) == []


def test_unused_key_is_detected():
    sources = {path: text.replace('"hint.beat"', "other") for path, text in SOURCES.items()}
    assert find_unused_keys(sources) == ["epic-win.play.hint.beat"]
