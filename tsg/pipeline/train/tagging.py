"""Stage 4: learn the word model, and tag each fold with one that has not seen it.

The span scorer learns from those tags, because they have the errors that new text will have.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tsg.grammar.fragments import Grammar
from tsg.induce.chain import Chain
from tsg.parallel.batches import in_batches
from tsg.pipeline.parse.batches import BATCH_TOKENS
from tsg.pipeline.train.encoding import Encoded
from tsg.pipeline.train.reading import FOLDS
from tsg.pipeline.train.sampling import Sampling
from tsg.pipeline.train.stages import Runner
from tsg.scorers.choices import AnyWordModel
from tsg.scorers.word_model import PartlyTagged, TaggedSentence

Tags = list[str]


class Tagged(NamedTuple):
    grammar: Grammar
    word_model: AnyWordModel
    fold_word_models: list[AnyWordModel]
    """For the folds that evidence is weighed on."""
    held_out_tags: list[Tags]
    """By sentence. These two are empty if no later stage needs them."""


def learn_tags(runner: Runner, encoded: Encoded, chains: Sequence[Chain]) -> Tagged:
    """The grammar is made in this stage too, so that it has a core while the taggers learn."""
    settings = encoded.data.settings
    folds = range(FOLDS if settings.span_weight or settings.evidence else 0)
    with runner.stage("tagging", encoded) as stage:
        grammar = stage.add(_grammar, chains)
        word_model = stage.add(_learn_word_model, None)
        tagged_folds = [stage.add(_tag_fold, fold) for fold in folds]
    tags_by_sentence: dict[int, Tags] = {}
    for fold, tagged in enumerate(tagged_folds):
        tags_by_sentence |= dict(zip(encoded.in_fold(fold), tagged.result[1], strict=True))
    return Tagged(
        grammar.result,
        word_model.result,
        [tagged.result[0] for tagged in tagged_folds[: len(encoded.data.weighed_folds)]],
        [tags for _, tags in sorted(tags_by_sentence.items())],
    )


def _grammar(encoded: Encoded, chains: Sequence[Chain]) -> Grammar:
    return Sampling(encoded.corpus, encoded.data.settings).grammar(chains)


def _learn_word_model(encoded: Encoded, fold: int | None) -> AnyWordModel:
    settings = encoded.data.settings
    sentences = [
        TaggedSentence(gold.words, gold.tags)
        for gold in encoded.outside(fold, encoded.gold) or encoded.gold
    ]
    tags, vocabulary = encoded.corpus.pcfg.tags, encoded.vocabulary
    partly_tagged = [
        PartlyTagged(vocabulary.words(keys), allowed_tags)
        for supplement in encoded.data.supplements
        for keys, allowed_tags, _ in supplement.sentences
        if any(allowed_tags)
    ]
    return settings.word_model.learn(sentences, tags, vocabulary, settings.seed, partly_tagged)


def _tag_fold(encoded: Encoded, fold: int) -> tuple[AnyWordModel, list[Tags]]:
    word_model = _learn_word_model(encoded, fold)
    sentences = [encoded.gold[number].words for number in encoded.in_fold(fold)]
    scorer = word_model.bind(encoded.corpus.pcfg, encoded.vocabulary)
    tags: list[Tags] = []
    for batch in in_batches(sentences, len, BATCH_TOKENS):
        tags += map(scorer.tag(encoded.vocabulary.batch(batch)).words.tags_of, range(len(batch)))
    return word_model, tags
