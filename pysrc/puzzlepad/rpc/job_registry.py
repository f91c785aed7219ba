"""The jobs in progress, by id.

The page chooses the ids. They are therefore unique across restarts of the backend worker, and the
page can remove a job whose first reply it never received.
"""

from typing import Any, Protocol

from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.rpc.text_interning import TextInterner


class Job(Protocol):
    def take_step(self, reports: Any) -> dict[str, Any]:
        """Records `reports`, each paired with its request's id, and returns the next `JobStep`."""


_jobs: dict[int, tuple[Job, TextInterner]] = {}


def start_job(job_id: int, job: Job) -> dict[str, Any]:
    """Registers `job`, and returns its first step."""
    _jobs[job_id] = job, TextInterner()
    return step_job(job_id, [])


def step_job(job_id: int, reports: Any) -> dict[str, Any]:
    """Returns the job's next step. A job that is done, or that raises, is removed."""
    if job_id not in _jobs:  # The page has restarted the backend worker since the job began.
        raise InputError(Message("sandbox.interrupted"))
    job, interner = _jobs.pop(job_id)
    step = job.take_step(reports)
    if not step["isDone"]:
        _jobs[job_id] = job, interner
    return interner.intern_step(step)


def remove_job(job_id: int) -> None:
    """Frees an abandoned job. An unknown `job_id` is ignored."""
    _jobs.pop(job_id, None)
