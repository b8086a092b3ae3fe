"""The expressions that a model knows from its training data."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tsg.lang.universal import UNLABELLED
from tsg.mwe.analysis import Analysis
from tsg.mwe.candidates import Candidate
from tsg.mwe.finder import Finder
from tsg.mwe.sources.known import Known
from tsg.mwe.sources.training import KnownExpressions
from tsg.parallel.batches import in_batches
from tsg.pipeline.model import Model
from tsg.pipeline.parse.batches import BATCH_TOKENS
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


def looked_up(parser: Parser, texts: Sequence[str]) -> Iterator[Candidate | None]:
    """What training and the model's lists have under each of some citation forms."""
    analyser, finder = parser.analyser, parser.model.finder
    phrases = (analyser.words(parser.tokeniser.tokens(text)) for text in texts)
    for batch in in_batches(phrases, lambda words: len(words) + 1, BATCH_TOKENS):
        analyses = iter(analyser.tag_all(list(filter(None, batch))))
        for words in batch:
            yield _whole(next(analyses), finder) if finder and words else None


def _whole(analysis: Analysis, finder: Finder) -> Candidate | None:
    core = analysis.core(tuple(range(len(analysis.words))))
    return next((each for each in finder.candidates(analysis) if each.core == core), None)


def as_listed(parser: Parser, spellings: Mapping[KnownExpression, str]) -> list[str]:
    """How the lists print each expression. A noun after a gap is sought with an article."""
    determiners = parser.model.tables.slot_words.determiners
    article = next((word for word, kind in determiners.items() if kind == "indefinite"), None)
    sought = [
        written.replace(" ", f" {article} ", 1)
        if article and each.roles[1:] == ("noun",) and 2 * each.with_gap > each.uses
        else written
        for each, written in spellings.items()
    ]
    return [
        (listed and listed.citation) or written
        for listed, written in zip(looked_up(parser, sought), spellings.values(), strict=True)
    ]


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
