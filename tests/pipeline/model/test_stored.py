"""Models of every released format still open, and mean what they meant: see stored/README.md."""

import json
from pathlib import Path

import msgspec
import pytest
import zstandard

import tsg
from tsg.formats.packed import pack
from tsg.formats.text import sentence_of_tokens
from tsg.mwe.sources.pairs import Pairs
from tsg.mwe.sources.training import KnownExpressions
from tsg.pipeline.model.format_1_facts import _SENTENCES
from tsg.pipeline.model.migrations import FORMAT_VERSION

STORED = Path(__file__).with_name("stored")
FRENCH = STORED / "french-1.tsg"
MODELS = [STORED / "model-1.tsg", FRENCH, STORED / "french-2.tsg"]


def records(model_file):
    lines = model_file.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    return list(map(json.loads, lines))


def probabilities(expressions):
    return {tuple(each["tokens"]): each["probability"] for each in expressions}


def unpacked(contents):
    """A model file as plain maps and lists, with no migration."""
    return msgspec.msgpack.decode(zstandard.decompress(contents.partition(b"\n")[2]))


def test_every_format_has_a_stored_model():
    stored = {int(path.stem.rpartition("-")[2]) for path in MODELS}
    assert stored == set(range(1, FORMAT_VERSION + 1))


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("path", MODELS, ids=lambda path: path.stem)
def test_a_stored_model_gives_its_stored_output(path, saved_again, tmp_path):
    version = path.stem.rpartition("-")[2]
    assert path.read_bytes().startswith(f"tsg model {version}\n".encode())
    if saved_again:
        tsg.Model.read(path).save(tmp_path / "model")
    parser = tsg.load(tmp_path / "model" if saved_again else path)
    for record in records(path):
        parsed = parser.parse_tokens(record["tokens"])
        assert str(parsed.tree) == record["tree"]
        found = {mwe.tokens: mwe.probability for mwe in parsed.mwes}
        assert found == pytest.approx(probabilities(record["mwes"]), abs=1e-3)
        assert [mwe.label for mwe in parsed.mwes] == [mwe["label"] for mwe in record["mwes"]]


def test_every_kind_of_fact_weighs_what_it_did():
    parser, weighed = tsg.load(FRENCH), set()
    for record in records(FRENCH):
        (piece,) = parser.analyse([sentence_of_tokens(record["tokens"])])[0].pieces
        found = {candidate.tokens: candidate.probability for candidate in piece.candidates}
        assert found == pytest.approx(probabilities(record["candidates"]), abs=1e-4)
        for candidate in piece.candidates:
            weighed |= {fact[0] for fact in parser.model.finder.weights.contributions(candidate)}
    assert weighed == set(_SENTENCES)


def test_the_candidates_of_format_2_weigh_what_they_did():
    parser = tsg.load(MODELS[-1])
    for record in records(MODELS[-1]):
        ((_, pieces),) = parser.analyse([sentence_of_tokens(record["tokens"])])
        found = {each.tokens: each.probability for piece in pieces for each in piece.candidates}
        assert found == pytest.approx(probabilities(record["candidates"]), abs=1e-4)


def test_a_model_of_format_1_opens_whole():
    model = tsg.Model.read(FRENCH)
    old, new = unpacked(FRENCH.read_bytes()), unpacked(pack(model, "model", FORMAT_VERSION))
    for name in ("provenance", "words", "common_words", "dictionary", "grammar", "traces"):
        assert new[name] == old[name]
    assert new["word_model"]["linear"]["weights"] == old["tagger"]["weights"]
    assert new["span_scorer"]["linear"]["weights"] == old["span_model"]["weights"]
    assert sorted(model.finder.weights.values) == sorted(old["finder"]["weights"].values())

    evidence = old["finder"]["evidence"]
    sources = {source["type"]: source for source in new["finder"]["sources"]}
    assert set(sources) == {*evidence["names"], "details"}
    assert sources["dictionary"]["entries"] == evidence["compounds"]["entries"]
    assert sources["ngrams"]["frequencies"] == evidence["frequencies"]
    pairs, counts = (
        model.finder.source(Pairs),
        zip(*evidence["pairs"]["seen"].values(), strict=True),
    )
    assert [sorted(index & 0xFFFF) for index in (pairs.right, pairs.wrong)] == list(
        map(sorted, counts)
    )
    assert len(model.finder.source(KnownExpressions).entries) == len(evidence["known"]["entries"])
    assert len(model.finder.labeller.usual) == len(evidence["labels"])


def test_the_user_s_list_is_still_known_as_such():
    entries = tsg.Model.read(FRENCH).finder.source(KnownExpressions).entries
    listed = {" ".join(known.lemmas) for known in entries if known.is_listed}
    assert listed == {"pomme de terre", "sans façon", "tourner le page", "zorg bleu"}


def test_a_fact_that_format_1_never_had_is_refused(tmp_path):
    old = unpacked(FRENCH.read_bytes())
    old["finder"]["weights"]["context: it rhymes"] = 1.0
    path = tmp_path / "model"
    path.write_bytes(b"tsg model 1\n" + zstandard.compress(msgspec.msgpack.encode(old)))
    with pytest.raises(tsg.DataError, match="no fact reads 'context: it rhymes'"):
        tsg.load(path)
