"""The parser: sentences in, trees and expressions out."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

from tsg.errors import SettingError
from tsg.formats import text as plain
from tsg.formats.collector import collector_paused
from tsg.formats.conllu import read_conllu_sentences
from tsg.formats.expression_list import ListedExpression
from tsg.formats.files import PathLike, as_paths, format_suffix, read_lines, source_name
from tsg.formats.given import LexiconLike
from tsg.lang.tokenise import Tokeniser
from tsg.lang.ud import NO_COLUMNS
from tsg.lang.universal import is_verbal
from tsg.mwe.analysis import Analysis
from tsg.parallel.batches import in_batches
from tsg.pipeline.model import Model, ModelLike, as_model
from tsg.pipeline.parse.analyser import Analyser
from tsg.pipeline.parse.batches import map_sentences, sentence_size
from tsg.pipeline.parse.homographs import with_homographs_settled
from tsg.pipeline.parse.kbest import MAX_KBEST, best_trees
from tsg.pipeline.parse.listed import lexicon_name, read_lexicon, with_entries
from tsg.pipeline.parse.results import pieces_of, result
from tsg.trees.display import Results
from tsg.trees.sentence import ParsedSentence, Sentence

InputKind = Literal["text", "lines", "tokens", "conllu"]

_TOKENS_WITH_DERIVATIONS = 400
"""The size of a batch whose charts keep their derivations, which take much memory."""


class Analysed(NamedTuple):
    """A sentence's result, and what lies behind it."""

    sentence: ParsedSentence
    pieces: list[Analysis]


def load(
    model: ModelLike = None,
    *,
    threshold: float | None = None,
    lexicon: LexiconLike | None = None,
    encoding: str = "utf-8",
    verbal: bool = False,
    kbest: int = 0,
) -> Parser:
    """A parser for a model or its file; by default, the shipped French one.

    It reports the MWEs whose probability is above `threshold`. `lexicon` is a list of further
    expressions to look for: a file with this `encoding`, or the expressions themselves, each alone
    or paired with a label. With `verbal`, sentences list only their verbal MWEs. With `kbest`,
    they also list so many of their best trees.
    """
    parser = Parser(as_model(model), threshold=threshold, verbal=verbal, kbest=kbest)
    if lexicon is not None:
        parser.add_lexicon(lexicon, encoding=encoding)
    return parser


class Parser:
    """Any number of threads may use one parser at the same time."""

    def __init__(
        self, model: Model, *, threshold: float | None = None, verbal: bool = False, kbest: int = 0
    ) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise SettingError(f"the threshold is a probability, from 0 to 1, not {threshold}")
        if not 0 <= kbest <= MAX_KBEST:
            raise SettingError(f"ask for 0 to {MAX_KBEST} best trees, not {kbest}")
        self.analyser = Analyser(model, threshold)
        self._threshold, self._verbal, self._kbest = threshold, verbal, kbest
        self._adding = threading.Lock()

    def __reduce__(self) -> tuple[Callable[..., Parser], tuple[Model, float | None, bool, int]]:
        return _rebuild, (self.model, self._threshold, self._verbal, self._kbest)

    def __repr__(self) -> str:
        return f"<Parser of {self.model!r}>"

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
        return Results(self.parse_sentences(self.read(lines, "<text>", input=input), jobs=jobs))

    def parse_tokens(
        self, tokens: Iterable[str], tags: Iterable[str] | None = None
    ) -> ParsedSentence:
        """The sentence of exactly these tokens. Any `tags` are kept, but an empty one is free."""
        sentence = plain.sentence_of_tokens(tokens)
        sentence.given_tags = None if tags is None else tuple(tags)
        return self.parse_batch([sentence])[0]

    def parse_files(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        input: InputKind = "text",
        tag_column: str | None = None,
        words_only: bool = False,
        encoding: str = "utf-8",
        jobs: int | None = 1,
        scheduler: str | None = None,
    ) -> Iterator[ParsedSentence]:
        """The sentences of files, in order and as they are read.

        With `words_only`, a model that was trained on CoNLL-U ignores the lemmas, tags and heads.
        """
        sentences = self.read_files(
            paths, input=input, tag_column=tag_column, words_only=words_only, encoding=encoding
        )
        return self.parse_sentences(sentences, jobs=jobs, scheduler=scheduler)

    def parse_sentences(
        self, sentences: Iterable[Sentence], *, jobs: int | None = 1, scheduler: str | None = None
    ) -> Iterator[ParsedSentence]:
        return map_sentences(self, Parser.parse_batch, sentences, jobs, scheduler)

    def read(
        self,
        lines: Iterable[str],
        source: str,
        *,
        input: InputKind,
        tag_column: str | None = None,
        words_only: bool = False,
    ) -> Iterator[Sentence]:
        """Sentences as this model's treebank would have cut them."""
        if tag_column and input != "conllu":
            raise SettingError("given tags come from a column of CoNLL-U; add --input conllu")
        if tag_column and words_only:
            raise SettingError("--tags and --words-only exclude each other")
        profile = self.model.profile
        match input:
            case "text" | "lines":
                read = plain.read_running_text if input == "text" else plain.read_sentence_lines
                sentences: Iterator[Sentence] = (
                    with_homographs_settled(sentence, self.tokeniser, self.parse_batch)
                    for sentence in read(lines, source, self.tokeniser)
                )
                return map(profile.split_tokens, sentences) if profile else sentences
            case "tokens":
                return plain.read_token_lines(lines, source)
            case "conllu" if profile:
                used = NO_COLUMNS if words_only else profile
                other = None if tag_column == profile.tag_column else tag_column
                return read_conllu_sentences(lines, source, tag_column=other, profile=used)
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
        words_only: bool = False,
        encoding: str = "utf-8",
    ) -> Iterator[Sentence]:
        for path in as_paths(paths):
            name = source_name(path)
            if input != "conllu" and format_suffix(path) in (".conllu", ".cupt"):
                raise SettingError(f"{name} has a word a line, in columns; add --input conllu")
            lines = read_lines(path, encoding)
            yield from self.read(
                lines, name, input=input, tag_column=tag_column, words_only=words_only
            )

    def find_contractions(self, words: Sequence[str]) -> dict[int, str]:
        """The contractions that are written as two words, each under the index of its first."""
        return self.model.language.contracted_words.find(words, self.analyser.likeliest_tags)

    def parse_batch(self, sentences: Sequence[Sentence]) -> list[ParsedSentence]:
        if self._kbest:
            batches = in_batches(sentences, sentence_size, _TOKENS_WITH_DERIVATIONS)
            return [parsed for batch in batches for parsed in self._with_best_trees(batch)]
        analyses = self.analyser.analyse(sentences)
        return [self._result(each, pieces_of(each, analyses)) for each in sentences]

    def analyse(
        self, sentences: Sequence[Sentence], *, derivations: bool = False, legible: bool = True
    ) -> list[Analysed]:
        """As `parse_batch`, but it keeps the charts and the candidates.

        If those are `legible`, so are the facts about them.
        """
        analyses = self.analyser.analyse(sentences, derivations=derivations, legible=legible)
        pieces = [pieces_of(sentence, analyses) for sentence in sentences]
        return list(map(Analysed, map(self._result, sentences, pieces), pieces))

    @collector_paused()
    def _with_best_trees(self, sentences: Sequence[Sentence]) -> list[ParsedSentence]:
        analysed = self.analyse(sentences, derivations=True, legible=False)
        for parsed, pieces in analysed:
            parsed.kbest = tuple(best_trees(pieces, parsed.tokens, self._kbest))
        return [parsed for parsed, _ in analysed]

    def _result(self, sentence: Sentence, pieces: Sequence[Analysis]) -> ParsedSentence:
        parsed = result(sentence, pieces, self.model.language)
        parsed.has_own_categories = self.model.profile is not None
        if self._verbal:
            parsed.mwes = tuple([mwe for mwe in parsed.mwes if is_verbal(mwe.label)])
        return parsed

    @collector_paused()
    def add_lexicon(self, path: LexiconLike, *, encoding: str = "utf-8") -> None:
        """Look for the expressions in a list too, in any inflection."""
        self.add_entries(read_lexicon(path, encoding, self.model.tables), lexicon_name(path))

    def add_entries(self, entries: Iterable[ListedExpression], source: str) -> None:
        """As `add_lexicon`, for a list that has been read from a `source`."""
        with self._adding:
            finder = with_entries(entries, source, self.analyser, self.tokeniser)
            self.analyser.model = replace(self.model, finder=finder)


def with_lexicon(model: Model, entries: Iterable[ListedExpression], path: LexiconLike) -> Model:
    """A model that also looks for the entries that were read from a list."""
    parser = Parser(model)
    parser.add_entries(entries, lexicon_name(path))
    return parser.model


def _rebuild(model: Model, threshold: float | None, verbal: bool, kbest: int) -> Parser:
    return Parser(model, threshold=threshold, verbal=verbal, kbest=kbest)
