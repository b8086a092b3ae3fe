"""CoNLL-U in and cupt out, with the shipped model."""

import pickle

import pytest

import tsg
from tsg.formats.conllu import as_cupt_file, read_blocks


@pytest.fixture(scope="module")
def parser():
    return tsg.load()


def rows(words):
    return "".join(f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(words.split(), 1))


def written(sentences):
    (block,) = read_blocks("".join(as_cupt_file(sentences)).split("\n"), "output")
    return block


@pytest.mark.parametrize(
    ("words", "category", "expression"),
    [
        ("Il reste à le moins deux places .", "AdvID", "à le moins"),
        ("Il dort lors de les débats .", "AdpID", "lors de"),
    ],
)
def test_split_contractions_are_analysed_whole_and_stay_split(parser, words, category, expression):
    block = written(parser.parse(rows(words), input="conllu"))
    forms = block.column("FORM")
    found = [(label, " ".join(forms[word] for word in at)) for label, at in block.mentions()]
    assert found == [(category, expression)]
    assert (forms, block.comment("text"), block.rows) == (words.split(), words, block.words)


@pytest.mark.parametrize(
    ("words", "tokens"),
    [
        ("À le début de le film", "Au début du film"),
        ("LA FIN DE LES VACANCES", "LA FIN DES VACANCES"),
        ("Il tente de le faire à le bureau", "Il tente de le faire au bureau"),
        ("Un plan de Le Corbusier", "Un plan de Le Corbusier"),
        ("Un ami à lequel parler", "Un ami auquel parler"),
    ],
)
def test_which_words_are_contractions(parser, words, tokens):
    (sentence,) = parser.parse(rows(words), input="conllu")
    assert sentence.tokens == tuple(tokens.split())


@pytest.mark.parametrize("text", ["Le chat dort.", "de de le .", "Il pleut , " * 80])
def test_fresh_rows_make_one_dependency_tree(parser, text):
    block = written(parser.parse(text, input="lines"))
    heads = [int(head) for head in block.column("HEAD")]
    assert heads.count(0) == block.column("DEPREL").count("root") == 1
    reached = [0]
    for head in reached:
        reached += [word for word, own in enumerate(heads, 1) if own == head]
    assert len(reached) == len(heads) + 1


def test_fresh_rows_have_universal_tags_and_heads(parser):
    block = written(parser.parse("Le chat dort."))
    assert block.column("UPOS") == ["DET", "NOUN", "VERB", "PUNCT"]
    assert block.column("HEAD") == ["2", "3", "0", "3"]


def test_verbal_expressions_alone(parser):
    text = "La réunion du conseil général a eu lieu."
    verbal = pickle.loads(pickle.dumps(tsg.load(parser.model, verbal=True)))
    assert [mwe.label for mwe in parser.parse(text)[0].mwes] == ["MWN", "MWV"]
    assert [mwe.text for mwe in verbal.parse(text)[0].mwes] == ["eu lieu"]


def test_a_list_gives_categories_and_may_split_its_contractions(parser, tmp_path):
    (tmp_path / "list").write_text("chat de le voisin\tTERM\nfaire une sieste\tlvc.cause", "utf-8")
    listing = tsg.load(parser.model, lexicon=tmp_path / "list")
    block = written(listing.parse("Le chat du voisin fait une sieste."))
    assert {("NID", (1, 2, 3)), ("LVC.cause", (4, 6))} <= set(block.mentions())
