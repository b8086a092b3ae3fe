"""A corpus of CoNLL-U or cupt as a treebank. docs/conllu.md says how its trees are made."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from tsg.errors import DataError
from tsg.formats.brackets import MAX_DEPTH
from tsg.formats.conllu_blocks import MWE_COLUMN, UNSET, Block, read_conllu
from tsg.formats.conllu_columns import (
    given_words,
    has_broken_heads,
    marked_mentions,
    mention_label,
)
from tsg.formats.conllu_surface import forms_of, text_of
from tsg.formats.files import PathLike, format_suffix, source_name
from tsg.formats.folders import announced_data_files, data_files
from tsg.formats.unused import Unused
from tsg.lang.keys import key_of
from tsg.lang.ud import Profile, affixed_words, phrase_label, usual_splits
from tsg.lang.universal import parseme_category
from tsg.trees.dependencies import depths, phrase_tree
from tsg.trees.sentence import Given, Mention, given_heads
from tsg.trees.tree import Tree

NO_TAG = "X"
MAX_TAGS = 100
"""The tagger has a column for each tag, so any rarer ones than so many become `NO_TAG`."""

_TEST_PART = re.compile(r"(?<![a-z])test(?![a-z])", re.IGNORECASE)
_TRAIN_PART = re.compile(r"(?<![a-z])train(?![a-z])", re.IGNORECASE)

log = logging.getLogger(__name__)


class Marked(NamedTuple):
    """An MWE of a corpus."""

    tokens: tuple[int, ...]
    label: str
    category: str


class CorpusSentence(NamedTuple):
    """A sentence over UD's words: range rows and empty nodes are left out."""

    tree: Tree
    given: list[Given]
    mwes: list[Marked]


class DependencyCorpus(NamedTuple):
    sentences: list[CorpusSentence]
    profile: Profile


def is_conllu(path: PathLike) -> bool:
    """Whether a file, or each file of a folder, is named as CoNLL-U or cupt."""
    suffixes = set(map(format_suffix, data_files(path)))
    return bool(suffixes) and suffixes <= {".conllu", ".conllup", ".cupt"}


def read_corpus(
    paths: Iterable[PathLike],
    relations: Collection[str] = (),
    encoding: str = "utf-8",
    like: Profile | None = None,
) -> DependencyCorpus:
    """The sentences of files and folders. `marked_mentions` says what their MWEs are.

    All the columns are read, or those that the profile `like` has.
    """
    annotated = [each for path in paths for each in _annotated(path, relations, encoding)]
    blocks = [block for block, _ in annotated]
    tag_column = max(("UPOS", "XPOS"), key=lambda name: _is_mostly_set(blocks, name))
    like = like or Profile(tag_column=tag_column, has_lemmas=True, has_heads=True)
    words = [given_words(block, like) for block in blocks]
    counts = Counter(word.tag for sentence in words for word in sentence if word.tag)
    tags = {tag for tag, _ in counts.most_common(MAX_TAGS)}
    sentences = [
        _sentence(block, [word if word.tag in tags else _untagged(word) for word in given], mwes)
        for (block, mwes), given in zip(annotated, words, strict=True)
    ]
    clitics, elisions = _affixed(blocks)
    profile = Profile(
        tag_column=like.tag_column if tags else "",
        has_lemmas=any(word.lemma for sentence in words for word in sentence),
        has_heads=any(sentence[0].relation for sentence in words),
        multiword_tokens=usual_splits(_tokens_and_words(blocks)),
        clitics=clitics,
        elisions=elisions,
    )
    return DependencyCorpus(sentences, profile)


def _annotated(
    path: PathLike, relations: Collection[str], encoding: str
) -> Iterator[tuple[Block, list[Marked]]]:
    """The sentences that are annotated for MWEs. The others would be learned as having none."""
    files = announced_data_files(path)
    _refuse_a_test_part(files)
    for file in files:
        source = source_name(file)
        blocks = list(read_conllu(file, encoding))
        if not blocks:
            raise DataError(f"{source}: no sentences; give an annotated corpus")
        if broken := list(filter(has_broken_heads, blocks)):
            message = "%s: %d sentences have heads that make no tree, and so get none (line %d)."
            log.warning(message, source, len(broken), broken[0].line)
        unused = Unused(source, "sentences", "give a file whose MWEs are annotated")
        for block in blocks:
            mentions = marked_mentions(block, relations)
            # Some corpora write _ for the words outside the MWEs of an annotated sentence.
            if mentions is None and not (mentions := block.mentions()):
                unused.add(f"with _ in {MWE_COLUMN}, where * means no MWE", f"line {block.line}")
            else:
                yield block, _marked(mentions, block)
        unused.report(len(blocks))


def _refuse_a_test_part(files: Sequence[PathLike]) -> None:
    """A corpus comes with its test part, and a model that had seen it would score too well."""
    if any(_TRAIN_PART.search(Path(file).name) for file in files):
        for file in files:
            if _TEST_PART.search(Path(file).name):
                problem = "this folder holds a test part too; name the files that you mean"
                raise DataError(f"{source_name(file)}: {problem}")


def _marked(mentions: Sequence[Mention], block: Block) -> list[Marked]:
    return [
        Marked(mention.tokens, label, mention.label or parseme_category(label) or "NID")
        for mention in mentions
        if (label := mention_label(mention, block))
    ]


def _is_mostly_set(blocks: Sequence[Block], column: str) -> bool:
    values = [value for block in blocks for value in block.column(column)]
    return 2 * values.count(UNSET) < len(values)


def _untagged(word: Given) -> Given:
    return word._replace(tag="")


def _sentence(block: Block, given: list[Given], mwes: list[Marked]) -> CorpusSentence:
    tagged = [word if word.tag else word._replace(tag=NO_TAG) for word in given]
    forms = block.column("FORM")
    leaves = [Tree(word.tag, (), form) for word, form in zip(tagged, forms, strict=True)]
    mentions = [Mention(mwe.label, mwe.tokens) for mwe in mwes]
    heads = given_heads(given)
    if max(depths(heads) or [0]) > MAX_DEPTH // 2:
        problem = f"the heads are over {MAX_DEPTH // 2} levels deep; cut the sentence up"
        raise DataError.at(block.source, block.line, problem)
    name = partial(phrase_label, tagged) if given[0].relation else _no_phrase
    return CorpusSentence(phrase_tree(leaves, heads, mentions, name), given, mwes)


def _no_phrase(head: int, dependents: Sequence[int]) -> None:
    return None


def _tokens_and_words(blocks: Iterable[Block]) -> Iterator[tuple[str, Sequence[str]]]:
    for block in blocks:
        tokens, words = block.tokens(), block.column("FORM")
        for form, (_, start, end) in zip(forms_of(block, tokens), tokens, strict=True):
            yield form, words[start:end]


def _affixed(blocks: Iterable[Block]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The clitics and the elided words, from where the text has no space between two words."""
    before: defaultdict[str, set[str]] = defaultdict(set)
    after: defaultdict[str, set[str]] = defaultdict(set)
    for block in blocks:
        tokens = block.tokens()
        placed = zip(forms_of(block, tokens), text_of(block, tokens)[1], strict=True)
        joined = [(a, b) for (a, (_, end)), (b, (start, _)) in pairwise(placed) if end == start]
        words = block.column("FORM")
        joined += [pair for _, start, end in tokens for pair in pairwise(words[start:end])]
        for first, second in joined:
            first, second = key_of(first).lower(), key_of(second).lower()
            if first[-1].isalpha():
                before[second].add(first)
            if second[0].isalpha():
                after[first].add(second)
    return affixed_words(before), affixed_words(after)
