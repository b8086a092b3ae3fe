"""Train on PARSEME's corpora, and score them with their own columns and from their words alone.

Usage: python benchmarks/parseme.py [--dev] [--jobs N] [--keep FOLDER] [LANGUAGE...]
"""

import argparse
import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpora import corpus, print_table

import tsg
from tsg.formats.conllu import as_cupt_file

HEADER = (
    *("Corpus", "Given columns: F1", "Unseen F1", "Words alone: F1", "Unseen F1"),
    *("Training (s)", "CPU (s)"),
)


def parts(language: str, *, dev: bool) -> tuple[list[Path], Path]:
    """The files to train on, and the one to score. Sequoia's test part is held back."""
    folder = corpus("sequoia-mwe" if language == "Sequoia" else f"parseme/{language}")
    if dev or language == "Sequoia":
        return [folder / "train.cupt"], folder / "dev.cupt"
    training = [folder / "train.cupt", folder / "dev.cupt"]
    return [path for path in training if path.exists()], folder / "test.cupt"


def rows(languages: Sequence[str], dev: bool, jobs: int, folder: Path) -> Iterator[list[object]]:
    for language in languages:
        training, gold = parts(language, dev=dev)
        if not gold.exists():
            continue
        started, used = time.perf_counter(), sum(os.times()[:4])
        model = tsg.train(training, folder / f"{language}.tsg", jobs=jobs)
        times = time.perf_counter() - started, sum(os.times()[:4]) - used
        parser, row = tsg.load(model), [f"{language} {gold.stem}"]
        scores = []
        for name in ("columns", "words"):
            predicted = folder / f"{language}.{name}.cupt"
            sentences = parser.parse_files(gold, input="conllu", words_only=name == "words")
            predicted.write_text("".join(as_cupt_file(sentences)), "utf-8")
            result = tsg.evaluate(gold, predicted, train=training, resamples=0)
            scores += [result["parseme_mwe"].value, result["parseme_unseen"].value]
        yield [*row, *scores, *times]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("languages", nargs="*", default=["EN", "FA", "HR", "Sequoia"])
    options.add_argument("--dev", action="store_true", help="train on train alone, and score dev")
    options.add_argument("--jobs", type=int, default=2)
    options.add_argument("--keep", type=Path, help="a folder for the models and their output")
    chosen = options.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = chosen.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        print_table(HEADER, rows(chosen.languages, chosen.dev, chosen.jobs, folder))


if __name__ == "__main__":
    main()
