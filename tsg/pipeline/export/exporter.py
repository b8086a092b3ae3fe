"""Parsing with another decoder: the grammar, the input that it needs, and its output restored."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from tsg.errors import DataError, SettingError
from tsg.grammar.pcfg import ANY_WORD
from tsg.lang.keys import sentence_keys
from tsg.pipeline.export.names import Names
from tsg.pipeline.export.writers import WRITERS
from tsg.pipeline.model import ModelLike, as_model
from tsg.pipeline.parse.parser import Parser
from tsg.trees.tree import ROOT, Tree

_DISCODOP_FAILURE = f"({ROOT} (NOPARSE "

_log = logging.getLogger(__name__)


class Exporter:
    """Serves a model or its file; by default, the shipped French one."""

    def __init__(self, model: ModelLike = None) -> None:
        self.model = as_model(model)
        pcfg = self.model.grammar.pcfg
        self._names = Names(pcfg, by_tag=self.model.word_model.reads_lemmas)
        self._tagged_terminals = {
            (terminal, pcfg.symbols[tag].labels[0])
            for tag, _, _, terminal in pcfg.rules[pcfg.terminal >= 0].tolist()
        }

    @cached_property
    def parser(self) -> Parser:
        """The model's own parser, whose readers cut text as the grammar expects."""
        return Parser(self.model)

    def grammar(self, format: str) -> Iterator[str]:
        """The lines of the grammar for `cdec`, `discodop` or `nltk`, with their line feeds."""
        if format not in WRITERS:
            raise SettingError(f"the format is one of {', '.join(WRITERS)}, not {format!r}")
        if self.model.word_model.size():
            _log.info(
                "The export holds the grammar alone: without the model's tag probabilities, "
                "span scores and MWE evidence, it is less accurate than tsg parse."
            )
        return WRITERS[format](self.model.grammar, self._names)

    def terminals(self, tokens: Sequence[str]) -> list[str]:
        """What the other decoder must be given for a sentence, in any format."""
        if isinstance(tokens, str) or "" in tokens:
            raise DataError("give a list of tokens, none of them empty")
        analyser = self.parser.analyser
        if not tokens:
            return []
        tagged = analyser.tag(analyser.words(tokens))
        terminals = map(analyser.chart_parser.word_scorer.terminal, tagged.words, tagged.lemmas)
        # A word keeps its own terminal only if the grammar lets it have the likeliest tag.
        return [
            self._names.terminal(own if (own, tag) in self._tagged_terminals else ANY_WORD, tag)
            for own, tag in zip(terminals, tagged.tags, strict=True)
        ]

    def restore(self, parse: str, tokens: Sequence[str]) -> Tree:
        """The other decoder's bracketed tree, in treebank labels and over the sentence's tokens.

        An empty `parse` means that there was none, and gives the tagged words under the root.
        """
        terminals = self.terminals(tokens)
        if not _failed(parse):
            return self._names.tree(parse, terminals, tokens)
        tags = self.parser.analyser.likeliest_tags(sentence_keys(tokens)) if tokens else []
        tagged = zip(tags, tokens, strict=True)
        return Tree(ROOT, tuple([Tree(tag, (), token) for tag, token in tagged]))

    def restore_all(
        self, parses: Iterable[str], sentences: Iterable[Sequence[str]], source: str = "<parses>"
    ) -> Iterator[Tree]:
        """A tree for each sentence. An empty one has no line in `parses`: decoders skip those."""
        lines, number, failures = iter(parses), 0, 0
        for tokens in sentences:
            parse = next(lines, None) if tokens else ""
            number += bool(tokens)
            if parse is None:
                problem = "the parses end before the sentences; see why the decoder stopped"
                raise DataError.at(source, number, problem)
            failures += bool(tokens) and _failed(parse)
            try:
                yield self.restore(parse, tokens)
            except DataError as error:
                raise DataError.at(source, number, str(error)) from None
        if any(line.strip() for line in lines):
            problem = "there are more parses than sentences; give all those that were decoded"
            raise DataError.at(source, number + 1, problem)
        if failures:
            _log.warning(
                "Sentences with no parse, whose trees are flat: %d of %d.", failures, number
            )


def _failed(parse: str) -> bool:
    return not parse.strip() or parse.startswith(_DISCODOP_FAILURE)
