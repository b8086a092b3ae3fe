from itertools import islice, repeat

import pytest

from tsg.lang.english import tokens as english
from tsg.lang.french import tokens as french
from tsg.lang.sentences import MAX_SENTENCE_TOKENS, SentenceSplitter
from tsg.lang.tokenise import Tokeniser

FRENCH = SentenceSplitter(Tokeniser(french.RULES, {"dort"}))


def texts(splitter, case):
    return [text for _, text, _, _ in splitter.split(case.replace("|", "").split("\n"))]


@pytest.mark.parametrize(
    "case",
    [
        "M. J. Roux lit exemple.fr. |Il rit.",
        "M. J. ROUX LIT. |IL RIT.",
        "Il vient en tout\ncas.\n|Elle aussi.",
        "Un titre\n\n|un autre\n \t\r\n|et un dernier",
        "Un\u2028\u2029seul\r\rbloc",
        "Quoi ?! |Rien… |Bon... enfin.",
        "« Tu viens ? » dit-il. |« Non. » |Il part.",
        '" Non. " |Il dit "oui." |" Bien. "',
        "Il lit (trop !) et rit. |(Elle dort.) |— Ah.",
        "Des poires, etc. |Il aime l'art. |Voir l'art. 3, vol. II, etc. et la suite.",
        "Il prend de la vitamine D. |Elle lit J. Le Goff en 50 av. J.-C. à Rome.",
        "1. Le début [...] Et la fin en 2020. |30 ans passent.",
        "Voir l'art. R. 412-6 et l'art. L123-1, t. II. |Il vient, c.-à-d. Mardi, p. ex. Lundi.",
        "Le groupe Boréal Inc. (« GB ») vend Warner Bros. Records à Acme Inc. |Il rit.",
        "Ordre du jour :\n|1. Ouvrir la séance\n|2. Voter le\nbudget\n  |a) un\n  |b) deux",
        "Courses\n|• pain\n|- lait de\nNormandie\n|* eau\n|La liste est close.",
        "À faire\n|→ lire\n|⇒ voter",
        "Ils sont au nombre de\n12. |Il vient\n– dit-on – demain.",
        "A. Le début\n|B. La suite\n\n|1.1 Un\n|1.2 Deux",
        "C'était bon.|Nous reviendrons!|Oui?|«Viens.»|À demain, M.Roux.",
        "Bravo ! 🎉 👍🏽 |On se revoit.👩\u200d🔬 |Merci 🇫🇷 |Il part ❤️ Paris ! :) |Oui",
        "— Viens ! — dit-il. |— Non.\n|– Bonjour\n|– Salut",
        "Il part ; |Elle reste ; il revient ; Paul aussi.",
        "Un séjour fantastique. |je reviendrai",
        "il dort. |elle lit le paragr. suivant",
    ],
)
def test_french(case):
    assert texts(FRENCH, case) == [text.strip() for text in case.split("|")]


def test_english():
    case = (
        "Mr. Lee of Acme Corp. Europe left the U.S. |He saw Fig. 2, e.g. Rome. |No. |It is No. 5."
    )
    splitter = SentenceSplitter(Tokeniser(english.RULES))
    assert texts(splitter, case) == [text.strip() for text in case.split("|")]


def test_a_last_abbreviation_gives_up_its_stop():
    tokens = [tokens for _, _, tokens, _ in FRENCH.split(["De l'art. Vol. 2"])]
    assert tokens == [("De", "l'", "art", "."), ("Vol.", "2")]


def test_endless_text_is_broken():
    sentences = islice(FRENCH.split(repeat("et puis")), 2)
    assert [len(tokens) for _, _, tokens, _ in sentences] == [MAX_SENTENCE_TOKENS] * 2
