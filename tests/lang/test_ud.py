from tsg.formats.conllu_trees import read_corpus
from tsg.lang.tokenise import Tokeniser
from tsg.lang.ud import UNIVERSAL, tables_for
from tsg.trees.heads import dependencies

ROWS = """\
1 {} _ PROPN _ _ 3 nmod _ SpaceAfter=No
2 's _ PART _ _ 1 case _ _
3 cat _ NOUN _ _ 4 nsubj _ _
4 ran _ VERB _ _ 0 root _ _
5 off _ ADP _ _ 4 compound:prt _ _

""".replace(" ", "\t")


def corpus(tmp_path):
    (tmp_path / "a.conllu").write_text("".join(map(ROWS.format, ["Ann", "Bob", "Cy"])))
    return read_corpus([tmp_path / "a.conllu"])


def test_head_rules_give_the_corpus_heads_back(tmp_path):
    tree = corpus(tmp_path).sentences[0].tree
    assert str(tree) == (
        "(ROOT (S (NP (PP (PROPN Ann) (PART 's)) (NOUN cat)) (VERB ran) (ADP:prt off)))"
    )
    brackets = [(start, end, node.label) for node, start, end in tree.spans()]
    heads, _ = dependencies(tables_for(tree.tags(), []).heads, tree.tags(), brackets)
    assert heads == [2, 0, 3, -1, 3]


def test_clitics_are_learned(tmp_path):
    tokeniser = Tokeniser(corpus(tmp_path).profile.adapt(UNIVERSAL).token_rules)
    assert tokeniser.tokens("Di's cats") == ("Di", "'s", "cats")
