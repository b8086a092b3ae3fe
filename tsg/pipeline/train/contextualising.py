"""After stage 2, if the settings name an encoder: give each word of the treebank its vector.

The encoder stays as it is, so it reads each sentence once, and all later stages share the result.
It works in this process, which spares a copy of its weights in each worker.
"""

from __future__ import annotations

from dataclasses import replace

from tsg.arrays import Floats
from tsg.pipeline.train.encoding import Encoded
from tsg.pipeline.train.stages import Progress, Runner
from tsg.words.context import Context
from tsg.words.encoder import Encoder

_SENTENCES_A_STEP = 500


def contextualise(runner: Runner, encoded: Encoded, encoder: Encoder) -> Encoded:
    keys = [sentence.keys for sentence in encoded.data.sentences]
    vectors: list[Floats] = []
    for first in range(0, len(keys), _SENTENCES_A_STEP):
        runner.progress(Progress("encoding", first, len(keys)))
        name = f"encoding-{first}"
        step = runner.checkpoint.load({name: list[Floats]}).get(name)
        if step is None:
            step = encoder.encode(keys[first : first + _SENTENCES_A_STEP])
            runner.checkpoint.save(name, step)
        vectors += step
    runner.progress(Progress("encoding", len(keys), len(keys)))
    context = Context.learn(encoder, vectors)
    gold = [
        replace(analysis, words=context.attach(analysis.words, rows))
        for analysis, rows in zip(encoded.gold, vectors, strict=True)
    ]
    return replace(encoded, gold=gold, context=context)
