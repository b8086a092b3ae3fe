import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tsg.errors import DataError, SettingError
from tsg.morph.align import symmetrise
from tsg.morph.projection import project
from tsg.morph.scores import agreement, mean_percentage, score
from tsg.morph.tags import tag_of_features

CZECH = "Vidím/VERB/VB-S---1P-AA--- kočku/NOUN/NNFS4-----A---- ./PUNCT/Z:-------------"
ENGLISH = "I/PRON/PRP see/VERB/VBP a/DET/DT/_/UniMorph=PL cat/NOUN/NN/_/SpaceAfter=No ./PUNCT/."
LINKS = "1-0 3-0 3-1 4-2"


@pytest.fixture
def files(tmp_path, conllu):
    def write(source=(CZECH,), target=(ENGLISH,), links=LINKS, sure="3-1"):
        texts = {"cs": conllu(*source), "en": conllu(*target), "links": links, "sure": sure}
        for name, text in texts.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        return [tmp_path / name for name in texts]

    return write


def test_a_sure_link_wins_and_old_tags_go(files, run_here):
    source, target, links, sure = files()
    options = ["--source", source, "--target", target, "--links", links, "--sure-links", sure]
    lines = run_here("morph", "project", *options).stdout.splitlines()
    assert [line.split("\t")[9] for line in lines[1:-1]] == [
        "_",
        "UniMorph=1;ACT;POS;PRS;SG",
        "_",
        "SpaceAfter=No|UniMorph=ACC;FEM;POS;SG",
        "UniMorph=_",
    ]
    table = [line.split() for line in run_here("morph", "validate", *options).stdout.splitlines()]
    assert ["NN", "SG", "100.0", "1"] in table
    assert ["NNS", "PL", "-", "0"] in table


def test_otherwise_the_leftmost_wins(files):
    (projection,) = project(*files(links="3-1 3-0 3-2\n\n")[:3])
    assert projection.origins == [None, None, None, 0, None]


def test_another_language_is_read_from_its_features(files):
    source = "Näen/VERB/V/Person=1|Mood=Ind talossa/NOUN/N/Case=Ine|Gender=Masc,Neut ./PUNCT"
    (projection,) = project(*files(source=[source]))
    assert projection.tags == [None, {"1"}, None, {"IN+ESS"}, set()]
    assert tag_of_features("Number[psor]=Plur|Number=Sing") == {"SG"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"source": [CZECH] * 2}, r"cs, line 6: sentence s2 has no partner, as .*en ends after 1"),
        ({"target": [ENGLISH] * 2}, r"en, line 8: sentence s2 has no partner"),
        ({"links": ""}, "links, line 1: sentence s1: the links end here"),
        ({"links": f"{LINKS}\n0-0"}, "links, line 2: links after the last one, sentence s1"),
        ({"links": "0-3"}, "sentence s1: link 0-3 is out of range"),
        ({"links": "5-0"}, "sentence s1: link 5-0 is out of range"),
        ({"links": "0-0\r1-1"}, "CR alone"),
        ({"links": "0:1"}, "sentence s1: '0:1' is no link"),
        ({"sure": "0-0"}, "sure, line 1: sentence s1: sure link 0-0 is not in"),
        ({"source": [CZECH.replace("S4--", "S4")]}, "cs, line 3: sentence s1, word 2: .*Prague"),
        ({"source": ["a/X/X/Case b c"]}, "sentence s1, word 1: 'Case' are no UD features"),
        ({"source": ["a b c"]}, "tag the source first"),
    ],
)
def test_bad_input_names_the_sentence(files, change, message):
    with pytest.raises(DataError, match=message):
        list(project(*files(**change)))


def test_sure_links_need_links(files):
    source, target, _, sure = files()
    with pytest.raises(SettingError, match="--links"):
        list(project(source, target, sure_links=sure))


def test_symmetrising_grows_and_then_joins_free_words():
    forward, backward = {(0, 0), (1, 0), (5, 5)}, {(0, 0), (3, 0)}
    assert symmetrise(forward, backward) == {(0, 0), (1, 0), (5, 5)}


@given(*[st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)))] * 2)
def test_symmetric_links_lie_between_intersection_and_union(forward, backward):
    assert forward & backward <= symmetrise(forward, backward) <= forward | backward


def test_eflomal_finds_a_reversed_translation(files, tmp_path):
    pytest.importorskip("eflomal")
    choose = random.Random(0)
    sentences = [choose.sample("abcdefghijkl", 4) for _ in range(120)]
    targets = [" ".join(["the", *words]) for words in sentences]
    sources = [" ".join(f"{w}{w}/X/X/Case=Acc" for w in reversed(words)) for words in sentences]
    source, target, *_ = files(sources, targets)
    source.write_text(source.read_text().replace("\taa\t", "\ta a\t"))
    extra = tmp_path / "extra.en", tmp_path / "extra.cs"
    extra[0].write_text("the a b\n\n")
    extra[1].write_text("bb aa\ncc\n")
    found = [p.origins[1:] for p in project(source, target, extra_text=extra)]
    assert found.count([3, 2, 1, 0]) > 100
    extra[1].write_text("bb aa\n")
    with pytest.raises(DataError, match="has 2 lines"):
        list(project(source, target, extra_text=extra))


def test_pud(corpora):
    pud = corpora / "pud"
    names = "czech/cs_pud-ud-test.conllu", "english/en_pud-ud-test.conllu"
    projections = list(project(*[pud / n for n in (*names, "en-cs.gdfa", "en-cs.intersection")]))
    words, accuracy = score(((p.block, p.tags) for p in projections), "PUD")
    assert (words, round(accuracy["baseline 1"]["case"], 1)) == (14_572, 35.4)
    assert round(mean_percentage(agreement(projections).values()), 1) == 84.6


def test_sentences_without_links_are_counted(files, caplog):
    sentences = {"source": (CZECH,) * 3, "target": (ENGLISH,) * 3}
    assert len(list(project(*files(**sentences, links=f"{LINKS}\n\n{LINKS}")[:3]))) == 3
    assert "1 of 3 sentences can't be used: 1 with no links" in caplog.text
    with pytest.raises(DataError, match="2 of 3 sentences"):
        list(project(*files(**sentences, links=f"\n\n{LINKS}")[:3]))


def test_extra_text_that_cannot_be_aligned(files, tmp_path):
    (tmp_path / "a").write_text("a cat\n\n")
    (tmp_path / "b").write_text("\npes\n")
    with pytest.raises(DataError, match="2 of 2 lines can't be used: 2 with one side empty"):
        list(project(*files()[:2], extra_text=(tmp_path / "a", tmp_path / "b")))
