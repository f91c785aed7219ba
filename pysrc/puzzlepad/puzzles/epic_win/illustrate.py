"""The write-up's figures, all of the example "six-suspects" from its worst start."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from puzzlepad.core.messages import Message
from puzzlepad.puzzles.epic_win import PUZZLE
from puzzlepad.puzzles.epic_win.formatting import list_states
from puzzlepad.puzzles.epic_win.replay import SearchRound, iterate_rounds
from puzzlepad.puzzles.epic_win.rules import LETTERS, parse
from puzzlepad.puzzles.epic_win.scoring import score_answer
from puzzlepad.puzzles.epic_win.solve import Opponent, build_answer
from puzzlepad.puzzles.svg import Svg, render_element, render_label, render_svg

_WIDTH = 372
_LABEL_WIDTH = 92  # The column of row titles on the left.
_COLUMN_WIDTH = 32


def render_candidates(lang: str) -> Svg:
    """Render a column per round and a row per state, with lines from survivors to successors."""
    opponent, rounds = _play_example()
    marks = [
        _render_row_title(lang, "round", 14),
        _render_row_title(lang, "theirs", 36),
        _render_row_title(lang, "ours", 56),
    ]
    rows = [82 + 26 * q for q in range(len(opponent.moves))]
    marks += [_render_row_title(lang, "state", y, state=q + 1) for q, y in enumerate(rows)]
    columns = [*(game_round.candidates for game_round in rounds), rounds[-1].remaining]
    for index, states in enumerate(columns):
        x, survivors = _get_column_x(index), states
        if index < len(rounds):
            game_round = rounds[index]
            survivors = game_round.survivors
            marks += [render_label(index + 1, x, 14), render_label(LETTERS[game_round.m], x, 36)]
            marks.append(render_label(LETTERS[game_round.x], x, 56))
            for q in list_states(survivors):
                next_y = rows[opponent.transitions[q][game_round.x]]
                line = f"M{x},{rows[q]}L{x + _COLUMN_WIDTH},{next_y}"
                marks.append(
                    render_element("path", d=line, stroke="var(--line-strong)", stroke_width=1.5)
                )
        for q in list_states(states):
            m = opponent.moves[q]
            marks += _render_state(
                LETTERS[m], m, x, rows[q], is_highlighted=bool(survivors >> q & 1)
            )
    return render_svg(_WIDTH, rows[-1] + 14, *marks)


def render_progress(lang: str) -> Svg:
    opponent, rounds = _play_example()
    series = {
        "size": [game_round.candidates.bit_count() for game_round in rounds],
        "distance": [opponent.find_closest_pair(game_round.candidates)[0] for game_round in rounds],
    }
    marks, baseline = [], 0
    for (name, values), colour in zip(series.items(), ("accent", "good"), strict=True):
        baseline += 10 * max(values) + 24
        marks.append(_render_row_title(lang, name, baseline - 8))
        for index, value in enumerate(values):
            x, top = _get_column_x(index), baseline - 10 * value
            bar = {"x": x - 11, "y": top, "width": 22, "height": baseline - top}
            marks += [
                render_element("rect", **bar, fill=f"var(--{colour})"),
                render_label(value, x, top - 9),
            ]
    marks.append(_render_row_title(lang, "round", baseline + 14))
    marks += [
        render_label(index + 1, _get_column_x(index), baseline + 14) for index in range(len(rounds))
    ]
    return render_svg(_WIDTH - _COLUMN_WIDTH, baseline + 26, *marks)


def render_partition_levels(lang: str) -> Svg:
    """Render a row per refinement level, with a frame around each equivalence class."""
    opponent, _ = _play_example()
    order = sorted(range(len(opponent.moves)), key=opponent.distinguishable.__getitem__)
    marks = []
    for level in range(1, opponent.infinity):
        y = 38 * level - 18
        marks.append(_render_row_title(lang, "level", y, level=level))
        xs_by_class: dict[int, list[int]] = {}
        for index, q in enumerate(order):
            x = _LABEL_WIDTH + 22 + 42 * index
            xs_by_class.setdefault(opponent.distinguishable[q][level], []).append(x)
            marks += _render_state(q + 1, opponent.moves[q], x, y)
        for xs in xs_by_class.values():
            frame = {"x": xs[0] - 16, "y": y - 15, "width": xs[-1] - xs[0] + 32, "height": 30}
            marks.append(
                render_element("rect", **frame, rx=15, fill="none", stroke="var(--line-strong)")
            )
    return render_svg(_WIDTH - 20, 38 * opponent.infinity - 36, *marks)


def _play_example() -> tuple[Opponent, list[SearchRound]]:
    """Return the example's opponent and the rounds played until one candidate remains."""
    opponent = Opponent(parse(PUZZLE.read_example("six-suspects")))
    answer, candidate_sets = build_answer(opponent)
    game = iterate_rounds(
        opponent, answer, score_answer(opponent, answer, candidate_sets).worst_start
    )
    return opponent, list(takewhile(lambda game_round: game_round.candidates.bit_count() > 1, game))


def _get_column_x(index: int) -> int:
    return _LABEL_WIDTH + 12 + _COLUMN_WIDTH * index


def _render_row_title(lang: str, key: str, y: int, **args: object) -> Svg:
    text = Message(f"epic-win.figure.{key}", **args).render(lang)
    return render_label(text, _LABEL_WIDTH - 8, y, text_anchor="end", fill="var(--muted)")


def _render_state(
    text: object, move: int, x: int, y: int, is_highlighted: bool = True
) -> Iterator[Svg]:
    hue = f"var(--hue-{move + 1})"
    if is_highlighted:
        yield render_element("circle", cx=x, cy=y, r=10, fill=hue)
    else:
        edge = {"stroke": "var(--bad)", "stroke_width": 1.5, "stroke_dasharray": "3 2"}
        yield render_element("circle", cx=x, cy=y, r=10, fill="var(--surface)", **edge)
    yield render_label(
        text, x, y, fill="var(--on-strong)" if is_highlighted else hue, font_weight=700
    )


FIGURES: dict[str, Callable[[str], Svg]] = {
    "candidates": render_candidates,
    "progress": render_progress,
    "groups": render_partition_levels,
}
