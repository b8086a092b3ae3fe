"""The shipped model on everyday French."""

import pytest

import tsg


@pytest.fixture(scope="module")
def parser():
    return tsg.load()


def cited(parser, text):
    return [mwe.lemma for sentence in parser.parse(text) for mwe in sentence.mwes]


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("A partir de lundi, on ferme.", ["à partir de"]),
        ("Le voisin a tort.", ["avoir tort"]),
        ("Tu as besoin de repos. Tu as peur du noir.", ["avoir besoin", "avoir peur"]),
        ("Y a-t'il un train ?", ["il y a"]),
        ("Nous avons une voiture. Elle a un sac.", []),
        ("Elle épluche une pomme de terre.", ["pomme de terre"]),
        ("Il va me voir. Vous voyez le problème. Il te passe le sel.", []),
        ("Je sais bien que tu as raison.", ["avoir raison"]),
        ("Il s'en va.", ["s'en aller"]),
        ("Je vais au cinéma de temps en temps.", ["de temps en temps"]),
        ("Mets ton sac à dos.", ["sac à dos"]),
        ("Je donne ma langue au chat.", ["donner sa langue au chat"]),
        ("Il a commis des erreurs.", ["commettre une erreur"]),
        ("Dépêchez-vous ! Tu te trompes.", ["se dépêcher", "se tromper"]),
        ("La promesse que tu m'as faite.", ["faire une promesse"]),
        ("Elle a l'air triste dans le cadre du projet.", ["avoir l'air", "dans le cadre de"]),
        ("Je doute qu'il y ait du soleil.", ["il y a"]),
        ("Elle s'est souvenue de lui.", ["se souvenir"]),
        ("Il m'a posé un lapin.", ["poser un lapin"]),
        ("Le chiffre d'affaires augmente.", ["chiffre d'affaires"]),
        ("Elle s'intéresse au cours de chimie.", []),
        ("A force de travail, il a pris la décision.", ["à force de", "prendre une décision"]),
        ("Il a pris une part active au débat.", ["prendre une part"]),
        ("Donnez-moi votre parole.", ["donner sa parole"]),
        ("Vous jouerez à votre tour.", ["à son tour"]),
        ("Elle a quatre-vingt-dix ans, et lui soixante-treize.", []),
    ],
)
def test_it_finds_and_cites(parser, text, lemmas):
    assert cited(parser, text) == lemmas


@pytest.mark.parametrize(
    ("text", "label", "lemma"),
    [
        ("Il entre à droite.", "MWADV", "à droite"),
        ("Il entre à droite de la scène.", "MWP", "à droite de"),
        ("Une fois qu'il dort, je sors.", "MWC", "une fois que"),
        ("Elle est partie il y a deux jours.", "MWP", "il y a"),
        ("Il y a un chat dans le jardin.", "MWV", "il y a"),
        ("Son parti pris est clair.", "MWN", "parti pris"),
    ],
)
def test_the_label_agrees_with_the_citation_form(parser, text, label, lemma):
    assert [(mwe.label, mwe.lemma) for mwe in parser.parse(text)[0].mwes] == [(label, lemma)]


@pytest.mark.parametrize("rest", [" force de travail, elle réussit.", " table, les enfants !"])
def test_a_capital_without_its_accent_is_parsed_as_with_it(parser, rest):
    (bare,), (accented,) = parser.parse(f"A{rest}"), parser.parse(f"À{rest}")
    assert str(bare.tree).replace("(P A)", "(P À)") == str(accented.tree)
    assert [mwe.probability for mwe in bare.mwes] == [mwe.probability for mwe in accented.mwes]
    assert bare.tokens[0] == "A"


def test_the_second_person_and_the_imperative(parser):
    (sentence,) = parser.parse("Donne-m'en deux.")
    assert sentence.tags[:3] == ("VIMP", "CLO", "CLO")
    assert sentence.lemmas[:3] == ("donner", "me", "en")
    assert parser.parse("Tu te trompes.")[0].tags[:3] == ("CLS", "CLR", "V")


def test_no_expression_holds_a_filler_or_a_stray_mark(parser):
    text = "Il s' euh il se euh trompe hein. On va faire hein un truc. Il faut mettre en * place."
    words = {s.tokens[token] for s in parser.parse(text) for mwe in s.mwes for token in mwe.tokens}
    assert "faut" in words
    assert not words & {"euh", "hein", "*"}


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("peindre sa girafe", "Nous peignons encore notre girafe."),
        ("se tortiller", "Tortillez-vous !"),
        ("envoyer qqn aux fraises", "Il envoie son frère aux fraises."),
        ("prendre une décision", "Elle a pris une décision."),
        ("grand jardin", "Ils ont deux grands jardins."),
    ],
)
def test_a_user_s_entry_is_found_once(parser, entry, text):
    (sentence,) = tsg.load(parser.model, lexicon=[entry]).parse(text)
    assert [mwe.lemma for mwe in sentence.mwes] == [entry]
    assert sentence.mwes[0].label == ("MWN" if entry == "grand jardin" else "MWV")


def test_a_user_s_entry_is_still_weighed(parser):
    listed = tsg.load(parser.model, lexicon=["bien que", "se voir"])
    assert cited(listed, "Je sais bien que tu me vois.") == []
