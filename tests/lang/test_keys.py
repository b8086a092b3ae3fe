import pytest
from hypothesis import given
from hypothesis import strategies as st

from tsg.lang.keys import WordCache, normalise, sentence_keys


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("d'", ["d'", "d’", "d‘", "dʼ", "d´", "d`", "d′"]),
        ('"', ["«", "»", "“", "”", "„", "‹", "``", "''"]),
        ("-", ["‐", "‑", "–", "—", "−"]),
        ("été", ["e\u0301te\u0301", "é\xadté", "\ufeffé\u200bté\u200e", "e\u200d\u0301té"]),
        ("coeur", ["cœur"]),
        ("Oeuvre", ["Œuvre"]),
        ("OEUVRE", ["ŒUVRE"]),
        ("aequo", ["æquo"]),
        ("affiné", ["aﬃné", "afﬁné"]),
        ("...", ["…"]),
        ("12 500", ["12\xa0500", "12\u202f500", "12 \t500"]),
        (
            "élus",
            ["élu-LRB-e-RRB-s", "élu·e·s", "élu‧es", "élu.e.s", "élu-e-s", "élu/e/s", "éluEs"],
        ),
        ("ÉLUS", ["ÉLU·E·S"]),
        ("mis", ["mis·es", "mis.e", "mis(e)"]),
        ("acteurs", ["acteur·rice·s", "acteurs/trices", "acteur(rice)s"]),
        ("nouveaux", ["nouveau·elle·s", "nouveaux·elles"]),
        ("tous", ["tou·te·s", "tous.tes"]),
        *[(word, [word]) for word in ["voie(s)", "donne-le", "vitamin-E", "col·lecció", "a.fr"]],
        ("besoin", ["beſoin"]),
        ("est", ["eﬅ", "eﬆ"]),
        ("1er", ["1ᵉʳ"]),
        ("l'", ["l&apos;", "l&#39;", "l&#x2019;"]),
        ("-t-il", ["-t'il", "-t’il", "t-il"]),
        ("m²", ["m²"]),
        ("\u200b", ["\u200b"]),
    ],
)
def test_variants_share_a_key(key, words):
    assert {normalise(word) for word in words} == {key}


@given(st.text(min_size=1) | st.text("œŒǣe\u0301\u200b'’`-–LRB(… \xa0ﬁ", min_size=1))
def test_keys_are_never_empty_and_idempotent(word):
    key = normalise(word)
    assert key
    assert normalise(key) == key


@pytest.mark.parametrize(
    ("tokens", "keys"),
    [
        ("« L’ ŒUVRE EST LÀ »", '" L\' oeuvre est là "'),
        ("3 BLESSÉS", "3 blessés"),
        ("-LRB- FIN -RRB-", "( Fin )"),
        ("L' ONU siège", "L' ONU siège"),
        ("", ""),
    ],
)
def test_headlines_take_their_plain_form(tokens, keys):
    assert sentence_keys(tokens.split()) == keys.split()


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(WordCache, "MAX_ENTRIES", 3)
    cache = WordCache(str.upper)
    assert [cache[letter] for letter in "abcde"] == list("ABCDE")
    assert cache["x" * 100] == "X" * 100
    assert list(cache) == ["d", "e"]


def test_clipped_and_old_spellings_have_the_usual_key():
    written = "V'là vot’ p'tite grand’mère entr'ouvert grand' entr'"
    usual = "Voilà votre petite grand-mère entrouvert grand' entr'"
    assert sentence_keys(written.split()) == usual.split()
