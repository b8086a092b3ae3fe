"""What lies behind a parse: a derivation, rival trees, and the evidence about each MWE."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from tsg.decode.derivations import Derivation
from tsg.decode.kbest import distinct_derivations
from tsg.errors import SettingError
from tsg.explore.explain import wording
from tsg.explore.explain.findings import (
    Derived,
    Findings,
    PieceParse,
    Testimony,
    UsedFragment,
    Verdict,
)
from tsg.explore.explain.narration import narrate, narrate_in_html
from tsg.mwe.analysis import Analysis, tree_of
from tsg.mwe.candidates import USER, Candidate
from tsg.mwe.finder import Finder
from tsg.pipeline.model import Model
from tsg.pipeline.parse.expressions import labels_of
from tsg.pipeline.parse.kbest import MAX_KBEST, derived_tree
from tsg.pipeline.parse.parser import Analysed, InputKind, Parser
from tsg.pipeline.parse.results import expression
from tsg.trees.display import Results
from tsg.trees.sentence import Sentence
from tsg.trees.symbols import Symbol
from tsg.trees.tree import is_mwe

NEAR_PROBABILITY = 0.05
"""An expression that was not chosen is *nearly found* above this."""


class Explanation(Findings):
    """Findings that show themselves, under `print` and in a notebook."""

    def __str__(self) -> str:
        return narrate(self)

    def __repr__(self) -> str:
        return f"<Explanation of {self.sentence}>"

    def _repr_html_(self) -> str:
        return narrate_in_html(self)


def explain(
    parser: Parser, text: str, *, input: InputKind = "text", kbest: int = 0
) -> list[Explanation]:
    """An explanation for each sentence of a text, with up to `kbest` other parses."""
    if not 0 <= kbest <= MAX_KBEST:
        raise SettingError(f"ask for 0 to {MAX_KBEST} other parses, not {kbest}")
    sentences = [
        each for each in parser.read(text.split("\n"), "<text>", input=input) if each.tokens
    ]
    return Results(
        _explain(parser.model, analysed, kbest)
        for sentence in sentences  # one at a time, since a hypergraph is large
        for analysed in parser.analyse([sentence], derivations=True)
    )


def _explain(model: Model, analysed: Analysed, kbest: int) -> Explanation:
    sentence, pieces = analysed
    verdicts = [verdict for piece in pieces for verdict in _verdicts(model, sentence, piece)]
    verdicts.sort(key=lambda verdict: (not verdict.found, verdict.expression.tokens))
    parses = [_parses(model, sentence, piece, kbest) for piece in pieces if piece.chart]
    return Explanation(sentence, parses, verdicts)


def _parses(model: Model, sentence: Sentence, piece: Analysis, kbest: int) -> PieceParse:
    assert piece.chart is not None
    assert piece.chart.hypergraph is not None
    forest, grammar = piece.chart.hypergraph, model.grammar
    tokens = sentence.tokens[piece.start : piece.end]

    def derived(derivation: Derivation) -> Derived:
        fragments = [
            UsedFragment(
                grammar.tree(part),
                piece.start + start,
                piece.start + end,
                float(grammar.count[part]),
            )
            for start, end, part in derivation.fragments
        ]
        tree = derived_tree(derivation, forest, tokens)
        return Derived(tree, derivation.log_probability, fragments)

    tags = [(i, i + 1, Symbol("tag", (tag,))) for i, tag in enumerate(piece.tags)]
    tree = tree_of(piece.parse, tokens)
    rivals = map(derived, distinct_derivations(forest, kbest + 1) if kbest else [])
    return PieceParse(
        tree,
        derived(forest.nearest_derivation(tags + piece.phrases())),
        [rival for rival in rivals if rival.tree != tree][:kbest],
    )


def _verdicts(model: Model, sentence: Sentence, piece: Analysis) -> Iterator[Verdict]:
    chosen = {mwe.tokens for mwe in piece.mwes}
    for candidate in piece.candidates:
        if candidate.tokens in chosen or candidate.probability > NEAR_PROBABILITY:
            candidate.labels = labels_of(candidate, piece, model.finder)
            yield Verdict(
                expression(sentence, piece, candidate, model.language),
                candidate.tokens in chosen,
                _evidence(model.finder, piece, candidate) if model.finder else [],
            )


def _evidence(finder: Finder, piece: Analysis, candidate: Candidate) -> list[Testimony]:
    by_source: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for fact, weight in finder.weights_for(piece).contributions(candidate).items():
        source, words = wording.describe(fact)
        by_source[source][words] += weight
    summaries = _summaries(piece, candidate)
    evidence = [
        Testimony(
            source,
            summaries.get(source, ""),
            dict(sorted(weights.items(), key=lambda fact: -abs(fact[1]))),
        )
        for source, weights in by_source.items()
    ]
    return sorted(evidence, key=lambda testimony: -testimony.total)


def _summaries(piece: Analysis, candidate: Candidate) -> dict[str, str]:
    """What the main sources know, in plain words."""
    posterior = sum(
        probability
        for start, end, label, probability in piece.posteriors
        if is_mwe(label) and tuple(range(start, end)) == candidate.tokens
    )
    lists = [name for name in candidate.knowers if name not in (USER, "training", "dictionary")]
    cited = f"“{candidate.citation}”, " if candidate.citation else ""
    training = []
    if USER in candidate.knowers:
        training.append("you listed it")
    if "training" in candidate.knowers:
        right, wrong = candidate.attested
        matches = "matches with a gap" if candidate.kind.has_gap else "unbroken matches"
        training.append(f"known: an MWE in {right} of {right + wrong} {matches}")
    return {
        "training": "; ".join(training) or "not a known expression",
        "lists": f"{cited}in {', '.join(lists)}" if lists else "",
        "grammar": f"an MWE in {posterior:.0%} of the parses, by weight",
        "prior": wording.describe_kind(candidate.kind),
    }
