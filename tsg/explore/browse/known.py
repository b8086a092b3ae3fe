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
    candidates = finder.candidates(parser.analyser.tag(words)) if finder and words else []
    return next((each for each in candidates if len(each.tokens) == len(words)), None)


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
