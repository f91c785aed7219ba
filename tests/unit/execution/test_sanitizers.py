"""Finding a sanitizer's report in standard error."""

import pytest

from puzzlepad.execution import sanitizers


@pytest.mark.parametrize("chunk_size", [7, 4_096, 2**16])
def test_stderr_buffer_retains_report_amid_debug_output(chunk_size):
    noise = b"debug\n" * 20_000
    printed = noise + b"a.c:3:1: runtime error: division by zero\n" + noise + b"end\n"
    log = sanitizers.StderrBuffer()
    for start in range(0, len(printed), chunk_size):
        log.append_chunk(printed[start : start + chunk_size])
    assert str(sanitizers.summarize_report(log.get_text())).endswith(": a.c:3:1: division by zero")
    assert log.get_text().endswith("end\n")
    assert len(log.get_text()) < len(noise)
