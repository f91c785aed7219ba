"""Matches strings to heroes when an output does not have one string per hero.

A judge assigns the strings in order, so a missing or extra one shifts all later strings to the
wrong heroes. A string's displacement still identifies its hero: start cells are distinct, so it can
bring only one hero home.
"""

from functools import cached_property
from itertools import pairwise

from puzzlepad.core.output_tokens import read_output_tokens
from puzzlepad.puzzles.save_the_world.route_scanner import encode_route, get_end_cell
from puzzlepad.puzzles.save_the_world.rules import HOME, Cell, Heroes


class OutputLayout:
    """`strings` holds the output's tokens, at most one more than `heroes`. Indices are 0-based."""

    def __init__(self, heroes: Heroes, output: str) -> None:
        self._heroes = heroes
        self._output = output
        self.strings = read_output_tokens(output, len(heroes) + 1)

    @cached_property
    def string_index_by_hero(self) -> dict[int, int]:
        """Maps a hero to the index of a string that brings it home, preferring its own index."""
        indices: dict[int, int] = {}
        for index, string in enumerate(self.strings):
            hero = self._match_hero(string)
            if hero is not None and indices.get(hero) != hero:
                indices[hero] = index
        return indices

    @cached_property
    def blank_line_heroes(self) -> tuple[int, ...]:
        """The unmatched heroes whose line is blank, if the output has one line per hero."""
        hero_count = len(self._heroes)
        if self._output.count("\n") + (not self._output.endswith("\n")) != hero_count:
            return ()
        lines = self._output.split("\n")
        return tuple(
            hero
            for hero in range(hero_count)
            if not lines[hero].strip() and hero not in self.string_index_by_hero
        )

    def find_heroes_without_orders(self) -> tuple[int, ...]:
        """Returns the heroes whose strings are missing, or () if they cannot be identified."""
        unmatched_heroes = tuple(
            hero for hero in range(len(self._heroes)) if hero not in self.string_index_by_hero
        )
        is_every_string_matched = len(self.string_index_by_hero) == len(self.strings)
        return self.blank_line_heroes or (unmatched_heroes if is_every_string_matched else ())

    def is_shifted(self) -> bool:
        """Returns whether one string is missing and another is extra, so the count is correct.

        A wrong route may match another hero by chance, so this also requires uneven line breaks or
        a string that starts with an invalid key.
        """
        if self._is_evenly_spaced() and all(encode_route(string[0]) for string in self.strings):
            return False
        return bool(
            self.blank_line_heroes or self.find_misplaced_heroes() or self.find_split_routes()
        )

    def find_misplaced_heroes(self) -> list[int]:
        """Returns the heroes that match only a string at another hero's index."""
        return sorted(hero for hero, index in self.string_index_by_hero.items() if hero != index)

    def find_split_routes(self) -> dict[int, int]:
        """Maps each hero whose route is split into two adjacent strings to the first index."""
        heroes = map(self._match_hero, map("".join, pairwise(self.strings)))
        return {
            hero: index
            for index, hero in enumerate(heroes)
            if hero is not None and hero not in self.string_index_by_hero
        }

    def _match_hero(self, string: str) -> int | None:
        route = encode_route(string)
        x, y = get_end_cell(HOME, route)
        return self._hero_by_start.get((-x, -y)) if len(route) == len(string) else None

    @cached_property
    def _hero_by_start(self) -> dict[Cell, int]:
        return {start: hero for hero, start in enumerate(self._heroes)}

    def _is_evenly_spaced(self) -> bool:
        """Returns whether all adjacent strings are separated by the same number of newlines."""
        newline_counts, end = [], 0
        for string in self.strings:
            start = self._output.find(string[0], end)
            newline_counts.append(self._output.count("\n", end, start))
            end = start + len(string)
        return len(set(newline_counts[1:])) <= 1
