"""The inflected forms of some lemmas, in little space."""

from collections import defaultdict
from collections.abc import Iterator, Set
from os.path import commonprefix
from typing import NamedTuple

from tsg.pipeline.model import Model
from tsg.words.vocabulary import unaccented


class Paradigm(NamedTuple):
    """Each stem makes a lemma with the first ending, and its other forms with the others."""

    endings: tuple[str, ...]
    stems: list[str]


def paradigms_of(model: Model, lemmas: Set[str]) -> list[Paradigm]:
    """Those of the lemmas, which are given without the accent of their initial."""
    forms: defaultdict[str, set[str]] = defaultdict(set)
    for form, lemma in _pairs(model):
        if form != lemma and unaccented(lemma) in lemmas:
            forms[lemma].add(form)
    stems: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for lemma in sorted(forms):
        words = [lemma, *sorted(forms[lemma])]
        stem = commonprefix(words)  # noqa: RUF071
        stems[tuple([word[len(stem) :] for word in words])].append(stem)
    return list(map(Paradigm._make, stems.items()))


def _pairs(model: Model) -> Iterator[tuple[str, str]]:
    """Forms and their lemmas. A model's dictionary holds hashes, so its source is read again."""
    for word in model.vocabulary().words(model.words):
        yield from ((word.lower, lemma) for lemma in word.lemmas.values())
    yield from model.tables.full_forms.items()
    if model.dictionary and model.language.dictionary:
        yield from (entry[:2] for entry in model.language.dictionary(compounds=False))
