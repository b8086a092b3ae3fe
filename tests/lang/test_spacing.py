import pytest

from tsg.lang.english.profile import ENGLISH
from tsg.lang.french.profile import FRENCH
from tsg.lang.spacing import joined, spaces_of


@pytest.mark.parametrize(
    ("language", "tokens", "text"),
    [
        (FRENCH, "L' ex- maire dit : « 5 % » ...", "L'ex-maire dit~: «~5~%~»..."),
        (FRENCH, "- Ce jour -là , et / ou -2 ?", "- Ce jour-là, et/ou -2~?"),
        (FRENCH, '" Oui " et " non " .', '"Oui" et "non".'),
        (ENGLISH, "Is n't it Ann 's ( 5 % ) ?", "Isn't it Ann's (5%)?"),
        (ENGLISH, "", ""),
    ],
)
def test_tokens_are_spaced_as_text_is(language, tokens, text):
    spaces = spaces_of(tokens.split(), language.spaced_marks)
    assert joined(tokens.split(), spaces) == text.replace("~", "\N{NO-BREAK SPACE}")
