"""What lies behind a parse: a derivation, rival trees, and the evidence about each MWE."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tsg.decode.derivations import Derivation
from tsg.decode.kbest import distinct_derivations
from tsg.errors import SettingError
from tsg.explore.lexicon import listed_in
from tsg.mwe.candidates import Candidate
from tsg.pipeline.analyser import Piece
from tsg.pipeline.parser import InputKind, Parser
from tsg.trees.sentence import Expression, ParsedSentence, Sentence
from tsg.trees.symbols import Symbol, TreeNode, restore
from tsg.trees.tree import ROOT, Tree, is_mwe

NEAR_PROBABILITY = 0.05
"""An expression that was not chosen is *nearly found* above this."""
MAX_KBEST = 100


class UsedFragment(NamedTuple):
    tree: Tree
    start: int
    end: int
    """The span of the sentence that it derives."""
    uses: float
    """In the treebank, as a mean over the samples."""


class Reading(NamedTuple):
    """A tree that the grammar can derive, by way of its best derivation."""

    tree: Tree
    log_probability: float
    fragments: list[UsedFragment]
    """In the order of a leftmost derivation."""


class Part(NamedTuple):
    """The sentence, or one of the pieces in which it was parsed."""

    tree: Tree
    """As the parser gave it. The grammar need not be able to derive it."""
    derivation: Reading
    """The nearest to `tree`."""
    others: list[Reading]


class Testimony(NamedTuple):
    """What one source of evidence adds to an expression's log odds."""

    source: str
    summary: str
    facts: dict[str, float]
    """Strongest first."""

    @property
    def total(self) -> float:
        return sum(self.facts.values())


class Verdict(NamedTuple):
    expression: Expression
    found: bool
    evidence: list[Testimony]
    """Most favourable first. Empty if the model has its grammar alone."""


@dataclass(frozen=True)
class Explanation:
    sentence: ParsedSentence
    parts: list[Part]
    verdicts: list[Verdict]
    """The expressions found, and then those nearly found."""


def explain(
    parser: Parser, text: str, *, input: InputKind = "text", kbest: int = 0
) -> list[Explanation]:
    """An explanation for each sentence of a text, with up to `kbest` other parses."""
    if not 0 <= kbest <= MAX_KBEST:
        raise SettingError(f"ask for 0 to {MAX_KBEST} other parses, not {kbest}")
    sentences = parser.read(text.split("\n"), "<text>", input=input)
    return [_explain(parser, sentence, kbest) for sentence in sentences if sentence.tokens]


def _explain(parser: Parser, sentence: Sentence, kbest: int) -> Explanation:
    pieces = parser.analyse(sentence, derivations=True)
    verdicts = [verdict for piece in pieces for verdict in _verdicts(parser, sentence, piece)]
    verdicts.sort(key=lambda verdict: (not verdict.found, verdict.expression.tokens))
    parts = [_part(parser, sentence, piece, kbest) for piece in pieces if piece.chart]
    return Explanation(parser.assemble(sentence, pieces), parts, verdicts)


def _part(parser: Parser, sentence: Sentence, piece: Piece, kbest: int) -> Part:
    assert piece.chart is not None
    assert piece.chart.hypergraph is not None
    forest, grammar = piece.chart.hypergraph, parser.model.grammar
    symbols = grammar.pcfg.coarse[0].symbols

    def tree_of(nodes: list[TreeNode]) -> Tree:
        leaves = [
            Tree(symbol.labels[0], (), sentence.tokens[piece.start + start])
            for start, _, symbol in nodes
            if symbol.kind == "tag"
        ]
        phrases = [node for node in nodes if node[2].kind == "phrase"]
        return restore(leaves, [*phrases, (0, len(leaves), Symbol("root", (ROOT,)))])

    def reading(derivation: Derivation) -> Reading:
        fragments = [
            UsedFragment(
                grammar.tree(part),
                piece.start + start,
                piece.start + end,
                float(grammar.count[part]),
            )
            for start, end, part in derivation.fragments
        ]
        tree = tree_of([(start, end, symbols[index]) for start, end, index in derivation.spans])
        return Reading(tree, derivation.log_probability, fragments)

    tags = [(i, i + 1, Symbol("tag", (tag,))) for i, tag in enumerate(piece.view.tags)]
    tree = tree_of(tags + piece.brackets)
    rivals = map(reading, distinct_derivations(forest, kbest + 1) if kbest else [])
    return Part(
        tree,
        reading(forest.nearest_derivation(tags + piece.brackets)),
        [rival for rival in rivals if rival.tree != tree][:kbest],
    )


def _verdicts(parser: Parser, sentence: Sentence, piece: Piece) -> Iterator[Verdict]:
    chosen = {mwe.tokens for mwe in piece.mwes}
    near = [
        candidate
        for candidate in piece.candidates
        if candidate.tokens not in chosen and candidate.probability > NEAR_PROBABILITY
    ]
    for candidate in piece.mwes + near:
        expression = parser.expression(sentence, piece, candidate)
        yield Verdict(expression, candidate.tokens in chosen, _evidence(parser, piece, candidate))


def _evidence(parser: Parser, piece: Piece, candidate: Candidate) -> list[Testimony]:
    finder = parser.model.finder
    if finder is None:
        return []
    facts: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for name, weight in finder.contributions(candidate).items():
        source, _, fact = name.partition(": ")
        # A fact can have a second weight for this kind of candidate. A reader wants their sum.
        fact = fact.removeprefix(f"{candidate.kind}, ").removesuffix(f", {candidate.kind}")
        facts[source][fact] += weight
    summaries = _summaries(parser, piece, candidate)
    evidence = [
        Testimony(
            source,
            summaries.get(source, ""),
            dict(sorted(weights.items(), key=lambda fact: -abs(fact[1]))),
        )
        for source, weights in facts.items()
    ]
    return sorted(evidence, key=lambda testimony: -testimony.total)


def _summaries(parser: Parser, piece: Piece, candidate: Candidate) -> dict[str, str]:
    """What the main sources know, in plain words."""
    assert parser.model.finder is not None
    evidence, view, tokens = parser.model.finder.evidence, piece.view, candidate.tokens
    posterior = sum(
        probability
        for start, end, label, probability in view.posteriors
        if is_mwe(label) and tuple(range(start, end)) == tokens
    )
    training = "not a known expression"
    if known := dict(evidence.known.matches(view)).get(tokens):
        right, wrong = known.seen[2:] if candidate.has_gap else known.seen[:2]
        matches = "matches with a gap" if candidate.has_gap else "unbroken matches"
        training = f"known: an MWE in {right} of {right + wrong} {matches}"
    listed = evidence.compounds and tokens in listed_in(evidence.compounds, view)
    return {
        "training": training,
        "dictionary": "listed" if listed else "not listed",
        "grammar": f"an MWE in {posterior:.0%} of the parses, by weight",
        "prior": f"a candidate of the kind “{candidate.kind}”",
    }
