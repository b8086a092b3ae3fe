import pytest

from tsg.errors import DataError
from tsg.lang.french.lists import dela
from tsg.lang.french.lists.freedict import read_freedict
from tsg.lang.french.lists.lexique_grammaire import read_lexique_grammaire
from tsg.lang.french.lists.spelling import spell
from tsg.lang.french.lists.wiktionnaire import read_wiktionnaire
from tsg.lang.headwords import Headword, Trait
from tsg.lang.language import Entry


def saved(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def read_table(folder, name, header, *rows):
    """The headwords of one table, in whose header a star stands for `<ENT>`."""
    saved(folder / "tdt-noms-predicatifs.csv", ";Propriété\nLGLex;table;N_an9\nV;Vsup =: garder;+")
    family = "figees" if name.startswith("C") else "noms-predicatifs"
    saved(folder / family / f"{name}.lgt.csv", "\n".join([header.replace("*", "<ENT>"), *rows]))
    return list(read_lexique_grammaire(folder))


@pytest.mark.parametrize(
    ("words", "spelt"),
    [
        ("rire à le oeil de les voisins", "rire à l'œil des voisins"),
        ("peindre le hareng à le mur", "peindre le hareng au mur"),
        ("tenir à le peindre", "tenir à le peindre"),
        ("si il peint ce arbre", "s'il peint cet arbre"),
        ("ce est sa idée !", "c'est son idée"),
    ],
)
def test_elision_and_contraction(words, spelt):
    assert spell(words) == spelt


@pytest.mark.parametrize(
    ("row", "texts"),
    [
        ("<E>;vendre;Poss0;chaise;à;le;loup;-", ["vendre sa chaise au loup"]),
        ("<E>;vendre;(le+Poss0);vélo;;;;-", ["vendre le vélo", "vendre son vélo"]),
        ("<E>;vendre;Det;chaises(E+Modif);Loc;;;-", ["vendre des chaises"]),
        ("n';arroser;la;lune;;;;-", ["ne pas arroser la lune"]),
        ("n';arroser plus;la;lune;;;;-", ["ne plus arroser la lune"]),
        ("n';arroser que;la;lune;;;;-", ["n'arroser que la lune"]),
        ("ne;ramer;<E>;plus vite;que;le;vent;-", ["ne pas ramer plus vite que le vent"]),
        ("<E>;rêver de;Du;gloire;;;;-", ["rêver de gloire"]),
        ("<E>;jeter;du;riz;sur;le;toit;+", ["jeter du riz sur le toit de"]),
        ("<E>;jeter;le;sac de Nhum;à;la;rue;-", ["jeter le sac de quelqu'un à la rue"]),
        ("<E>;jeter;<E>;Nhum;à;les;loups;-", ["jeter aux loups"]),
        ("<E>;jeter;Dnum;sacs;;;;-", []),
        ("se;blottir;<E>;<E>;sous;le;lit;-", ["se blottir sous le lit", "se blottir"]),
    ],
)
def test_frozen_expressions(tmp_path, row, texts):
    header = "*Ppv;*V;*Det1;*C1;*Prép2;*Det2;*C2;C2 =: C2 de Nhum"
    assert [found.text for found in read_table(tmp_path, "C_c1p2", header, row)] == texts


def test_a_table_implies_its_last_preposition(tmp_path):
    assert read_table(tmp_path, "C_cdn", "*V;*Det1;*C1", "cirer;le;vélo") == [
        Headword("cirer le vélo de", "verb", Trait.FIXED_OBJECT)
    ]


def test_an_impersonal_verb_is_conjugated(tmp_path):
    assert read_table(tmp_path, "C_c0", "*C0;*Ppv;*V;*C1", "il;ne;falloir;ramer") == [
        Headword("il ne faut pas ramer", "sentence", Trait.FIXED_SUBJECT)
    ]


def test_a_noun_has_a_headword_for_each_support_verb(tmp_path):
    header = "*N;Det =: un;Det =: du;avoir = éprouver;avoir = subir"
    assert read_table(tmp_path, "N_an9", header, "ardeur;-;+;+;-") == [
        Headword("avoir de l'ardeur", "light verb", Trait.BASIC_SUPPORT_VERB),
        Headword("éprouver de l'ardeur", "light verb", Trait.OTHER_SUPPORT_VERB),
        Headword("garder de l'ardeur", "light verb", Trait.OTHER_SUPPORT_VERB),
    ]


def test_a_folder_without_tables_is_refused(tmp_path):
    with pytest.raises(DataError, match="no tables"):
        list(read_lexique_grammaire(tmp_path))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("pouvoir de sieste\t1\tCapacité", ("pouvoir de sieste", "noun")),
        ("n’arroser pas la lune\t1\tRêver", ("ne pas arroser la lune", "verb")),
        ("cirer le vélo à quelqu’un\t1\tFlatter", ("cirer le vélo à", "verb")),
        ("à la fourchette\t1\tLentement", ("à la fourchette", "adverb")),
        ("à trois bosses\t1\tQui", ("à trois bosses", "adjective")),
        ("au seuil de\t1\tDevant", ("au seuil de", "preposition")),
        ("le temps que\t1\tPendant", ("le temps que", "conjunction")),
        ("il pleut des clous\t1\tSe", ("il pleut des clous", "sentence")),
        ("lac des Clous\t1\tÉtendue", ("lac des Clous", "name")),
        ("Les Trois Clous\t1\tCommune", ("Les Trois Clous", "name")),
    ],
)
def test_wiktionnaire_categories(tmp_path, line, expected):
    path = saved(tmp_path / "list.tsv", f"headword\tsenses\tfirst word\n{line}\n")
    assert [found[:2] for found in read_wiktionnaire(path)] == [expected]


def test_wiktionnaire_traits(tmp_path):
    lines = "se blottir\t2\tSe\nclou bleu\t2\tEspèce\nclou vert\t1\tEspèce\nde … près\t1\tÀ\n"
    assert [found.trait for found in read_wiktionnaire(saved(tmp_path / "list.tsv", lines))] == [
        Trait.PRONOMINAL,
        Trait.SEVERAL_SENSES,
        Trait.SPECIES,
    ]


def test_freedict_as_windows_saves_it(tmp_path):
    path = saved(tmp_path / "list.tsv", "\ufeffclou d’or\tn, masc\r\n\r\nse blottir\tv\r\n")
    assert list(read_freedict(path)) == [
        Headword("clou d'or", "noun", Trait.NONE),
        Headword("se blottir", "verb", Trait.PRONOMINAL),
    ]


def test_a_short_line_is_named(tmp_path):
    with pytest.raises(DataError, match="line 2: 2 fields"):
        list(read_freedict(saved(tmp_path / "list.tsv", "clou d'or\tn\nclou bleu\n")))


def test_dela_gives_each_lemma_once_and_in_full(monkeypatch):
    entries = [
        Entry("clou bleu", "clou bleu", "N", ("NA", "z1"), "ms"),
        Entry("clous bleus", "clou bleu", "N", ("NA", "z1"), "mp"),
        Entry("à les abords du", "à les abords", "PREP", (), ""),
        Entry("le temps qu'", "le temps", "CONJS", (), ""),
    ]
    monkeypatch.setattr(dela, "read_dela", lambda compounds: entries)
    assert list(dela.read_dela_headwords()) == [
        Headword("clou bleu", "noun", Trait.EVERYDAY_EPITHET),
        Headword("aux abords de", "preposition", Trait.NONE),
        Headword("le temps que", "conjunction", Trait.NONE),
    ]


def test_swapped_columns_are_refused(tmp_path):
    with pytest.raises(DataError, match="not a headword and its senses"):
        list(read_wiktionnaire(saved(tmp_path / "list.tsv", "clou bleu\tEspèce\t1\n")))
