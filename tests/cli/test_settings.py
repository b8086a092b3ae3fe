"""Settings as people type them."""

import pytest

import tsg
from tsg.pipeline.model.overrides import parse_assignments
from tsg.pipeline.model.settings import Settings, choose_settings

LONG_SEED = 12345678901234567890123


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("evidence=[]", ()),
        ("evidence = [ ]", ()),
        ("evidence=()", ()),
        ('evidence=""', ()),
        ('evidence = ["grammar", "training"]', ("grammar", "training")),
        ("evidence=('grammar',)", ("grammar",)),
        ("splits=[tagPA,markDe]", ("tagPA", "markDe")),
        ('lexicon = "tagger"', "tagger"),
        ("stop='resample'", "resample"),
    ],
)
def test_values_may_be_spelled_as_messages_and_docs_spell_them(text, value):
    settings = choose_settings(parse_assignments([text], Settings))
    assert getattr(settings, text.partition("=")[0].strip()) == value


@pytest.mark.parametrize("seed", [f"--seed {LONG_SEED}", f"--set seed={LONG_SEED}"])
@pytest.mark.parametrize("command", ["train", "morph train"])
def test_a_seed_that_no_file_holds_is_refused_before_the_work(call, workplace, command, seed):
    if command == "morph train":
        pytest.importorskip("torch")
    assert "seed can't be" in call(f"{command} trees.mrg -o new {seed}", 2)


def test_the_largest_seeds_work(call, workplace):
    call(f"train trees.mrg --preset paper --sweeps 2 --jobs 1 -o new --seed {2**64 - 1}")
    assert tsg.Model.read("new").settings.seed == 2**64 - 1
    call(f"eval trees.mrg trees.mrg --json --resamples 5 --seed {LONG_SEED}")


def test_training_with_no_evidence(call, workplace):
    call("train trees.mrg --preset paper --sweeps 2 --jobs 1 -o new --set evidence=[]")
    assert tsg.Model.read("new").settings.evidence == ()
