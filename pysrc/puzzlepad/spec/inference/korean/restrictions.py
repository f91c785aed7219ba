"""The phrases that restrict a value: bounds, signs, alphabets, choices, order and distinctness."""

import re
from itertools import count, takewhile
from typing import NamedTuple

from puzzlepad.spec.inference.formulas import is_expression
from puzzlepad.spec.inference.korean.alphabets import (
    CHARACTER_LIST,
    format_characters,
    format_choice,
    split_items,
)

# An expression without spaces. `is_expression` decides whether it is well formed.
OPERAND = r"(?:m(?:in|ax)\([^()]{1,40}+\)|[-+]?[A-Za-z0-9(|][-+*/^A-Za-z0-9_.(){}|]{0,60}+)"
DISTINCT = "@: distinct"

_UNITS = "글자|자리|자(?!연)|바이트|초(?!과)|[개명번원분일년층점장칸회살도줄]|[ck]?m|k?g|미터"
_AMOUNT = rf"({OPERAND})(?: ?({_UNITS}))?"
_COMPARISONS = tuple(
    (re.compile(pattern), operator)
    for pattern, operator in (
        (
            r"보다[는도]? ?(?:항상 )?(?:(?:작|적|짧|낮)거나 ?같|같거나 ?[작적짧]|"
            r"(?:크|길|많)지 않)",
            "<=",
        ),
        (
            r"보다[는도]? ?(?:항상 )?(?:(?:크|많|길|높)거나 ?같|같거나 ?[크큰많]|"
            r"(?:작|적|짧)지 않)",
            ">=",
        ),
        (r"보다[는도]? ?(?:항상 )?[작적짧낮]| ?미만", "<"),
        (r" ?이하| ?이내|[을를이가은는]? ?(?:넘|넘기|넘어가|초과하)지는? ?않", "<="),
        (r"보다[는도]? ?(?:항상 )?[크큰많길긴높]| ?초과", ">"),
        (r" ?이상", ">="),
        (r"[와과] 같(?=[다고으])", "="),
        (r"[이가] 아[니닌]|[와과] (?:다[르른]|같지 않)|[이가] 될 수 없", "!="),
    )
)
_BOUND = re.compile(rf"(?:(최대|최고|많아야|길어야)|(최소한?|적어도))? ?{_AMOUNT}")
_RANGE = re.compile(
    rf"(?:구간 )?\[({OPERAND}), ?({OPERAND})\]"
    r"(?:에 (?:포함되|속하)| ?(?:범위|사이|구간)(?: 안| 내)?)?"
    rf"|({OPERAND})(?:{_UNITS})?(?:(?:부터|에서| ?~) ?|[와과] (?=[^ ]+ ?사이))({OPERAND})"
    rf"({_UNITS})?(?:까지| ?사이|(?=이[다고며]|의 | 범위|[ )]*$))"
)
_CHARACTERS = re.compile(
    rf"({CHARACTER_LIST})(?: (?:[0-9]개의 )?(?:문자|숫자)|의 (?:문자|숫자)들?)?"
    r"(?:(?P<only>만으로|으?로만|만)? ?(?(only)|으?로 ?)(?P<verb>이루어|구성|되어|주어|입력|포함"
    r"|사용)"
    r"|(?P<choice> ?중(?:의|에서?)? ?(?:하나|1개의 (?:문자|값)|1개|1글자)))?"
)
_POWER = re.compile(r"([2-9]|10)(?:의 (?:거듭 ?)?제곱수?(?: ?꼴| 형태)?|\^[a-z] ?(?:꼴|형태))")
_MAX_POWER = 2**30
_COMPOSITION_VERBS = ("이루어", "구성", "되어")
_PHRASES = tuple(
    (re.compile(pattern), codes)
    for pattern, *codes in (
        (
            r"(?:자연수|양의 정수) ?(?:또는|혹은|이거나) 0|0 (?:또는|혹은) (?:자연수|양의 정수)",
            "0 <= @",
        ),
        (r"(?:음|음수)[이가] 아[닌니]", "0 <= @"),
        (r"양의(?= [정실홀짝])|양수", "0 < @"),
        (r"음의(?= [정실])|음수", "@ < 0"),
        (r"(?:2|이)진(?:수| ?문자열)", "@: [01]"),
        (r"올바른 괄호", "@: [()]", "@: balanced"),
        (r"16진수", "@: [0-9A-F]"),
        (r"대칭", "@: symmetric"),
        (r"8진수", "@: [0-7]"),
        (r"홀수", "@: odd"),
        (r"짝수", "@: even"),
        (r"(?<=개의 )소수(?![점 ])|소수(?=이[다고며]|[ )]*$| [A-Za-z])", "@: prime"),
        (
            r"(?:서로 ?|모두 )다[르른름]|다르(?=[다며고])|(?:서로 )?같지 않|고유한(?= 번호)"
            r"|중복 ?없|중복되지 않",
            DISTINCT,
        ),
        (r"비내림차순|감소하지 않(?:는 순서?)?", "@: sorted"),
        (r"비오름차순|증가하지 않(?:는 순서?)?|내림차순|감소하는 순서?", "@: nonincreasing"),
        (
            r"오름차순|증가하는 순서?|작은 (?:것|수|값)(?:부터|에서)(?: 가장)?"
            r"(?: 큰 (?:것|수|값))?",
            "@: sorted",
        ),
        (r"(?:정확히 )?1번씩만? (?:등장|나타|나[오온]|주어)", DISTINCT),
        (r"빈 문자열이 아[니닌]|비어 ?있지 않", "1 <= |@|"),
        (
            r"(?:부호 ?있는 )?32 ?(?:비트|-?bit)(?: 부호 ?있는)?|int ?(?:형 ?)?범위",
            "-2^31 <= @ < 2^31",
        ),
        (r"(?:부호 ?있는 )?64 ?(?:비트|-?bit)(?: 부호 ?있는)?", "-2^63 <= @ < 2^63"),
        (
            r"(?:최대 )?소수(?:점| 부분은) ?(?:아래|이하)? ?(?:최대 )?([0-9]{1,2})"
            r"(?:번째)? ?자리까지",
            r"@: up to \1 decimals",
        ),
        (r"소수점 ?(?:아래|이하)? ?([0-9]{1,2})(?:번째)? ?자리", r"@: \1 decimals"),
        (r"([A-Za-z0-9]{1,9})의 배수", r"@ % \1 = 0"),
    )
)


class Restriction(NamedTuple):
    """`codes` are constraint lines about "@"."""

    codes: tuple[str, ...]
    unit: str | None = None  # The counter after a bound, such as "글자".

    @property
    def is_bound(self) -> bool:
        return bool(re.match("@ [<>=]", self.codes[0]))


def match_restriction(text: str, start: int) -> tuple[Restriction, int] | None:
    """Returns the restriction at `start` and its end, which excludes the last word's ending."""
    for pattern, codes in _PHRASES:
        if match := pattern.match(text, start):
            return Restriction(tuple(map(match.expand, codes))), match.end()
    matchers = (_match_power, _match_characters, _match_range, _match_bound)
    return next(filter(None, (match_phrase(text, start) for match_phrase in matchers)), None)


def _match_power(text: str, start: int) -> tuple[Restriction, int] | None:
    if not (match := _POWER.match(text, start)):
        return None
    powers = takewhile(_MAX_POWER.__ge__, (int(match[1]) ** exponent for exponent in count()))
    return Restriction((f"@ in {{{', '.join(map(str, powers))}}}",)), match.end()


def _match_bound(text: str, start: int) -> tuple[Restriction, int] | None:
    amount = _BOUND.match(text, start)
    if not amount or not (comparison := _find_comparison(amount)):
        return None
    (operator, end), value = comparison, amount[3].rstrip(".")
    return (
        (Restriction((f"@ {operator} {value}",), amount[4]), end) if is_expression(value) else None
    )


def _find_comparison(amount: re.Match[str]) -> tuple[str, int] | None:
    """Returns the operator that the words around a match of _BOUND express, and their end."""
    for pattern, operator in _COMPARISONS:
        if match := pattern.match(amount.string, amount.end()):
            return operator, match.end()
    if amount[1] or amount[2]:
        return "<=" if amount[1] else ">=", amount.end()
    return ("=", amount.end()) if amount[4] in ("글자", "자리", "자") else None


def _match_range(text: str, start: int) -> tuple[Restriction, int] | None:
    if not (match := _RANGE.match(text, start)):
        return None
    low, high = match[1] or match[3], match[2] or match[4]
    # "A_1부터 A_N까지" lists values, and "a와 b 사이" is a place.
    if not (is_expression(low) and is_expression(high)) or low[0].isalpha():
        return None
    return Restriction((f"@ >= {low}", f"@ <= {high}"), match[5]), match.end()


def _match_characters(text: str, start: int) -> tuple[Restriction, int] | None:
    match = _CHARACTERS.match(text, start)
    if not match or not (code := _format_items(match)):
        return None
    end = match.end() if match["choice"] or match["verb"] in _COMPOSITION_VERBS else match.end(1)
    return Restriction((code,)), end


def _format_items(match: re.Match[str]) -> str | None:
    """Returns the choice or the alphabet of a match of _CHARACTERS, if it is one."""
    source, items = match[1], split_items(match[1])
    has_letter_class = bool(re.search("[대소]문자|알파벳", source))
    # Unquoted letters are usually names: "두 정수 a와 b로 이루어져 있다".
    are_letters = [item.isascii() and item.isalpha() for item in items]
    is_literal_list = len(items) > 1 and not (
        any(are_letters) and (all(are_letters) or len(items) < 3)
    )
    is_alternative = is_literal_list and re.search("또는|혹은|의 숫자", match[0])
    if match["choice"] or (is_alternative and not has_letter_class):
        return format_choice(items) if len(items) > 1 else None
    is_of_string = re.match(r"[진된] (?:길이|문자열|단어)", match.string[match.end() :])
    is_alphabet = match["only"] or is_literal_list or is_of_string or re.search(".숫자", source)
    if has_letter_class or (match["verb"] in _COMPOSITION_VERBS and is_alphabet):
        return format_characters(items)
    is_exhaustive = match["only"] or (match["verb"] == "주어" and len(items) > 2)
    return format_choice(items) if is_exhaustive and is_literal_list else None
