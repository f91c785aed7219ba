"""Reads the clauses that say what the input's lines hold."""

import re
from collections.abc import Sequence

from puzzlepad.spec.inference.korean.context import Context, Findings
from puzzlepad.spec.inference.korean.mentions import RECORD_NOUNS, make_line_mention
from puzzlepad.spec.inference.korean.phrases import Phrase, list_phrase_facts
from puzzlepad.spec.inference.korean.positions import (
    SEVERAL,
    is_line_start,
)
from puzzlepad.spec.inference.korean.remarks import STRUCTURE_NOUNS
from puzzlepad.spec.inference.korean.subjects import STRING_NOUNS, Subject
from puzzlepad.spec.inference.korean.tokens import Clause, Token
from puzzlepad.spec.inference.korean.values import parse_values
from puzzlepad.spec.inference.readings import SUBJECT, BlockMention, Fact, LineMention, ValueMention

_CONTAINER_NOUNS = (*RECORD_NOUNS, "케이스", "입력", "쿼리", "질의", "프로그램")
# With one of these, a clause that names no line presents no values.
_CONDITION = re.compile(
    r"(?:경우|입력|데이터|것)만|만 (?:입력으로 )?주어|(?:주어|들어오|입력되)[^ ]* 않|보장|적어도"
    r"|도록 (?:입력|주어)|경우(?:에?는?)? (?!대해)|(?<![앞뒷윗화평표측])[면때] (?!.*[는한된은] )"
)
# These mark a restriction that a list of phrases does not express.
_UNEXPRESSED = re.compile(
    r"정렬[된되한하][어여]? |번갈아|이상|(?:또는|혹은) [!-~]|[작큰빠높낮긴짧][은른]? (?:것|순)"
    r"|[0-9]번씩"
    rf"|{STRUCTURE_NOUNS}"
)
_FORWARD_REFERENCE = re.compile(
    r"(?:다음|아래|위|지문|문제)(?:[와과] 같[은이](?: 형[식태])?| 정보)"
)


def is_line_clause(clause: Clause) -> bool:
    """Whether `clause` presents values, and does not describe those presented already."""
    tokens = clause.content
    if not tokens:
        return False
    is_given = tokens[-1].kind == "given"
    topic = _find_topic(tokens)
    if not topic:
        has_line = any(x.kind == "line" and x.role in ("adverb", "none") for x in tokens)
        has_values = clause.has_kind("name", "count", "line") or any(map(_is_argument, tokens))
        if has_line:
            return tokens[-1].kind != "means"
        return (is_given and has_values) or _is_argument(tokens[-1])
    predicate = Clause(tokens[tokens.index(topic) + 1 :])
    has_values = predicate.has_kind("count", "line") or any(
        x.kind == "name" and (x.role == "instrument" or _is_argument(x)) for x in predicate.tokens
    )
    if topic.kind == "line":
        return has_values or (is_given and predicate.has_kind("noun")) or topic.line_form != "each"
    is_list = any(token.role == "conjunction" or token.has_comma for token in predicate.tokens)
    if all(x.restriction and x.restriction.unit == "줄" for x in predicate.tokens[:-1]):
        return False
    is_record = topic.text in _CONTAINER_NOUNS or (
        is_list and not predicate.has_kind("restriction")
    )
    return is_given and (has_values or is_record)


def read_lines(clause: Clause, context: Context, findings: Findings) -> None:
    """Reads `clause`, for which `is_line_clause` holds."""
    text = " ".join(token.source for token in clause.content if not token.restriction)
    is_emphatic = re.search("항상|언제나", clause.text) and not clause.has_kind("restriction")
    is_conditional = bool(is_emphatic or _CONDITION.search(text))
    is_introduction = bool(_FORWARD_REFERENCE.search(clause.text))
    if is_introduction:
        text = re.sub("형[식태]", "", text)
    if clause.has_kind("restriction"):
        text = text.replace("정렬", "")
    findings.is_understood &= not (is_conditional or _UNEXPRESSED.search(text))
    if clause.has_kind("line", "name") or not (is_conditional or is_introduction):
        _read_segments(clause, context, findings)


def _read_segments(clause: Clause, context: Context, findings: Findings) -> None:
    tokens, topic = _remove_topic_and_verb(clause)
    is_new_case = bool(re.search("케이스|테스트|입력은", clause.text))
    is_continuation = not (clause.has_kind("line") or is_new_case or topic)
    is_elaboration = bool(topic and not is_new_case) or (is_continuation and context.has_open_rows)
    for segment in _split_segments(tokens):
        value_tokens = _drop_adverbials([x for x in segment.content if x.kind != "line"])
        phrases = [
            x for x in parse_values(value_tokens) if segment.has_kind("line") or x != Phrase()
        ]
        if any(x.restriction for x in value_tokens) and not any(x.restrictions for x in phrases):
            findings.is_understood = False  # It restricts something other than a value.
        for facts in list_phrase_facts(phrases):
            findings.add_facts(facts)
        mention = make_line_mention(segment, phrases, context, is_new_case)
        if topic and not mention.values:  # "각 케이스는 2줄로 이루어져 있다".
            context.announced_row_count = mention.row_count
        elif mention.values and is_continuation and findings.has_line:
            _extend_mention(mention.values, context, findings)
        elif mention.values or mention.row_count not in (None, SEVERAL):
            is_refinement = mention.is_elaboration or is_elaboration
            _add_mention(mention._replace(is_elaboration=is_refinement), context, findings)


def _is_argument(token: Token) -> bool:
    return token.role in ("subject", "object")


def _find_topic(tokens: Sequence[Token]) -> Token | None:
    """After "첫째 줄에", a word that looks like a topic is the verb of a relative clause."""
    for token in tokens:
        if token.role == "topic":
            return token
        if token.kind == "line" and token.role != "genitive" and tokens[-1].kind == "given":
            break
    return None


def _remove_topic_and_verb(clause: Clause) -> tuple[list[Token], Token | None]:
    """Returns the other tokens and the topic. A topic that is a line stays."""
    topic, last = _find_topic(clause.content), clause.content[-1]
    tokens = [x for x in clause.tokens if x is not last or x.kind not in ("given", "verb", "means")]
    if not topic or topic.kind == "line" or topic not in tokens:
        return tokens, None
    end = tokens.index(topic)
    if topic.text in ("수", "개수") and Clause(tokens[end:]).has_kind("line"):
        return tokens, None  # "케이스의 개수는 첫째 줄에 주어진다".
    return [x for index, x in enumerate(tokens) if index > end or x.kind == "line"], topic


def _split_segments(tokens: Sequence[Token]) -> list[Clause]:
    """Splits "첫째 줄에 A가, 둘째 줄에 B가" before each line after the first."""
    segments = [Clause([])]
    for token in tokens:
        has_values = any(x.kind != "line" for x in segments[-1].content)
        if is_line_start(token) and has_values and segments[-1].has_kind("line"):
            segments.append(Clause([]))
        segments[-1].tokens.append(token)
    return segments


def _drop_adverbials(tokens: list[Token]) -> list[Token]:
    """Removes "입력 파일의", "각 케이스의", and ranges of indices such as "1번부터 N번까지"."""
    start = 0
    for index, token in enumerate(tokens[:3]):
        is_case = token.text in ("케이스", "테스트") and token.role in ("genitive", "adverb")
        is_counted = any(x.text in ("개수", "수", "숫자") for x in tokens[index + 1 : index + 2])
        if (is_case and not is_counted) or (
            index and tokens[0].source == "입력" and token.source == "파일의"
        ):
            start = index + 1
    return [
        token
        for token in tokens[start:]
        if not (token.restriction and token.source.endswith("까지"))
        and not (token.kind == "name" and token.role == "adverb")
    ]


def _extend_mention(values: tuple[ValueMention, ...], context: Context, findings: Findings) -> None:
    """Appends `values` to the sentence's last line: "N이 주어지고, 이어서 N개의 수가 주어진다"."""
    index, line = [(i, x) for i, x in enumerate(findings.mentions) if isinstance(x, LineMention)][
        -1
    ]
    findings.mentions[index] = line._replace(values=line.values + values)
    context.values += values
    context.line_values += values


def _list_length_facts(mention: LineMention, previous_values: Sequence[ValueMention]) -> list[Fact]:
    """Relates "문자열의 길이 N" in `previous_values` to the string of the next line."""
    lengths = [x for x in previous_values if "length" in x.nouns and STRING_NOUNS & set(x.nouns)]
    lengths = [x for x in lengths if x.kind != "string" and x.nouns[-1] == "length"]
    if len(lengths) != 1 or [value.kind for value in mention.values] != ["string"]:
        return []
    [length], [string] = lengths, mention.values
    if length.name:
        return [
            Fact(f"|{string.name or SUBJECT}| = {length.name}", () if string.name else string.nouns)
        ]
    return [Fact(f"|{string.name}| = {SUBJECT}", length.nouns)] if string.name else []


def _add_mention(mention: LineMention, context: Context, findings: Findings) -> None:
    findings.facts += _list_length_facts(mention, context.line_values)
    context.line_values = (context.line_values if findings.has_line else ()) + mention.values
    context.values += mention.values
    context.subjects = [Subject(tuple(value.name for value in mention.values if value.name))]
    context.has_open_rows = bool(mention.row_count or mention.is_elaboration)
    context.announced_row_count = None
    if mention.values:
        context.lists.setdefault(mention.row_count or mention.values[0].count or "", mention.values)
    findings.mentions.append(mention)
    findings.has_line = True
    findings.mentions += (
        BlockMention("count", value.name)
        for value in mention.values
        if "case" in value.counted_nouns
    )
