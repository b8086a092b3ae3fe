import pickle
import unicodedata

import pytest

from tsg.lang.english import tokens as english
from tsg.lang.french import tokens as french
from tsg.lang.keys import MAX_WORD_CHARACTERS, normalise, sentence_keys
from tsg.lang.tokenise import Tokeniser

FRENCH = Tokeniser(french.RULES, {"aujourd'", "vice-", "quelqu'", "anti-"})

# A bar is a cut where the text has no space.
FRENCH_CASES = [
    "Il part d'|ores et déjà|.",
    "Peut-être viendra|-t-elle là-haut ?",
    "Rends|-lui ses porte-clés|.",
    "Donne|-le|-moi|, va|-t'|en|, parlez|-m'|en|, allons|-y|, dira|-t-on|.",
    "Qu'|est|-ce qu'|il a|, c'est-à-dire jusqu'|où va|-t-il|?",
    "Aujourd'|hui quelqu'|un voit l'|anti-|héros et le vice-|président au rendez-vous|.",
    'Il agit au nom du maire (|l\'|"|élu|"|)|, chez les élu(e)s et les élu·e·s|.',
    "Un cœur|, une œuvre|... et|/|ou rien",
    "M. J.-C. Roux|, cf. p. 3|, etc.|, lit exemple.fr|, etc|.",
    "(|Il cite l'|O.N.U|.|)",
    "De -2,5 à 25|°C|, 3,5|% de 12 500|€ en 2006-2007|, le 1er à 10|h|30|, n°|5|, 1/10|, 5|mg|/|kg",
    "Voir (|https://a.example/x_(y)?q=l'eau&r=1|)|, www.example.org/a|, l'|a.b+c@d-e.example|.",
    "Donne|-m'|en deux|, t'|as vu|, dis|-le|-moi|, j'|sais pas|, y'|a rien|, va|-t|-en",
    "V'là vot'|chapeau|, not'|maître|, p'tit|, dépêchez|-vous|, viens|-t|-en|.",
    "Au garde-à-vous|, il craint le qu'en-dira-t-on|.",
    "Y a|-t'il un train|, c.-à-d. un TER|, p. ex. ici ?",
    "Les élu/e/s|, salarié‧e‧s|, professionnel-le-s et l'|étudiant(e)(s)|.",
    "Il écrit [|NP|] puis NP .",
    "<|script|> =|1|+|1",
]
VARIANTS = {
    "curly": lambda text: text.replace("'", "’"),
    "modifier": lambda text: text.replace("'", "ʼ"),
    "hyphens": lambda text: text.replace("-", "\u2011"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "spaces": lambda text: text.replace(" ", "\xa0\u202f\t\u2028\u2029"),
    "soft hyphens": lambda text: text.replace("e", "e\xad").replace("l", "\u200bl"),
    "direction marks": lambda text: text.replace(" ", "\u200e \u200e ") + "\u200e",
}


@pytest.mark.parametrize("case", FRENCH_CASES)
@pytest.mark.parametrize("change", [str, str.upper])
def test_french(case, change):
    case = change(case)
    assert list(FRENCH.tokens(case.replace("|", ""))) == case.replace("|", " ").split()


@pytest.mark.parametrize("variant", VARIANTS)
def test_typography_does_not_change_the_keys(variant):
    for case in FRENCH_CASES:
        text = case.replace("|", "")
        expected = sentence_keys(FRENCH.tokens(text))
        assert sentence_keys(FRENCH.tokens(VARIANTS[variant](text))) == expected


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("«\xa0Tout à fait\u202f!\xa0»", "« Tout à fait ! »"),
        ("«Oui»—non…", "« Oui » — non …"),
        ("1914–1918", "1914–1918"),
        ("la fin.Il rit", "la fin . Il rit"),
        ("M.Roux rit", "M. Roux rit"),
        ("bravo👩\u200d🔬!", "bravo 👩\u200d🔬 !"),
    ],
)
def test_punctuation(text, tokens):
    assert list(FRENCH.tokens(text)) == tokens.split(" ")


@pytest.mark.parametrize(
    ("known", "tokens"),
    [
        (set(), "aujourd'hui vice-roi d' abord cas-là"),
        ({"aujourd'", "vice-", "-là"}, "aujourd' hui vice- roi d' abord cas -là"),
        ({"vice-", "vice-roi", "d'abord"}, "aujourd'hui vice-roi d'abord cas-là"),
    ],
)
def test_the_treebank_decides(known, tokens):
    tokeniser = pickle.loads(pickle.dumps(Tokeniser(french.RULES, known)))
    assert list(tokeniser.tokens("aujourd'hui vice-roi d'abord cas-là")) == tokens.split()


@pytest.mark.parametrize(
    "case",
    [
        "I ca|n't|, she|’ll say|; they can|not|, we|'re gon|na|.",
        "Dr. Lee|'s well|-|known e-mail on non-human U.S. cats|' food|, e.g. fish|.",
        "It costs $|1,000.50 (|5|%|) and|/|or more|--|Fig. 2|, Lee et al|.",
        "Příliš žluťoučký kůň|, že|?",
    ],
)
def test_english(case):
    tokens = Tokeniser(english.RULES).tokens(case.replace("|", ""))
    assert list(tokens) == case.replace("|", " ").split()


@pytest.mark.parametrize("unit", ["a", "l'", "a-le", "a.", "a/", "www.(", "\u0301\u0316"])
def test_endless_chunks_are_cut(unit):
    tokens = FRENCH.tokens(unit * 5000)
    assert "".join(tokens) == unit * 5000
    assert max(map(len, tokens)) <= MAX_WORD_CHARACTERS


def test_most_treebank_sentences_are_cut_exactly(corpora):
    train, raw, gold = (
        (corpora / "sequoia-mwe" / name).read_text(encoding="utf-8")
        for name in ("train.tok", "dev.txt", "dev.tok")
    )
    tokeniser = Tokeniser(french.RULES, {normalise(word).lower() for word in train.split()})
    pairs = list(zip(raw.splitlines(), gold.splitlines(), strict=True))
    assert sum(" ".join(tokeniser.tokens(text)) == cut for text, cut in pairs) > 0.95 * len(pairs)
