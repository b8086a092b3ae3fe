"""The expressions that a model knows from its training data."""

from typing import NamedTuple

from tsg.lang.universal import UNLABELLED
from tsg.mwe.candidates import Candidate
from tsg.mwe.sources.training import Known, KnownExpressions
from tsg.pipeline.model import Model
from tsg.pipeline.parse.parser import Parser


class KnownExpression(NamedTuple):
    lemmas: tuple[str, ...]
    words: tuple[str, ...]
    """Of the use that is nearest to the lemmas. Both are in plain form: `de le` for `de l'`."""
    roles: tuple[str, ...]
    label: str
    category: str
    uses: int
    with_gap: int
    """How many of the uses had other words between its own."""
    other_matches: int
    """How often its words came together and were no MWE."""


def known_expressions(model: Model) -> list[KnownExpression]:
    """Commonest first. Those that only a dictionary lists are not among them."""
    source = model.finder.source(KnownExpressions) if model.finder else None
    return sorted(map(_read, source.entries if source else ()), key=lambda each: -each.uses)


def looked_up(parser: Parser, text: str) -> Candidate | None:
    """What training and the model's lists have under a citation form."""
    words, finder = parser.analyser.words(parser.tokeniser.tokens(text)), parser.model.finder
    if finder is None or not words:
        return None
    analysis, whole = parser.analyser.tag(words), tuple(range(len(words)))
    candidates = finder.candidates(analysis)
    return next((each for each in candidates if each.core == analysis.core(whole)), None)


def as_listed(parser: Parser, expression: KnownExpression, written: str) -> str:
    """How the lists print an expression. A noun after a gap is sought with an article."""
    determiners = parser.model.tables.slot_words.determiners
    article = next((word for word, kind in determiners.items() if kind == "indefinite"), None)
    sought = written
    if article and expression.roles[1:] == ("noun",) and 2 * expression.with_gap > expression.uses:
        sought = written.replace(" ", f" {article} ", 1)
    listed = looked_up(parser, sought)
    return (listed and listed.citation) or written


def _read(known: Known) -> KnownExpression:
    (unbroken, wrong), (with_gap, wrong_with_gap) = known.attested
    spellings = [form.split(" ") for form in known.forms]
    words = max(
        [words for words in spellings if len(words) == len(known.lemmas)],
        key=lambda words: sum(map(str.__eq__, words, known.lemmas)),
        default=known.lemmas,
    )
    label, category = known.labels or (UNLABELLED, UNLABELLED)
    counts = unbroken + with_gap, with_gap, wrong + wrong_with_gap
    return KnownExpression(known.lemmas, tuple(words), known.roles, label, category, *counts)
