import os
import sys
from types import SimpleNamespace

import pytest

from puzzlepad.execution.process_selector import ProcessSelector


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the wake-up descriptor")
def test_exit_after_close_writes_to_no_other_file(tmp_path):
    callbacks = []
    reader, writer = os.pipe()
    process = SimpleNamespace(channel=reader, start_time=0, start_threads=callbacks.append)
    selector = ProcessSelector()
    selector.register_process(process)
    assert selector.wait_for_exit(0.001) is None
    selector.close()
    with (tmp_path / "other").open("wb"):  # It takes the descriptor that `close` released.
        [report_exit] = callbacks
        report_exit(process)
    os.close(reader)
    os.close(writer)
    assert (tmp_path / "other").read_bytes() == b""
