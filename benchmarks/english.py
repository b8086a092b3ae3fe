"""How the English model is trained on GUM. As a script, it scores the shipped one."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from corpora import corpus
from gum import documents

import tsg
from tsg import Model, Tree
from tsg.pipeline.model import shipped_model
from tsg.scorers.spans import LinearSpans

SETTINGS = {"chains": 8, "stop": 0.7, "span_network": False, "evidence": ()}
LEAST_SPAN_WEIGHT = 6
"""In steps of the stored weights. Weaker features are over a third of the span model."""


def gum_trees(corpora: Path, part: str) -> list[Tree]:
    gum = corpora / "gum"
    return list(tsg.read_treebank([gum / "const" / f"{n}.ptb" for n in documents(gum)[part]]))


def english_model(corpora: Path) -> Model:
    """A compact parser with no MW brackets, from a folder that holds `gum/`."""
    model = tsg.train(gum_trees(corpora, "train"), **SETTINGS)
    assert isinstance(model.span_scorer, LinearSpans)
    spans = model.span_scorer.linear
    kept = np.abs(spans.weights).max(axis=1) >= LEAST_SPAN_WEIGHT
    spans = replace(spans, features=spans.features[kept], weights=spans.weights[kept])
    return replace(model, span_scorer=LinearSpans(spans))


def main(corpora: Path) -> None:
    parser = tsg.load(shipped_model("english"))
    for part in ("dev", "test"):
        gold = gum_trees(corpora, part)
        result = tsg.evaluate(gold, [parser.parse_tokens(tree.words()).tree for tree in gold])
        scores = [
            f"{name} {result[name].value:.1f}" for name in ("brackets", "exact_match", "tags")
        ]
        print(f"{part}: {len(gold)} trees", *scores, sep=", ")


if __name__ == "__main__":
    main(corpus("."))
