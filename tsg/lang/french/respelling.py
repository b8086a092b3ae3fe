"""Function words as French writes them, where a model holds only `le` for `la`, or `a` for `à`."""

from collections.abc import Sequence
from itertools import takewhile

from tsg.lang.french.citation import cite
from tsg.lang.language import Agreements, Member
from tsg.lang.tables import VERBS

_BY_ROLE = {("a", "preposition"): "à", ("se", "subordinator"): "si"}
_INVERTED = ("il", "elle", "on", "ce", "nous", "vous")
_PLURALS = {"le": "les", "du": "des", "au": "aux"}


def respell(members: Sequence[Member], agreements: Agreements) -> list[Member]:
    """The members, with their articles inflected and their inverted pronouns hyphenated."""
    respelled: list[Member] = []
    for index, member in enumerate(members):
        word = _BY_ROLE.get((member.word, member.role), member.word)
        last = respelled[-1] if respelled else Member("", "", "")
        if member.role == "clitic" and word in _INVERTED and last.role in VERBS:
            word = f"-t-{word}" if last.word[-1] in "ae" and word[0] in "eio" else f"-{word}"
        elif member.role != "clitic" and word in _PLURALS:
            word = _article(word, last.word, members[index + 1 :], agreements)
        respelled.append(member._replace(word=word))
    return respelled


def _article(word: str, last: str, following: Sequence[Member], agreements: Agreements) -> str:
    codes = _shared_codes(following, agreements)
    if codes and all(code.endswith("p") for code in codes):
        return _PLURALS[word]
    if word != "le":
        return word
    if _elides_before(following):
        return "l'"
    # A masculine article would have contracted with these two prepositions.
    return "la" if last in ("à", "de") or {code[0] for code in codes} == {"f"} else "le"


def _elides_before(members: Sequence[Member]) -> bool:
    return cite([Member("le", "le", "determiner"), *members[:1]]).startswith("l'")


def _shared_codes(members: Sequence[Member], agreements: Agreements) -> set[str]:
    """The codes, such as `fs`, that suit all the nouns and adjectives at the start."""
    phrase = takewhile(lambda member: member.role in ("noun", "adjective"), members)
    known = [codes for member in phrase if (codes := agreements(member.word))]
    return (set.intersection(*known) or known[0]) if known else set()
