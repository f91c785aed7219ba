import pytest

from puzzlepad.puzzles.registry import list_puzzles


@pytest.fixture(params=list_puzzles(), ids=lambda puzzle: puzzle.name)
def puzzle(request):
    """Parametrizes a test over all puzzles, so that a new puzzle is tested automatically."""
    return request.param
