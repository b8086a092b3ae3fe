import math
import re

import pytest

import tsg
from tsg.explore.explain.explanation import explain
from tsg.explore.explain.narration import narrate
from tsg.pipeline.model.settings import PRESETS

SENTENCE = "Le maire préside le conseil municipal."


@pytest.mark.parametrize("preset", [name for name in PRESETS if name != "neural"])
def test_every_preset_explains_the_parse_that_it_gives(demo_model, preset):
    parser = tsg.load(demo_model(preset))
    (explanation,) = explain(parser, SENTENCE, kbest=3)
    (parsed,), (piece,) = parser.parse(SENTENCE), explanation.pieces
    assert explanation.sentence == parsed
    assert piece.tree == parsed.tree
    assert tuple(v.expression for v in explanation.verdicts if v.found) == parsed.mwes
    trees = [parsed.tree, *[other.tree for other in piece.others]]
    assert len(set(trees)) == len(trees) <= 4
    words = [word for used in piece.derivation.fragments for word in used.tree.words()]
    assert len(words) == len(parsed.tokens)
    assert "ROOT → " in narrate(explanation)


def test_the_evidence_adds_up_to_the_probability(demo_model):
    (explanation,) = explain(tsg.load(demo_model()), SENTENCE)
    verdict = explanation.verdicts[0]
    log_odds = sum(testimony.total for testimony in verdict.evidence)
    assert 1 / (1 + math.exp(-log_odds)) == pytest.approx(verdict.expression.probability)
    summaries = {testimony.source: testimony.summary for testimony in verdict.evidence}
    assert summaries["training"] == "known: an MWE in 2 of 2 unbroken matches"


def test_an_expression_under_the_threshold_is_nearly_found(demo_model):
    (explanation,) = explain(tsg.load(demo_model(), threshold=1), SENTENCE)
    assert "Nearly found: MWN conseil municipal" in narrate(explanation)
    assert not any(verdict.found for verdict in explanation.verdicts)


def test_a_tree_that_the_grammar_cannot_derive_is_said_to_differ(demo_model, tmp_path):
    (tmp_path / "list.txt").write_text("chat dort sur\tMWX\n", encoding="utf-8")
    parser = tsg.load(demo_model(), lexicon=tmp_path / "list.txt")
    text = narrate(explain(parser, "Le chat dort sur la table.")[0])
    assert "No derivation in the chart has quite this tree" in text
    assert "[MWX chat dort sur]" in text.partition("lacks")[2].splitlines()[0]


@pytest.mark.parametrize(
    ("entry", "counts"),
    [("chat triste", []), ("conseil municipal", ["an MWE in 2 of 2"])],
)
def test_a_listed_expression_is_said_to_be_listed_and_keeps_its_real_counts(
    demo_model, tmp_path, entry, counts
):
    (tmp_path / "list.txt").write_text(f"{entry}\tMWN\n", encoding="utf-8")
    parser = tsg.load(demo_model(), lexicon=tmp_path / "list.txt")
    text = narrate(explain(parser, f"Le {entry} dort.")[0])
    assert re.findall(r"an MWE in \d+ of \d+", text) == counts
    assert "you listed it" in text


def test_two_brackets_are_one_expression_in_every_view(tmp_path):
    trees, text = tmp_path / "trees.mrg", tmp_path / "text.txt"
    trees.write_text("(SENT (VN (MWV (V va)) (ADV donc) (MWV (A bon) (N train))))\n" * 3)
    text.write_text("va donc bon train")
    model = tsg.train(trees, preset="paper", jobs=1)
    (explanation,) = explain(tsg.load(model), text.read_text())
    (mwe,) = explanation.sentence.mwes
    assert [verdict.expression for verdict in explanation.verdicts if verdict.found] == [mwe]
    assert [entry.lemma for entry in tsg.build_lexicon(text, model)] == [mwe.lemma]


def test_a_sentence_parsed_in_pieces(demo_model):
    text = "le chat dort sur la table , " * 60
    (explanation,) = explain(tsg.load(demo_model()), text, input="tokens", kbest=1)
    assert len(explanation.pieces) > 1
    assert [word for piece in explanation.pieces for word in piece.tree.words()] == text.split()
    assert explanation.pieces[-1].derivation.fragments[0].end == len(text.split())


def test_command(run, demo_model):
    text = f"{SENTENCE} Le chat \x1b[2J dort."
    output = run("explain", "-m", demo_model(), "--kbest", 2, text).stdout
    assert output.startswith("Le maire préside le [MWN conseil municipal].\n")
    assert output.count("Fragments, with") >= 2
    assert "Other parses" in output
    assert "\x1b" not in output


@pytest.mark.parametrize(("text", "message"), [(" ", "no words"), ("caf\udce9", "not UTF-8")])
def test_bad_sentences(run, text, message):
    assert message in run("explain", text, status=2).stderr
