import pytest

import tsg
from tsg.explore.browse.catalogue import KINDS
from tsg.explore.browse.search import fragments


@pytest.fixture(scope="module")
def model(demo_model):
    return tsg.Model.read(demo_model())


@pytest.fixture(scope="module")
def everything(model):
    return fragments(model)


@pytest.mark.parametrize(
    ("conditions", "holds"),
    [
        ({"root": "MWN"}, lambda f: f.tree.label == "MWN"),
        ({"root": ["mwn", "PP"]}, lambda f: f.tree.label in ("MWN", "PP")),
        ({"root": "MW*"}, lambda f: f.tree.label.startswith("MW")),
        ({"root": "…SENT"}, lambda f: f.tree.label == "@SENT"),
        ({"word": "Coup de"}, lambda f: {"coup", "de"} <= set(f.tree.words())),
        ({"word": "épluche"}, lambda f: "éplucher" in f.tree.words()),
        ({"lemma": "éplucher"}, lambda f: "éplucher" in f.tree.words()),
        ({"pattern": "(NC coup)"}, lambda f: "(NC coup)" in f.brackets),
        ({"min_size": 3, "max_size": 4}, lambda f: 3 <= len(f.tree.leaves()) <= 4),
        ({"min_count": 1, "min_share": 0.75}, lambda f: f.count >= 1 and f.share >= 0.75),
        ({"kind": "piece"}, lambda f: "(@" in f.brackets),
        ({"kind": "word"}, lambda f: f.tree.word is not None),
    ],
)
def test_filters(model, everything, conditions, holds):
    found = fragments(model, **conditions)
    assert found
    assert found == list(filter(holds, everything))


@pytest.mark.parametrize("order", ["count", "share", "probability", "gain"])
def test_orders(model, everything, order):
    found = fragments(model, sort=order, limit=50)
    best = sorted([getattr(each, order) for each in everything], reverse=True)
    assert [getattr(each, order) for each in found] == best[:50]
    assert found.total == len(everything)


def test_interest_is_stable_fragments_first_and_then_kinds(everything):
    ranks = [(each.share < 0.5, KINDS.index(each.kind)) for each in everything]
    assert ranks == sorted(ranks)


def test_a_family_has_members_without_a_treebank(everything):
    family = next(each for each in everything if each.rule == "MWN → coup de NC")
    assert "main" in family.members
    assert "terre" not in family.members


def test_comparison(model, everything, demo_model):
    assert all(f.other.count == f.count for f in fragments(model, compare=model))
    paper = demo_model("paper")
    both = fragments(model, compare=paper, sort="count")
    differences = [abs(each.count - each.other.count) for each in both]
    assert differences == pytest.approx(sorted(differences, reverse=True))
    assert sum(f.count for f in both) == pytest.approx(sum(f.count for f in everything))
    assert sum(f.other.count for f in both) == sum(f.count for f in fragments(paper))
    # The forms of `paper` meet the lemmas of `best`.
    verb = next(each for each in both if each.rule == "V → être")
    assert verb.count
    assert verb.other.count


def test_in_a_notebook(model):
    found = fragments(model, root="MWN", limit=2)
    assert found._repr_html_().count("<svg") == 2
    assert found[0].to_nltk().label() == "MWN"


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ({"root": "VP"}, "the roots are .* MWN"),
        ({"word": " "}, "no word"),
        ({"kind": "idiom"}, "one of family"),
        ({"sort": "size"}, "one of interest"),
        ({"limit": -1}, "negative"),
        ({"lemma": "avoir"}, "not lemmas"),
        ({"raw": True, "treebank": "trees.mrg"}, "drop one"),
    ],
)
def test_refusals(demo_model, conditions, message):
    with pytest.raises(tsg.SettingError, match=message):
        fragments(demo_model("paper"), **conditions)
