"""Accuracy beside the baselines, and the agreement of projected tags with Penn tags."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from tsg.errors import DataError
from tsg.formats.conllu_blocks import Block
from tsg.formats.files import PathLike, check_one_stream, source_name
from tsg.lang.czech.positional import core_tag, is_positional
from tsg.lang.english.morphology import IMPLIED, INFLECTED, PUNCTUATION, UNIVERSAL_TAGS
from tsg.morph.projection import Projection, parallel_blocks
from tsg.morph.tags import (
    DIMENSIONS,
    Tag,
    read_tags,
    report_untagged,
    sentence_name,
    ungendered,
    values_of,
)

MEASURES = (*DIMENSIONS, "whole", "whole with gender")
"""`whole` is all the dimensions but gender."""

Accuracies = dict[str, float | None]
"""A percentage for each of `MEASURES`, or None where no word counts."""


class Share(NamedTuple):
    right: int
    words: int

    @property
    def percentage(self) -> float | None:
        return 100 * self.right / self.words if self.words else None


class Scores(NamedTuple):
    words: int
    accuracy: dict[str, Accuracies]
    """For the tagger, and for each baseline."""


def agreement(projections: Iterable[Projection]) -> dict[tuple[str, str], Share]:
    """For a Penn tag and a value that it implies: how many linked words were given that value.

    Only words linked to one of the same core part of speech count.
    """
    counts: Counter[tuple[str, str]] = Counter()
    totals: Counter[str] = Counter()
    for projection in projections:
        pairs = zip(projection.source.column("XPOS"), projection.source.column("UPOS"), strict=True)
        universal = [core_tag(xpos) if is_positional(xpos) else upos for xpos, upos in pairs]
        words = zip(
            projection.target.column("XPOS"), projection.origins, projection.tags, strict=True
        )
        for penn, origin, tag in words:
            if origin is not None and universal[origin] in UNIVERSAL_TAGS.get(penn, ()):
                totals[penn] += 1
                counts.update((penn, value) for value in tag or ())
    if not totals:
        raise DataError("no word counts; the target needs Penn tags in XPOS, and the source UPOS")
    return {
        (penn, value): Share(counts[penn, value], totals[penn])
        for penn, values in INFLECTED.items()
        for value in values
    }


def mean_percentage(shares: Iterable[Share]) -> float:
    """The unweighted mean of the shares that count any word."""
    return fmean(share.percentage for share in shares if share.percentage is not None)


def score(sentences: Iterable[tuple[Block, Sequence[Tag | None]]], source: str) -> Scores:
    """Score each gold sentence's predicted tags, on its annotated words other than punctuation."""
    counts: Counter[tuple[Tag, Tag, str]] = Counter()
    untagged, total = [], 0
    for block, predicted in sentences:
        expected, total = read_tags(block), total + 1
        if set(expected) == {None}:
            untagged.append(block.line)
        columns = block.column_or("UPOS", "XPOS"), block.column("XPOS")
        for gold, guess, upos, penn in zip(expected, predicted, *columns, strict=True):
            if gold is None or upos == "PUNCT" or upos in PUNCTUATION:
                continue
            if guess is None:
                problem = f"no tag is predicted for a word of {sentence_name(block)}; tag them all"
                raise DataError.at(block.source, block.line, problem)
            counts[gold, guess, penn] += 1
    if not counts:
        raise DataError(f"{source}: no word has UniMorph= in MISC; make it with tsg morph project")
    report_untagged(source, untagged, total)
    rows = [
        (_answers(gold), _answers(guess), _answers(IMPLIED.get(penn, ())), count)
        for (gold, guess, penn), count in counts.items()
    ]
    accuracy: dict[str, Accuracies] = {}
    for place, measure in enumerate(MEASURES):
        answers = [(gold[place], guess[place], penn[place], n) for gold, guess, penn, n in rows]
        for system, share in _shares(answers).items():
            accuracy.setdefault(system, {})[measure] = share.percentage
    return Scores(counts.total(), accuracy)


def _answers(values: Iterable[str]) -> tuple[str, ...]:
    """What a tag says for each of `MEASURES`, or ''."""
    tag = frozenset(values)
    return *values_of(tag), ";".join(sorted(ungendered(tag))), ";".join(sorted(tag))


def _shares(answers: Sequence[tuple[str, str, str, int]]) -> dict[str, Share]:
    """From counts of the gold answer, the tagger's and the Penn tag's."""
    golds: Counter[str] = Counter()
    for gold, _, _, count in answers:
        golds[gold] += count
    words = golds.total()
    implied = sum(count for gold, _, penn, count in answers if gold and gold == penn)
    both = sum(count for gold, _, penn, count in answers if gold and penn)
    return {
        "tagger": Share(sum(count for gold, guess, _, count in answers if gold == guess), words),
        "baseline 1": Share(max(golds.values()), words),
        "baseline 2": Share(implied, words - golds[""] if both else 0),
        "baseline 3": Share(implied, both),
    }


def score_files(gold: PathLike, predicted: PathLike, *, encoding: str = "utf-8") -> Scores:
    """Score one CoNLL-U file's tags against another's."""
    check_one_stream(gold, predicted)

    def sentences() -> Iterator[tuple[Block, list[Tag | None]]]:
        for expected, found in parallel_blocks(gold, predicted, encoding):
            if expected.column("FORM") != found.column("FORM"):
                problem = f"not the words of the gold {sentence_name(expected)}; tag the gold file"
                raise DataError.at(found.source, found.line, problem)
            yield expected, read_tags(found)

    return score(sentences(), source_name(gold))
