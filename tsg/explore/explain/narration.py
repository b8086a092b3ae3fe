"""An explanation as text, for a person to read."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from textwrap import wrap

from tsg.explore.explain.findings import Findings, PieceParse, Testimony, Verdict
from tsg.explore.inventory.uses import variant
from tsg.trees.display import in_notebook
from tsg.trees.drawing import as_rule, draw, printable
from tsg.trees.marking import in_boxes
from tsg.trees.sentence import ParsedSentence
from tsg.trees.tree import Tree

MAX_FACTS = 2
"""For each source, and each way."""
LEAST_WEIGHT = 0.3
_MAX_WORDS = 7
_RULE_COLUMNS = 44


def narrate(explanation: Findings, width: int = 100) -> str:
    sentence = explanation.sentence
    tree = draw(sentence.tree, width).split("\n")
    return _joined([[str(sentence)], tree, *_reasons(explanation, width)])


def narrate_in_html(explanation: Findings) -> str:
    """For a notebook: the marked sentence and its tree are drawn, and the reasons follow."""
    sentence, reasons = explanation.sentence, _joined(_reasons(explanation, 100))
    text = f"<p>{in_boxes(sentence.text, sentence.mwes)}</p>"
    return in_notebook([text, sentence.tree._repr_html_(), f"<pre>{escape(reasons)}</pre>"], 1)


def _reasons(explanation: Findings, width: int) -> Iterator[Iterable[str]]:
    """The lines of each section."""
    sentence, pieces = explanation.sentence, explanation.pieces
    yield from (_derivation(piece, sentence) for piece in pieces)
    yield from (_verdict(verdict, sentence, width) for verdict in explanation.verdicts)
    if not explanation.verdicts:
        yield ["No MWE was found, or nearly found."]
    yield from (_others(piece) for piece in pieces if piece.others)


def _joined(sections: Iterable[Iterable[str]]) -> str:
    return "\n".join(["".join([f"{printable(line)}\n" for line in lines]) for lines in sections])


def _derivation(piece: PieceParse, sentence: ParsedSentence) -> Iterator[str]:
    yield "Fragments, with their uses in the treebank and the words that they derive"
    if piece.derivation.tree != piece.tree:
        yield "  No derivation in the chart has quite this tree. The nearest:"
        yield from _differences(piece.derivation.tree, piece.tree)
    # A lone tag over its word shows nothing that the tree doesn't.
    fragments = [used for used in piece.derivation.fragments if used.tree.children]
    rules = [as_rule(used.tree) for used in fragments]
    column = max([len(rule) for rule in rules if len(rule) <= _RULE_COLUMNS], default=0)
    for used, rule in zip(fragments, rules, strict=True):
        words = _shortened(sentence.tokens[used.start : used.end])
        yield f"{used.uses:9,.1f}  {rule:{column}}  | {words}"


def _verdict(verdict: Verdict, sentence: ParsedSentence, width: int) -> Iterator[str]:
    mwe = verdict.expression
    text = variant(sentence, mwe)
    lemma = "" if mwe.lemma == text.lower() else f" ({mwe.lemma})"
    outcome = "Found" if verdict.found else "Nearly found"
    basis = "; in log odds:" if verdict.evidence else ", by the grammar alone"
    yield f"{outcome}: {mwe.label} {text}{lemma}, probability {mwe.probability:.2f}{basis}"
    for testimony in verdict.evidence:
        yield from _testimony(testimony, width)


def _testimony(testimony: Testimony, width: int) -> Iterator[str]:
    notes = [testimony.summary] if testimony.summary else []
    for side, sign in (("for", 1), ("against", -1)):
        strong = [
            f"{fact} ({weight:+.1f})"
            for fact, weight in testimony.facts.items()
            if sign * weight >= LEAST_WEIGHT and testimony.source != "prior"
        ]
        if strong:
            notes.append(f"{side}: {'; '.join(strong[:MAX_FACTS])}")
    margin = f"{testimony.total:+9.1f}  {testimony.source:13}"
    lines = [
        line for note in notes for line in wrap(note, max(width - 24, 20), subsequent_indent="  ")
    ]
    for line in lines or [""]:
        yield f"{margin}{line}".rstrip()
        margin = " " * len(margin)


def _others(piece: PieceParse) -> Iterator[str]:
    yield "Other parses, each with the odds of its best derivation against the one above"
    for rank, other in enumerate(piece.others, 1):
        odds = math.exp(min(other.log_probability - piece.derivation.log_probability, 700))
        yield f"{rank:3}. ×{odds:.2g}  {other.tree}"
        yield from _differences(other.tree, piece.tree)


def _differences(tree: Tree, reference: Tree) -> Iterator[str]:
    own, others, words = _nodes(tree), _nodes(reference), tree.words()
    for name, nodes in (("has", own - others), ("lacks", others - own)):
        if nodes:
            shown = [f"[{label} {_shortened(words[start:end])}]" for start, end, label in nodes]
            yield f"       {name} {' '.join(shown)}"


def _nodes(tree: Tree) -> Counter[tuple[int, int, str]]:
    tags = [(index, index + 1, tag) for index, tag in enumerate(tree.tags())]
    return Counter(sorted(tags + [(start, end, node.label) for node, start, end in tree.spans()]))


def _shortened(words: Sequence[str]) -> str:
    return " ".join(words if len(words) <= _MAX_WORDS else [*words[:3], "…", *words[-3:]])
