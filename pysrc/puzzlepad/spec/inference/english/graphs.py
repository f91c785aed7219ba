"""Reads what a sentence says about a graph."""

from puzzlepad.spec.inference.english.tokens import compile_phrase, search_phrase
from puzzlepad.spec.inference.readings import Fact

_LINK = (
    r"(?:edge|road|arc|path|route|street|bridge|passage|connection|flight|channel|railway|wire"
    r"|cable|link|highway|tunnel|corridor|rope|track|pipe|trail)s?"
)
_GAP = r"(?:[^ .;]+ ){0,8}?"
_REST = r"(?:(?!and |but )[^ .;,]+ ){0,14}"
_NEGATION = r"(?:no|not|neither|without|none|never) "
_LOOPS = r"(?:self)?loops? "
_PARALLEL_EDGES = (
    rf"(?:(?:multiple|multi|parallel|double|duplicated?|repeated) {_LINK}|multiedges?) "
)
_EITHER = (
    rf"{_NEGATION}(?:WORD ){{0,3}}?(?:(?:{_LOOPS}|{_PARALLEL_EDGES})(?:, )?(?:(?:and|or|nor) "
    r"(?:no )?)?)"
)
_ANY = r"(?:any|every|each|all) "
# Each pattern is tried on the whole sentence. "tree" is not a property, but replaces "graph".
_PROPERTIES = (
    ("tree", rf"{_LINK} (?:between (?:[^ .;]+ ){{3,4}})?(?:in|of) the tree "),
    (
        "tree",
        r"(?:forms?|is|are|given|specif[a-z]+|describes?|represents?|defines?|constitutes?|makes?"
        r"|have|has|consider) (?:(?:a|an) |(?<=is ))(?:(?!binary |spanning )WORD "
        r"(?:, )?){0,3}?tree ",
    ),
    ("no loops", rf"{_EITHER}?{_LOOPS}"),
    (
        "no loops",
        rf"{_NEGATION}{_GAP}(?:connects?|connecting|leads?|goes|joins?|{_LINK}) {_GAP}itself ",
    ),
    ("no loops", r"(?:connects?|joins?) (?:#2 |a pair of )(?:different|distinct) WORD "),
    ("no parallel edges", rf"{_EITHER}?{_PARALLEL_EDGES}"),
    ("no parallel edges", rf"(?:at most|{_NEGATION}{_GAP}more than) #1 (?:WORD )?{_LINK} {_REST}"),
    (
        "no parallel edges",
        rf"no (?:#2 {_LINK} {_GAP}same|{_LINK} {_GAP}(?:more than once|twice)) {_REST}",
    ),
    (
        "connected",
        r"(?:graph|network) (?:WORD ){0,3}?(?:is|be) "
        r"(?:WORD (?:\( [^()]{0,80}\) )?(?:and|,) )?connected ",
    ),
    (
        "connected",
        r"(?<!not )(?<!necessarily )(?<!strongly )connected (?=(?:, |WORD ){0,5}?graph )",
    ),
    (
        "connected",
        rf"(?:can|possible to|able to) (?:be )?(?:reach|get|travel|go|move|walk)[a-z]* "
        rf"(?:from |between |to )?{_ANY}{_REST}",
    ),
    ("connected", rf"(?:from )?{_ANY}{_GAP}(?:can (?:be )?(?:reach|get)[a-z]*|reachable) {_REST}"),
    ("connected", rf"(?:is|exists) (?:a|at least #1) (?:path|route|way) between {_ANY}{_REST}"),
    (
        "simple",
        r"simple (?=(?:, |WORD ){0,5}?graph )|graph (?:WORD ){0,3}?is (?:connected and )?simple ",
    ),
    ("acyclic", rf"{_NEGATION}(?:WORD ){{0,3}}?cycles? (?!of )|acyclic |\$DAG "),
    ("bipartite", r"bipartite (?=(?:WORD ){0,2}?graph )|is bipartite "),
    (
        "directed",
        r"(?:directed|oriented|unidirectional|#1 way) (?=(?:WORD ){0,2}?(?:graph|cycles?"
        rf"|{_LINK}) )"
        r"|(?:is|are) directed |\$DAG ",
    ),
)
_TOPIC = (
    rf"(?:graph|tree|network|\$DAG|{_LINK}|[a-z]*loops?|multiedges?|cycles?|reach[a-z]*|travel"
    r"|get) "
)
_TOPIC_WORDS = (
    r"(?:graph|tree|undirected|weighted|unweighted|bidirectional|edges?|vertex|vertices|nodes?"
    r"|roads?"
    r"|cities|city|set|resulting|pair|between|any|\$G) "
)
_DEFINITION = r"^(?:recall that |formally , )?an? (?:WORD ){1,3}is "
_HYPOTHESIS = (
    r"(?:if|whether|called|find|determine|output|print|after|so that|want|wants|make|requir[a-z]+"
    r"|necessarily) "
)


def extract_graph_facts(text: str) -> tuple[list[Fact], str]:
    """Returns the facts about a graph in the tokens `text`, and the other tokens."""
    if not search_phrase(_TOPIC, text) or search_phrase(f"{_HYPOTHESIS}|{_DEFINITION}", text):
        return [], text
    properties: dict[str, None] = {}
    remainder = list(text)
    for name, source in _PROPERTIES:
        for match in compile_phrase(source).finditer(text):
            properties[name] = None
            remainder[match.start() : match.end()] = [""] * len(match[0])
    if not properties:
        return [], text
    code = "tree(@)" if "tree" in properties else f"graph(@): {', '.join(properties)}"
    return [Fact(code)], "".join(remainder)


def remove_graph_words(text: str) -> str:
    return compile_phrase(_TOPIC_WORDS).sub("", text)
