import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from tsg.errors import DataError, SettingError
from tsg.morph.tags import format_tag, read_tags

TEXT = "Old hens saw\nthe old owls."
TAGS = {0: "NOM;PL", 1: "NOM;PL", 2: "PST", 4: "ACC;PL", 5: "ACC;PL", 6: "_"}
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def tags_of(tagger):
    (block,) = tagger.tag(TEXT)
    return {word: format_tag(read_tags(block)[word]) for word in TAGS}


@pytest.mark.parametrize(
    "settings",
    [{}, {"networks": 2}, {"classifier": "maxent"}, {"preset": "paper", "rate": 0.1}],
    ids=str,
)
def test_a_saved_tagger_reads_case_from_syntax(train, projected, tmp_path, settings):
    tagger = type(train(tmp_path / "tagger", **settings)).read(tmp_path / "tagger")
    words, accuracy = tagger.evaluate(projected)
    assert (words, accuracy["tagger"]["whole"]) == (250, 100)
    with pytest.raises(SettingError, match="--raw-text"):
        tagger.tag(TEXT)


def test_the_word_alone_does_not_tell_case(train, projected):
    tagger = train(classifier="maxent", features=["word"])
    assert tagger.evaluate(projected).accuracy["tagger"]["case"] == 60


def test_the_seed_fixes_the_bytes(train, tmp_path):
    for name, seed in zip("abc", (1, 1, 2), strict=True):
        train(tmp_path / name, seed=seed, epochs=2)
    a, b, c = ((tmp_path / name).read_bytes() for name in "abc")
    assert a == b != c


def test_early_stopping_keeps_the_best_epoch(train, projected, parser_file, tmp_path, caplog):
    from tsg.morph.tagger import train

    random, noisy = np.random.default_rng(0), tmp_path / "noisy"
    pieces = projected.read_text().split(";PL")
    noisy.write_text("".join(p + random.choice([";SG", ";PL"]) for p in pieces[:-1]) + pieces[-1])
    settings = {"parser": parser_file, "networks": 1, "batch": 32, "averaging": 0}
    with caplog.at_level("INFO", "tsg.morph"):
        (stopped,) = train(noisy, **settings).classifier.networks
    best, last, _ = caplog.records[-1].args
    assert last == best + 2
    (short,) = train(noisy, epochs=best, **settings).classifier.networks
    assert np.array_equal(stopped.arrays["output"], short.arrays["output"])


def test_embeddings_start_from_a_file_and_cover_unseen_words(train, tmp_path):
    (tmp_path / "glove").write_text("cats 5 0 -5\nlions 4 1 -4\n")
    tagger = train(embeddings=tmp_path / "glove", raw_text=True)
    (network,) = tagger.classifier.networks
    rows = dict(zip(tagger.classifier.words, network.arrays["embeddings"], strict=True))
    assert list(rows["lions"]) == [4, 1, -4]
    assert 0 < abs(rows["cats"] - [5, 0, -5]).max() < 1
    assert tags_of(tagger) == TAGS


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"hidden": 0}, "hidden"),
        ({"layers": 3}, "no setting is called 'layers'"),
        ({"features": ["colour"]}, "no features are called 'colour'"),
        ({"features": ["dependency"], "raw_text": True}, "raw text lacks"),
        ({"classifier": "maxent", "encoder": "any"}, "only the network"),
        ({"classifier": "maxent", "embeddings": "any"}, "only the network"),
    ],
)
def test_bad_settings(train, settings, message):
    with pytest.raises(SettingError, match=message):
        train(**settings)


def test_the_input_is_not_overwritten(train, projected):
    with pytest.raises(SettingError, match="is an input too"):
        train(projected)


@pytest.mark.parametrize("classifier", ["network", "maxent"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda c: {"features": c.features[1:]},
        lambda c: {"tags": c.tags[:1]},
        lambda c: {"tags": ("PL;SG", *c.tags[1:])},
        lambda c: {"words": ()},
        lambda c: {"numbers": 2},
        lambda c: {"networks": (), "maxent": None},
    ],
)
def test_a_damaged_file_is_refused(train, tmp_path, classifier, damage):
    tagger = train(classifier=classifier, epochs=1)
    vars(tagger.classifier).update(damage(tagger.classifier))
    tagger.save(tmp_path / "tagger")
    with pytest.raises(DataError, match="the tagger is damaged"):
        type(tagger).read(tmp_path / "tagger")


def test_an_encoder(train, tmp_path):
    pytest.importorskip("transformers")
    from tsg.words.encoder import Encoder

    tagger = type(train(tmp_path / "a", encoder=ENCODER, raw_text=True)).read(tmp_path / "a")
    assert tags_of(tagger) == TAGS
    with pytest.raises(DataError, match="not the encoder"):
        replace(tagger, probe=tagger.probe + 1).tag(TEXT)
    with pytest.raises(DataError, match="can't load this encoder"):
        Encoder(str(tmp_path))

    encoder, short = Encoder(ENCODER), ["owls", "\u200b", "hibernate"]
    long, padded = encoder.encode([["unbelievably", "odd"] * 400, short])
    assert long.shape == (800, 384)
    assert long.any(axis=1).all()
    assert np.allclose(padded, encoder.encode([short])[0], atol=1e-4)


def test_the_commands(train, run, projected, parser_file, tmp_path):
    model = tmp_path / "tagger"
    options = ["--raw-text", "--parser", parser_file, "--set", "batch=16", "--set", "epochs=5"]
    run("morph", "train", projected, "-o", model, "--features", "word,constituency", *options)
    lines = run("morph", "tag", "-m", model, "--input", "text", stdin=TEXT).stdout.split("\n")
    assert lines[1] == "# text = Old hens saw the old owls."
    assert lines[7] == "6\towls\t_\t_\tNNS\t_\t_\t_\t_\tSpaceAfter=No|UniMorph=ACC;PL"
    result = json.loads(run("morph", "eval", "-m", model, projected, "--json").stdout)
    assert result["tagger"]["whole"] == 100


def test_tagging_changes_only_misc(train, tmp_path):
    rows = [
        "# note = kept",
        "1-2\thens'll\t_\t_\t_\t_\t_\t_\t_\t_",
        "1\thens\then\tNOUN\t_\t_\t2\tnsubj\t_\tA=b",
        "2\tsee\t_\t_\t_\t_\t0\troot\t_\t_",
        "2.1\tit\t_\t_\t_\t_\t_\t_\t2:obj\t_",
    ]
    tagger = train()
    (block,) = tagger.tag("\n".join(rows), input="conllu")
    rows[2:4] = rows[2] + "|UniMorph=NOM;PL", rows[3][:-1] + "UniMorph=PRS"
    assert str(block) == "\n".join([*rows, "\n"])
    assert tagger.tag("", input="conllu") == []
    with pytest.raises(DataError, match="add --input text"):
        tagger.tag(TEXT, input="conllu")


def test_without_the_extra(projected, tmp_path):
    def run_without(*arguments):
        script = "import sys; sys.modules['torch'] = None; from tsg.cli import main; main()"
        command = [sys.executable, "-c", script, "morph", *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    assert "--raw-text" in run_without("train", "--help").stdout
    result = run_without("train", projected, "-o", tmp_path / "tagger")
    assert result.returncode == 2
    assert "pip install '.[morph]'" in result.stderr


def test_no_other_command_loads_the_tagger():
    script = (
        "import sys; from tsg.cli import tsg; tsg(['--help'], standalone_mode=False);"
        "assert not {'torch', 'tsg.morph'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_a_training_file_without_tags(projected, tmp_path, conllu):
    pytest.importorskip("torch")
    from tsg.morph.tagger import train

    (tmp_path / "plain").write_text(conllu("cats sleep"))
    with pytest.raises(DataError, match="plain: 1 of 1 sentences can't be used"):
        train([projected, tmp_path / "plain"])
