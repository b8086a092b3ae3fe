"""Supplements: corpora of CoNLL-U or cupt that are given beside a treebank, and need no trees.

Their parts of speech teach the tagger. Their MWEs teach the sources of evidence and the weights,
on parses that the model makes itself. A corpus teaches only the kinds of MWE that it annotates.
"""

from __future__ import annotations

import logging
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from tsg.errors import DataError
from tsg.formats.conllu_blocks import MWE_COLUMN, UNSET, Block, Token, read_conllu
from tsg.formats.conllu_columns import heads_of, marked_mentions, mention_label
from tsg.formats.conllu_surface import forms_of, owners_of_words, surface_tokens
from tsg.formats.files import PathLike, source_name
from tsg.formats.folders import data_files
from tsg.formats.unused import Unused
from tsg.lang.keys import sentence_keys
from tsg.lang.language import Language
from tsg.lang.universal import is_verbal
from tsg.mwe.candidates import Labels, Tokens
from tsg.mwe.examples import Coverage

_CURE = "give sentences that have UPOS or MWEs; for those of the treebank itself, use --mwes"
_TEACHES = {
    Coverage.ALL: "MWEs of every kind",
    Coverage.VERBAL: "verbal MWEs",
    Coverage.SOME: "the expressions that its relations join",
}

_log = logging.getLogger(__name__)


class SupplementSentence(NamedTuple):
    keys: list[str]
    allowed_tags: list[tuple[str, ...]]
    """By token, the tags that agree with its UPOS. It may have none, if nothing is known."""
    mentions: dict[Tokens, Labels] | None
    """None if the sentence is not annotated for MWEs."""


class Supplement(NamedTuple):
    name: str
    coverage: Coverage
    sentences: list[SupplementSentence]


def read_supplements(
    paths: Iterable[PathLike],
    language: Language,
    relations: Collection[str],
    encoding: str,
    treebank: Iterable[Sequence[str]],
    *,
    announce: bool = True,
) -> list[Supplement]:
    """`treebank` has the keys of each tree. A sentence counts once, where it first occurs."""
    of_treebank, seen = set(map(tuple, treebank)), set()
    supplements = []
    for path in chain.from_iterable(map(data_files, paths)):
        name = source_name(path)
        blocks = list(read_conllu(path, encoding))
        if not blocks:
            raise DataError(f"{name}: no sentences; {_CURE}")
        sentences, unused = [], Unused(name, "sentences", _CURE)
        for block in blocks:
            sentence, place = _sentence(block, language, relations), f"line {block.line}"
            keys = tuple(sentence.keys)
            if sentence.mentions is None and not any(sentence.allowed_tags):
                unused.add("with neither UPOS nor an MWE column that is filled in", place)
            elif keys in of_treebank:
                unused.add("that the treebank has too", place)
            elif keys not in seen:
                seen.add(keys)
                sentences.append(sentence)
        unused.report(len(blocks))
        by_relations = bool(relations) or MWE_COLUMN not in blocks[0].columns
        supplements.append(Supplement(name, _coverage(sentences, by_relations), sentences))
        if announce:
            _announce(supplements[-1])
    return supplements


def _sentence(block: Block, language: Language, relations: Collection[str]) -> SupplementSentence:
    tokens = surface_tokens(block, language.contracted_words.find)
    keys = sentence_keys(forms_of(block, tokens))
    upos, features, links = map(block.column, ("UPOS", "FEATS", "DEPREL"))
    allowed = [
        language.allowed_tags(key.lower(), "+".join(upos[start:end]), features[start], links[start])
        if upos[start] != UNSET
        else ()
        for key, (_, start, end) in zip(keys, tokens, strict=True)
    ]
    return SupplementSentence(keys, allowed, _mentions(block, tokens, relations))


def _mentions(
    block: Block, tokens: Sequence[Token], relations: Collection[str]
) -> dict[Tokens, Labels] | None:
    is_marked = MWE_COLUMN in block.columns or heads_of(block) is not None
    marked = marked_mentions(block, relations) if is_marked else None
    if marked is None:
        return None
    owner = owners_of_words(tokens)
    return {
        tuple(dict.fromkeys([owner[word] for word in mention.tokens])): Labels.named(
            mention.label if is_verbal(mention.label) else label
        )
        for mention in marked
        if (label := mention_label(mention, block))
    }


def _coverage(sentences: Sequence[SupplementSentence], by_relations: bool) -> Coverage:
    labels = {label for each in sentences for label, _ in (each.mentions or {}).values()}
    if not labels:
        return Coverage.NONE
    if by_relations:
        return Coverage.SOME
    return Coverage.VERBAL if all(map(is_verbal, labels)) else Coverage.ALL


def _announce(supplement: Supplement) -> None:
    name, coverage, sentences = supplement
    has_tags = any(any(sentence.allowed_tags) for sentence in sentences)
    lessons = list(filter(None, ["tags" if has_tags else "", _TEACHES.get(coverage)]))
    if not lessons:
        raise DataError(f"{name}: it has no UPOS and marks no MWE; {_CURE}")
    taught = " and ".join(lessons)
    _log.info("%s has %d new, distinct sentences, which teach %s.", name, len(sentences), taught)
