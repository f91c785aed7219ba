"""Reads the clauses that say that the input has several test cases, or what ends them."""

import re

from puzzlepad.spec.inference.korean.tokens import Clause
from puzzlepad.spec.inference.readings import BlockMention

_CONSTANT = r"""(-?[0-9]++(?: -?[0-9]++)*+|'[^']++'|"[^"]++"|[A-Z]{3,}+|[#*.])"""
_SENTINEL = re.compile(rf"(?<![\w^+-]){_CONSTANT}(?![번개줄])(?:[이가을를]? ?([0-9])개)?")
_LAST_LINE = re.compile(r"마지막(?: ?줄| 입력| 케이스(?: 다음 줄)?)?(?:에|은|엔|으로|의 0)")
_TERMINATION = re.compile(r"입력의 (?:끝|마지막)|종료|끝[난낸]다|끝나[고며]|전까지|[올될질] 때까지")
_END_OF_FILE = re.compile(r"(?i:EOF|end of file)|파일의 끝|입력이 (?:끝날|없을) 때")
_CASES = re.compile(r"(여러|이상의|(?<!\w)[A-Za-z](?=개)) ?(?:개의? ?)?(?:케이스|테스트)")


def find_block(clause: Clause) -> BlockMention | None:
    text = clause.text
    if _END_OF_FILE.search(text):
        return BlockMention("eof")
    if sentinel := _find_sentinel(clause):
        return BlockMention("sentinel", sentinel)
    if (match := _CASES.search(text)) and not re.search("케이스의|줄", text):
        return BlockMention("count", match[1]) if match[1].isascii() else BlockMention("unknown")
    return None


def _find_sentinel(clause: Clause) -> str | None:
    text = clause.text
    has_values = any(token.kind == "name" and len(token.text) < 3 for token in clause.tokens)
    has_bound = any(x.restriction and not x.restriction.unit for x in clause.tokens)
    is_end = _TERMINATION.search(text) or (_LAST_LINE.search(text) and not has_values)
    if not is_end or has_bound or not (match := _SENTINEL.search(text)):
        return None
    # "N과 M이 모두 0이면 종료한다" has a 0 for each name.
    name_count = sum(token.kind == "name" and len(token.text) < 3 for token in clause.tokens)
    repetitions = int(match[2] or (" " not in match[1] and name_count) or 1)
    return " ".join([match[1].strip("'\"")] * repetitions)
