"""The parser: sentences in, trees and expressions out."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal

import numpy as np

from tsg.arrays import Doubles
from tsg.errors import DataError, SettingError
from tsg.formats import text as plain
from tsg.formats.conllu import read_conllu_sentences
from tsg.formats.expression_list import ListedExpression
from tsg.formats.files import PathLike, as_paths, read_lines, source_name
from tsg.lang.keys import sentence_keys
from tsg.lang.language import Member
from tsg.lang.tokenise import Tokeniser
from tsg.lang.universal import is_verbal
from tsg.mwe.candidates import Candidate
from tsg.pipeline.analyser import Analyser, Piece
from tsg.pipeline.batches import map_sentences
from tsg.pipeline.listed import listed_views, read_lexicon
from tsg.pipeline.model import Model, ModelLike, as_model
from tsg.trees.sentence import Expression, ParsedSentence, Sentence, Status, has_gap, unbroken_spans
from tsg.trees.symbols import Symbol, restore
from tsg.trees.tree import ROOT, Tree

InputKind = Literal["text", "lines", "tokens", "conllu"]

_ROOT = Symbol("root", (ROOT,))


def load(
    model: ModelLike = None,
    *,
    threshold: float | None = None,
    lexicon: PathLike | None = None,
    encoding: str = "utf-8",
    verbal: bool = False,
) -> Parser:
    """A parser for a model or its file; by default, the shipped French one.

    It reports the MWEs whose probability is above `threshold`. `lexicon` is a list of further
    expressions to look for, in a file with this `encoding`. With `verbal`, sentences list only
    their verbal MWEs.
    """
    parser = Parser(as_model(model), threshold=threshold, verbal=verbal)
    if lexicon is not None:
        parser.add_lexicon(lexicon, encoding=encoding)
    return parser


class Parser:
    """Safe to share between threads, which take turns; `jobs` is what uses more cores."""

    def __init__(
        self, model: Model, *, threshold: float | None = None, verbal: bool = False
    ) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise SettingError(f"the threshold is a probability, from 0 to 1, not {threshold}")
        self.analyser = Analyser(model, threshold)
        self._threshold, self._verbal = threshold, verbal
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Callable[..., Parser], tuple[Model, float | None, bool]]:
        return _rebuild, (self.model, self._threshold, self._verbal)

    @property
    def model(self) -> Model:
        return self.analyser.model

    @cached_property
    def tokeniser(self) -> Tokeniser:
        return self.model.tokeniser()

    def parse(
        self, text: str, *, input: InputKind = "text", jobs: int | None = 1
    ) -> list[ParsedSentence]:
        """The sentences of a text. With `jobs=None`, all cores work on them."""
        if not isinstance(text, str):
            raise TypeError("parse takes a string; for a list of tokens, call parse_tokens")
        if input == "conllu":  # elsewhere, offsets count the mark
            text = text.removeprefix("\ufeff")
        lines = text.removesuffix("\n").split("\n") if text else []
        return list(self.parse_sentences(self.read(lines, "<text>", input=input), jobs=jobs))

    def parse_tokens(
        self, tokens: Iterable[str], tags: Iterable[str] | None = None
    ) -> ParsedSentence:
        """The sentence of exactly these tokens. Any `tags` are kept, but an empty one is free."""
        sentence = plain.sentence_of_tokens(tokens)
        sentence.given_tags = None if tags is None else tuple(tags)
        return self.parse_sentence(sentence)

    def parse_files(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        input: InputKind = "text",
        tag_column: str | None = None,
        encoding: str = "utf-8",
        jobs: int | None = 1,
        scheduler: str | None = None,
    ) -> Iterator[ParsedSentence]:
        """The sentences of files, in order and as they are read."""
        sentences = self.read_files(paths, input=input, tag_column=tag_column, encoding=encoding)
        return self.parse_sentences(sentences, jobs=jobs, scheduler=scheduler)

    def parse_sentences(
        self, sentences: Iterable[Sentence], *, jobs: int | None = 1, scheduler: str | None = None
    ) -> Iterator[ParsedSentence]:
        return map_sentences(self, Parser.parse_sentence, sentences, jobs, scheduler)

    def read(
        self, lines: Iterable[str], source: str, *, input: InputKind, tag_column: str | None = None
    ) -> Iterator[Sentence]:
        """Sentences as this model's treebank would have cut them."""
        if tag_column and input != "conllu":
            raise SettingError("given tags come from a column of CoNLL-U; add --input conllu")
        match input:
            case "text":
                return plain.read_running_text(lines, source, self.tokeniser)
            case "lines":
                return plain.read_sentence_lines(lines, source, self.tokeniser)
            case "tokens":
                return plain.read_token_lines(lines, source)
            case "conllu":
                join = self.find_contractions
                return read_conllu_sentences(lines, source, tag_column=tag_column, join=join)
        raise SettingError(f"the input is text, lines, tokens or conllu, not {input!r}")

    def read_files(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        input: InputKind = "text",
        tag_column: str | None = None,
        encoding: str = "utf-8",
    ) -> Iterator[Sentence]:
        for path in as_paths(paths):
            name = source_name(path)
            if input != "conllu" and name.removesuffix(".gz").endswith((".conllu", ".cupt")):
                raise SettingError(f"{name} has a word a line, in columns; add --input conllu")
            lines = read_lines(path, encoding)
            yield from self.read(lines, name, input=input, tag_column=tag_column)

    def find_contractions(self, words: Sequence[str]) -> dict[int, str]:
        """The contractions that are written as two words, each under the index of its first."""
        with self._lock:
            return self.model.language.contracted_words.find(words, self.analyser.likeliest_tags)

    def analyse(self, sentence: Sentence, *, derivations: bool = False) -> list[Piece]:
        """All that lies behind a sentence's parse: charts, candidates and their evidence."""
        with self._lock:
            return list(self._pieces(sentence, derivations=derivations))

    def parse_sentence(self, sentence: Sentence) -> ParsedSentence:
        with self._lock:
            return self.assemble(sentence, self._pieces(sentence, derivations=False))

    def assemble(self, sentence: Sentence, pieces: Iterable[Piece]) -> ParsedSentence:
        """The record of an analysis, in the user's own characters."""
        tags: list[str] = []
        lemmas: list[str] = []
        heads: list[int] = []
        children: list[Tree] = []
        mwes: list[Expression] = []
        status: Status = "empty"
        for piece in pieces:
            status = "ok" if piece.start == 0 and piece.chart is not None else "partial"
            view, length = piece.view, len(piece.view.tags)
            tokens = sentence.tokens[piece.start : piece.start + length]
            tags += view.tags
            lemmas += self.analyser.vocabulary.lemmas(view.words, view.tags)
            heads += [head if head < 0 else piece.start + head for head in view.heads]
            leaves = [Tree(tag, (), token) for tag, token in zip(view.tags, tokens, strict=True)]
            tree = restore(leaves, [*piece.brackets, (0, length, _ROOT)])
            children += tree.children
            chosen = piece.mwes if self.model.finder else self._joined(piece.mwes, tree)
            chosen = sorted(chosen, key=Candidate.place)
            mwes += [self.expression(sentence, piece, mwe) for mwe in chosen]
        return ParsedSentence(
            source=sentence.source,
            id=sentence.id,
            start=sentence.start,
            text=sentence.text,
            tokens=sentence.tokens,
            offsets=sentence.offsets,
            given_tags=sentence.given_tags,
            conllu=sentence.conllu,
            tags=tuple(tags),
            lemmas=tuple(lemmas),
            tree=Tree(ROOT, tuple(children)),
            status=status,
            mwes=tuple([mwe for mwe in mwes if not self._verbal or is_verbal(mwe.label)]),
            heads=tuple(heads),
        )

    def expression(self, sentence: Sentence, piece: Piece, candidate: Candidate) -> Expression:
        """Any of a piece's candidates, chosen or not, as an expression."""
        view, labels = piece.view, self.analyser.labels(piece, candidate)
        words = [view.words[token] for token in candidate.tokens]
        lemmas = self.analyser.vocabulary.lemmas(words, [view.tags[t] for t in candidate.tokens])
        members = [
            Member(word.lower, lemma, view.roles[token])
            for word, lemma, token in zip(words, lemmas, candidate.tokens, strict=True)
        ]
        tokens = tuple([piece.start + token for token in candidate.tokens])
        offsets = tuple(
            [
                (sentence.offsets[a][0], sentence.offsets[b - 1][1])
                for a, b in unbroken_spans(tokens)
            ]
        )
        return Expression(
            label=labels.label,
            text=" ".join([sentence.text[start:end] for start, end in offsets]),
            lemma=self.model.language.cite(members, labels.label),
            tokens=tokens,
            offsets=offsets,
            probability=candidate.probability,
            category=labels.category if labels.category != labels.label else None,
        )

    def add_lexicon(self, path: PathLike, *, encoding: str = "utf-8") -> None:
        """Look for the expressions in a list too, in any inflection."""
        self.add_entries(read_lexicon(path, encoding))

    def add_entries(self, entries: Iterable[ListedExpression]) -> None:
        """As `add_lexicon`, for a list that has been read."""
        finder = self.model.finder
        if finder is None or "training" not in finder.evidence.names:
            raise SettingError(
                "this model does not look expressions up, so it takes no lexicon; "
                "train one with the preset best, on a treebank that has MWEs"
            )
        listed = listed_views(entries, self.analyser, self.tokeniser)
        known = finder.evidence.known.with_listed(listed, self.model.language)
        finder = replace(finder, evidence=replace(finder.evidence, known=known))
        self.analyser.model = replace(self.model, finder=finder)

    def _joined(self, mwes: list[Candidate], tree: Tree) -> list[Candidate]:
        """The MWEs, with those brackets joined that the treebank writes around a gap."""
        for _, tokens in self.model.language.mentions(tree):
            if has_gap(tokens):
                halves = [mwe for mwe in mwes if mwe.tokens[0] in tokens]
                weaker = min(halves, key=lambda mwe: mwe.probability)
                mwes = [mwe for mwe in mwes if mwe not in halves] + [replace(weaker, tokens=tokens)]
        return mwes

    def _pieces(self, sentence: Sentence, *, derivations: bool) -> Iterator[Piece]:
        if sentence.tokens:
            keys, allowed = sentence_keys(sentence.tokens), self._allowed_tags(sentence)
            yield from self.analyser.analyse(keys, allowed, derivations=derivations)

    def _allowed_tags(self, sentence: Sentence) -> Doubles | None:
        given, tags = sentence.given_tags, self.analyser.tags
        if given is None:
            return None
        place = f"{sentence.source}, sentence {sentence.id}"
        if len(given) != len(sentence.tokens):
            raise DataError(f"{place}: {len(given)} tags for {len(sentence.tokens)} tokens")
        if unknown := [tag for tag in given if tag and tag not in tags]:
            raise DataError(
                f"{place}: the model has no tag {unknown[0]!r}; "
                f"let it do the tagging, or use its tags: {' '.join(tags)}"
            )
        return np.array([[tag in ("", known) for known in tags] for tag in given], float)


def _rebuild(model: Model, threshold: float | None, verbal: bool) -> Parser:
    return Parser(model, threshold=threshold, verbal=verbal)
