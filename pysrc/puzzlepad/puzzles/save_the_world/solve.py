"""Brings everyone home at the earliest possible tick, in time linear in the output.

ring     d = max(|x|, |y|), the minimum number of moves from (x, y) to home
arrival  T, the tick at which a hero must reach home
spare    T - d, the ticks that it must spend on a detour, since it may not wait
"""

from puzzlepad.puzzles.save_the_world.rules import Heroes, get_ring

# The keys in anticlockwise order, so a quarter turn shifts each key by two indices.
COMPASS = "DEWQAZXC"
ROTATIONS = [str.maketrans(COMPASS, COMPASS[k:] + COMPASS[:k]) for k in (0, 2, 4, 6)]


def solve(heroes: Heroes) -> str:
    arrivals = schedule_arrivals(heroes)
    return "".join(plan_route(x, y, arrivals[hero]) + "\n" for hero, (x, y) in enumerate(heroes))


def schedule_arrivals(heroes: Heroes) -> dict[int, int]:
    """Maps each hero to T, nearest first. No valid plan has an earlier k-th arrival."""
    rings = [get_ring(cell) for cell in heroes]
    arrivals = {}
    tick = 0
    for hero in sorted(range(len(heroes)), key=rings.__getitem__):
        tick = max(rings[hero], tick + 1)
        arrivals[hero] = tick
    return arrivals


def plan_route(x: int, y: int, arrival: int) -> str:
    """Rotates (x, y) into the east sector, plans the route there, and rotates it back."""
    x, y, turns = rotate_to_east(x, y)
    return plan_east_route(x, y, arrival).translate(ROTATIONS[turns])


def rotate_to_east(x: int, y: int) -> tuple[int, int, int]:
    """Returns (x, y) rotated clockwise into the east sector, and the number of quarter turns."""
    turns = 0
    while not -x < y <= x:
        x, y, turns = y, -x, turns + 1
    return x, y, turns


def plan_east_route(x: int, y: int, arrival: int) -> str:
    """Moves outwards along row y and returns along row y - 1, so no cell repeats.

    At tick t the hero is on ring min(d + t, T - t). Two heroes therefore share a ring only
    if they started on the same one and are both still moving outwards, on distinct rows.
    """
    spare = arrival - x
    if spare == 0:
        return plan_direct_route(x, y)
    outward_moves = spare // 2
    if spare % 2:
        return "D" * outward_moves + "X" + plan_direct_route(x + outward_moves, y - 1)
    return "D" * outward_moves + "Z" + plan_direct_route(x + outward_moves - 1, y - 1)


def plan_direct_route(x: int, y: int) -> str:
    """Moves west to the diagonal, then along it, so the ring decreases at every tick."""
    return "A" * (x - abs(y)) + ("Z" if y > 0 else "Q") * abs(y)
