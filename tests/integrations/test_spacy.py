import pickle
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

spacy = pytest.importorskip("spacy")

from spacy.tokens import Doc, DocBin  # noqa: E402

import tsg.integrations.spacy  # noqa: E402


@pytest.fixture(scope="module")
def nlp(demo_model):
    pipeline = spacy.blank("fr")
    pipeline.add_pipe("tsg", config={"model": str(demo_model())})
    return pipeline


def found(doc):
    group = doc.spans["mwes"]
    return {
        span.id_: (span.label_, span.text, [doc[index].text for index in tokens])
        for span, tokens in zip(group, group.attrs["tokens"], strict=True)
    }


@pytest.mark.parametrize("before", ["", "\ufeff", "  \n\n", "Le chat 🐈 dort.\r\n\r\nIl pleut.  "])
@pytest.mark.parametrize("space", [" ", "\r\n", "\xa0", "   "])
def test_offsets_hold(nlp, before, space):
    doc = nlp(f"{before}Marie épluche une pomme{space}de terre.\n")
    expected = ("MWN", f"pomme{space}de terre", ["pomme", "de", "terre"])
    assert found(doc)["pomme de terre"] == expected


def test_a_gap_is_in_the_span_but_not_in_its_tokens(demo_model):
    nlp = spacy.blank("fr")
    nlp.add_pipe("tsg", config={"model": str(demo_model()), "threshold": 0.0})
    doc = nlp("Le juge prend souvent en compte la lettre.")
    expected = ("MWV", "prend souvent en compte", ["prend", "en", "compte"])
    assert found(doc)["prendre en compte"] == expected


def test_larger_tokens_are_taken_whole(nlp):
    doc = nlp(Doc(nlp.vocab, ["Il", "chante", "parce", "qu'il", "pleut", "."]))
    assert found(doc)["parce que"][1] == "parce qu'il"


def test_an_empty_document(nlp):
    assert found(nlp("")) == {}


def test_pipelines_and_documents_can_be_saved(nlp, tmp_path):
    text = "La fête a lieu dans le jardin."
    doc = nlp(text)
    assert "avoir lieu" in found(doc)
    (copy,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("fr").vocab)
    nlp.to_disk(tmp_path)
    others = [copy, spacy.load(tmp_path)(text), pickle.loads(pickle.dumps(nlp))(text)]
    assert [found(other) for other in others] == [found(doc)] * 3


def test_the_entry_point_makes_an_import_needless(demo_model, tmp_path):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    target = project["project"]["entry-points"]["spacy_factories"]["tsg"]
    # The installed metadata may be older than pyproject.toml.
    (tmp_path / "probe-1.dist-info").mkdir()
    (tmp_path / "probe-1.dist-info/entry_points.txt").write_text(f"[spacy_factories]\ntsg={target}")
    config = {"model": str(demo_model("paper"))}
    script = f"import spacy; spacy.blank('fr').add_pipe('tsg', config={config})"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


def analysis(doc):
    return (
        [(span.id_, span._.tsg_score, str(span._.tsg_tokens)) for span in doc.spans["mwes"]],
        [(span.text, span._.tsg_tree) for span in doc.spans["mwes_sentences"]],
        [token._.tsg_tag for token in doc],
    )


def test_scores_trees_and_tags_survive_merging_and_saving(nlp, demo_model):
    texts = ["La fête a lieu dans le jardin.", "Marie épluche une pomme de terre."]
    sentences = tsg.load(demo_model()).parse(" ".join(texts))
    mwes = [mwe for sentence in sentences for mwe in sentence.mwes]
    expected = (
        [(mwe.lemma, mwe.probability, f"[{', '.join(mwe.text.split())}]") for mwe in mwes],
        [(sentence.text, sentence.tree) for sentence in sentences],
        [tag for sentence in sentences for tag in sentence.tags],
    )
    merged = Doc.from_docs(list(nlp.pipe(texts)))
    saved = DocBin(docs=[merged], store_user_data=True).to_bytes()
    (copy,) = DocBin(store_user_data=True).from_bytes(saved).get_docs(nlp.vocab)
    assert len(mwes) == 2
    assert analysis(merged) == analysis(copy) == expected


def test_a_larger_token_has_the_tags_of_its_parts(nlp):
    doc = nlp(Doc(nlp.vocab, ["Il", "chante", "parce", "qu'il", "pleut", "."]))
    assert doc[3]._.tsg_tag == "CS CLS"


def test_a_lexicon_in_the_config(demo_model):
    nlp = spacy.blank("fr")
    nlp.add_pipe("tsg", config={"model": str(demo_model()), "lexicon": ["zorgs bleus"]})
    doc = nlp("Il voit deux zorgs bleus.")
    assert [span.text for span in doc.spans["mwes"]] == ["zorgs bleus"]
