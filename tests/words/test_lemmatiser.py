from tsg.words.lemmatiser import Lemmatiser


def learned(text):
    return Lemmatiser.learn([tuple(token.split("/")) for token in text.split()])


def test_a_known_word_has_its_usual_lemma_for_each_tag():
    lemmatiser = learned("saw/N/saw saw/V/see saw/V/see saw/V/saw")
    assert lemmatiser.lemmas("saw") == {"V": "see", "N": "saw", "": "see"}


def test_the_start_of_a_word_is_edited_too():
    lemmatiser = learned("chuir/V/cuir cheap/V/ceap chas/V/cas")
    assert lemmatiser.lemmas("chreidir") == {"V": "creidir"}


def test_a_lemma_of_the_corpus_is_preferred_to_a_commoner_edit():
    lemmatiser = learned(
        "walked/V/walk talked/V/talk asked/V/ask baked/V/bake liked/V/like pokes/V/poke"
    )
    assert [lemmatiser.lemmas(word)["V"] for word in ("poked", "parked")] == ["poke", "park"]
