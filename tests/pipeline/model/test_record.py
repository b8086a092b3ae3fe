"""Each check on a model's records refuses what would crash, stall or garble a parse."""

from dataclasses import replace
from operator import attrgetter

import numpy as np
import pytest

import tsg
from tsg.errors import DataError
from tsg.grammar.pcfg import MAX_COARSE_SYMBOLS
from tsg.mwe.candidates import Labels
from tsg.trees.symbols import Symbol


@pytest.fixture(scope="module")
def model(demo_treebank):
    evidence = ("grammar", "training", "pairs", "ngrams")
    return tsg.train(demo_treebank, language="neutral", chains=1, evidence=evidence)


def with_tags(pcfg, *labels):
    return {"symbols": (*[Symbol("tag", label) for label in labels], *pcfg.symbols[1:])}


@pytest.mark.parametrize(
    ("path", "change", "message"),
    [
        ("grammar.pcfg", lambda p: {"rules": p.rules[::-1]}, "out of order"),
        ("grammar.pcfg", lambda p: {"terminals": ("a", *p.terminals[1:])}, "any word"),
        ("grammar.pcfg", lambda p: {"rules": p.rules[1:], "counts": p.counts[1:]}, "any word"),
        ("grammar.pcfg", lambda p: {"counts": p.counts * 1e305}, "no count"),
        ("grammar.pcfg", lambda p: with_tags(p, ("A", "B")), "tag labels"),
        ("grammar.pcfg", lambda p: with_tags(p, ("A)",)), "parenthesis"),
        ("grammar.pcfg", lambda p: with_tags(p, *zip(map(str, range(MAX_COARSE_SYMBOLS)))), "5,0"),
        ("tagger", lambda t: {"keys": t.keys << np.uint64(32)}, "no hashes"),
        ("tagger", lambda t: {"templates": t.templates * 10_000}, "too many"),
        ("finder", lambda f: {"weights": {"a": 1e308, "b": -1e308}}, "weight"),
        ("finder.evidence", lambda e: {"labels": {"": Labels("MW N", "N")}}, "label"),
        ("finder.evidence.pairs", lambda p: {"seen": {"a": (0, -1)}}, "negative"),
        ("finder.evidence.frequencies", lambda f: {"tokens": 1}, "frequencies"),
    ],
)
def test_a_hostile_record_is_refused(model, path, change, message):
    record = attrgetter(path)(model)
    with pytest.raises(DataError, match=message):
        replace(record, **change(record))
