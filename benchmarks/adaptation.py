"""Adapt a French model to 200 sentences of PARSEME's French, and score it before and after.

The shipped model has seen all these sentences, so one is trained on Sequoia-MWE's train part.

Usage: python benchmarks/adaptation.py
"""

import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from corpora import corpus, print_table

import tsg
from tsg.formats.conllu import as_cupt_file, read_blocks
from tsg.formats.files import read_lines

SENTENCES, SAMPLES, SCORED = 200, 3, 3000


def f1(model: tsg.Model, gold: Path, folder: Path, *, verbal: bool) -> float:
    sentences = tsg.load(model, verbal=verbal).parse_files(gold, input="conllu")
    (folder / "found.cupt").write_text("".join(as_cupt_file(sentences)), "utf-8")
    return tsg.evaluate(gold, folder / "found.cupt", resamples=0)["parseme_mwe"].value


def rows(folder: Path) -> Iterator[list[object]]:
    blocks = read_blocks(read_lines(corpus("parseme/FR/train.cupt")), "train.cupt")

    def next_part(name: str, size: int) -> Path:
        (folder / name).write_text("".join(map(str, islice(blocks, size))), "utf-8")
        return folder / name

    def scores(model: tsg.Model) -> list[float]:
        sequoia = f1(model, corpus("sequoia-mwe/dev.cupt"), folder, verbal=False)
        return [f1(model, others, folder, verbal=True), sequoia]

    others = next_part("others.cupt", SCORED)
    tsg.train(corpus("sequoia-mwe/train.mrg"), folder / "base.tsg")
    yield ["Not adapted", *scores(tsg.Model.read(folder / "base.tsg")), ""]
    for sample in range(1, SAMPLES + 1):
        mine, started = next_part("mine.cupt", SENTENCES), time.process_time()
        model = tsg.adapt(mine, folder / "adapted.tsg", model=folder / "base.tsg")
        seconds = time.process_time() - started
        yield [f"Adapted to sample {sample}", *scores(model), seconds]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        header = ("Model", "F1 on other sentences", "F1 on Sequoia-MWE dev", "CPU (s)")
        print_table(header, rows(Path(scratch)))
