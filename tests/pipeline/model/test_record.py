"""Each check on a model's records refuses what would crash, stall or garble a parse."""

from dataclasses import replace
from operator import attrgetter

import msgspec
import numpy as np
import pytest

import tsg
from tsg.errors import DataError
from tsg.grammar.pcfg import MAX_COARSE_SYMBOLS
from tsg.mwe.candidates import Labels
from tsg.mwe.sources.association import Ngrams
from tsg.mwe.sources.known import Known, KnownTable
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


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"attested": ((0, -1), (0, 0))}, ">= 0"),
        ({"roles": ()}, "no words"),
        ({"labels": Labels("MW N", "N")}, "label"),
    ],
)
def test_a_hostile_expression_is_refused_when_it_is_read(change, message):
    known = Known(("a", "b"), None, ("a b",), ("noun", "noun"), False)
    table = KnownTable.of([known, msgspec.structs.replace(known, **change)])
    assert table[0] == known
    with pytest.raises(DataError, match=f"damaged.*{message}"):
        table[1]


def test_a_trie_that_names_a_missing_expression_is_refused():
    table = KnownTable.of([Known(("a", "b"), None, ("a b",), ("noun", "noun"), False)])
    with pytest.raises(DataError, match="missing"):
        replace(table, node_entries=table.node_entries + 1)


def test_counts_above_the_number_of_tokens_are_refused(model):
    with pytest.raises(DataError, match="frequencies"):
        replace(model.finder.source(Ngrams).frequencies, tokens=1)
