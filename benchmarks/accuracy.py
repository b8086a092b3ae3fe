"""The tables of docs/accuracy.md.

Usage: python benchmarks/accuracy.py [presets | best | gum | neural | ablation]...
With no argument it prints all but `neural` and the ablation, which takes 25 minutes on two cores.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import numpy as np
from corpora import corpus, print_table
from gum import grafted_gum

import tsg
from tsg import Model, ParsedSentence, Tree
from tsg.formats.conllu import as_cupt_file, read_annotated
from tsg.pipeline.model.settings import PRESETS
from tsg.trees.sentence import bracketed_mentions

SEQUOIA = corpus("sequoia-mwe")
SEEDS = (0, 1, 2)
FOLDS = 5
SCORES = ("MWE F1", "unseen", "labelled", "MWE F1, cupt", "with a gap", "Bracket F1", "Tags")

EVIDENCE = PRESETS["best"].evidence
ABLATIONS: dict[str, dict[str, object]] = {
    "`best`": {},
    **{
        f"without the evidence `{name}`": {"evidence": [e for e in EVIDENCE if e != name]}
        for name in EVIDENCE
    },
    "no evidence: the tree's own MWEs": {"evidence": []},
    "no span model": {"span_weight": 0},
    "no span network": {"span_network": False},
    "no fragments": {"sweeps": 0},
}


@cache
def trees(part: str) -> list[Tree]:
    return tsg.read_treebank(SEQUOIA / f"{part}.mrg")


@cache
def model(preset: str, seed: int) -> Model:
    return tsg.train(SEQUOIA / "train.mrg", preset=preset, seed=seed, jobs=None)


def parse(trained: Model, gold: Sequence[Tree], **options) -> list[ParsedSentence]:
    parser = tsg.load(trained, **options)
    return [parser.parse_tokens(tree.words()) for tree in gold]


def evaluate_cupt(part: str, parsed: Sequence[ParsedSentence]):
    with TemporaryDirectory() as folder:
        path = Path(folder, "predicted.cupt")
        path.write_text("".join(as_cupt_file(parsed)), encoding="utf-8")
        return tsg.evaluate(SEQUOIA / f"{part}.cupt", path, resamples=0)


def dev_scores(trained: Model) -> list[float]:
    parsed = parse(trained, trees("dev"))
    of_trees = tsg.evaluate(
        trees("dev"), [sentence.tree for sentence in parsed], train=trees("train"), resamples=0
    )
    of_cupt = evaluate_cupt("dev", parsed)
    scores = [of_trees[name] for name in ("mwe", "mwe_unseen", "mwe_labelled")]
    scores += [of_cupt["mwe"], of_cupt["mwe_gappy"], of_trees["brackets"], of_trees["tags"]]
    return [score.value for score in scores]


def presets() -> None:
    def rows() -> Iterator[list[object]]:
        for preset in ("pa-pcfg", "ngram", "splits", "paper", "best"):
            seeds = SEEDS if preset == "paper" else SEEDS[:1]
            scores = np.array([dev_scores(model(preset, seed)) for seed in seeds])
            by_seed = ", ".join(f"{score:.2f}" for score in scores[:, 0])
            yield [f"`{preset}`", *scores.mean(axis=0).tolist(), by_seed]

    print_table(["Preset", *SCORES, "MWE F1 by seed"], rows())


def calibration_error(parsed: Sequence[ParsedSentence]) -> float:
    """Over the reported MWEs, in ten bins of equal width."""
    gold = [{m.tokens for m in s.mentions} for s in read_annotated(SEQUOIA / "dev.cupt")]
    excess: Counter[int] = Counter()
    for sentence, right in zip(parsed, gold, strict=True):
        for mwe in sentence.mwes:
            excess[min(int(mwe.probability * 10), 9)] += mwe.probability - (mwe.tokens in right)
    return sum(map(abs, excess.values())) / sum(len(sentence.mwes) for sentence in parsed)


def occurrences(part: str) -> Iterator[tuple[int, tuple[int, ...], tuple[str, ...], bool]]:
    """(sentence, tokens, lower-case words, whether an MWE) for each span of 2 to 6 tokens."""
    for number, sentence in enumerate(read_annotated(SEQUOIA / f"{part}.cupt")):
        words = tuple(token.lower() for token in sentence.tokens)
        gold = {mention.tokens for mention in sentence.mentions}
        for start in range(len(words)):
            for end in range(start + 2, min(start + 6, len(words)) + 1):
                tokens = tuple(range(start, end))
                yield number, tokens, words[start:end], tokens in gold


def ambiguous_accuracy(parsed: Sequence[ParsedSentence]) -> tuple[int, float, float]:
    """On sequences that are an MWE only sometimes: their number in dev, ours, and a lookup's."""
    train = Counter((words, is_mwe) for *_, words, is_mwe in occurrences("train"))
    both = train + Counter((words, is_mwe) for *_, words, is_mwe in occurrences("dev"))
    ours, lookup = [], []
    for number, tokens, words, is_mwe in occurrences("dev"):
        if both[words, True] and both[words, False]:
            ours.append(any(mwe.tokens == tokens for mwe in parsed[number].mwes) == is_mwe)
            lookup.append((train[words, True] >= max(train[words, False], 1)) == is_mwe)
    return len(ours), 100 * mean(ours), 100 * mean(lookup)


def raw_text_f1(trained: Model) -> float:
    """From dev.txt. A bracket is known by its place among the sentence's non-space characters."""

    def places(sentences: Sequence[Tree]) -> set[tuple[int, int, int]]:
        found = set()
        for number, tree in enumerate(sentences):
            ends = np.cumsum([0, *[len("".join(word.split())) for word in tree.words()]])
            found |= {(number, ends[t[0]], ends[t[-1] + 1]) for _, t in bracketed_mentions(tree)}
        return found

    parsed = tsg.load(trained).parse_files(SEQUOIA / "dev.txt", input="lines")
    gold, predicted = places(trees("dev")), places([sentence.tree for sentence in parsed])
    return 200 * len(gold & predicted) / (len(gold) + len(predicted))


def neural() -> None:
    """It needs the extra `encoder`, and downloads XLM-R base."""
    print_table(["Preset", *SCORES], [["`neural`", *dev_scores(model("neural", 0))]])


def best() -> None:
    models = [model("best", 0)]
    parses = [parse(trained, trees("dev")) for trained in models]
    count, ours, lookup = np.mean([ambiguous_accuracy(parsed) for parsed in parses], axis=0)
    rows = [
        ("MWE F1 from raw text", mean(map(raw_text_f1, models))),
        ("Expected calibration error", f"{mean(map(calibration_error, parses)):.3f}"),
        (f"Accuracy on the {count:.0f} ambiguous sequences", ours),
        ("The same, by lookup", lookup),
    ]
    print_table(["Measure", "`best`"], rows)

    def trade(threshold: float) -> list[object]:
        parses = [parse(trained, trees("dev"), threshold=threshold) for trained in models]
        scores = [evaluate_cupt("dev", parsed)["mwe"] for parsed in parses]
        figures = np.mean([(s.precision, s.recall, s.value) for s in scores], axis=0)
        return [str(threshold), *figures.tolist()]

    print_table(["Threshold", "Precision", "Recall", "F1"], map(trade, (0.1, 0.2, 0.42, 0.6, 0.9)))


def gum() -> None:
    parts = grafted_gum(corpus("gum"))
    gold = parts["dev"] + parts["test"]

    def row(preset: str) -> list[object]:
        parsed = parse(tsg.train(parts["train"], preset=preset, jobs=None), gold)
        result = tsg.evaluate(gold, [sentence.tree for sentence in parsed])
        low, high = result["mwe"].interval
        scores = result["mwe"].value, f"{low:.0f} to {high:.0f}", result["brackets"].value
        return [f"`{preset}`", *scores]

    print_table(["Preset", "MWE F1", "95% interval", "Bracket F1"], map(row, ("paper", "best")))


def parse_fold(settings: dict[str, object], fold: int) -> list[ParsedSentence]:
    rest = [tree for index, tree in enumerate(trees("train")) if index % FOLDS != fold]
    layers = SEQUOIA / "train.cupt" if settings.get("evidence", True) else None
    return parse(tsg.train(rest, mwes=layers, **settings), trees("train")[fold::FOLDS])


def ablation() -> None:
    gold = trees("train")

    def row(name: str) -> list[object]:
        with ProcessPoolExecutor() as pool:
            folds = list(pool.map(parse_fold, [ABLATIONS[name]] * FOLDS, range(FOLDS)))
        parsed = [folds[index % FOLDS][index // FOLDS] for index in range(len(gold))]
        result = tsg.evaluate(gold, [sentence.tree for sentence in parsed], resamples=0)
        scores = result["mwe"], evaluate_cupt("train", parsed)["mwe"], result["brackets"]
        return [name, *[score.value for score in scores]]

    print_table(["Model", "MWE F1", "MWE F1, cupt", "Bracket F1"], map(row, ABLATIONS))


if __name__ == "__main__":
    tables = {table.__name__: table for table in (presets, best, gum, neural, ablation)}
    if not set(sys.argv[1:]) <= set(tables):
        sys.exit(__doc__)
    for name in sys.argv[1:] or ["presets", "best", "gum"]:
        tables[name]()
