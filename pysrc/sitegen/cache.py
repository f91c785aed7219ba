"""Caches the outputs of the build's slow steps, keyed by a hash of their inputs."""

import shutil
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from sitegen.output import compute_digest
from sitegen.toolchain import CACHE


def run_cached_step(
    step: str, inputs: Iterable[Path | bytes], write_outputs: Callable[[Path], None]
) -> Path:
    """Returns the directory that `write_outputs` has filled for these `inputs`, in this build or an
    earlier one.
    """
    contents = (each.read_bytes() if isinstance(each, Path) else each for each in inputs)
    directory = CACHE / step / compute_digest(b"".join(contents))
    if not directory.exists():
        directory.parent.mkdir(parents=True, exist_ok=True)
        staging_directory = Path(tempfile.mkdtemp(dir=directory.parent))
        write_outputs(staging_directory)
        try:
            staging_directory.replace(directory)
        except OSError:
            if not directory.exists():
                raise
            shutil.rmtree(staging_directory)  # A concurrent build has finished the same step.
    return directory
