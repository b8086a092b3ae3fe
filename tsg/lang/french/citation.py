"""The citation form of a French expression."""

import re
from collections.abc import Sequence

from tsg.lang.language import VERBS, Member

_REFLEXIVES = ("se", "nous", "vous")
_FULL_FORMS = {"d'": "de", "qu'": "que", "n'": "ne", "j'": "je"}
_FINAL_PREPOSITIONS = {"du": "de", "au": "à"}
_ELISION = re.compile(r"\b([dsnj]|qu)e (?=[aeiouyàâéèêîô]|h(?:abi|eur|omm|onn|um))")


def cite(members: Sequence[Member]) -> str:
    """`mettre en examen` for `mis en examen`, and `matière première` for `matières premières`."""
    roles = [member.role for member in members]
    words = [_FULL_FORMS.get(member.word, member.word) for member in members]
    verb = next((index for index, role in enumerate(roles) if role in VERBS), None)
    if verb is not None and (roles[0] in (*VERBS, "clitic") or roles[:verb] == ["noun"]):
        words = _verbal(members, words, verb)
    elif roles[0] in ("noun", "adjective") and "noun" in roles:
        for index, member in enumerate(members):
            if member.role not in ("noun", "adjective"):
                break
            words[index] = _singular(member)
    if roles[-1] == "preposition":
        words[-1] = _FINAL_PREPOSITIONS.get(members[-1].lemma, words[-1])
    text = re.sub(r"(?<=['-]) | (?=-)", "", " ".join(words))
    return _ELISION.sub(r"\1'", text)


def _verbal(members: Sequence[Member], words: list[str], verb: int) -> list[str]:
    clitics = ["se" if m.lemma in _REFLEXIVES else m.lemma for m in members if m.role == "clitic"]
    others = [
        _singular(member) if len(members) == 2 and member.role == "noun" else word
        for index, (member, word) in enumerate(zip(members, words, strict=True))
        if index != verb and member.role != "clitic"
    ]
    return [*sorted(clitics, key=lambda clitic: clitic != "il"), members[verb].lemma, *others]


def _singular(member: Member) -> str:
    """The lemma, but a feminine stays feminine."""
    feminine = member.word.removesuffix("s")
    return feminine if feminine.endswith("e") and member.word != member.lemma else member.lemma
