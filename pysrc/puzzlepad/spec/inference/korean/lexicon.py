"""The fixed phrases that are one token each, other than restrictions."""

import re

from puzzlepad.spec.inference.korean.normalization import HANGUL
from puzzlepad.spec.inference.korean.restrictions import OPERAND
from puzzlepad.spec.inference.korean.tokens import TokenKind

_LINE = (
    rf"(?P<ordinal>{OPERAND}|마지막) ?번째? ?(?:줄|행(?=에))"
    r"|(?P<last>(?:맨 )?마지막 ?(?:줄|행))"
    rf"|(?P<count>{OPERAND}|여러) ?(?:개의? ?(?:각 |입력 )?)?(?:줄|행(?=에|으로))"
    r"|(?P<next>(?:그 ?)?다음 ?줄)"
    r"|(?P<each>(?:각|매|각각의|모든) ?줄|각 행(?=에는? (?!있|들어))|줄(?=마다))"
)
_ONE = r"(?:(?:하나|1개|1칸)씩?[을를]? ?)?"
# "공백을 사이에 두고", "빈 칸 하나로 구분되어", "공백 없이".
_SEPARATOR = (
    r"(?:사이에 )?(?:1개의 )?(?:공백 ?(?:문자)?|빈 칸|띄어쓰기|스페이스)(?:[을를이]|까지)? ?"
    rf"{_ONE}(?:사이[에로] ?)?{_ONE}"
    r"(?:두고|없이|없는|포함(?:하여|해서?|한|하지 않[는은])"
    r"|(?:으?로|기준으로|통해|간격으로|구분으로)(?!만| 이루| 구성| 시작| 끝)"
    rf"(?: ?(?:서로 )?(?:구분|분리|나[누뉘눠])(?:{HANGUL}*?(?=[다고며])|{HANGUL}*+))?)"
)
_ADVERB = (
    r"(?:(?:각각|차례|순서)(?:대로|로|의)?|(?:하나|1개|1쌍)씩|걸쳐서?|동안|붙어서|따로"
    r"|\w{1,4} 단위로|10진수로"
    r"|그리고|이어서?|이어지는|이후|그 후|그 ?다음|다음|아래|먼저|(?:다음|아래|위)[와과] 같[이은]"
    r"|물론|또한?|단|즉|역시|이 ?때|여기서|참고로|편의상|[을를에]? ?대[해하][서여]?는?"
    r"|총|각|매|모든|모두|전부|둘 다|항상|언제나|반드시|정확히|정확하게|오직"
    r"|그|이|해당|입력으로|입력의)(?:에는?|으로)?(?!\w)"
)
_SOURCES: tuple[tuple[TokenKind, str], ...] = (
    ("line", _LINE),
    ("verb", r"수[도가는]? ?(?=[있없])"),  # "할 수 있다" has no number.
    ("filler", f"{_SEPARATOR}|{_ADVERB}"),
    (
        "given",
        r"주어|입력(?:된|되|받| 받|한|으로 받)|들어[오온]|(?:적혀|쓰여|들어) ?있(?!는)|나[온오]"
        r"|나타난|(?:이루어|구성)(?!하)|포함(?=[하한되된])|제공",
    ),
    ("means", r"나타[내낸냄]|의미[하한함]|뜻[하한함]|표현[하한]|해당하|가리[키킨]"),
)
# The first that matches applies. A match ends before the ending of its last word.
PHRASE_PATTERNS = tuple((kind, re.compile(source)) for kind, source in _SOURCES)
