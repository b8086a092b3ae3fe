"""Models store weights under identities, so whatever makes an identity must never change."""

import msgspec
import numpy as np
import pytest
import zstandard

import tsg
from tsg._mwe import TEMPLATE_SHIFT, identity
from tsg.formats.packed import pack
from tsg.mwe.candidates import Kind, Origin
from tsg.mwe.facts import Counted, Edge, Likeness, Says, roughly

TEMPLATES = """
    KIND=1 POSTERIOR=10 LOG_ODDS=11 PARSED_AS=12 PHRASE_ENDS_INSIDE=13 PHRASE_GOES_ON=14
    SHARE_OF_MWES=20 TIMES_AN_MWE=21 TIMES_NOT_AN_MWE=22 LIKENESS=23 LIKENESS_AND_CATEGORY=24
    SAME_ROLES=25 CATEGORY=26 EDGE_WORD_IN_MWES=27 WORDS_MET=28 ALSO_A_COMPOUND=40 ALL_CODES=41
    CODE=42 CODE_AND_COMPLEMENT=43 CODE_IN_ANOTHER_NUMBER=44 EDGE_WORD_IN_COMPOUNDS=45 LINKED=60
    LINK=61 VERB_TAG_AND_LINK=62 VERB=63 VERB_AND_LINK=64 PARTNER=65 PARTNER_ENDING=66
    NOUN_CLASSES=67 PAIR_SHARE=68 PAIRS_THAT_WERE_MWES=69 PAIRS_THAT_WERE_NOT=70 TAGS=80
    KIND_AND_TAGS=81 LENGTH=82 LEMMAS=83 LEMMAS_AND_NEXT=84 FIRST_LEMMA=85 LAST_LEMMA=86
    LAST_LETTERS=87 PREVIOUS=88 NEXT=89 KIND_AND_NEXT=90 CAPITALS=91 KIND_AND_SUBTREES=92
    SUBTREES=93 HEADS_PHRASE=94 LAST_WORD_DEPENDENTS=95 HAS_LEMMA=96 VERB_ENDING=97
    VERB_BEGINNING=98 VERB_DEPENDENT=99 GAP_LENGTH=100 GAP_TAGS=101 GAP_WORD=102 NGRAM_TAGS=120
    COUNTED_AS_NGRAM=121 NGRAM_MEASURE=122 COUNTED_AS_DEPENDENCY=123 DEPENDENCY_MEASURE=124
"""
ORIGINS = """
    KNOWN=1 COMPOUND=2 HYPHENATED=3 COMPOUND_IN_ANOTHER_NUMBER=4 CHART=5 NGRAM=6 VERB_AND_NOUN=7
    VERB_AND_CLITIC=8
"""


@pytest.mark.parametrize(
    ("enumeration", "pinned"),
    [
        (Says, TEMPLATES),
        (Origin, ORIGINS),
        (Edge, "FIRST=0 LAST=1"),
        (Likeness, "SAME_WORDS=0 SAME_LEMMAS=1 AKIN=2"),
        (Counted, "PAIR=0 VERB=1 PARTNER=2"),
    ],
    ids=["Says", "Origin", "Edge", "Likeness", "Counted"],
)
def test_numbers_are_only_ever_added(enumeration, pinned):
    assert set(pinned.split()) <= {f"{member.name}={member.value}" for member in enumeration}


@pytest.mark.parametrize(
    ("fact", "pinned"),
    [
        ((Says.POSTERIOR,), 0x0A5DF40E32CBB8BF),
        ((Says.KIND, Kind(Origin.KNOWN, False)), 0x01456736498F65C4),
        ((Says.KIND, Kind(Origin.KNOWN, True)), 0x01F8EB6D78854DF8),
        ((Says.LIKENESS, Kind(Origin.CHART, False), Likeness.AKIN), 0x178008CD048248F9),
        ((Says.EDGE_WORD_IN_MWES, Edge.LAST, "noun", 3), 0x1B9E4A0022748428),
        ((Says.PAIR_SHARE, True, "clitic", Counted.PARTNER), 0x448AED9870F615EC),
        ((Says.FIRST_LEMMA, "côté", ("noun", "adjective")), 0x55CF8D990148BD7B),
        ((Says.NEXT, ("noun", "noun"), ""), 0x5937601F4926E440),
    ],
)
def test_identities_are_stable(fact, pinned):
    assert identity(fact) == pinned


def test_the_ranges_of_counts_are_stable():
    starts = [count for count in range(1, 1000) if roughly(count) != roughly(count - 1)]
    assert starts == [1, 2, 3, 5, 10, 31, 101]


def test_an_identity_holds_its_template():
    assert [identity((template, "a")) >> TEMPLATE_SHIFT for template in Says] == list(Says)


def test_the_order_and_the_grouping_of_values_count():
    values = [("a", "b"), ("b", "a"), ("ab",), ("ab", ""), (("a", "b"),), (0, 1), (1, 0), (1,), ()]
    assert len({identity((Says.TAGS, *each)) for each in values}) == len(values)


def test_a_model_with_an_unknown_template_is_refused(demo_model, tmp_path):
    header, _, frame = pack(tsg.Model.read(demo_model()), "model", 2).partition(b"\n")
    model = msgspec.msgpack.decode(zstandard.decompress(frame))
    stored = model["finder"]["weights"]["identities"]
    identities = np.frombuffer(stored[2], stored[0]).copy()
    identities[-1] = identity((max(Says) + 1,))
    stored[2] = identities.tobytes()
    path = tmp_path / "model"
    path.write_bytes(header + b"\n" + zstandard.compress(msgspec.msgpack.encode(model)))
    with pytest.raises(tsg.DataError, match="a kind of fact that tsg does not have"):
        tsg.load(path)
