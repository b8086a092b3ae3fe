"""Adapt a French model to samples of a corpus, and score its other sentences before and after.

Usage: python benchmarks/adaptation.py [MODEL]
The default is the shipped model, which has seen neither of the two corpora of PARSEME used here.
"""

import random
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from corpora import corpus, print_table

import tsg
from tsg.arrays import Doubles
from tsg.formats.conllu import as_cupt_file, read_blocks
from tsg.formats.conllu_blocks import MWE_COLUMN, Block
from tsg.formats.cupt import mwe_codes
from tsg.formats.files import read_lines

SENTENCES, SAMPLES, RESAMPLES = 200, 5, 2000
HEADER = (
    *("Corpus", "Sentences", "F1 before", "F1 after", "Gain (95% interval)"),
    *("Change on Sequoia-MWE dev", "CPU (s)"),
)


class Trial(NamedTuple):
    name: str
    blocks: Sequence[Block]
    verbal: bool
    """Whether the corpus has verbal MWEs alone."""
    corrections: bool = False


def read(path: Path) -> list[Block]:
    return list(read_blocks(read_lines(path), path.name))


def without(category: str, block: Block) -> Block:
    """A sentence as it would be marked by someone who does not annotate a category."""
    kept = [mention for mention in block.mentions() if mention.label != category]
    return block.with_column(MWE_COLUMN, mwe_codes(kept, len(block.words)))


def counts(model: tsg.Model, trial: Trial) -> Doubles:
    """For each sentence, the MWEs that are right, and the sum of those found and those marked."""
    sentences = tsg.load(model, verbal=trial.verbal).parse(as_text(trial.blocks), input="conllu")
    found = read_blocks("".join(as_cupt_file(sentences)).split("\n"), "found")
    rows = []
    for pair in zip(trial.blocks, found, strict=True):
        gold, guess = ({mention.tokens for mention in block.mentions()} for block in pair)
        rows.append((len(gold & guess), len(gold) + len(guess)))
    return np.array(rows, float)


def as_text(blocks: Sequence[Block]) -> str:
    return "".join(map(str, blocks))


def f1(by_sentence: Doubles) -> float:
    right, total = by_sentence.sum(axis=0)
    return float(200 * right / total)


def interval(before: Doubles, after: Doubles) -> tuple[float, float]:
    """Of the mean gain, by drawing both the samples and the scored sentences again."""
    generator, gains = np.random.default_rng(0), []
    for _ in range(RESAMPLES):
        samples, sentences = (generator.integers(size, size=size) for size in before.shape[:2])
        old, new = (f1(each[samples].sum(axis=0)[sentences]) for each in (before, after))
        gains.append(new - old)
    low, high = np.quantile(gains, [0.025, 0.975])
    return low, high


def samples(size: int) -> Iterator[list[int]]:
    """Sentences to adapt to. If there are too few, each sample is all but one part of them."""
    order = random.Random(0).sample(range(size), size)
    for sample in range(SAMPLES):
        if size >= SAMPLES * SENTENCES:
            yield order[sample * SENTENCES : (sample + 1) * SENTENCES]
        else:
            yield [number for place, number in enumerate(order) if place % SAMPLES != sample]


def row(base: tsg.Model, trial: Trial, folder: Path) -> list[object]:
    sequoia = Trial("Sequoia", read(corpus("sequoia-mwe/dev.cupt")), verbal=False)
    before = np.stack([counts(base, trial)] * SAMPLES)
    after, on_sequoia, seconds = np.zeros_like(before), [], []
    for sample, chosen in enumerate(samples(len(trial.blocks))):
        (folder / "mine.cupt").write_text(as_text([trial.blocks[n] for n in chosen]), "utf-8")
        started = time.process_time()
        model = tsg.adapt(
            folder / "mine.cupt", folder / "mine.tsg", model=base, corrections=trial.corrections
        )
        seconds.append(time.process_time() - started)
        after[sample] = counts(model, trial)
        before[sample, chosen] = after[sample, chosen] = 0
        on_sequoia.append(f1(counts(model, sequoia)))
    old, new, (low, high) = f1(before.sum(axis=0)), f1(after.sum(axis=0)), interval(before, after)
    change = np.mean(on_sequoia) - f1(counts(base, sequoia))
    gain = f"{new - old:+.1f} ({low:+.1f} to {high:+.1f})"
    return [trial.name, len(chosen), old, new, gain, f"{change:+.1f}", max(seconds)]


def main() -> None:
    base = tsg.Model.read(*sys.argv[1:])
    verbal = read(corpus("parseme/FR/dev.cupt"))
    every_kind = read(corpus("parseme/FR/all-types.cupt"))
    trials = [
        Trial("Verbal MWEs (edition 1.1)", verbal, verbal=True),
        Trial("The same without IRV", [without("IRV", each) for each in verbal], verbal=True),
        Trial("All MWEs (edition 2.0)", every_kind, verbal=False),
        Trial("The same as corrections", every_kind, verbal=False, corrections=True),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        print_table(HEADER, (row(base, trial, Path(scratch)) for trial in trials))


if __name__ == "__main__":
    main()
