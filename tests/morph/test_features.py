import pytest

import tsg
from tsg.errors import DataError
from tsg.formats.conllu_blocks import read_blocks
from tsg.morph.analysis import analyse
from tsg.morph.embeddings import read_embeddings
from tsg.morph.features import features


@pytest.fixture
def analysed(projected, parser_file):
    def first_sentence(old="", new="", raw_text=False):
        lines = projected.read_text().replace(old, new).split("\n")[:7]
        ((sentence,),) = analyse(
            read_blocks(lines, "toy"), tsg.load(parser_file), raw_text=raw_text
        )
        return sentence

    return first_sentence


@pytest.mark.parametrize(
    ("group", "word", "expected"),
    [
        ("word-context", 0, {"word-1 <none>", "word+1 cats"}),
        ("tag-context", 6, {"tag-1 NNS", "tag+1 <none>"}),
        ("constituency", 5, {"parent NP", "grandparent VP", "phrases NNS NP VP S"}),
        ("dependency", 5, {"head see", "head-tag VBP", "child det the", "relations obj root"}),
        ("dependency", 4, {"tags JJ NNS VBP"}),
        ("government", 4, {"role obj", "role-under-word obj see", "head-marker det the"}),
        ("tree-government", 0, {"tree-role nsubj", "tree-top-tag NNS"}),
        ("tree-government", 4, {"tree-role VP/NP"}),
    ],
)
def test_features(analysed, group, word, expected):
    assert expected <= set(features(analysed(), [group])[word])


def test_given_tags_are_kept_if_the_parser_knows_them(analysed):
    assert analysed("VBP", "VBD").tags[2] == "VBD"
    assert analysed("VBP", "verb").tags[2] == "VBP"
    assert analysed("VBP", "VBD", raw_text=True).tags[2] == "VBP"


def test_a_cycle_of_heads_ends(analysed):
    assert len(features(analysed("3\tnsubj", "1\tconj"), ["dependency", "government"])) == 7


@pytest.mark.parametrize(
    ("arc", "message"), [("_\t_", "--raw-text"), ("3\t_", "DEPREL"), ("8\tobj", "0 to 7")]
)
def test_bad_dependencies(analysed, arc, message):
    with pytest.raises(DataError, match=f"toy, line 6: sentence 'old cats .*word 6: .*{message}"):
        analysed("3\tobj", arc)


def test_embeddings(tmp_path, monkeypatch):
    monkeypatch.setattr("tsg.morph.embeddings.COMMON_WORDS", 1)
    path = tmp_path / "vectors"
    path.write_text("4 2\nThe 1 2 \nthe 3 4\n\nrare 5 6\ncat\t7 8e-1\n")
    found = read_embeddings(path, {"cat"})
    assert {word: list(v) for word, v in found.items()} == {
        "the": [1, 2],
        "cat": pytest.approx([7, 0.8]),
    }


@pytest.mark.parametrize("line", ["b 1", "b 1 x", "b 1 nan", "b", "b 1,5 2,5"])
def test_bad_embeddings(tmp_path, line):
    (tmp_path / "vectors").write_text(f"a 1 2\n{line}\n")
    with pytest.raises(DataError, match="line 2: no vector for 'b'"):
        read_embeddings(tmp_path / "vectors", ())


def test_embeddings_of_another_language(tmp_path):
    (tmp_path / "vectors").write_text("pes 1 2\n")
    with pytest.raises(DataError, match="none of its 1 words is in the training data"):
        read_embeddings(tmp_path / "vectors", {"dog"})
