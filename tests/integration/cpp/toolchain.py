"""Builds and runs C and C++ with the page's own workers, under Node instead of a browser."""

import gzip
import json
import subprocess
from contextlib import ExitStack, contextmanager
from functools import partial

from puzzlepad.languages.clang import commands
from puzzlepad.languages.clang.build_planner import BuildFailure, BuildSuccess, plan_next_step
from puzzlepad.languages.reports import parse_run_report
from sitegen.compiler.llvm import LLVM_MODULE
from sitegen.scripts import bundle_script
from tests.support.precompiled_headers import find_sysroot, get_header_directory

MAX_OUTPUT_BYTES = 2**20
INTERIM_REPLY_KINDS = ("done", "output", "output_progress", "ended", "restart", "fault")
REPORT_DEFAULTS = dict.fromkeys(("cause", "detail", "fault"), "")
REPORT_DEFAULTS |= {"line": None, "was_fresh": True, "seconds": 0}


class NodeWorker:
    def __init__(self, process):
        self.process = process

    def send_message(self, message):
        print(json.dumps(message), file=self.process.stdin, flush=True)

    def receive_message(self):
        return json.loads(self.process.stdout.readline())


class NodeToolchain(ExitStack):
    """`dist` is the built site, and `directory` is for temporary files."""

    def __init__(self, dist, directory):
        super().__init__()
        self.dist, self.directory = dist, directory
        self.module_path = directory / "program.wasm"
        self.host_script = directory / "worker-host.mjs"
        options = ("--format=esm", "--platform=node")
        self.host_script.write_bytes(
            bundle_script("tests/integration/cpp/worker-host.ts", *options)
        )
        sysroot = directory / "sysroot.tar"
        sysroot.write_bytes(gzip.decompress(find_sysroot(dist).read_bytes()))
        self.compiler = self.enter_context(self._start_worker("compiler"))
        self.compiler.send_message(
            {"llvm": {"$module": str(LLVM_MODULE)}, "sysroot": {"$file": str(sysroot)}}
            | {"cacheName": str(get_header_directory(dist))}
        )

    def build_program(self, source, language="cpp", *, has_sanitizers=False, headers=None):
        """Returns the build's outcome. On success, `run_inputs` runs the new program."""
        settings = commands.CompileSettings(
            language, "c++20", has_sanitizers, polls_termination=False
        )
        self.source, results = source, []
        while not isinstance(
            plan := plan_next_step(source, settings, results, headers or {}),
            BuildSuccess | BuildFailure,
        ):
            self.notes = plan["notes"]
            self.compiler.send_message(plan)
            results.append(self.compiler.receive_message())
        return plan

    @contextmanager
    def load_program(self):
        """Yields a function from an input to its `Run`. All its runs share one worker."""
        module = str(self.module_path)
        request = {
            "kind": "load",
            "bytes": {"$file": module},
            "module": {"$module": module},
            "source": self.source,
            "stackBytes": commands.STACK_BYTES,
            "memoryCapacityBytes": commands.MEMORY_CAPACITY_BYTES,
            "outputBytes": MAX_OUTPUT_BYTES,
        }
        with self._start_worker("program") as worker:
            worker.send_message(request)
            yield partial(self._run_input, worker)

    def run_inputs(self, inputs):
        with self.load_program() as run_input:
            return list(map(run_input, inputs))

    def run_source(self, source, inputs, language="cpp", **options):
        plan = self.build_program(source, language, **options)
        assert isinstance(plan, BuildSuccess), plan.log
        return self.run_inputs(inputs)

    def _run_input(self, worker, program_input, **overrides):
        """`overrides` are fields of protocol.ts's `BatchRequest`."""
        options = {"timeSliceMs": 0, "needsFreshRun": False, "maxOutputBytes": MAX_OUTPUT_BYTES}
        options |= overrides
        worker.send_message({"kind": "run", "inputs": [program_input]} | options)
        while (reply := worker.receive_message())["kind"] in INTERIM_REPLY_KINDS:
            pass
        assert reply["kind"] == "report", reply
        report = REPORT_DEFAULTS | reply["run"]
        report["notes"] = report.get("notes", {}) | self.notes
        return parse_run_report(report, "cpp", MAX_OUTPUT_BYTES)

    @contextmanager
    def _start_worker(self, name):
        script = self.directory / f"{name}.mjs"
        script.write_bytes(next(self.dist.rglob(f"cpp-{name}-*.js")).read_bytes())
        command = ["node", self.host_script, script, self.module_path]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
            try:
                yield NodeWorker(process)
            finally:
                process.kill()
