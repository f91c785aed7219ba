"""Classifies the particle or ending of a word, which gives the word's role in its clause."""

import re
from typing import Literal

from puzzlepad.spec.inference.korean.normalization import HANGUL

Role = Literal[
    "none",
    "topic",
    "subject",
    "object",
    "genitive",
    "conjunction",
    "instrument",
    "adverb",
    "modifier",  # The end of a relative clause.
    "condition",
    "end",  # The end of a clause.
]

_SUFFIXES: tuple[tuple[Role, str], ...] = (
    (
        "adverb",
        "에서[는의도]?|에게|에[는도]?|엔|부터[는의]?|까지[는의]?|마다|보다|만큼|씩만?|별로?",
    ),
    ("instrument", "만?으로[는만]?|로[는만]?"),
    ("end", "이다|이고|이며|이지만|이므로|인데|이어야|임[이을]|이?라고|이?라는"),
    ("condition", "이라?면|라면"),
    ("topic", "[은는]|도"),
    ("subject", "만?이|가|만"),
    ("object", "[을를]"),
    ("genitive", "의"),
    ("conjunction", "[와과]|이나"),
    ("modifier", "인|짜리"),
)
_SUFFIX_PATTERNS = tuple((role, re.compile(f"(?:{source})$")) for role, source in _SUFFIXES)
# Nouns whose last syllable looks like a particle.
_WHOLE_NOUN = re.compile(
    r"(?:[길높깊넓]이|[가세도경미통선회]로|[질회정]의|^임의|어린이|[결효학]과"
    r"|[속지각온밀고강험요난이호감]도"
    r"|[주물원평정]가|종이|[개연]인|[라디]인)$"
)
_VERB_ENDINGS: tuple[tuple[Role, str], ...] = (
    ("condition", "(?<![화평표단앞뒷윗랫측])면$"),
    (
        "end",
        rf"(?:{HANGUL}다|며|지만|므로|(?:[지오되])는데|(?:[있없않같하되지내르크작]|받)고|하자"
        r"|시오)$",
    ),
    (
        "modifier",
        r"(?:[하되지내오가루르주보드있없않잇받갖찾먹넣]는|[걸달]리는|[다라]는|는데|[았었했]?던)$",
    ),
    (
        "modifier",
        r"(?:^[같많적받남작높낮않싶넣앉얻좋찍뽑읽먹맞]은|[어여러던]진|가진|적힌|[쓰놓]인"
        r"|[된한할될낸른간온큰린])$",
    ),
    ("modifier", r"(?:^[있없찾얻받먹]을|[갈쓸볼낼]|^[대사쓰타쉬]는)$"),
    (
        "none",
        r"(?:[하되][여어게지기]|고자|려고|[는은]지|[있없같][지이어고]|[아어해]서|[어여아해]야"
        r"|[아어]도|[^창]고)$",
    ),
)
_VERB_PATTERNS = tuple((role, re.compile(source)) for role, source in _VERB_ENDINGS)
_AFTER_CONSONANT = ("이", "은", "을", "과", "이나")
_AFTER_VOWEL = ("가", "를", "와")


def classify_suffix(suffix: str) -> Role:
    """Returns the role of `suffix`, which follows a name, a number or a fixed phrase."""
    suffix = suffix.removeprefix("들")
    if suffix in ("다", "고", "며", "임", "음", "음이", "음을", "으며"):
        return "end"
    role = next((role for role, pattern in _SUFFIX_PATTERNS if pattern.match(suffix)), None)
    return role or _classify_verb(suffix) or ("modifier" if suffix == "일" else "none")


def split_word(word: str) -> tuple[str | None, Role]:
    """Returns the noun in `word`, or None if it is a verb, and the role of its suffix."""
    if _WHOLE_NOUN.search(word) or word in ("제한", "바다"):
        return word, "none"
    verb_role = _classify_verb(word)
    for role, pattern in _SUFFIX_PATTERNS:
        match = pattern.search(word, 1)
        if match and _can_attach(word[: match.start()], match[0]):
            if verb_role and role in ("topic", "object", "instrument"):
                break
            return word[: match.start()].removesuffix("들") or None, role
    if verb_role == "end" and word.endswith("수다"):
        return word[:-1], "end"
    return (None, verb_role) if verb_role else (word.removesuffix("들") or None, "none")


def _classify_verb(word: str) -> Role | None:
    return next((role for role, pattern in _VERB_PATTERNS if pattern.search(word)), None)


def _can_attach(stem: str, particle: str) -> bool:
    if particle == "도":  # It ends many verbs and nouns of two syllables.
        return len(stem) > 1 or stem == "값"
    has_final_consonant = (ord(stem[-1]) - ord("가")) % 28 > 0
    return particle not in (_AFTER_VOWEL if has_final_consonant else _AFTER_CONSONANT)
