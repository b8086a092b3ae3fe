import pytest

from tsg.lang.french.citation import cite
from tsg.lang.french.profile import FRENCH
from tsg.lang.language import Member

# Each word is FORM/TAG or FORM/TAG/LEMMA.
CASES = {
    # Verbs go in the infinitive, before their complement.
    "mis/VPP/mettre en/P examen/NC": "mettre en examen",
    "met/V/mettre en/P pièces/NC/pièce": "mettre en pièces",
    "mises/VPP/mettre au/P+D point/NC": "mettre au point",
    "décisions/NC/décision prises/VPP/prendre": "prendre décision",
    "prend/V/prendre vacances/NC/vacance": "prendre vacances",
    "a/V/avoir cours/NC/cour": "avoir cours",
    "a/V/avoir effets/NC/effet secondaires/ADJ/secondaire": "avoir effet secondaire",
    "fait/V/faire l'/DET/le objet/NC": "faire l'objet",
    "souffre/V/souffrir de/P hypertension/NC": "souffrir d'hypertension",
    "bénéficie/V/bénéficier d'/P/de pontage/NC": "bénéficier de pontage",
    # Clitics
    "s'/CLR/se agit/V/agir": "s'agir",
    "s'/CLR/se déroulée/VPP/dérouler": "se dérouler",
    "nous/CLR habituons/V/habituer": "s'habituer",
    "s'/CLR/se hâté/VPP/hâter": "se hâter",
    "vous/CLR en/CLO prenez/V/prendre": "s'en prendre",
    "rendez/VIMP/rendre -vous/CLR/vous compte/NC": "se rendre compte",
    "l'/CLO/le emportèrent/V/emporter": "l'emporter",
    # Impersonal verbs keep their subject.
    "il/CLS y/CLO avait/V/avoir": "il y a",
    "il/CLS fallu/VPP/falloir": "il faut",
    "il/CLS s'/CLR/se agira/V/agir": "il s'agit",
    "il/CLS semblait/V/sembler": "il semble",
    "il/CLS convient/V/convier": "il convient",
    "il/CLS n'/ADV/ne empêche/V/empêcher": "il n'empêche",
    "il/CLS été/VPP/être question/NC": "il est question",
    # Frozen verbs
    "c'/CLS/ce est/V/être pourquoi/ADV": "c'est pourquoi",
    "semble/V/sembler -t-il/CLS/il": "semble-t-il",
    "n'/ADV/ne importe/V/importer quel/ADJ": "n'importe quel",
    "étant/VPR/être donné/VPP/donner": "étant donné",
    "vu/VPP/voir qu'/CS/que": "vu que",
    "y/CLO compris/VPP/comprendre": "y compris",
    "absents/NC/absent ont/V/avoir tort/NC": "absents ont tort",
    # Nouns go in the singular, with what agrees with them.
    "matières/NC/matière premières/ADJ/premier": "matière première",
    "pommes/NC/pomme de/P terre/NC": "pomme de terre",
    "appels/NC/appel d'/P/de offres/NC/offre": "appel d'offres",
    "hauts/ADJ/haut fourneaux/NC/fourneau": "haut fourneau",
    "nouveaux/ADJ/nouveau arrivants/NC/arrivant": "nouvel arrivant",
    "nouvel/ADJ/nouveau an/NC": "nouvel an",
    "conseillères/NC/conseiller générales/ADJ/général": "conseillère générale",
    "beaux-frères/NC/beau-frère": "beau-frère",
    "fonds/NC/fond spéciaux/ADJ/spécial": "fonds spécial",
    "trafic/NC passagers/ADJ/passager": "trafic passagers",
    "bonnes/ADJ/bon à/P rien/PRO": "bon à rien",
    # Plurals that stay
    "droits/NC/droit de/P l'/DET/le homme/NC": "droits de l'homme",
    "ordures/NC/ordure ménagères/ADJ/ménager": "ordures ménagères",
    "archives/NC nationales/ADJ/national": "archives nationales",
    "tenants/NC/tenant et/CC aboutissants/NC/aboutissant": "tenants et aboutissants",
    "110/ADJ mètres/NC/mètre haies/NC/haie": "110 mètres haies",
    "aux/P+D/au côtés/NC/côté": "aux côtés",
    # Spelling
    "aujourd'/ADV hui/ADV": "aujourd'hui",
    "à/P la/DET/le suite/NC": "à la suite",
    "grâce/NC aux/P+D/au": "grâce à",
    "lors/ADV des/P+D/du": "lors de",
    "parce/CS qu'/CS/que": "parce que",
    "même/ADV s'/CS/se": "même si",
    "jusqu'/P/jusque ici/ADV": "jusqu'ici",
    "en/P ce/PRO qui/PROREL concerne/V/concerner": "en ce qui concerne",
    "pot/NC de/P yaourt/NC": "pot de yaourt",
    "de/P haut/NC en/P bas/NC": "de haut en bas",
    "d'/P/de habitude/NC": "d'habitude",
    "coup/NC d'/P/de oeil/NC": "coup d'œil",
    "moelle/NC osseuse/ADJ/osseux": "moelle osseuse",
}


def members(text):
    words = [word.split("/") for word in text.split()]
    return [
        Member(form, (*lemma, form)[0], FRENCH.tables.roles[tag]) for form, tag, *lemma in words
    ]


@pytest.mark.parametrize(("text", "expected"), CASES.items())
def test_citation_form(text, expected):
    assert cite(members(text)) == expected


@pytest.mark.parametrize(
    ("text", "label", "expected"),
    [
        ("ponts/NC/pont suspendus/VPP/suspendre", "MWN", "pont suspendu"),
        ("droits/NC/droit acquis/VPP/acquérir", "MWN", "droit acquis"),
        ("compte/NC tenu/VPP/tenir", "MWP", "compte tenu"),
        ("compte/NC tenu/VPP/tenir", "MWV", "tenir compte"),
        ("mis/VPP/mettre à/P part/NC", "MWP", "mis à part"),
    ],
)
def test_only_a_verbal_expression_takes_the_infinitive(text, label, expected):
    assert cite(members(text), label) == expected
