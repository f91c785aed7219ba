"""The write-up's figures, drawn from the solver's own routes."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product

from puzzlepad.puzzles.save_the_world import PUZZLE
from puzzlepad.puzzles.save_the_world.rules import (
    HOME,
    Cell,
    get_ring,
    list_cells,
    make_message,
    parse,
)
from puzzlepad.puzzles.save_the_world.solve import (
    plan_route,
    rotate_to_east,
    schedule_arrivals,
    solve,
)
from puzzlepad.puzzles.svg import Svg, render_element, render_label, render_svg

Point = tuple[float, float]  # In pixels.

INBOUND_COLOUR, DETOUR_COLOUR = (
    "var(--hue-1)",
    "var(--hue-2)",
)  # The colours of the interactive figure.


def draw_schedule(lang: str) -> Svg:
    heroes = parse(PUZZLE.read_example("late-crowd"))
    arrivals = schedule_arrivals(heroes)
    left, tick_width, row_height = 64, 26, 19
    bottom = 24 + row_height * len(heroes)
    parts = [_draw_text((left - 8, bottom + 10), _localize_label("tick", lang), "end")]
    for x, colour, name in ((left, INBOUND_COLOUR, "needed"), (left + 140, DETOUR_COLOUR, "spare")):
        parts += (
            _draw_rectangle((x, 3), 12, 12, colour),
            _draw_text((x + 17, 9), _localize_label(name, lang), "start"),
        )
    for row_index, (hero, tick) in enumerate(arrivals.items()):
        top = 24 + row_height * row_index
        parts.append(
            _draw_text((left - 8, top + 8), _localize_label("hero", lang, hero=hero + 1), "end")
        )
        for elapsed in range(tick):
            is_spare = elapsed < tick - get_ring(heroes[hero])
            height, colour = (6, DETOUR_COLOUR) if is_spare else (14, INBOUND_COLOUR)
            parts.append(
                _draw_rectangle(
                    (left + tick_width * elapsed, top + 8 - height / 2),
                    tick_width - 2,
                    height,
                    colour,
                )
            )
    ticks = range(1, max(arrivals.values()) + 1)
    parts += (
        _draw_text((left + tick_width * (tick - 0.5), bottom + 10), str(tick)) for tick in ticks
    )
    return render_svg(left + tick_width * len(ticks) + 4, bottom + 20, *parts)


def draw_detours(lang: str) -> Svg:
    start, size = (2, 1), 26
    parts: list[Svg] = []
    for panel, spare in enumerate((0, 3, 4)):

        def to_pixels(cell: Cell, panel: int = panel) -> Point:
            return (panel * 5.5 + cell[0] + 0.5) * size + 1, (1.5 - cell[1]) * size + 1

        for cell in product(range(5), range(-1, 2)):
            parts.append(
                _draw_cell(to_pixels(cell), size, "var(--sunken)" if get_ring(cell) % 2 else "none")
            )
        cells = list_cells(start, plan_route(*start, get_ring(start) + spare))
        parts += (
            _draw_polyline(map(to_pixels, cells), DETOUR_COLOUR if spare else INBOUND_COLOUR),
            _draw_home(to_pixels(HOME), size),
        )
        for tick, cell in enumerate(cells[:-1]):
            parts += (
                _draw_circle(to_pixels(cell), 8, "var(--surface)"),
                _draw_text(to_pixels(cell), str(tick)),
            )
        parts.append(_draw_text(to_pixels((2, -2)), f"{_localize_label('spare', lang)}: {spare}"))
    return render_svg(16 * size + 2, 4 * size, *parts)


def draw_sectors(lang: str) -> Svg:
    routes, size = _list_pinwheel_routes(), 19
    max_ring = max(get_ring(cell) for cells in routes for cell in cells)

    def to_pixels(cell: Cell) -> Point:
        return (max_ring + cell[0] + 0.5) * size + 1, (max_ring - cell[1] + 0.5) * size + 1

    def get_hue(cell: Cell) -> int:
        return rotate_to_east(*cell)[2] + 1

    span = range(-max_ring, max_ring + 1)
    parts = [
        _draw_cell(to_pixels(cell), size, f"var(--hue-{get_hue(cell)}-tint)")
        for cell in product(span, span)
        if cell != HOME
    ]
    for cells in routes:
        colour = f"var(--hue-{get_hue(cells[0])})"
        parts += (
            _draw_polyline(map(to_pixels, cells), colour),
            _draw_circle(to_pixels(cells[0]), 5, colour),
        )
    side = len(span) * size + 2
    return render_svg(side, side, *parts, _draw_home(to_pixels(HOME), size))


def draw_rings(lang: str) -> Svg:
    ring_sequences = [[get_ring(cell) for cell in cells] for cells in _list_pinwheel_routes()]
    max_ring, finish = max(map(max, ring_sequences)), max(map(len, ring_sequences)) - 1

    def to_pixels(tick: float, height: float) -> Point:
        return 44 + 22 * tick, 26 + 18 * (max_ring - height)

    def iter_parts() -> Iterator[Svg]:
        yield _draw_text(to_pixels(-0.8, max_ring + 1), _localize_label("ring", lang))
        yield _draw_text(to_pixels(finish + 0.7, -0.8), _localize_label("tick", lang), "start")
        for height in range(max_ring + 1):
            yield _draw_polyline(
                [to_pixels(0, height), to_pixels(finish, height)], "var(--line)", 1
            )
            yield _draw_text(to_pixels(-0.8, height), str(height))
        yield from (_draw_text(to_pixels(tick, -0.8), str(tick)) for tick in range(finish + 1))
        for route in ring_sequences:
            points = [to_pixels(tick, height) for tick, height in enumerate(route)]
            turning_tick = len(route) - 1 - max(route)
            yield from (
                _draw_polyline(points[: turning_tick + 1], DETOUR_COLOUR),
                _draw_polyline(points[turning_tick:], INBOUND_COLOUR),
            )

    width, height = to_pixels(finish + 2.2, -1.4)
    return render_svg(round(width), round(height), *iter_parts())


FIGURES: dict[str, Callable[[str], Svg]] = {
    "schedule": draw_schedule,
    "detours": draw_detours,
    "sectors": draw_sectors,
    "rings": draw_rings,
}


def _list_pinwheel_routes() -> list[list[Cell]]:
    heroes = parse(PUZZLE.read_example("pinwheel"))
    return list(map(list_cells, heroes, solve(heroes).split()))


def _localize_label(name: str, lang: str, **args: object) -> str:
    return make_message(f"drawing.{name}", **args).render(lang)


def _draw_text(position: Point, text: str, anchor: str = "middle") -> Svg:
    return render_label(text, *position, text_anchor=anchor, font_size=12, fill="var(--text)")


def _draw_rectangle(
    corner: Point, width: float, height: float, fill: str, stroke: str = "none"
) -> Svg:
    x, y = corner
    return render_element("rect", x=x, y=y, width=width, height=height, fill=fill, stroke=stroke)


def _draw_cell(centre: Point, size: float, fill: str) -> Svg:
    return _draw_rectangle(
        (centre[0] - size / 2, centre[1] - size / 2), size, size, fill, "var(--line)"
    )


def _draw_home(centre: Point, size: float) -> Svg:
    transform = f"translate({centre[0]} {centre[1]}) scale({size / 15:.2f})"
    path_data = "M0-6.5 7 0H4.5v6h-3V2h-3v4h-3V0H-7z"
    return render_element("path", d=path_data, transform=transform, fill="var(--text)")


def _draw_circle(position: Point, radius: float, fill: str) -> Svg:
    return render_element(
        "circle", cx=position[0], cy=position[1], r=radius, fill=fill, stroke="var(--line-strong)"
    )


def _draw_polyline(points: Iterable[Point], colour: str, width: float = 2) -> Svg:
    coordinates = " ".join(f"{x:g},{y:g}" for x, y in points)
    return render_element(
        "polyline", points=coordinates, fill="none", stroke=colour, stroke_width=width
    )
