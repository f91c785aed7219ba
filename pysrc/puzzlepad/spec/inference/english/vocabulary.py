"""The classes of words that decide whether a sentence has been understood."""

from puzzlepad.spec.inference.english.tokens import remove_phrase, search_phrase

GUARANTEE = (
    r"(?:(?:it|you) (?:is|are) (?:also )?)?(?:guaranteed|guarantees?(?= that)) (?:, )?(?:that )?"
    r"|(?:you (?:may|can) (?:also |safely )?|^)assume (?:that )?"
    r"|it (?:is|can be) assumed (?:that )?"
)
COPULA = (
    r"(?:is|are|be|has|have|do|does|will|must|should|can|consists?|contains?|lies?|ranges?|forms?"
    r"|follow|belongs?|satisf[a-z]+) "
)
# In an explanation, "the number of distinct letters" restricts nothing.
COUNT_DEFINITION = (
    r"(?:number|amount) of (?:(?!and |in )WORD )++|the (?:WORD )?(?:correct|least|most) "
)
CHARACTER_NOUN = r"(?:characters?|chars?|letters?|symbols?|digits?)"
BEFORE_CHARACTERS = (
    r"(?=(?:(?:lowercase|uppercase|small|capital|latin|english|roman|decimal|binary|distinct"
    rf"|different|printable|ascii|alphanumeric|alphabet(?:ic|ical)?|and|or) )"
    rf"{{0,5}}{CHARACTER_NOUN} )"
)

_FUNCTION_WORDS = (
    "a an the and or of in on at to for from with by as is are be will shall must should has have"
    " having it its they their them this that these those which where whose such also each every"
    " all both given input inputs following above ith inclusive inclusively respectively only"
    " consist consists consisting contain contains containing composed comprised made formed"
    " satisfy satisfies satisfying satisfied hold holds always there then here note however"
    " additionally moreover furthermore addition condition conditions constraint constraints"
    " value values number numbers integer integers element elements string strings word words"
    " character characters symbol symbols long total test tests data lie lies range ranges within"
    " being single line lines written can itself either provided described does do integral"
)
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
_IRREGULAR_PLURALS = {"vertices": "vertex", "indices": "index", "people": "person"}
# A sentence with one of these, outside every phrase that was read, may restrict the input.
_RESTRICTION = (
    r"(?:no|not|never|none|neither|nor|only|exactly|least|most|must|always|without|distinct|unique"
    r"|different|pairwise|valid|correct|sorted|increasing|decreasing|ascending|descending|exceeds?"
    r"|exceeding|than|between NUM and #[^ ]+|such that|so that|satisf[a-z]+|divisible|multiple of"
    r"|prime|coprime|permutation|convex|clockwise|counterclockwise|chronological|random[a-z]*"
    r"|exists?|ensured?|assumed?|promised?|acyclic|symmetric|palindrome|precision|decimal"
    r"|format|formatted|positive|negative|nonzero|lexicographical[a-z]*|alphabetical[a-z]*|except"
    r"|(?:contains?|given|followed by) (?:NUM |an? )?(?:WORD )?(?:integer|number)s? [$&][^ ]+"
    r"|(?:is|are) the (?:[a-z]+est|same|maximum|minimum) [.,]|which is an?|, an? WORD of NAME"
    r"|(?:integer|number)s? from NUM to #[^ ]+"
    r"|(?:first|second|last) (?:character|letter|digit)|coincide|[<>!]?=|[<>]|§[0-9]+) "
)
_EXPLANATION = (
    r"(?:(?:denot|represent|mean|describ|indicat|correspond|specif|follow|separat|defin|explain)"
    r"[a-z]*|numbered|indexed|descriptions?|(?:is|are|be|equals?|equal to) the|if|otherwise|given"
    r"|—|:) "
)
_LEGEND_DISTINCTNESS = (
    r"are (?:all |pairwise |mutually )*(?:distinct|unique|different) (?:[.,()] |and |$)"
    r"|no #2 (?:[^ .]+ ){1,5}(?:are|is|have|has|share|stand|lie|occupy|live) "
    r"(?:[^ .]+ ){0,3}(?:same|equal) "
    r"|(?:at|have|has|by) (?:an? |pairwise )?(?:distinct|unique) (?:WORD )?(?:point|position|value"
    r"|number|integer|location|height|name)s? "
    r"|(?:have|given|which is) a permutation "
)
_LEGEND_RESTRICTION = (
    r"no #3 (?:[^ .]+ ){1,6}(?:collinear|line) "
    r"|(?:is|are) (?:always|never) (?:positive|negative|even|odd|empty|sorted) "
    r"|(?:will|does|do) (?:not|never) exceed #|never exceeds #"
    r"|(?:is|are) (?:already|given|listed) (?:sorted|in (?:WORD ){1,2}order) "
    r"|^(?:each|every|all) (?:WORD ){1,3}(?:between #[^ ]+ and|at most|no more than) #[^ ]{2}"
)
# With one of these, a sentence of the legend defines a term or states the goal.
_TASK = (
    r"(?:if|when|whether|such|so that|called|call|say|find|determine|count|output|print|want[a-z]*"
    r"|must|should|needs?|can|may|would|make|choose|example|where|whose"
    r"|which(?! is a perm)|how|after|means?"
    r"|ways?|answers?|result[a-z]*|considered|iff|conditions?|not all) "
)
_DEFINITION = r"(?:denotes?|represents?|stands for|where NAME is the|here) "
_PERMISSION = (
    r"(?:may|can|might|could) (?:also )?(?:be (?!reached |assumed |[a-z]+ed (?:by|from|into|to) )"
    r"|(?:contain|have|coincide|start|occur|appear|repeat|intersect|overlap|stand|share|lie) )"
    r"|(?:is|are) (?:possible that|allowed) |not (?:necessarily|guaranteed) "
)
_NOTICE = (
    r"lld |cin |cout |scanf |pretests |hacks? |(?:can be|is) (?:shown|proved|proven) "
    r"|(?:fast|faster|slow) (?:input|i)|(?:from|via|on) (?:the )?standard input "
    r"|(?:following (?:format|form|conditions|constraints)|as follows|format below) (?:[:.] )?$"
    r"|^(?:print|output|empty) |a single test case |are independent "
)


def list_nouns(text: str) -> tuple[str, ...]:
    """Returns the stems of the content words in the tokens `text`."""
    words = (word for word in text.split() if word.isalpha() and word not in FUNCTION_WORDS)
    return tuple(dict.fromkeys(map(stem_noun, words)))


def stem_noun(word: str) -> str:
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    if word.endswith(("xes", "ches", "shes", "sses")):
        return word[:-2]
    is_plural = word.endswith("s") and not word.endswith(("ss", "us", "is"))
    return _IRREGULAR_PLURALS.get(word, word[:-1] if is_plural else word)


def is_harmless(remainder: str, *, is_strict: bool, is_read: bool) -> bool:
    """Whether the unread tokens of a sentence cannot restrict the input.

    With `is_strict`, any content word may. `is_read` is whether the sentence gave a line or a fact.
    """
    if has_restriction(remainder):
        return False
    is_explained = is_read or search_phrase(_EXPLANATION, remainder)
    return not _has_content(remainder) or (not is_strict and bool(is_explained))


def _has_content(text: str) -> bool:
    """Whether `text` has a token other than a function word, a name or punctuation."""
    return bool(list_nouns(text) or search_phrase(r"[#\"§<>=!][^ ]* ", text))


def has_restriction(text: str) -> bool:
    text = remove_phrase(r"(?:the|first and) only |the permutation |satisf[a-z]+ (?=[.,:]|$)", text)
    return bool(search_phrase(_RESTRICTION, text))


def is_legend_restriction(text: str, *, is_distinctness_known: bool) -> bool:
    """Whether `text`, a sentence of the legend, likely states a new property of the input."""
    is_distinctness = not is_distinctness_known and search_phrase(_LEGEND_DISTINCTNESS, text)
    is_restriction = is_distinctness or search_phrase(_LEGEND_RESTRICTION, text)
    return bool(is_restriction) and not search_phrase(_TASK, text)


def is_guarantee(text: str) -> bool:
    return bool(search_phrase(GUARANTEE, remove_phrase("not guaranteed ", text)))


def is_definition(text: str) -> bool:
    return bool(search_phrase(_DEFINITION, text))


def is_permission(text: str) -> bool:
    """Whether `text` only widens the input: "The values may be equal"."""
    is_limited = search_phrase(
        "(?:but|no|so that|such that|only|most|least|(?:any|every|each)(?! WORD (?:may|can) be "
        "(?:equal|#))|§[0-9]+)"
        " ",
        text,
    )
    return bool(search_phrase(_PERMISSION, text)) and not is_limited


def is_notice(text: str) -> bool:
    """Whether `text` is advice, or introduces a format."""
    return bool(search_phrase(_NOTICE, text)) and not search_phrase(r"\( §|^§", text)
