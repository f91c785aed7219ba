"""Statements, write-ups and source code, as HTML that needs no script.

A puzzle's prose is Markdown with `$maths$`, and with three things that its own code fills in:

    ![caption](figure:NAME)             a figure of its `illustrate.py`, as a paragraph by itself
    ![](sample:EXAMPLE)                 that example's input, beside our output
    [text](step:EXAMPLE?step=3&hero=2)  a link to that step, with the view's options
"""

import json
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from urllib.parse import parse_qsl

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from puzzlepad import library
from puzzlepad.core import links
from puzzlepad.core.messages import Message
from puzzlepad.puzzles.puzzle import Puzzle


def _render_mathml(latex: str, options: dict[str, bool]) -> str:
    return convert(latex, display="block" if options["display_mode"] else "inline")


_MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, renderer=_render_mathml)


def render_markdown(file: Path, puzzle: Puzzle, lang: str) -> Markup:
    blocks = _MARKDOWN.parse(file.read_text(encoding="utf-8"))
    for index, block in enumerate(blocks):
        for token in block.children or ():
            if token.type == "link_open" and str(token.attrs["href"]).startswith("step:"):
                link = _build_step_link(puzzle, str(token.attrs["href"]).removeprefix("step:"))
                token.attrs = {"href": link, "class": "step-link"}
            elif token.type == "image":
                block.children = [
                    Token("html_inline", "", 0, content=_render_embed(token, puzzle, lang))
                ]
                # Hides the enclosing <p>.
                blocks[index - 1].hidden = blocks[index + 1].hidden = True
    html = _MARKDOWN.renderer.render(blocks, _MARKDOWN.options, {})
    # A block that can scroll sideways must be focusable with the keyboard.
    return Markup(html.replace("<pre>", '<pre tabindex="0">'))


def highlight_python(source: str) -> Markup:
    return Markup(highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)))


def _render_embed(image: Token, puzzle: Puzzle, lang: str) -> str:
    kind, _, name = str(image.attrs["src"]).partition(":")
    if kind == "sample":
        text = puzzle.read_example(name)
        texts_by_title = {
            "page.sample.input": text,
            "page.sample.output": library.solve(puzzle.name, text),
        }
        column = Markup("<div><h4>{}</h4><pre>{}</pre></div>")
        parts = (
            column.format(Message(key).render(lang), text) for key, text in texts_by_title.items()
        )
        return f'<div class="sample">{"".join(parts)}</div>'
    draw = import_module(f"puzzlepad.puzzles.{puzzle.package_name}.illustrate").FIGURES[name]
    caption = _MARKDOWN.renderInline(image.content)
    drawing = f'<div aria-hidden="true">{draw(lang)}</div>'
    return f"<figure>{drawing}<figcaption>{caption}</figcaption></figure>"


def _build_step_link(puzzle: Puzzle, target: str) -> str:
    example, _, query = target.partition("?")
    options = {name: _parse_option_value(value) for name, value in parse_qsl(query)}
    step, text = options.pop("step", 0), puzzle.read_example(example)
    problem = puzzle.parse(text)
    steps = range(len(puzzle.explain(problem, puzzle.solve(problem), options)["captions"]))
    if step not in steps:
        raise ValueError(f"The write-up of {puzzle.name} links to {target}, which has no such step")
    return links.encode_link(
        "", {"puzzle": puzzle.name, "input": text, "options": options, "step": step}
    )


def _parse_option_value(value: str) -> object:
    with suppress(ValueError):
        return json.loads(value)
    return value
