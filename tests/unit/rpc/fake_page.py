"""The page's side of a job, with Python functions in place of the user's programs."""

import json
from itertools import count

from puzzlepad.rpc import dispatcher

MAX_BATCH_SIZE = 4

_job_ids = count(1)


def make_report(outcome="finished", **fields):
    defaults = {"stdout": "", "stderr": "", "seconds": 0.0, "cause": "", "detail": "", "line": None}
    return {**defaults, "fault": "", "notes": {}, "was_fresh": True, "outcome": outcome, **fields}


def send_request(call, lang="en", **arguments):
    return json.loads(
        dispatcher.handle_request(json.dumps({"call": call, "lang": lang, **arguments}))
    )


def create_job_id():
    return next(_job_ids)


class FakePage:
    """`programs` maps each name to a function from `(stdin, is_fresh)` to a report.

    With `is_warm`, the programs' interpreters are left from an earlier job.
    """

    def __init__(self, programs, *, is_warm=False):
        self._programs = programs
        self._started_programs = set(programs if is_warm else ())
        self._texts = {}
        self.steps = []
        self.runs = []  # The request and the report of each run.

    def run_batch(self, step):
        """Runs the first requests of `step` that are for one program, and returns the reports."""
        self._texts |= step.get("texts", {})
        name = step["requests"][0]["program"]
        requests = [request for request in step["requests"] if request["program"] == name]
        reports = []
        for index, request in enumerate(requests[: min(step["batchSize"], MAX_BATCH_SIZE)]):
            is_fresh = index == 0 and (request["isFresh"] or name not in self._started_programs)
            self._started_programs.add(name)
            stdin = request["stdin"]
            stdin = stdin if isinstance(stdin, str) else self._texts[str(stdin)]
            report = self._programs[name](stdin, is_fresh) | {"was_fresh": is_fresh}
            self.runs.append((request, report))
            reports.append((request["id"], report))
        return reports

    def drive_job(self, job):
        """Steps a job object directly, which lets a test supply its clock."""
        self.steps.append(job.take_step([]))
        while not self.steps[-1]["isDone"]:
            self.steps.append(job.take_step(self.run_batch(self.steps[-1])))

    def execute_job(self, call, lang="en", **arguments):
        """Starts and steps a job through the dispatcher, and returns the last reply."""
        job_id = create_job_id()
        reply = send_request(call, lang, job_id=job_id, time_limit=5, **arguments)
        while step := reply.get("result"):
            self.steps.append(step)
            if step["isDone"]:
                break
            reply = send_request("step_job", lang, job_id=job_id, reports=self.run_batch(step))
        return reply

    def run_input(self, problem, input_text, lang="en"):
        """Returns the `JudgedRun` of a Run job."""
        reply = self.execute_job("start_run", lang, problem=problem, input_text=input_text)
        return reply["result"]["judged"]

    def run_tests(self, problem, *tests):
        """Judges `tests`, each an input and its expected output, and returns their last rows."""
        listed_tests = [
            {
                "name": f"{index}.in",
                "input": text,
                "expected": expected,
                "answerName": None,
                "isGenerated": False,
            }
            for index, (text, expected) in enumerate(tests)
        ]
        self.execute_job("start_tests", problem=problem, tests=listed_tests)
        rows = {row["index"]: row for step in self.steps for row in step.get("rows", ())}
        return [rows.get(index) for index in range(len(tests))]

    def run_stress_test(self, problem, saved_inputs=(), seconds=60):
        """Returns the last `JudgedRun` that a Hunt job sent, if any."""
        options = {"seed": 1, "saved_inputs": saved_inputs, "has_isolated_runs": False}
        self.execute_job("start_hunt", problem=problem, seconds=seconds, **options)
        return [None, *self.failures][-1]

    @property
    def failures(self):
        return [step["judged"] for step in self.steps if step.get("judged")]

    @property
    def interpreter_count(self):
        return sum(report["was_fresh"] for _, report in self.runs)

    @property
    def summary(self):
        return " ".join(map(str, self.steps[-1]["summary"]))


def describe_puzzle(name="quartets"):
    return {"kind": "puzzle", "name": name, "rule": None, "language": "python", "source": "pass"}


def describe_package(files, **fields):
    options = {"solution": "sol.py", "tolerance": 0, "ignore_case": False, "has_checks": False}
    return {"kind": "package", "files": {"sol.py": "print(1)", **files}, **options, **fields}
