"""Draws the write-up's figures: a suit's 256 assignments, and hand sizes as sums over suits."""

from collections.abc import Callable, Iterator, Sequence

from puzzlepad.puzzles.quartets import PUZZLE
from puzzlepad.puzzles.quartets.messages import make_message
from puzzlepad.puzzles.quartets.proof import find_honest_deal
from puzzlepad.puzzles.quartets.rules import (
    CARD_NAMES,
    HAND_SIZE,
    PLAYERS,
    SUITS,
    get_suit_cards,
    parse,
)
from puzzlepad.puzzles.quartets.solve import ASSIGNMENTS, compute_mask_history
from puzzlepad.puzzles.svg import Svg, render_element, render_label, render_svg

_WIDTH = 340


def draw_assignments(lang: str) -> Svg:
    """Draws a suit's mask after an example's first action, with each card's holder on the axes."""
    log = parse(PUZZLE.read_example("one-card-for-two"))[:1]
    suit, cell_size, left, top = log[0].suit, 15, 62, 40
    a, b, c, d = (CARD_NAMES[card] for card in get_suit_cards(suit))
    parts = [render_label(a, 20, top - 8), render_label(b, 48, top - 8)]
    parts += [render_label(c, _WIDTH - 16, 12), render_label(d, _WIDTH - 16, top - 10)]
    for index in range(16):
        outer, inner = divmod(index, 4)
        center = _get_cell_offset(index, cell_size) + cell_size / 2
        parts += [
            _draw_player_label(inner, 48, top + center),
            _draw_player_label(inner, left + center, top - 10),
        ]
        if inner == 2:
            middle = _get_cell_offset(index, cell_size)
            parts += [
                _draw_player_label(outer, 20, top + middle),
                _draw_player_label(outer, left + middle, 12),
            ]
    parts += _draw_mask_grid(compute_mask_history(log)[-1][1][suit], left, top, cell_size)
    return render_svg(_WIDTH, top + 17 * cell_size, *parts)


def draw_mask_history(lang: str) -> Svg:
    """Draws the mask of the example's first suit after each later action that changes it."""
    log = parse(PUZZLE.read_example("one-card-for-two"))
    suit = log[0].suit
    history = [
        (n, masks[suit])
        for n, masks in compute_mask_history(log)
        if n > 1 and log[n - 1].suit == suit
    ]
    pitch = _WIDTH / len(history)
    cell_size = (pitch - 8) / 17
    parts = []
    for index, (number, mask) in enumerate(history):
        middle = (index + 0.5) * pitch
        parts.append(
            render_label(make_message("figure.action", number=number).render(lang), middle, 9)
        )
        parts += _draw_mask_grid(mask, index * pitch + 4, 20, cell_size)
        parts.append(
            render_label(
                make_message("figure.assignments", n=mask.bit_count()).render(lang),
                middle,
                pitch + 24,
            )
        )
    return render_svg(_WIDTH, round(pitch) + 34, *parts)


def draw_valid_sum(lang: str) -> Svg:
    deal = find_honest_deal(parse(PUZZLE.read_example("ninth-card"))[:-1])
    counts = [[deal[4 * s : 4 * s + 4].count(player) for s in SUITS] for player in PLAYERS]
    return _draw_sum_table(counts, lang)


def draw_overfull_sum(lang: str) -> Svg:
    """Draws the minimum number of cards that each suit's mask deals to each player."""
    log = parse(PUZZLE.read_example("ninth-card"))
    min_counts = [
        [
            min(
                assignment.count(player)
                for bit, assignment in enumerate(ASSIGNMENTS)
                if mask >> bit & 1
            )
            for mask in compute_mask_history(log)[-1][1]
        ]
        for player in PLAYERS
    ]
    return _draw_sum_table(min_counts, lang)


def _draw_sum_table(counts: Sequence[Sequence[int]], lang: str) -> Svg:
    """Draws `counts` with a row per player, a column per suit, and each row's total."""
    left, pitch = 88, 27
    parts = [render_label(make_message("view.game.set").render(lang), 38, 10)]
    parts += [render_label(f"{suit + 1}", left + suit * pitch, 10) for suit in SUITS]
    for player, row in enumerate(counts):
        y, hue = 36 + player * pitch, f"--hue-{player + 1}"
        name = make_message("view.player", player=player + 1).render(lang)
        parts.append(render_label(name, 38, y, fill=f"var({hue})", font_weight=700))
        for suit, count in enumerate(row):
            x, fill = left + suit * pitch, f"var({hue}-tint)" if count else "none"
            box = {"x": x - 12, "y": y - 12, "width": 24, "height": 24, "rx": 4}
            parts.append(render_element("rect", **box, fill=fill, stroke="var(--line)"))
            parts.append(
                render_label(f"{count}", x, y, fill=f"var(--{'text' if count else 'muted'})")
            )
        total, colour = (
            (f"= {sum(row)} ✗", "bad") if sum(row) > HAND_SIZE else (f"= {sum(row)}", "text")
        )
        style = {"fill": f"var(--{colour})", "font_weight": 700, "text_anchor": "start"}
        parts.append(render_label(total, left + 8 * pitch - 8, y, **style))
    return render_svg(_WIDTH, 24 + 4 * pitch, *parts)


def _draw_mask_grid(mask: int, left: float, top: float, cell_size: float) -> Iterator[Svg]:
    """Yields one SVG path for the cleared bits of `mask`, and one for its set bits."""
    side = round(cell_size * 0.85, 1)
    for is_set, colour in enumerate(("line", "accent")):
        squares = (
            f"M{left + _get_cell_offset(bit % 16, cell_size):.1f}"
            f" {top + _get_cell_offset(bit // 16, cell_size):.1f}"
            f"h{side}v{side}h-{side}z"
            for bit in range(len(ASSIGNMENTS))
            if mask >> bit & 1 == is_set
        )
        yield render_element("path", d="".join(squares), fill=f"var(--{colour})")


def _get_cell_offset(index: int, cell_size: float) -> float:
    return (index + index // 4 / 4) * cell_size


def _draw_player_label(player: int, x: float, y: float) -> Svg:
    return render_label(f"{player + 1}", x, y, fill=f"var(--hue-{player + 1})", font_weight=700)


FIGURES: dict[str, Callable[[str], Svg]] = {
    "ways": draw_assignments,
    "narrowing": draw_mask_history,
    "fair-sum": draw_valid_sum,
    "overfull-sum": draw_overfull_sum,
}
