"""The tagger from end to end: training, its file, and tagging."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any

from tsg.arrays import Floats
from tsg.errors import DataError, SettingError, require
from tsg.formats.conllu_blocks import COLUMNS, UNSET, Block, read_blocks, read_conllu
from tsg.formats.files import STANDARD_STREAM, PathLike, as_paths, read_lines, source_name
from tsg.formats.outputs import check_outputs
from tsg.formats.packed import pack, read_packed
from tsg.formats.writing import replacing
from tsg.lang.keys import normalise
from tsg.morph.analysis import ParsedBlock, analyse
from tsg.morph.classifier import Classifier, check_tagged
from tsg.morph.embeddings import read_embeddings
from tsg.morph.scores import Scores, score
from tsg.morph.settings import PRESETS
from tsg.morph.tags import Tag, read_tags, report_untagged, with_tags
from tsg.pipeline.model import Model, as_model, migrations, shipped_model
from tsg.pipeline.model.overrides import override
from tsg.pipeline.parse.parser import InputKind, Parser
from tsg.trees.sentence import Sentence
from tsg.words.encoder import Encoder

FORMAT_VERSION = migrations.FORMAT_VERSION
"""The file holds a parser, whose format is all that has changed from one version to the next."""
_KIND = "tagger"


@dataclass(frozen=True, kw_only=True)
class Tagger:
    """A classifier, and the parser whose trees it learned from."""

    classifier: Classifier
    parser_model: Model
    probe: Floats | None = None
    """Any encoder's vector for one word, to notice if its name comes to mean other weights."""

    def __post_init__(self) -> None:
        shape = (0,) if self.probe is None else self.probe.shape
        require(shape == (self.classifier.numbers - 1,), "the probe has the wrong shape")

    @classmethod
    def read(cls, path: PathLike) -> Tagger:
        return read_packed(path, cls, _KIND, FORMAT_VERSION, _migrate)

    def save(self, path: PathLike) -> None:
        packed = pack(self, _KIND, FORMAT_VERSION)
        with replacing(path) as stream:
            stream.write(packed)

    def tag(self, text: str, *, input: InputKind = "text") -> list[Block]:
        """The sentences of a text as CoNLL-U, with a tag in each word's MISC."""
        return list(self._tag_lines(text.split("\n"), "<text>", input))

    def tag_file(
        self, path: PathLike, *, input: InputKind = "conllu", encoding: str = "utf-8"
    ) -> Iterator[Block]:
        """As `tag`, for a file that is read as it goes."""
        return self._tag_lines(read_lines(path, encoding), source_name(path), input)

    def evaluate(self, gold: PathLike, *, encoding: str = "utf-8") -> Scores:
        """Tag a projected file afresh, and score the result."""
        predicted = self._predict(read_conllu(gold, encoding))
        return score(((sentence.block, tags) for sentence, tags in predicted), source_name(gold))

    def _tag_lines(self, lines: Iterable[str], source: str, input: InputKind) -> Iterator[Block]:
        if input == "conllu":
            for sentence, tags in self._predict(_read_parsed(lines, source)):
                yield with_tags(sentence.block, tags)
            return
        if not self.classifier.settings.raw_text:
            raise SettingError(
                "this tagger needs dependencies, which raw text lacks; "
                "give it parsed CoNLL-U, or train one with tsg morph train --raw-text"
            )
        sentences = self._parser.read(lines, source, input=input)
        for sentence, tags in self._predict(_as_block(s) for s in sentences if s.tokens):
            yield with_tags(sentence.block.with_column("XPOS", sentence.tags), tags)

    def _predict(self, blocks: Iterable[Block]) -> Iterator[tuple[ParsedBlock, list[Tag]]]:
        raw_text = self.classifier.settings.raw_text
        for batch in analyse(blocks, self._parser, raw_text=raw_text, encoder=self._encoder):
            yield from zip(batch, self.classifier.predict(batch), strict=True)

    @cached_property
    def _parser(self) -> Parser:
        return Parser(self.parser_model)

    @cached_property
    def _encoder(self) -> Encoder | None:
        name = self.classifier.settings.encoder
        if name is None or self.probe is None:
            return None
        return Encoder(name).checked(self.probe)


def train(
    projected: PathLike | Iterable[PathLike],
    output: PathLike | None = None,
    *,
    parser: PathLike | Model | None = None,
    embeddings: PathLike | None = None,
    encoding: str = "utf-8",
    preset: str = "best",
    **settings: object,
) -> Tagger:
    """Learn from CoNLL-U with tags in MISC. `settings` are those of `Settings`.

    `parser` is by default the shipped English model, and `embeddings` a file in GloVe's format.
    """
    chosen, paths = override(PRESETS, preset, settings), as_paths(projected)
    if embeddings and chosen.classifier != "network":
        raise SettingError("only the network takes embeddings; drop one of the two")
    if output == STANDARD_STREAM:
        raise SettingError("a tagger does not go to standard output; name a file")
    parser = parser or shipped_model("english")
    inputs = [*paths, embeddings, None if isinstance(parser, Model) else parser]
    if chosen.encoder and Path(chosen.encoder).is_dir():
        chosen = replace(chosen, encoder=str(Path(chosen.encoder).resolve()))
        inputs.append(chosen.encoder)
    check_outputs([output], inputs)
    files = [list(read_conllu(path, encoding)) for path in paths]
    blocks = list(chain.from_iterable(files))
    check_tagged(blocks)
    for path, file in zip(paths, files, strict=True):
        untagged = [block.line for block in file if set(read_tags(block)) == {None}]
        report_untagged(source_name(path), untagged, len(file))
    words = {normalise(form).lower() for block in blocks for form in block.column("FORM")}
    vectors = read_embeddings(embeddings, words, encoding) if embeddings else None
    model = as_model(parser)
    encoder = None if chosen.encoder is None else Encoder(chosen.encoder)
    batches = analyse(blocks, Parser(model), raw_text=chosen.raw_text, encoder=encoder)
    tagger = Tagger(
        classifier=Classifier.fit(list(chain.from_iterable(batches)), chosen, vectors),
        parser_model=model,
        probe=encoder.probe() if encoder else None,
    )
    if output is not None:
        tagger.save(output)
    return tagger


def _migrate(tagger: Any, version: int) -> Any:
    return tagger | {"parser_model": migrations.migrate(tagger["parser_model"], version)}


def _read_parsed(lines: Iterable[str], source: str) -> Iterator[Block]:
    blocks = read_blocks(lines, source)
    try:
        return chain(list(islice(blocks, 1)), blocks)
    except DataError as error:
        raise DataError(f"{error}. If this is raw text, add --input text") from None


def _as_block(sentence: Sentence) -> Block:
    joined = [before[1] == after[0] for before, after in pairwise(sentence.offsets)] + [False]
    rows = [
        [str(word + 1), form, *[UNSET] * 7, "SpaceAfter=No" if joined[word] else UNSET]
        for word, form in enumerate(sentence.tokens)
    ]
    comments = [f"# sent_id = {sentence.id}", f"# text = {' '.join(sentence.text.split())}"]
    return Block(sentence.source, 1, COLUMNS, comments, rows)
