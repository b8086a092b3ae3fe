"""Counting the lemmas of raw text, for the sources of evidence that measure association."""

from __future__ import annotations

from collections.abc import Sequence

from tsg.formats.files import PathLike
from tsg.mwe.counts import LemmaCounts
from tsg.pipeline.model import Model
from tsg.pipeline.parse.batches import map_sentences
from tsg.pipeline.parse.parser import Parser
from tsg.pipeline.train.stages import Runner
from tsg.trees.sentence import Sentence


def count_text(
    runner: Runner, model: Model, texts: Sequence[PathLike], encoding: str
) -> LemmaCounts:
    counts: LemmaCounts | None = runner.checkpoint.load({"text": LemmaCounts}).get("text")
    if counts is None:
        parser = Parser(model)
        sentences = parser.read_files(texts, encoding=encoding)
        by_sentence = map_sentences(parser, _count, sentences, runner.jobs, runner.scheduler)
        counts = LemmaCounts.total(by_sentence)
        runner.checkpoint.save("text", counts)
    return counts


def _count(parser: Parser, sentences: list[Sentence]) -> list[LemmaCounts]:
    return [LemmaCounts.of(pieces) for _, pieces in parser.analyse(sentences)]
