"""The tables of docs/morphology.md, by ten-fold cross-validation over PUD's documents.

Usage: python benchmarks/morphology.py CORPORA [SECTION...]

The sections are agreement, tagger, encoder, ablation, presets and speed; by default, all.
"""

import sys
import time
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from threadpoolctl import threadpool_limits

import tsg
from tsg.morph.analysis import ParsedBlock, analyse
from tsg.morph.classifier import Classifier
from tsg.morph.projection import project
from tsg.morph.scores import MEASURES, Scores, agreement, mean_percentage, score
from tsg.morph.settings import PRESETS, Settings
from tsg.morph.tagger import train
from tsg.morph.tags import format_tag, read_tags
from tsg.pipeline.model import shipped_model
from tsg.words.encoder import Encoder

FOLDS = range(10)
TUNING_FOLDS = (1, 2)
"""The defaults were chosen by their scores on these, after training on folds 3 to 9."""
ENCODER = "FacebookAI/roberta-base"
EXAMPLE = "Other companies are introducing related products"

LEXICAL = ("word", "tag", "tag-context")
ABLATION = {
    "tag": ("tag",),
    "word": ("word",),
    "word, tag": ("word", "tag"),
    "word, tag, tag context": LEXICAL,
    "constituency": (*LEXICAL, "constituency"),
    "dependency": (*LEXICAL, "dependency"),
    "both": (*LEXICAL, "constituency", "dependency"),
    "both, word context": PRESETS["paper"].features,
    "all of tsg's": PRESETS["best"].features,
}


def row(*cells: object) -> None:
    texts = [f"{c:.1f}" if isinstance(c, float) else "" if c is None else str(c) for c in cells]
    print(f"| {' | '.join(texts)} |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


class Benchmark:
    def __init__(self, corpora: Path) -> None:
        pud = corpora / "pud"
        self.news = corpora / "ntrex/newstest2019-src.eng.txt"
        self.projections = list(
            project(
                pud / "czech/cs_pud-ud-test.conllu",
                pud / "english/en_pud-ud-test.conllu",
                pud / "en-cs.gdfa",
                pud / "en-cs.intersection",
            )
        )
        self.blocks = [projection.block for projection in self.projections]
        documents = [block.comment("sent_id")[:6] for block in self.blocks]
        numbers = {name: number for number, name in enumerate(sorted(set(documents)))}
        self.folds = [numbers[name] % len(FOLDS) for name in documents]

    @cached_property
    def parsed(self) -> list[ParsedBlock]:
        return self.analysed(Settings())

    def analysed(self, settings: Settings) -> list[ParsedBlock]:
        parser = tsg.load(shipped_model("english"))
        encoder = Encoder(settings.encoder) if settings.encoder else None
        return list(
            chain(*analyse(self.blocks, parser, raw_text=settings.raw_text, encoder=encoder))
        )

    def within(self, sentences: list[ParsedBlock], folds: Iterable[int]) -> list[ParsedBlock]:
        wanted = set(folds)
        return [s for s, fold in zip(sentences, self.folds, strict=True) if fold in wanted]

    def held_out(
        self, sentences: list[ParsedBlock], settings: Settings, tested: Iterable[int], *unused: int
    ) -> list:
        """The gold block and the predicted tags of each sentence in the `tested` folds."""
        training = self.within(sentences, set(FOLDS) - {*tested, *unused})
        test = self.within(sentences, tested)
        tags = Classifier.fit(training, settings).predict(test)
        return list(zip([sentence.block for sentence in test], tags, strict=True))

    def cross_validate(self, name: str, settings: Settings, sentences: list[ParsedBlock]) -> Scores:
        results = [self.held_out(sentences, settings, [fold]) for fold in FOLDS]
        scores = score(chain(*results), "PUD")
        row(name, *scores.accuracy["tagger"].values())
        if settings.classifier == "network":
            rest = score(chain(*[results[f] for f in FOLDS if f not in TUNING_FOLDS]), "PUD")
            row("the same, less the tuning folds", *rest.accuracy["tagger"].values())
        return scores

    def agreement(self) -> None:
        heading("Penn tag and value", "Agreement", "Words")
        shares = agreement(self.projections)
        for pair, share in shares.items():
            row(" ".join(pair), share.percentage, share.words)
        row("mean", mean_percentage(shares.values()), None)

    def tagger(self) -> None:
        heading("System", *MEASURES)
        scores = self.cross_validate("network", Settings(), self.parsed)
        raw = Settings(raw_text=True)
        self.cross_validate("network, raw text", raw, self.analysed(raw))
        for name, accuracies in list(scores.accuracy.items())[1:]:
            row(name, *accuracies.values())
        print(f"\n{scores.words:,} words")

    def encoder(self) -> None:
        heading("System", *MEASURES)
        settings = Settings(encoder=ENCODER)
        self.cross_validate(f"network, {ENCODER}", settings, self.analysed(settings))

    def ablation(self) -> None:
        heading("Maximum entropy", *MEASURES)
        for name, groups in ABLATION.items():
            self.cross_validate(name, Settings(classifier="maxent", features=groups), self.parsed)

    def presets(self) -> None:
        heading("Preset, on the tuning folds", *MEASURES)
        for name in PRESETS:
            results = self.held_out(self.parsed, PRESETS[name], TUNING_FOLDS, 0)
            row(name, *score(results, "PUD").accuracy["tagger"].values())

    def speed(self) -> None:
        heading("Input", "Training, CPU s", "File, MB", "Tagging, words per CPU s")
        with TemporaryDirectory() as folder:
            projected, saved = Path(folder, "pud.conllu"), Path(folder, "tagger")
            projected.write_text("".join(map(str, self.blocks)), encoding="utf-8")
            for kind, path in (("conllu", projected), ("text", self.news)):
                start = time.process_time()
                tagger = train(projected, saved, raw_text=kind == "text")
                trained = time.process_time()
                words = sum(len(block.words) for block in tagger.tag_file(path, input=kind))
                speed = round(words / (time.process_time() - trained))
                row(kind, trained - start, saved.stat().st_size / 1e6, speed)
        (example,) = tagger.tag(EXAMPLE)
        heading(*example.column("FORM"))
        row(*map(format_tag, read_tags(example)))


SECTIONS = ("agreement", "tagger", "encoder", "ablation", "presets", "speed")

if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(SECTIONS):
        sys.exit(__doc__)
    torch.set_num_threads(1)
    threadpool_limits(1)
    benchmark = Benchmark(Path(sys.argv[1]))
    for section in sys.argv[2:] or SECTIONS:
        getattr(benchmark, section)()
