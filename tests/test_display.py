"""The public types can be read under `print`, at a prompt and in a notebook."""

from xml.etree import ElementTree

import pytest

import tsg
from tsg.trees.colours import colour_of
from tsg.trees.display import NOTEBOOK_ITEMS

TEXT = "Marie épluche des pommes de terre. Le <script> dort."


@pytest.fixture(scope="module")
def parser(demo_model):
    return tsg.load(demo_model())


def shown(result):
    """What a notebook shows, which must be well formed and hold the user's markup as text."""
    page = ElementTree.fromstring(f"<div>{result._repr_html_().replace('&nbsp;', ' ')}</div>")
    assert page.find(".//script") is None
    return page


def test_sentences(parser, run, demo_model):
    sentences = parser.parse(TEXT)
    assert f"{sentences}\n" == run("parse", "-m", demo_model(), stdin=TEXT).stdout
    assert repr(sentences[0]) == "<ParsedSentence Marie épluche des [MWN pommes de terre].>"
    assert repr(sentences[0].mwes[0]).startswith("<MWN pommes de terre (pomme de terre) ")
    page = shown(sentences)
    assert "".join(page.find(".//mark").itertext()) == "pommes de terre MWN"
    assert colour_of("MWN") in page.find(".//mark").get("style")
    assert page.find(".//{*}rect").get("stroke") == colour_of("MWN")
    assert len(page.findall(".//details//{*}svg")) == 2


def test_a_notebook_shows_the_start_of_a_long_list(parser):
    page = shown(parser.parse("Il pleut. " * (NOTEBOOK_ITEMS + 2)))
    assert len(page.findall(".//details")) == NOTEBOOK_ITEMS
    assert "".join(page.itertext()).endswith("and 2 more")


def test_explanations(parser):
    first, _ = explanations = tsg.explain(parser, TEXT)
    assert str(first) == tsg.narrate(first)
    assert repr(first) == f"<Explanation of {first.sentence}>"
    assert "Found: MWN pommes de terre" in shown(explanations).find(".//pre").text


def test_lexicons(parser):
    lexicon = tsg.build_lexicon(
        parser.parse("Le <script> épluche des pommes de terre."), parser.model
    )
    assert "<LexiconEntry MWN pomme de terre ×1>" in repr(lexicon)
    heading, *rows = str(lexicon).split("\n")
    assert {row.index("MW") for row in rows} == {heading.index("label")}
    assert "pomme de terre" in [cell.text for cell in shown(lexicon).iter("td")]


def test_evaluations(run, demo_treebank):
    result = tsg.evaluate(demo_treebank, demo_treebank, resamples=0)
    assert f"{result}\n" == run("eval", demo_treebank, demo_treebank, "--resamples", 0).stdout
    assert repr(result) == "<Evaluation of 40 sentences: MWE F1 100.0>"
    assert [cell.text for cell in shown(result).iter("td")][:2] == ["MWEs", "100.00"]


def test_models_and_parsers_take_a_line(parser):
    assert repr(parser) == "<Parser of <Model: preset best, french, 40 trees>>"
