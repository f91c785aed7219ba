"""Finds the blocks that a statement repeats without calling them test cases."""

from collections.abc import Sequence

from puzzlepad.spec.inference.korean.context import Findings
from puzzlepad.spec.inference.readings import BlockMention, LineMention


def add_implied_block(sentences: Sequence[Findings]) -> None:
    """If a later line is called the first again, makes the lines from there on a block.

    The first line then holds their count, and any line in between only announces the blocks.
    """
    mentions = [mention for findings in sentences for mention in findings.mentions]
    if any(isinstance(mention, BlockMention) for mention in mentions):
        return
    with_lines = [findings for findings in sentences if findings.has_line]
    lines = [findings.mentions[0] for findings in with_lines]
    numbers = [line.line_number if isinstance(line, LineMention) else None for line in lines]
    if numbers[:1] != [1] or 1 not in numbers[1:3]:
        return
    header, start = lines[0], numbers.index(1, 1)
    if isinstance(header, LineMention) and len(header.values) == 1:
        with_lines[0].mentions.append(BlockMention("count", header.values[0].name))
        for findings in with_lines[1:start]:
            findings.mentions.clear()
