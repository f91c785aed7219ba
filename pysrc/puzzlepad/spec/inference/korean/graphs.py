"""Reads the clauses that promise something of a graph."""

import re

from puzzlepad.spec.inference.korean.tokens import Clause
from puzzlepad.spec.inference.readings import Fact

REPEATED = r"2[번개] 이상|여러 ?[번개]|중복"

_EDGE_NOUN = r"(?:간선|에지|엣지|도로|길(?!이[는가의])|다리|통로|노선|연결|(?:친구 ?)?관계)"
_EDGE = rf"(?<!\w){_EDGE_NOUN}|통로"
_VERTEX = r"(?:정점|노드|도시|마을|지역|섬|방|컴퓨터|지점|교차로|건물|헛간|곳)"
_NEGATION = r"없|않"
_JOINING = r"사이|잇는|연결하는"
_AT_MOST_ONE = r"(?:최대|많아야) (?:1|하나)|1개 이하|(?:하나|1개)씩?[만뿐]|유일"
_REACHABLE = (
    r"경로[가는] (?:항상 |반드시 )?(?:존재[하한함](?!지)|있)|(?:이동할|갈|도달할) 수 있"
    r"|(?:이동|도달)이? 가능|(?:서로|모두) 연결되어 있"
)
# A rule applies if its patterns occur in order.
_RULES_BY_CODE = {
    "graph(@): no parallel edges": (
        (rf"(?:같은|동일한|중복[된되]?는?|다중) ?{_EDGE_NOUN}", rf"{_NEGATION}|1번만"),
        (_EDGE, REPEATED, _NEGATION),
        (_JOINING, _EDGE, _AT_MOST_ONE),
        (_JOINING, _AT_MOST_ONE, _EDGE),
    ),
    "graph(@): no loops": (
        (r"(?i:self.?loop)|루프", _NEGATION),
        (r"자기 ?자신|양 ?끝 ?점이 같", rf"{_EDGE}|경우", _NEGATION),
        (rf"(?:시작|출발) ?{_VERTEX}[와과] (?:도착|끝) ?{_VERTEX}[이가] 같", _NEGATION),
    ),
    "graph(@): simple": ((r"단순 (?:무방향 |연결 )*그래프",),),
    "graph(@): connected": (
        (r"연결 ?그래프(?!가 아)|그래프는 (?:항상 |모두 )?연결되어",),
        (rf"(?:모든|임의의|어떤) (?:2개의 )?{_VERTEX}", _REACHABLE),
        (r"(?:연결할|갈|이동할) 수 없는 경우는", _NEGATION),
    ),
    "graph(@): acyclic": ((r"[사싸]이클[이은을] (?:존재하지 않|없|이루지 않)",),),
    # "A가 B보다 크다는 뜻이다" describes an order, which has no cycle.
    "graph(@): directed, acyclic": (
        (
            r"\b[A-Za-z](?![A-Za-z])",
            r"\b[A-Za-z](?![A-Za-z])",
            r"보다|먼저|앞에",
            r"[는은] (?:뜻|의미|것을 의미)",
        ),
    ),
    "@: symmetric": (
        (r"A와 B가 연결", r"B와 A도 연결"),
        (r"i번째 줄의 j번째", r"j번째 줄의 i번째", r"같[다고으]"),
    ),
    "tree(@)": ((r"트리(?:이[다고며]|임|를 이[루룬]| ?(?:구조|형태)[이를로임])",),),
}
_NOT_A_PROMISE = re.compile("수도 있|아닐|경우에|라면|않을 수")
_TREE = re.compile(
    r"(?<!\w)(?<!스패닝 )(?<!신장 )(?<!이진 )(?<!쿼드 )트리(?:[가의에는를]| 상| ?구조| ?형태|이다)"
)
_PARENT = re.compile(r"[A-Za-z][이가은는] ([A-Za-z])의 부모(?:라는|임|이다)")


def list_graph_facts(clause: Clause) -> list[Fact]:
    text = clause.text
    if _NOT_A_PROMISE.search(text):
        return []
    if match := _PARENT.search(text):
        return [Fact("tree(@)"), Fact(f"{match[1]}: distinct")]
    return [
        Fact(code)
        for code, rules in _RULES_BY_CODE.items()
        if any(_match_in_order(patterns, text) for patterns in rules)
    ]


def mentions_tree(text: str) -> bool:
    return bool(_TREE.search(text))


def _match_in_order(patterns: tuple[str, ...], text: str) -> bool:
    start = 0
    for pattern in patterns:
        if not (match := re.compile(pattern).search(text, start)):
            return False
        start = match.end()
    return True
