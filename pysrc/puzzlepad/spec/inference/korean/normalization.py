"""Reduces the spellings of numerals, endings and fixed phrases to one each."""

import re

from puzzlepad.spec.inference.formulas import rewrite_sums

# A letter outside ASCII. A range of Hangul syllables would take far longer to compile.
HANGUL = r"[^\x00-\x7f\W]"

_CARDINALS = "한 두 세 네 다섯 여섯 일곱 여덟 아홉 열".split()  # noqa: SIM905
_NUMERALS = {word: value for value, word in enumerate(_CARDINALS, 1)}
_NUMERALS |= {"첫": 1, "하나": 1, "둘": 2, "셋": 3, "넷": 4}
_MAGNITUDES = {"십": 10, "백": 100, "천": 1000, "만": 10**4, "억": 10**8, "조": 10**12}
_NUMERAL = rf"(?<!\w)({'|'.join(_NUMERALS)})"
_ORDINAL = re.compile(rf"{_NUMERAL} ?(?:번 ?째|째|쨋)|(?<!\w)(첫)(?= |줄|행)")
_CARDINAL = re.compile(
    rf"{_NUMERAL}(?: ?(?=[개줄명쌍]|자리|글자|번[ 씩만]|행[에으씩])|( ?(?=이상|이하)|의 | ))"
)
# "만" is also the particle "only", as in "0과 1만으로".
_LARGE_NUMBER = re.compile(
    r"(?<![\w^.])(?=[0-9십백천]"
    r"|만 ?이[하상])([0-9]{0,9}) ?([십백천]?)([만억조]?)(?<=[십백천만억조])"
    r"(?= ?(?:이[하상내다고며]|보다|[을를개자명원]|글자|까지|미만|사이|[,)]))"
)
# Different capitals without separators, as in "UDLR로만 이루어져".
_LETTER_RUN = re.compile(
    r"(?<!\w)(?![A-Z]{0,7}([A-Z])[A-Z]{0,7}\1)([A-Z]{3,8})들?(?=으?로만? (?:이루어|구성))"
)
_BOUND = r"-?[A-Za-z0-9^*+-]{1,30}+"
_REPLACEMENTS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"`([A-Za-z]\w*)`(?= ?[<>])", r"\1"),
        (r"[`\"]([A-Za-z](?:_\w)?(?: [A-Za-z](?:_\w)?)++)[`\"]", r"\1"),
        (r"[‘’`]", "'"),
        (r"\b([A-Z]) ?x ?([A-Z])(?![A-Za-z])", r"\1*\2"),
        (r"\b([A-Z])행 ([A-Z])열에 걸쳐", r"\1개의 줄에 \2개씩"),
        (r"[“”]", '"'),
        (r"''([^' ]{1,20})''", r"'\1'"),
        (r"\"'([^']{1,20})'\"", r'"\1"'),
        (rf"(?<!\w){HANGUL}++\(['\"]?([!-&*-/:-@^_|~])['\"]?\)", r"'\1'"),
        (r"'1', (?:'[23]', )*\.\.\., '9'", "'1', '2', '3', '4', '5', '6', '7', '8', '9'"),
        (r"\[(-?\w{1,20}+), ?([-+*^\w]{1,30}+)\)", r"[\1, \2-1]"),
        (r"^([0-9]{1,2})행(?=에)", r"\1번째 줄"),
        (r"(?<=[^\x00-\x7f] )ID(?= [a-z](?![A-Za-z]))", "번호"),
        (r"좌푯값", "좌표"),
        (r"입니다", "이다"),
        (r"습니다", "다"),
        (r"집니다", "진다"),
        (r"됩니다", "된다"),
        (r"합니다", "한다"),
        (r"냅니다", "낸다"),
        (r"릅니다", "르다"),
        (r"듭니다", "든다"),
        (r"(주어|이루어|쓰여|적혀) (?=[진지져])", r"\1"),
        (r"(쓰여|적혀)져", r"\1"),
        (r"이뤄", "이루어"),
        (r"절대값", "절댓값"),
        (r"갯수|가[지짓] ?수", "개수"),
        (r"(?<=[실정]수) ?형(?:태|식)?(?=으?로)|(?<=문자열)의? ?형[태식](?=으?로)", ""),
        (r"(?<![\w/])영(?=[대소]{1,2}문자)", ""),
        (r"(?<=줄) (?=에는? )|(?<=\w) (?=이[다고며](?!\w))", ""),
        (r"(?<= [A-Za-z]) ?의? ?(?:형태|형식|꼴)(?=으?로 )", ""),
        (r"빈칸", "빈 칸"),
        (r"(?<!\w)라인", "줄"),
        (r"(?i:테스트 ?(?:케이스|데이터|셋|세트)|test ?cases?|데이터 ?(?:세트|셋))", "케이스"),
        (r"(?<=[\w)]) ([-+*/^]) (?=[A-Za-z0-9(])", r"\1"),
        (r"(\^[0-9]++) -(?=[0-9])", r"\1-"),
        (
            r"(?<=[A-Za-z0-9)'\"}\]|]) (?=(?:[이가은는을를와과의]|으?로만?|이다|이고|이며)(?!\w))",
            "",
        ),
        (r"(?<=[A-Za-z0-9)}]) (?=개|번|째|보다|부터|까지)", ""),
        (r"(?<=[\w)]) (?=부터|까지|마다|보다)", ""),
        (r"(?<=[A-Za-z0-9)])째", "번째"),
        (r"(?<![\w|])([A-Za-z](?:_\w)?)의 길이(?=보다|[와과] 같| ?[<>])", r"|\1|"),
        (r"(?<=[<>=] )([A-Za-z](?:_\w)?)의 길이", r"|\1|"),
        (r"(최[대소]) (길이는) ", r"\2 \1 "),
        (r"(?<!\w)([A-Za-z]_[01]) ?(?:부터|~) ?([A-Za-z]_[A-Za-z])(?: ?까지)?", r"\1, ..., \2"),
        (r"^(?:즉, )?i != j(?:이면|일 때),? (?=.*_j)", ""),
        (r"(?<=[A-Za-z)]) 그리고", ", 그리고"),
        (r"(?<=[A-Za-z])에 해당하는", "를 나타내는"),
        (r"줄 ([A-Za-z])[은는] (.+)이다", r"줄에 \2 \1이 주어진다"),
        (r"(?<=[줄)])의 (?:정보|내용)[은는] ", "은 "),
        (r"(?<=\w) 역시", "도"),
        (r"(적어도|최소|최대|많아야) 하나(?!의)", r"\1 1개"),
        (
            rf"(?<![\w^*+-])({_BOUND}) ?(<=?) ?({HANGUL}[^<>=(),]{{0,20}}?) ?(<=?) ?({_BOUND})",
            r"\3는 \1\2 \5\4이다",
        ),
        (
            rf"(?<=\()(?:따라서,? |즉,? )?({HANGUL}[^!-~]{{3,24}}?) ?(<=?) ?({_BOUND})(?=\))",
            r"\1는 \3\2이다",
        ),
        (r"(?<=[^ ])<=(?= [^ ]+<=?이다)", " 이상"),
        (r"(?<=[^ ])<(?= [^ ]+(?:<=?이다))", " 초과"),
        (r"<=이다", " 이하이다"),
        (r"<이다", " 미만이다"),
    )
)


def normalize_text(text: str) -> str:
    """Returns `text` with digits for its numerals, plain endings and particles attached."""
    for pattern, replacement in _REPLACEMENTS:
        text = pattern.sub(replacement, text)
    text = _LETTER_RUN.sub(lambda match: ", ".join(f"'{each}'" for each in match[2]), text)
    text = _ORDINAL.sub(lambda match: f"{_NUMERALS[match[1] or match[2]]}번째 ", text)
    text = re.sub(r"^([0-9]번째) ?(?=에는? |부터 )", r"\1 줄", text)
    text = _CARDINAL.sub(_format_cardinal, text)
    text = _LARGE_NUMBER.sub(_format_large_number, text)
    return rewrite_sums(" ".join(text.split()))


def _format_cardinal(match: re.Match[str]) -> str:
    word, separator = match[1], match[2]
    if separator is None:
        return str(_NUMERALS[word])
    if match.string.startswith(("이상", "이하"), match.end()):
        return f"{_NUMERALS[word]}개 "
    # "열" is also "column", and "둘 다" is "both".
    is_numeral = word == "하나" if separator == "의 " else word in _CARDINALS[:-1]
    return f"{_NUMERALS[word]}개의 " if is_numeral else match[0]


def _format_large_number(match: re.Match[str]) -> str:
    digits, small, large = match.groups()
    return str(int(digits or 1) * _MAGNITUDES.get(small, 1) * _MAGNITUDES.get(large, 1))
