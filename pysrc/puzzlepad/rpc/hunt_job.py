"""A stress test's job, which drives the engine: it chooses batch sizes and fresh interpreters."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from time import monotonic

from puzzlepad.core.judgements import FAILURE_STATUSES
from puzzlepad.core.runs import SOLUTION
from puzzlepad.engine import summary
from puzzlepad.engine.cases import TestResult
from puzzlepad.engine.engine import StressTestEngine
from puzzlepad.engine.phase_timer import PhaseTimer
from puzzlepad.engine.result import StressTestResult
from puzzlepad.languages.reports import RunReport
from puzzlepad.rpc.job_problem import JobProblem
from puzzlepad.rpc.run_requests import IdentifiedReports, RequestIdTable, serialize_request
from puzzlepad.rpc.serialization import Json, make_final_step

MAX_BATCH_SIZE = 128
MAX_SHRINK_BATCH_SIZE = 8  # While shrinking, the runs after a batch's first failure are wasted.
# A contest's judge gives each run a new hash seed. In the page a new seed needs a new interpreter,
# which takes over a second of CPU time to start. So each seed is used for longer than the last.
MIN_HASH_SEED_SECONDS = 1.0
MAX_HASH_SEED_SECONDS = 5.0


class HuntJob:
    """`seconds` is the time budget of each phase, and `time_limit` that of each run."""

    def __init__(
        self,
        problem: JobProblem,
        seed: int,
        time_limit: float,
        seconds: float,
        *,
        saved_inputs: Iterable[str] = (),
        has_isolated_runs: bool = False,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        self._problem = problem
        self._engine = StressTestEngine(
            problem.create_engine_problem(time_limit, list(saved_inputs)),
            seed,
            time_limit,
            confirm_statuses=FAILURE_STATUSES,
            has_isolated_runs=has_isolated_runs,
            require_all_judged=problem.requires_all_judged,
        )
        self._clock = clock
        self._timer = PhaseTimer(self._engine, seconds, clock)
        self._request_ids = RequestIdTable()
        self._start_time = clock()
        self._reseed_time = clock() + MIN_HASH_SEED_SECONDS
        self._has_timed_out = False
        self._active_programs = {SOLUTION}  # The solution, and each helper program that has run.
        self._sent_failure: TestResult | None = None

    def take_step(self, reports: IdentifiedReports) -> Json:
        engine, problem = self._engine, self._problem
        step_seconds = self._timer.charge_elapsed_time()
        run_counts: Counter[str] = Counter()
        for request, report in self._request_ids.resolve_ids(reports):
            run_counts[request.program] += 1
            run = problem.parse_report(request.program, report)
            if report["cause"] == "syntax":
                return make_final_step(problem.serialize_syntax_error(request.program, run))
            if request.program == SOLUTION:
                self._has_timed_out |= run.outcome == "timed_out"
                self._schedule_reseed(report, run.was_alone, step_seconds)
            engine.record_run(request, run._replace(is_reused=not report["was_fresh"]))
        if self._timer.is_expired:
            engine.expire_phase()
        result = engine.get_result()
        if result.helper_error:
            return make_final_step(problem.serialize_helper_error(result.helper_error))
        return {
            "isDone": engine.done,
            **self._plan_batches(result, run_counts),
            "progress": summary.describe_progress(engine.problem, result),
            "secondsLeft": self._timer.seconds_left,
            "summary": summary.summarize_result(engine.problem, result),
            "details": summary.list_details(engine.problem, result),
            "passedCount": result.passed_count,
            "isConclusive": result.is_conclusive,
            "judged": self._serialize_new_failure(result.failure),
        }

    def _schedule_reseed(self, report: RunReport, is_fresh: bool, step_seconds: float) -> None:
        """Sets the time at which the solution next gets a new interpreter and hash seed."""
        if report.get("is_seed_independent"):
            self._reseed_time = math.inf
        elif is_fresh:
            now = self._clock()
            lifetime = min(2 * (now - self._start_time), MAX_HASH_SEED_SECONDS)
            # `step_seconds` includes this interpreter's start. On a slow device, such starts must
            # not take most of the time budget.
            self._reseed_time = now + max(MIN_HASH_SEED_SECONDS, lifetime, 3 * step_seconds)

    def _plan_batches(self, result: StressTestResult, run_counts: Counter[str]) -> Json:
        """`run_counts` has the number of runs that each program completed in the previous step.

        The page gives each program at most `batchSize` of the requests at once. The inputs are
        therefore soon at different stages, and all of the programs run concurrently.
        """
        engine = self._engine
        needs_isolation, is_searching = self._needs_isolation(result), result.phase == "searching"
        self._active_programs.update(run_counts)
        max_size = MAX_BATCH_SIZE if is_searching else MAX_SHRINK_BATCH_SIZE
        doubled_size = 2 * max(run_counts.values(), default=0)
        batch_size = 1 if needs_isolation else max(1, min(doubled_size, max_size))
        max_count = 2 * batch_size * len(self._active_programs) if is_searching else batch_size
        is_reseed_due = is_searching and self._clock() >= self._reseed_time
        is_solution_fresh = needs_isolation or engine.is_confirming or is_reseed_due

        def needs_fresh_process(program: str) -> bool:
            if program == SOLUTION:
                return is_solution_fresh
            if engine.runs_interfere or (engine.is_confirming and result.phase == "attributing"):
                return True
            return engine.is_confirming and self._problem.decides_verdicts(program)

        request_ids = self._request_ids.assign_ids(engine.get_requests(max_count))
        requests = [
            serialize_request(
                request,
                request_id,
                engine.get_time_limit(request),
                is_fresh=needs_fresh_process(request.program),
            )
            for request, request_id in request_ids.items()
        ]
        can_run_ahead = is_searching and not is_solution_fresh
        return {"requests": requests, "batchSize": batch_size, "canRunAhead": can_run_ahead}

    def _needs_isolation(self, result: StressTestResult) -> bool:
        """Whether runs have interfered often enough that each needs its own interpreter."""
        min_unconfirmed_count = 1 if self._has_timed_out else 2
        return result.runs_interfere or result.unconfirmed_count >= min_unconfirmed_count

    def _serialize_new_failure(self, failure: TestResult | None) -> Json | None:
        """Returns None if `failure` has been sent already, because it may be megabytes long."""
        if failure is None or failure is self._sent_failure:
            return None
        self._sent_failure = failure
        return self._problem.serialize_result(failure)
