"""`puzzlepad receive`, which saves the problem that Competitive Companion sends."""

from pathlib import Path

from puzzlepad.cli import exit_codes
from puzzlepad.cli.receive import storage
from puzzlepad.cli.receive.server import TaskListener
from puzzlepad.cli.streams import print_error, print_notes, print_stderr, write_stdout
from puzzlepad.cli.stress.metadata import describe_limits
from puzzlepad.cli.stress.options import join_arguments
from puzzlepad.core.errors import InputError
from puzzlepad.core.messages import Message
from puzzlepad.core.text import escape_control_characters
from puzzlepad.stress.package.companion import CompanionTask

# The extension parses a whole contest first, and then sends its problems one after another.
BATCH_TIMEOUT_SECONDS = 5
MAX_PORT = 2**16 - 1


def run_receive(directory: str, port: int | None, lang: str) -> int:
    """With `port` 0, the system chooses the port."""
    if port is not None and not 0 <= port <= MAX_PORT:
        raise InputError(Message("receive.invalid_port", port=port, max_port=MAX_PORT))
    root = Path(directory)
    storage.check_destination(root)
    with TaskListener(port, lambda message: print_notes([message], lang)) as listener:
        print_stderr(Message("receive.waiting", port=listener.port).render(lang))
        tasks = _receive_batch(listener, lang)
    saved_count = sum(_save_and_report(task, root, lang) for task in tasks)
    return exit_codes.SUCCESS if saved_count else exit_codes.ERROR


def _receive_batch(listener: TaskListener, lang: str) -> list[CompanionTask]:
    """Returns one problem, or those of one contest."""
    first = listener.wait_for_task()
    assert first
    tasks = [first]
    if first.batch_size > 1:
        print_notes([Message("receive.batch", n=first.batch_size)], lang)
    while len(tasks) < first.batch_size:
        task = listener.wait_for_task(BATCH_TIMEOUT_SECONDS)
        if task is None:
            message = Message("receive.batch_incomplete", n=len(tasks), total=first.batch_size)
            print_notes([message], lang)
            break
        if task.batch_id == first.batch_id:
            tasks.append(task)
        else:
            print_notes([Message("receive.other_batch", name=task.settings.name)], lang)
    return tasks


def _save_and_report(task: CompanionTask, root: Path, lang: str) -> bool:
    """Returns whether `task` was saved."""
    name = task.settings.name
    if task.is_interactive:
        print_error(Message("receive.interactive", name=name), lang)
        return False
    directory = storage.choose_directory(task, root)
    notes = [Message("receive.kept", path=path) for path in storage.save_task(task, directory)]
    if directory != root and task.batch_size <= 1:
        notes.append(Message("receive.subdirectory", path=root))
    if task.file_names:
        notes.append(Message("receive.named_files", name=name, files=task.file_names))
    print_notes(notes, lang)

    contents = [Message("receive.samples", n=len(task.samples)), *describe_limits(task.settings)]
    lines = [
        Message("receive.saved", name=name, path=directory, contents=contents),
        Message("receive.next_command", command=_format_test_command(directory)),
    ]
    write_stdout("".join(f"{escape_control_characters(line.render(lang))}\n" for line in lines))
    return True


def _format_test_command(directory: Path) -> str:
    operand = f"./{directory}" if str(directory).startswith("-") else str(directory)
    return join_arguments(["puzzlepad", "test", "SOLUTION", operand])
