import copy
import gc
import pickle
from dataclasses import asdict, replace

import numpy as np
import pytest

import tsg
from tsg.formats.records import as_tree

TEXTS = [
    "Le vote (secret) a eu lieu à 10\N{NO-BREAK SPACE}000 km de là 😀 !",
    "Il y a deux ans, il a vu un chat triste.",
    "",
    "Oui",
    "il pleut , " * 70,
]


@pytest.fixture(scope="module")
def parser():
    return tsg.load(lexicon=[("chat triste", "MWPET")])


@pytest.fixture(params=TEXTS, ids=["marks", "a label of the user's", "empty", "a word", "pieces"])
def parse(request, parser):
    """Each call gives a result of which nothing has been read."""
    return lambda: parser.parse(request.param + "\n", input="lines")[0]


def test_the_notation_is_that_of_the_tree(parse):
    assert parse().notation() == str(parse().tree)


def test_every_copy_is_whole(parse):
    fields = asdict(parse())
    assert len(fields["tags"]) == len(fields["lemmas"]) == len(fields["heads"])
    assert len(fields["tags"]) == len(fields["tokens"])
    for copied in (pickle.loads(pickle.dumps(parse())), copy.deepcopy(parse()), replace(parse())):
        assert asdict(copied) == fields
        assert copied == parse()
        assert copied.notation() == parse().notation()


def test_a_tree_that_the_caller_has_set_is_the_one_written(parse):
    sentence = parse()
    sentence.tree = tsg.Tree("ROOT", (tsg.Tree("N", (), "chat"),))
    assert as_tree(sentence) == "(ROOT (N chat))\n"


def test_a_misspelled_field_is_an_error(parse):
    with pytest.raises(AttributeError, match="tres"):
        _ = parse().tres


def test_tokens_may_be_of_a_subclass_of_str(parser):
    tokens = ["Ursule", "dort", "(", "enfin", ")"]
    assert parser.parse_tokens(np.array(tokens)).notation() == str(parser.parse_tokens(tokens).tree)


def test_a_result_outlives_its_parser():
    expected = tsg.load(lexicon=[("chat triste", "MWPET")]).parse(TEXTS[1])[0].notation()
    (sentence,) = tsg.load(lexicon=[("chat triste", "MWPET")]).parse(TEXTS[1])
    gc.collect()
    assert "(MWPET (NC chat) (ADJ triste))" in expected
    assert str(sentence.tree) == expected
