"""Rewrites paraphrases as the one wording that the other modules read.

Each rule is a token pattern and its replacement. The rules apply in order.
"""

from puzzlepad.spec.inference.english.tokens import compile_phrase
from puzzlepad.spec.inference.english.vocabulary import BEFORE_CHARACTERS, GUARANTEE

ONE_PER_LINE = (
    r"(?:#1 (?:WORD )?(?:per|on each|in each)|each (?:on|in) (?:a|its own) (?:single |separate "
    r"|new )?)"
    r" ?line |(?:on|in) separate lines |separated by (?:line breaks|newlines) "
)
_NO_TWO = (
    r"no #2 (?:of (?:the |these )?)?((?:WORD |[$&][^ ]+ ){0,4}?)(?:will )?(?:coincide|(?:are|be) "
    r"(?:the same|equal|identical)|(?:are|be|have|share|occupy|stand|lie) (?:located )?(?:at |in "
    r"|on )?"
    r"the same (?:exact )?(?:point|position|location|place|cell|square|coordinates?|number|value)) "
    r"(?=[.,] |$)"
)
_SIMPLIFICATIONS = (
    (GUARANTEE, ""),
    (r"(?:single )?(?:white)?space (?:separated|delimited) ", ""),
    (
        r"(?:, )?(?:which |that |and they )?(?:are |is )?(?:separated|delimited) (?:by|with) "
        r"(?:a |#1 |exactly #1 )?(?:single )?(?:spaces?|blanks?|whitespaces?|white spaces?) "
        r"(?:characters? )?(?:, (?=[$&]))?",
        "",
    ),
    (
        rf"{ONE_PER_LINE}|on (?:a|its own) line (?:by itself"
        r"|of its own) ",
        "",
    ),
    (
        r"\( without (?:the )?(?:quotes|quot[a-z]+ marks) \) |(?:with)?in (?:each|a single"
        r"|the same) test case (?:, )?"
        r"(?=all |no )",
        "",
    ),
    (
        r"for (?:all|each|every|any) (?:valid )?(?:\$[ijk] (?:, |and )?)*(?:such that |with )?"
        r"(?=[.,(§]|$)",
        "",
    ),
    (r"(?:[—,] )?(?:#1 per #[2-9] lines|#[2-9] lines (?:per|for each) (?:test )?WORD) ", ""),
    (r"in (?:the )?(?:format|form) (?=NAME NAME )", ""),
    (r"(§[0-9]+ )\( = #[0-9]+ \) ", r"\1"),
    (r"#1 (?=can )|(?:the )?#[0-9] (?:kinds|types) of ", ""),
    (r", (?:followed by )?a (?:single )?space (?:, )?(?:then by|followed by|and) ", "followed by "),
    (r"(length of [^ ]+ is (?:WORD ){1,3})that of \$([^ ]+) ", r"\1$|\2| "),
    (_NO_TWO, r"all \1are distinct "),
)
_CONNECTIVE = r"(?:^|(?<=\. ))(?:(?:then|next|finally|after that|after this) (?:, )?)?"
_PLURAL_TYPE = r"(?:integers|numbers|strings|words|characters)"
_ELEMENT = r"(?:number|value|integer|element|string|word|name|point)"
_MATRIX = r"(?:matrix|grid|table|board)"
_RECORDS = r"(?:edges|roads|points|segments|intervals|events|operations)"
_DESCRIPTION = r"(?:the )?(?:descriptions? of (?:the )?)?"
# These need the phrases that _SIMPLIFICATIONS remove.
_ROW_PARAPHRASES = (
    (
        rf"{_CONNECTIVE}(NUM) (?:pairs|triples|triplets) of (?=(?:[^ .]+ ){{1,20}}follow )",
        r"\1 lines contain ",
    ),
    (
        rf"{_CONNECTIVE}{_DESCRIPTION}(NUM) (?:(?!lines |cases |{_PLURAL_TYPE} )WORD "
        rf"follows? (?:, )?(?=(?:{ONE_PER_LINE}))|{_RECORDS} follows? )",
        r"\1 lines follow ",
    ),
    (
        r"(NUM) zeroe?s (?:and|or) ones (?=, separated by (?:single )?spaces )",
        r"\1 integers , each #0 or #1 ",
    ),
)
_LINE_PARAPHRASES = (
    (
        rf"{_CONNECTIVE}(?=(?:the )?NUM (?:WORD ){{0,2}}{_PLURAL_TYPE} "
        r"(?:[$&§][^ ]+ |[(),;] |and ){0,12}(?:follow|come) (?!the |(?:[io]n )(?:WORD ){0,2}NUM ))",
        "the next line contains ",
    ),
    (
        r"^(?=(?:an?|#[0-9]) (?:WORD ){0,2}(?:integer|number|string)s? "
        r"(?:[$&§][^ ]+ (?:, |and )?)++"
        r"(?:[(—.:] |[a-z]+ing |the |$))",
        "the next line contains ",
    ),
    (
        r"^the (?:only|single) (integer|number|string|word) (?:in|of) the input is ",
        r"the input is a \1 ",
    ),
    (r"(contains?) (?:either )?(?=QUOTED (?:, )?(?:if|or) )", r"\1 a string , either "),
    (r"you will be given (?=(?:an?|NUM) (?:WORD ){1,3}[$&])", "you are given "),
    (
        r"(?:, and|,|and|;) the (second|third|fourth|last) (?:#1 |line )?— ",
        r", the \1 line contains ",
    ),
    (r"(the (?:second|third)) #1 (?=NUM )", r"\1 line contains "),
    (r"the (first|second|third|last) of (?:them|these lines) (?=contains |has )", r"the \1 line "),
    (r"^lines from (NUM) to (NUM) ", r"lines \1 ... \2 "),
    (r"^each is (?=a (?:string|word) )", "each line contains "),
    (
        r"^(each (?!case |testcase |test |dataset )WORD) is (?:given )?(?:[io]n )?a "
        r"(?:single |separate )?line (?:with|containing) ",
        r"\1 is described by ",
    ),
    (
        rf"(?:following|next) lines (?:contain|describe|give) {_DESCRIPTION}(NUM) ({_RECORDS}) ",
        r"next \1 lines describe \2 ",
    ),
    (rf"(NUM) and (NUM) ({_PLURAL_TYPE}) (?:, )?respectively ", r"\1 \3 and \2 \3 "),
    (
        r"contains (?:the|a) permutation (&\w+&([^ ]+)) ",
        r"contains a permutation of $\2 integers \1 ",
    ),
    (
        rf"(follows?|comes?) (?:an?|the) (?:(NUM) (?:\$x|by) (NUM) {_MATRIX}"
        rf"|{_MATRIX} of (NUM) rows and (NUM) columns) (?:, )?(?:of|consisting of) "
        rf"(?=(?:WORD )?{_PLURAL_TYPE} )",
        r"\1 \2\4 lines , each with \3\5 ",
    ),
    (
        rf"(follows?|comes?) (?:an?|the) (?:(NUM) (?:\$x|by) (NUM) {_MATRIX}"
        rf"|{_MATRIX} of (NUM) rows and (NUM) columns) (?:, )?(?:of|consisting of) (?=QUOTED )",
        r"\1 \2\4 lines , each with \3\5 characters ",
    ),
    (r"^an? (WORD (?:is|will be) (?:described|represented) by (?:[^ .$]+ ){0,5}\$)", r"each \1"),
    (r"an? (?:tuple|triple|triplet) of (?=(?:NUM )?(?:integers|numbers) )", ""),
    (r"(integers|numbers) \$\((\w{1,3}),(\w{1,3})\) ", r"\1 $\2 , $\3 "),
    (r"(integers|numbers) \$\((\w{1,3}),(\w{1,3}),(\w{1,3})\) ", r"\1 $\2 , $\3 , $\4 "),
    (r"(integers|numbers) of (?=NAME (?:and|,) NAME )", r"\1 "),
    (
        r"((?:contains|of|with) )(?:an?|the) (?:array|sequence|list) (NAME) of (?:size|length) "
        r"(NUM) (?=[.(] |$)",
        r"\1\3 integers \2 ",
    ),
    (
        r"(contains|containing|,|and) (the (?:(?!line |and )WORD ){1,12}), (NAME) "
        r"(?=, (?:and )?the |\( §)",
        r"\1 \3 , \2",
    ),
)
_RESTRICTION_PARAPHRASES = (
    (rf"of (#[^ ]+ to #[^ ]+) {BEFORE_CHARACTERS}", r"consisting of from \1 "),
    (r"(less|more|greater|smaller|larger) that (?=NUM )", r"\1 than "),
    (r"(less|greater) (?:than )?or equals? (?:to |than )?", r"\1 than or equal to "),
    (
        rf"(?:none (of (?:which|them|(?:the|these) WORD) )?|no ({_ELEMENT} ))"
        r"(?:exceeds?|(?:is|are) (?:greater|more|larger|longer) than) ",
        r"each \1\2does not exceed ",
    ),
    (
        r"none (of (?:which|them|(?:the|these) WORD) )?(?:is|are) negative ",
        r"each \1is nonnegative ",
    ),
    (
        rf"no ({_ELEMENT}) (?:(?:appears|occurs|is given) (?:twice|more than once)|is repeated"
        r"|repeats) (?=\. |$)",
        r"all \1s are distinct ",
    ),
    (
        r"(?:each|every) (?:number|integer) (from #[01] to \$[^ ]+) (?:appears|occurs) "
        r"exactly once ",
        r"all numbers form a permutation of \1 ",
    ),
    (r"the maximum ((?:length|value) of (?:[^ .]+ ){1,3}?is) (?=NUM )", r"the \1 at most "),
    (r"the minimum ((?:length|value) of (?:[^ .]+ ){1,3}?is) (?=NUM )", r"the \1 at least "),
    (r"(?:represented|denoted|given) (?:by|as) (?=an integer (?:from|between) )", ""),
    (
        r"(?:(?:uses?|includes?) only|only (?:uses?|includes?)|comprises? (?:of )?"
        r"|(?:is|are) (?:made up|built|constructed) (?:of|from)|consi[a-z]+ of(?= small)) ?",
        "consists of ",
    ),
    (r"\( (?:ascii|code) (?:code |value )?#[0-9]+ \) |in characters (?=is )", ""),
)


def simplify_phrases(text: str) -> str:
    """Removes the phrases of the tokens `text` that say nothing, and rewrites the paraphrases."""
    rules = (*_ROW_PARAPHRASES, *_SIMPLIFICATIONS, *_LINE_PARAPHRASES, *_RESTRICTION_PARAPHRASES)
    for source, replacement in rules:
        text = compile_phrase(source).sub(replacement, text)
    return text
