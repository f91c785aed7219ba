"""Plays a puzzle's game through the RPC dispatcher."""

import json

from puzzlepad.rpc import dispatcher

MAX_MOVE_COUNT = 500


def call_game_rpc(puzzle, call, text, moves, seed=0, lang="en"):
    game = {"text": text, "moves": moves, "seed": seed}
    request = {"call": call, "puzzle": puzzle.name, "lang": lang, **game}
    return json.loads(dispatcher.handle_request(json.dumps(request)))["result"]


def list_hinted_moves(puzzle, text, seed=0):
    """Return the moves of the game on `text` in which every hint is followed."""
    moves = []
    while move := call_game_rpc(puzzle, "hint", text, moves, seed)["move"]:
        moves.append(move)
        assert len(moves) < MAX_MOVE_COUNT, f"The hints did not finish in {MAX_MOVE_COUNT} moves"
    return moves
