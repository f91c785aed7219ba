"""Tells a remark, which only explains the values or their formatting, from a promise."""

import re

from puzzlepad.spec.inference.formulas import has_comparison
from puzzlepad.spec.inference.korean.tokens import Clause

# Nouns that imply a structure which no rule expresses.
STRUCTURE_NOUNS = "형[식태]|꼴|날짜(?! 수)|시각|수식|유형|올바른|팰린드롬|회문|다각형|진법|스도쿠"

_EXPLANATION = re.compile(
    r"(?:[는한] (?:뜻|의미|말|소리)|뜻[하한]|의미[하한]|나타[낸내]|말한|가리[킨키])[^ ]*+"
    r"(?: [^ ]{2,4})?$"
)
_REPORTED_SPEECH = re.compile("[는한] (?:뜻|의미)|[임음함]을 (?:나타|의미|뜻)")
_TASK = re.compile(
    r"(?:출력|구해야|구하|알아내|처리하지|무시|주의|유의|참고|생각하면|정의[한하]"
    r"|라고 [하한])[^ ]*+"
    r"(?: [^ ]{1,4}){0,2}$"
)
_FORMATTING = re.compile(
    r"^(?:입력(?: 데이터)?[은는] |프로그램은 )?표준 ?입력|^(?:그림|예제)"
    r"|(?:다음|아래)[와과] 같(?:이 (?:구성|이루어|주어))?[^ ]*+(?: 있다| 구성을 가진다)?$"
    r"|사이에?는? (?:1개의 )?(?:공백|빈 칸)[^없]*$|공백[은이을]? (?:없|포함[하되]지|있어서는 안)"
    r"|붙어서"
    r"|단위[는이로]|순서(?:대로|로)? (?:입력으로 )?주어진다$|순서이다$|부터 차례대로 번호"
    r"|^빈 (?:문자열|줄)은 주어지지|비어 ?있는 줄은 없"
    r"|0으로 시작하(?:지 않|는 경우는)|불필요한 0|선행하는 0"
)
_SORT_KEY = re.compile(r"(?:큰|작은|[빠이]른|[높낮짧]은|긴) (?:것부터|순서?).* 주어")
_PERMISSION = re.compile(r"(?:수도? (?:도 )?있|필요는 없|경우도 있).{0,10}$")
# With one of these, "할 수 있다" promises that something is possible.
_EMPHASIS = re.compile("항상|반드시|언제나|보장|모든|있는|있도록|만 |까지 있")
# These mark a promise, unless a rule has expressed it.
_RESTRICTIVE_WORDS = re.compile(
    r"항상|언제나|반드시|적어도|최소한|보장|가정|유일|모두 같|만족|존재|만 |뿐|외의|이외"
    r"|없[다으고음]|않[는다으고음]|아니[다며고]|이상|이하|보다|최대 [0-9]|중 하나|[0-9]개(?!의)"
    rf"|마찬가지|정렬|배수|약수|서로소|제곱|중복|[A-Z]월|{STRUCTURE_NOUNS}"
)


def is_empty(clause: Clause) -> bool:
    """Whether `clause` has no content of its own, as "...것이 보장된다" has none."""
    text = " ".join(token.source for token in clause.content)
    return bool(re.fullmatch("(?:(?:것이 )?(?:보장|가정)[^ ]*|이다)?", text))


def is_remark(clause: Clause, sentence: str) -> bool:
    """Whether `clause`, which no rule has read, only explains the values or their formatting."""
    text = clause.text
    is_last = sentence.rstrip(". ").endswith(clause.tokens[-1].source)
    is_continued = text.endswith(",") or (not is_last and _REPORTED_SPEECH.search(sentence))
    if sentence.isascii() or _SORT_KEY.search(text):
        return is_empty(clause)
    if is_empty(clause) or _FORMATTING.search(text) or _TASK.search(text):
        return True
    if _EXPLANATION.search(sentence if is_continued else text):
        return not re.search("항상|반드시|보장|외의|이외", text)
    if clause.has_kind("restriction", "formula") or has_restrictive_word(text):
        return False
    if re.match("(?:[^ ]+ )?모든 ", text):
        return False
    last = clause.content[-1]
    return last.kind in ("noun", "name", "word") or last.role == "topic"


def has_restrictive_word(text: str) -> bool:
    return bool(_RESTRICTIVE_WORDS.search(text)) or has_comparison(text)


def starts_explanation(clause: Clause, sentence: str) -> bool:
    """Whether `clause` is the "이는 ..." of an explanation that lasts to the end of `sentence`."""
    return bool(re.match("이는|이것은|이 뜻은", clause.text) and _EXPLANATION.search(sentence))


def is_permission(clause: Clause) -> bool:
    """Whether `clause` allows something, as "같은 수가 여러 번 주어질 수도 있다" does."""
    text = clause.text
    is_limit = "수도" not in text and any(
        x.restriction and (x.restriction.unit or "까지" in x.source) for x in clause.tokens
    )
    return bool(_PERMISSION.search(text)) and not (is_limit or _EMPHASIS.search(text))
