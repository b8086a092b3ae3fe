"""A toy language in which a word's place alone decides its case."""

from itertools import product

import pytest

import tsg

NOUNS = ("cats", "dogs", "owls", "foxes", "hens")
ROWS = (
    "1\told\t_\tADJ\tJJ\t_\t2\tamod\t_\tUniMorph=NOM;PL",
    "2\t{0}\t_\tNOUN\tNNS\t_\t3\tnsubj\t_\tUniMorph=NOM;PL",
    "3\t{1}\t_\tVERB\t{2}\t_\t0\troot\t_\tUniMorph={3}",
    "4\tthe\t_\tDET\tDT\t_\t6\tdet\t_\t_",
    "5\told\t_\tADJ\tJJ\t_\t6\tamod\t_\tUniMorph=ACC;PL",
    "6\t{4}\t_\tNOUN\tNNS\t_\t3\tobj\t_\tSpaceAfter=No|UniMorph=ACC;PL",
    "7\t.\t_\tPUNCT\t.\t_\t3\tpunct\t_\tUniMorph=_",
)
TREE = "(ROOT (S (NP (JJ old) (NNS {0})) (VP ({2} {1}) (NP (DT the) (JJ old) (NNS {4}))) (. .)))\n"
FIELDS = [
    (subject, *verb, object_)
    for subject, verb, object_ in product(
        NOUNS, [("see", "VBP", "PRS"), ("saw", "VBD", "PST")], NOUNS
    )
]


@pytest.fixture(scope="session")
def projected(tmp_path_factory):
    path = tmp_path_factory.mktemp("morph") / "toy.conllu"
    path.write_text("".join("\n".join(ROWS).format(*fields) + "\n\n" for fields in FIELDS))
    return path


@pytest.fixture(scope="session")
def parser_file(projected):
    treebank = projected.with_name("toy.mrg")
    treebank.write_text("".join(TREE.format(*fields) for fields in FIELDS))
    tsg.train(treebank, treebank.with_suffix(".tsg"), preset="pa-pcfg")
    return treebank.with_suffix(".tsg")


@pytest.fixture(scope="session")
def train(projected, parser_file):
    pytest.importorskip("torch")
    pytest.importorskip("sklearn")
    from tsg.morph.tagger import train

    def train_small(output=None, **settings):
        small = {"networks": 1, "hidden": 32, "batch": 32, "epochs": 15, "rate": 0.01}
        return train(projected, output, parser=parser_file, **small | settings)

    return train_small


@pytest.fixture(scope="session")
def conllu():
    """CoNLL-U from sentences such as `cats/NOUN/NNS sleep`: FORM, UPOS, XPOS, FEATS and MISC."""

    def text_of(*sentences):
        lines = []
        for number, sentence in enumerate(sentences, 1):
            lines.append(f"# sent_id = s{number}")
            for word, fields in enumerate(sentence.split(), 1):
                form, upos, xpos, features, misc = [*fields.split("/"), *"____"][:5]
                lines.append(f"{word}\t{form}\t_\t{upos}\t{xpos}\t{features}\t_\t_\t_\t{misc}")
            lines.append("")
        return "\n".join(lines) + "\n"

    return text_of
