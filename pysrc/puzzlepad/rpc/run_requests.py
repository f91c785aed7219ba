"""Serializes run requests with ids, so that the page need not send their texts back."""

from collections import deque
from collections.abc import Iterable
from itertools import count

from puzzlepad.core.runs import RunRequest
from puzzlepad.languages.reports import RunReport
from puzzlepad.rpc.serialization import Json

# The page may be running one step's requests while it reports those of the step before.
_RETAINED_STEP_COUNT = 3

IdentifiedReports = list[tuple[int, RunReport]]  # Each report with the id of its request.


class RequestIdTable:
    """The ids of the requests in a job's most recent steps."""

    def __init__(self) -> None:
        self._new_ids = count(1)
        self._ids_by_step: deque[dict[RunRequest, int]] = deque(maxlen=_RETAINED_STEP_COUNT)

    def assign_ids(self, requests: Iterable[RunRequest]) -> dict[RunRequest, int]:
        """Returns the ids for a new step. A request that a recent step listed keeps its id."""
        known_ids = {request: id_ for ids in self._ids_by_step for request, id_ in ids.items()}
        step_ids = {request: known_ids.get(request) or next(self._new_ids) for request in requests}
        self._ids_by_step.append(step_ids)
        return step_ids

    def resolve_ids(self, reports: IdentifiedReports) -> list[tuple[RunRequest, RunReport]]:
        requests = {id_: request for ids in self._ids_by_step for request, id_ in ids.items()}
        return [(requests[request_id], report) for request_id, report in reports]


def serialize_request(
    request: RunRequest, request_id: int, time_limit: float, *, is_fresh: bool
) -> Json:
    return {
        "id": request_id,
        "program": request.program,
        "stdin": request.stdin,
        "args": request.args,
        "files": request.files,
        "timeLimit": time_limit,
        "isFresh": is_fresh or request.is_isolated,
    }
