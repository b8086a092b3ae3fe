"""Adapting a model to some more annotated sentences, without the data that it was trained on.

The model parses the sentences, and `reweighing` changes its finder to suit them. The grammar and
the tagger stay as they are.
"""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tsg.errors import DataError, SettingError
from tsg.formats.conllu_columns import relation_names
from tsg.formats.conllu_trees import is_conllu, read_corpus
from tsg.formats.files import STANDARD_STREAM, PathLike, as_paths, format_suffix, source_name
from tsg.formats.outputs import check_outputs
from tsg.formats.treebank import read_treebank
from tsg.lang.ud import UNIVERSAL
from tsg.lang.universal import is_verbal
from tsg.mwe.candidates import Labels, Tokens
from tsg.mwe.examples import Coverage, Example, with_annotated_types
from tsg.pipeline.model import Model, ModelLike, as_model
from tsg.pipeline.parse.analyser import Analyser
from tsg.pipeline.parse.listed import read_lexicon
from tsg.pipeline.parse.parser import with_lexicon
from tsg.pipeline.train.corpus import gold_sentence
from tsg.pipeline.train.reading import FOLDS, gold_sentences, layers_beside
from tsg.pipeline.train.reweighing import Folded, reweigh
from tsg.pipeline.train.supplements import read_supplements
from tsg.trees.sentence import Given

_log = logging.getLogger(__name__)


class _Sentence(NamedTuple):
    keys: Sequence[str]
    mentions: dict[Tokens, Labels]
    coverage: Coverage
    given: Sequence[Given] | None = None


def adapt(
    corpus: PathLike | Iterable[PathLike],
    output: PathLike | None = None,
    *,
    model: ModelLike = None,
    corrections: bool = False,
    mwes: PathLike | Iterable[PathLike] | None = None,
    relations: Iterable[str] = (),
    lexicon_file: PathLike | None = None,
    encoding: str = "utf-8",
    list_encoding: str = "utf-8",
) -> Model:
    """A model, by default the shipped French one, that has also learned from a corpus.

    The corpus is files of cupt, CoNLL-U or trees. If its sentences are `corrections`, they teach
    only about the expressions that they hold. The other arguments are those of `train`. With a
    `lexicon_file`, the corpus may be empty, and the model then just gains that list.
    """
    paths, base = as_paths(corpus), as_model(model)
    treebanks = [path for path in paths if not is_conllu(path)]
    relations = relation_names(relations)
    if mwes and not treebanks:
        raise SettingError("a corpus of CoNLL-U or cupt holds its own MWEs; drop --mwes")
    if relations and len(treebanks) == len(paths):
        raise SettingError("relations are those of CoNLL-U; drop --relations, or train on that")
    if output == STANDARD_STREAM:
        raise SettingError("a model does not go to standard output; name a file")
    if base.finder is None:
        raise SettingError("this model weighs no evidence, so it can't be adapted; train a new one")
    layers = layers_beside(treebanks) if mwes is None else as_paths(mwes)
    if not (paths or lexicon_file):
        raise SettingError("there is nothing to adapt the model to; name a corpus or a lexicon")
    model_file = None if isinstance(model, Model | None) else model
    check_outputs([output], [*paths, *layers, lexicon_file, model_file])

    entries = read_lexicon(lexicon_file, list_encoding, base.tables) if lexicon_file else []
    adapted = _taught(base, paths, layers, relations, encoding, corrections) if paths else base
    if lexicon_file:
        adapted = with_lexicon(adapted, entries, lexicon_file)
    if output is not None:
        adapted.save(output)
    return adapted


def _taught(
    base: Model,
    paths: Sequence[PathLike],
    layers: Sequence[PathLike],
    relations: Collection[str],
    encoding: str,
    corrections: bool,
) -> Model:
    """The model with what a corpus teaches. The `layers` hold the MWEs of its treebanks."""
    assert base.finder is not None
    treebanks = [path for path in paths if not is_conllu(path)]
    others = [path for path in paths if path not in treebanks]
    sentences = list(_without_trees(base, others, relations, encoding)) if others else []
    if treebanks:
        trees = read_treebank(treebanks, encoding=encoding)
        gold = gold_sentences(trees, base.language, layers, encoding)
        sentences += [_Sentence(each.keys, each.mentions, Coverage.ALL) for each in gold]
    if not sentences:
        raise DataError(f"{', '.join(map(source_name, paths))}: no sentence is annotated for MWEs")
    count = sum(len(sentence.mentions) for sentence in sentences)
    _log.info("Adapting the model to %d sentences and %d MWEs.", len(sentences), count)
    if any(sentence.coverage is Coverage.VERBAL for sentence in sentences):
        _log.info("You mark only verbal MWEs. It will still find others, which --verbal hides.")

    names = [Path(source_name(path)).name for path in (*paths, *layers)]
    digest = hashlib.sha256(f"{base.provenance.sha256} {sentences}".encode()).hexdigest()
    provenance = replace(base.provenance, sources=(*base.provenance.sources, *names), sha256=digest)
    finder = reweigh(base.finder, *_parsed(base, sentences), corrections=corrections)
    return replace(base, provenance=provenance, finder=finder)


def _without_trees(
    model: Model, paths: Sequence[PathLike], relations: Collection[str], encoding: str
) -> Iterator[_Sentence]:
    """The sentences of CoNLL-U or cupt, over the tokens that the model would read there."""
    if model.profile is None or model.language.name != UNIVERSAL.name:
        files = read_supplements(paths, model.language, relations, encoding, (), announce=False)
        for name, marked, read in files:
            # An MWE column that marks nothing can only be meant as counter-examples.
            has_column = format_suffix(name) == ".cupt" and not relations
            coverage = Coverage.ALL if marked is Coverage.NONE and has_column else marked
            for keys, _, mentions in read:
                if mentions is not None and coverage is not Coverage.NONE:
                    yield _Sentence(keys, mentions, coverage)
        return
    assert model.finder is not None
    corpus = list(map(gold_sentence, read_corpus(paths, relations, encoding, model.profile)[0]))
    theirs = {is_verbal(label) for each in corpus for label, _ in each.mentions.values()}
    own = {is_verbal(label) for label, _ in model.finder.labeller.usual.values()}
    coverage = Coverage.VERBAL if theirs == {True} and False in own else Coverage.TREEBANK
    yield from (_Sentence(each.keys, each.mentions, coverage, each.given) for each in corpus)


def _parsed(model: Model, sentences: Sequence[_Sentence]) -> tuple[list[Folded], list[Folded]]:
    analyser = Analyser(model)
    examples = _examples(analyser, sentences)
    # Where the heads are given, the words alone are parsed too, for the other set of weights.
    from_words = _examples(
        analyser,
        [
            sentence._replace(given=None) if _has_heads(sentence) else sentence._replace(keys=())
            for sentence in sentences
        ],
    )
    return examples, from_words


def _has_heads(sentence: _Sentence) -> bool:
    return bool(sentence.given and sentence.given[0].relation)


def _examples(analyser: Analyser, sentences: Sequence[_Sentence]) -> list[Folded]:
    """The parsed pieces of the sentences that have words, each with its fold."""
    folds, examples = [], []
    words = (analyser.vocabulary.words(each.keys, each.given) for each in sentences)
    for number, piece in analyser.parse_numbered(enumerate(words)):
        piece.chart = None  # it is large, and the sources read only its posteriors
        sentence = sentences[number]
        folds.append(number * FOLDS // len(sentences))
        examples.append(Example.of_piece(piece, sentence.mentions, sentence.coverage))
    return list(map(Folded, folds, with_annotated_types(examples)))
