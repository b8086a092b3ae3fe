"""What an inventory keeps of each use of an expression."""

from collections.abc import Iterator
from typing import NamedTuple

from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Knower
from tsg.pipeline.parse.parser import Analysed, Parser
from tsg.trees.sentence import Expression, ParsedSentence, Sentence

CONTEXT_CHARACTERS = 60


class Use(NamedTuple):
    mwe: Expression
    lemmas: tuple[str, ...]
    knowers: tuple[Knower, ...]
    variant: str
    example: str
    source: str


def read_uses(
    parser: Parser, sentences: list[Sentence], *, threshold: float
) -> list[tuple[list[str], list[Use]]]:
    """For each sentence, all of its lemmas, and its MWEs. One that is parsed keeps its parse."""
    contractions, found = parser.model.tables.contractions, []
    unparsed = [each for each in sentences if not isinstance(each, ParsedSentence)]
    fresh = iter(parser.analyse(unparsed, legible=False))
    for sentence in sentences:
        if isinstance(sentence, ParsedSentence):
            parsed, pieces = _recalled(parser, sentence)
        else:
            parsed, pieces = next(fresh)
        lemmas = [contractions.get(each, each) for piece in pieces for each in piece.plain_lemmas]
        uses = [use for use in _uses(parsed, pieces, lemmas) if use.mwe.probability >= threshold]
        found.append((lemmas, uses))
    return found


def _recalled(parser: Parser, sentence: ParsedSentence) -> Analysed:
    """A parsed sentence with its words looked up again, to tell who knows its expressions."""
    analyser, finder = parser.analyser, parser.model.finder
    words = analyser.words(sentence.tokens)
    brackets = [(start, end, node.label) for node, start, end in sentence.tree.spans()[:-1]]
    analysis = Analysis.of(analyser.vocabulary, words, sentence.tags, brackets)
    if finder and sentence.mwes:
        analysis.candidates = finder.candidates(analysis)
    return Analysed(sentence, [analysis])


def _uses(sentence: ParsedSentence, pieces: list[Analysis], lemmas: list[str]) -> Iterator[Use]:
    if not sentence.mwes:
        return
    knowers = {
        tuple([piece.start + token for token in candidate.tokens]): candidate.knowers
        for piece in pieces
        for candidate in piece.mwes or piece.candidates  # a recalled parse has only candidates
    }
    for mwe in sentence.mwes:
        written = variant(sentence, mwe)
        if mwe.tokens[0] == 0 and pieces[0].roles[0] != "name" and not written[1:2].isupper():
            written = written[0].lower() + written[1:]
        yield Use(
            mwe,
            tuple([lemmas[token] for token in mwe.tokens]),
            knowers.get(mwe.tokens, ()),
            written,
            _example(sentence.text, mwe),
            f"{sentence.source}:{sentence.id}",
        )


def variant(sentence: Sentence, mwe: Expression) -> str:
    """An expression as it was written, with an ellipsis for each gap."""
    return " ".join(" … ".join([sentence.text[start:end] for start, end in mwe.offsets]).split())


def _example(text: str, mwe: Expression) -> str:
    first, last = mwe.offsets[0][0], mwe.offsets[-1][1]
    start, end = max(first - CONTEXT_CHARACTERS, 0), last + CONTEXT_CHARACTERS
    marked, done = "", start
    for left, right in mwe.offsets:
        marked += f"{text[done:left]}[{text[left:right]}]"
        done = right
    words = (marked + text[done:end]).split()
    # The outermost words may have been cut short.
    if start > 0 and "[" not in words[0]:
        words[0] = "…"
    if end < len(text) and "]" not in words[-1]:
        words[-1] = "…"
    return " ".join(words)
