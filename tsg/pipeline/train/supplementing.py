"""Between stages 5 and 6: parse the supplements, and make examples of their parses."""

from __future__ import annotations

from collections.abc import Sequence

from tsg.mwe.examples import Coverage, Example, with_annotated_types
from tsg.pipeline.model import Model
from tsg.pipeline.parse.analyser import Analyser
from tsg.pipeline.train.parsing import HeldOutParse
from tsg.pipeline.train.stages import Runner
from tsg.pipeline.train.supplements import Supplement
from tsg.words.vocabulary import Vocabulary

_BATCH = 2000


def parse_supplements(
    runner: Runner, model: Model, supplements: Sequence[Supplement]
) -> list[list[HeldOutParse]]:
    """For each supplement, the parses of its sentences that are annotated for MWEs."""
    with runner.stage("supplementing", (model, supplements)) as stage:
        batches = [
            [stage.add(_parse, corpus, first) for first in range(0, len(sentences), _BATCH)]
            if coverage is not Coverage.NONE
            else []
            for corpus, (_, coverage, sentences) in enumerate(supplements)
        ]
    return [[parse for batch in each for parse in batch.result] for each in batches]


def _parse(
    shared: tuple[Model, Sequence[Supplement]], corpus: int, first: int
) -> list[HeldOutParse]:
    model, supplements = shared
    analyser, sentences = Analyser(model), supplements[corpus].sentences[first : first + _BATCH]
    annotated = (
        (number, analyser.vocabulary.words(keys))
        for number, (keys, _, mentions) in enumerate(sentences, first)
        if mentions is not None
    )
    return [HeldOutParse.of(number, piece) for number, piece in analyser.parse_numbered(annotated)]


def examples_of(
    supplement: Supplement, parses: Sequence[HeldOutParse], vocabulary: Vocabulary
) -> list[Example]:
    examples = []
    for parse in parses:
        keys, _, mentions = supplement.sentences[parse.sentence]
        analysis = parse.analysis(vocabulary.words(keys), vocabulary)
        examples.append(Example.of_piece(analysis, mentions or {}, supplement.coverage))
    return with_annotated_types(examples)
