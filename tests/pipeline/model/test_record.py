"""Each check on a model's records refuses what would crash, stall or garble a parse."""

from dataclasses import replace
from operator import attrgetter

import numpy as np
import pytest

import tsg
from tsg.errors import DataError
from tsg.formats.packed import pack, read_packed
from tsg.grammar.pcfg import MAX_COARSE_SYMBOLS
from tsg.mwe.candidates import Labels
from tsg.mwe.sources.association import Ngrams
from tsg.mwe.sources.training import Known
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
        ("word_model.linear", lambda t: {"features": t.features >> np.uint64(9)}, "no hashes"),
        ("word_model.linear", lambda t: {"features": t.features[::-1]}, "out of order"),
        ("word_model.linear", lambda t: {"templates": t.templates * 10_000}, "too many"),
        ("finder.weights", lambda w: {"values": np.full_like(w.values, 1e308)}, "not a number"),
        ("finder.weights", lambda w: {"identities": w.identities[::-1]}, "out of order"),
        ("finder.labeller", lambda _: {"usual": {("",) * 4: Labels("MW N", "N")}}, "label"),
    ],
)
def test_a_hostile_record_is_refused(model, path, change, message):
    record = attrgetter(path)(model)
    with pytest.raises(DataError, match=message):
        replace(record, **change(record))


def test_a_negative_count_of_an_expression_is_refused(tmp_path):
    known = Known(("a", "b"), None, ("a b",), ("noun", "noun"), False, ((0, -1), (0, 0)))
    (tmp_path / "known").write_bytes(pack(known, "model", 1))
    with pytest.raises(DataError, match=r"damaged.*>= 0"):
        read_packed(tmp_path / "known", Known, "model", 1)


def test_counts_above_the_number_of_tokens_are_refused(model):
    with pytest.raises(DataError, match="frequencies"):
        replace(model.finder.source(Ngrams).frequencies, tokens=1)
