"""Turns each sentence of an English statement into a Reading."""

import re
from collections.abc import Sequence

from puzzlepad.spec.inference.english import vocabulary
from puzzlepad.spec.inference.english.alphabets import extract_alphabet_size
from puzzlepad.spec.inference.english.clauses import ClauseScanner
from puzzlepad.spec.inference.english.conditions import (
    CONDITION,
    expand_zero_equations,
    read_formulas,
)
from puzzlepad.spec.inference.english.enumerations import find_listed_literals, read_enumeration
from puzzlepad.spec.inference.english.graphs import extract_graph_facts, remove_graph_words
from puzzlepad.spec.inference.english.line_order import LineOrder
from puzzlepad.spec.inference.english.lines import (
    LineReference,
    distribute_values,
    read_block,
    split_references,
)
from puzzlepad.spec.inference.english.names import normalize_names
from puzzlepad.spec.inference.english.paraphrases import simplify_phrases
from puzzlepad.spec.inference.english.revisions import revise_readings
from puzzlepad.spec.inference.english.subjects import Discourse
from puzzlepad.spec.inference.english.tokens import (
    TokenizedText,
    remove_phrase,
    search_phrase,
    tokenize_sentence,
)
from puzzlepad.spec.inference.format_blocks import read_format_blocks
from puzzlepad.spec.inference.formulas import find_formulas, strip_indices
from puzzlepad.spec.inference.readings import Fact, LineMention, Mention, Reading
from puzzlepad.spec.statement.model import Sentence, Statement

# Past these, a sentence is quoted and not read. They bound the steps that are quadratic.
MAX_SENTENCE_CHARS = 1_000
MAX_VALUE_COUNT = 100

_LEGEND_TOPIC = re.compile(
    r"(?i)guarantee|assum|graph|tree|\bgiven\b|loop|reach|itself|at most one|more than one"
    r"|of length|<|distinct|unique|different|\bno t|always|never|exceed|sorted|order"
    r"|permutation|^(?:each|every|all) "
    r"|^here\b|^\w is "
)
_INPUT_SECTIONS = ("input", "constraints")
_STRING_LENGTH = r"(?:given|have|has|is) (?:a )?string (NAME) (?:, )?(?:of|with) length (NUM) "
_SAME_FORMAT = r"in (?:the same|a similar) (?:format|form|way|manner) "
_DISTINCTNESS = re.compile(r": distinct|permutation|!= \w+_j")
_NAME_LINE = r"^(?:(?:NAME|&[^ ]+) (?:, )?)+$"


def read_statement(statement: Statement) -> list[Reading]:
    """Returns one Reading for each sentence of `statement`, in order."""
    sentences = normalize_names(statement.sentences)
    readings = read_format_blocks(sentences)
    reader = _SentenceReader(sentences)
    # The input section introduces the values that the other sections refer to.
    for index in sorted(range(len(sentences)), key=lambda x: _rank_section(sentences[x])):
        if index not in readings:
            readings[index] = reader.read_sentence(sentences[index])
    ordered = [readings[i]._replace(sentence=each) for i, each in enumerate(statement.sentences)]
    return revise_readings(ordered, reader.string_names)


def _rank_section(sentence: Sentence) -> tuple[bool, bool]:
    return sentence.section != "input", sentence.section != "constraints"


class _SentenceReader:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        text = "\n".join(sentence.text for sentence in sentences)
        self._listed_literals = find_listed_literals(sentences)
        self._long_names = set(re.findall(r"<=? ([a-z]{3,12}) <", text))
        self._bounded_names = {
            strip_indices(name)
            for sentence in sentences
            if sentence.section in _INPUT_SECTIONS
            for formula in find_formulas(sentence.text)
            if "<" in "".join(formula.codes)
            for name in formula.operands
        }
        self._discourse = Discourse(
            string_names=set(
                re.findall(r"\b(?:[Ss]tring|[Ll]ength of(?= [sST]\b)) ([A-Zb-z])\b", text)
            ),
            array_names=set(re.findall(r"\b([A-Za-z]++)_[ij]\b", text)),
        )
        self._line_order = LineOrder(self._discourse.lines)
        self._is_distinctness_known = False

    @property
    def string_names(self) -> set[str]:
        return self._discourse.string_names

    def read_sentence(self, sentence: Sentence) -> Reading:
        is_about_input = sentence.section in _INPUT_SECTIONS
        if not is_about_input and not _LEGEND_TOPIC.search(sentence.text):
            return Reading(sentence)
        if len(sentence.text) > MAX_SENTENCE_CHARS or len(self._discourse.values) > MAX_VALUE_COUNT:
            return Reading(sentence, is_understood=False)
        tokenized = tokenize_sentence(self._rename_arrays(sentence.text), self._long_names)
        if vocabulary.is_guarantee(tokenized.text):
            return self._read_description(sentence, tokenized, is_guarantee=True)
        if not is_about_input:
            if sentence.section != "legend":
                return Reading(sentence)
            facts = self._read_legend(tokenized)
            is_restriction = vocabulary.is_legend_restriction(
                tokenized.text, is_distinctness_known=self._is_distinctness_known
            )
            return Reading(sentence, (), facts, bool(facts) or not is_restriction)
        block = (
            read_block(expand_zero_equations(*tokenized)) if sentence.section == "input" else None
        )
        blocks = (block,) if block else ()
        is_end = block and block.end in ("sentinel", "eof")
        if is_end and not search_phrase("(?:each|every) ", tokenized.text):
            has_bound = search_phrase("(?:most|least|exceeds?|than) ", tokenized.text)
            return Reading(sentence, blocks, is_understood=not has_bound)
        reading = self._read_description(sentence, tokenized, is_guarantee=False)
        if vocabulary.is_notice(tokenized.text) and not reading.mentions:
            return Reading(sentence, blocks)
        is_understood = reading.is_understood or (
            bool(block) and not vocabulary.has_restriction(tokenized.text)
        )
        return reading._replace(mentions=blocks + reading.mentions, is_understood=is_understood)

    def _rename_arrays(self, text: str) -> str:
        """Rewrites `r_i` as `rr_i`, if the first line has a scalar `r`."""
        first_line = self._discourse.lines[0] if self._discourse.lines else LineMention(())
        for value in () if first_line.row_count else first_line.values:
            if (name := value.name) and name.isalpha() and not value.count:
                text = re.sub(rf"\b{name}_", f"{name}{name}_", text)
        return text

    def _read_legend(self, tokenized: TokenizedText) -> tuple[Fact, ...]:
        """Returns the facts of a sentence such as "You are given a permutation p"."""
        facts, text = extract_graph_facts(tokenized.text)
        match = search_phrase(r"^(?:you are |you will be )?given (?:is |are )?(?=a|#)", text)
        if match and not facts and not search_phrase(CONDITION, text):
            scanner = ClauseScanner(Discourse(string_names=self._discourse.string_names))
            scanner.scan_contents(text[match.end() :], [])
            facts = [fact for fact in scanner.facts if "@" not in fact.code and ":" in fact.code]
        if match := search_phrase(
            r"^(?:here (?:, )?)?(?=NAME is (?:an? )?(?:odd|even|prime) )", text
        ):
            scanner = ClauseScanner(self._discourse)
            scanner.scan_statement(text[match.end() :])
            facts += scanner.facts
        if match := search_phrase(_STRING_LENGTH, text):
            facts.append(Fact(f"|{match[1][1:]}| = {match[2][1:]}"))
        for formula in tokenized.formulas:  # As in "N (1 <= N <= 100) cows".
            names = set(map(strip_indices, formula.operands))
            if names and names.isdisjoint(self._bounded_names):
                facts += [Fact(code) for code in formula.codes if code.count("<") > 1]
        return tuple(facts)

    def _read_description(
        self, sentence: Sentence, tokenized: TokenizedText, *, is_guarantee: bool
    ) -> Reading:
        alphabet_size, text = extract_alphabet_size(simplify_phrases(tokenized.text))
        has_lines = any(reference.mention for reference in split_references(text))
        if not is_guarantee and not has_lines and vocabulary.is_permission(text):
            return Reading(sentence)
        facts, text = extract_graph_facts(text)
        has_graph = bool(facts)
        mentions: list[Mention] = []
        remainder = ""
        references = list(split_references(text))
        if sentence.section == "input" and search_phrase(_NAME_LINE, text):
            references = [LineReference(LineMention((), is_elaboration=True), text)]
        for reference in references:
            if is_guarantee or sentence.section != "input":
                reference = reference._replace(mention=None, text=reference.phrase + reference.text)
            remainder += self._read_reference(reference, tokenized, mentions, facts)
        literals = self._listed_literals.get(sentence, ())
        facts += read_enumeration(tokenized, self._discourse, self._bounded_names, literals)
        self._is_distinctness_known |= any(_DISTINCTNESS.search(fact.code) for fact in facts)
        remainder = remove_graph_words(remainder) if has_graph else remainder
        is_read = bool(facts or mentions) or has_lines
        is_strict = is_guarantee or (
            sentence.section == "constraints" and not vocabulary.is_definition(remainder)
        )
        is_understood = vocabulary.is_harmless(remainder, is_strict=is_strict, is_read=is_read)
        is_understood &= not alphabet_size
        is_understood &= not (has_lines and self._has_unknown_element(remainder))
        return Reading(sentence, tuple(mentions), tuple(dict.fromkeys(facts)), is_understood)

    def _has_unknown_element(self, text: str) -> bool:
        """Whether the tokens `text` have a name such as `c_i` that no line has."""
        names = {value.name for value in self._discourse.values}
        return not names.issuperset(re.findall(r"\$([A-Za-z]+)_i ", text))

    def _read_reference(
        self,
        reference: LineReference,
        tokenized: TokenizedText,
        mentions: list[Mention],
        facts: list[Fact],
    ) -> str:
        """Extends `mentions` and `facts`. Returns the tokens that they do not account for."""
        formula_facts, names, text = read_formulas(reference.text, tokenized.formulas)
        scanner = ClauseScanner(self._discourse)
        if reference.mention:
            scanner.scan_contents(remove_phrase(r"\( the (?:WORD )*+\) ", text), names)
            line = reference.mention._replace(values=tuple(scanner.values))
            if search_phrase(_SAME_FORMAT, text) and (copy := self._line_order.copy_counts(line)):
                line, scanner.remainder = copy, remove_phrase(_SAME_FORMAT, scanner.remainder)
            for each in distribute_values(line, tokenized.text):
                mentions += self._line_order.add_line(each, reference)
        else:
            scanner.scan_statement(text)
        facts += formula_facts + scanner.facts
        if reference.mention:
            return remove_phrase(vocabulary.COUNT_DEFINITION, scanner.remainder)
        return scanner.remainder
