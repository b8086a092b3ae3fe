"""The citation form of a French expression."""

import re
from collections.abc import Sequence

from tsg.lang.language import Member
from tsg.lang.tables import VERBS
from tsg.lang.universal import UNLABELLED

_VERBAL_LABELS = ("MWV", UNLABELLED)
_AGREEING = ("noun", "adjective", "other verb")
_REFLEXIVES = ("se", "nous", "vous")
CONTRACTED = {"à le": "au", "à les": "aux", "de le": "du", "de les": "des"}
_PREPOSITIONS = {"du": "de", "au": "à"}
PRESENT = {
    "avoir": "a",
    "être": "est",
    "aller": "va",
    "faire": "fait",
    "agir": "agit",
    "falloir": "faut",
    "valoir": "vaut",
    "pouvoir": "peut",
    "pleuvoir": "pleut",
    "paraître": "paraît",
    "suffire": "suffit",
    "convenir": "convient",
    "advenir": "advient",
}
"""Impersonal verbs, which are cited with their subject. Those in -er are regular."""
_BEFORE_VOWEL = {"beau": "bel", "nouveau": "nouvel", "vieux": "vieil"}

_INVARIABLE = ("cours", "fils", "fois", "fonds", "mois")
"""Without their s, these are other nouns."""
_PLURAL_ONLY = re.compile(
    r"""(?: frais | gens | moeurs | ordures | vacances | affaires\ étrangères | arts\ plastiques
    | droits\ de\ l'\ homme | états[ -]unis | forces\ de\ l'\ ordre | nations\ unies
    | pouvoirs\ publics | (?:relations|finances)\ publiques | ressources\ humaines
    | travaux\ publics )\b""",
    re.VERBOSE,
)
_PLURAL_ENDING = re.compile(r"[^aiouèdnpr]s$")
"""Hardly any singular ends so: a noun that does and is its own lemma is an unknown plural."""

_ASPIRATED = (
    r"h(?!armon|ameç)"
    r"(?:â|a(?:[cimnprstuïz]|l[^elo])|eurt|ériss|éros|i(?:ss|[bcd])|o(?:ch|nt|rs|[tu])|u(?:e|it|rl))"
)
_VOWEL = re.compile(rf"(?!onz|oui|y[aeiou](?!ux)|{_ASPIRATED})[aeiouyhàâéèêîô]")
ELIDING = ("ce", "de", "je", "la", "le", "ne", "que", "se", "jusque", "lorsque", "puisque")
_JOINT = re.compile(r"(?<=['/-]) | (?=[/-])")
LIGATURE = re.compile(r"\boe|oe(?=u|il)")


def cite(members: Sequence[Member], label: str = UNLABELLED) -> str:
    """`mettre en examen` for `mis en examen`, and `matière première` for `matières premières`.

    The label tells `pont suspendu`, a noun, from `décision prise`, which is `prendre décision`.
    """
    words = [_in_full(member) for member in members]
    verb = _inflected_verb(members) if label in _VERBAL_LABELS else None
    if verb is not None:
        words = _verbal(members, words, verb)
    elif members[0].role == "preposition":
        words = _prepositional(members, words)
    else:
        words = _nominal(members, words)
    if members[-1].role == "preposition" and words[-1] == members[-1].word:
        words[-1] = _PREPOSITIONS.get(members[-1].lemma, words[-1])
    for index, word in enumerate(words[:-1]):
        if word in ELIDING and elides(word, words[index + 1]):
            words[index] = f"{word[:-1]}'"
    return LIGATURE.sub("œ", _JOINT.sub("", " ".join(words)))


def _in_full(member: Member) -> str:
    """A word without its elision, which depends on what follows. `l'` would lose its gender."""
    if member.word == "s'" and member.role == "subordinator":
        return "si"
    if member.word == "a" and member.role == "preposition":
        return "à"
    return member.lemma if member.word.endswith("'") and member.word != "l'" else member.word


def elides(word: str, following: str) -> bool:
    return following.startswith(("é", "e")) if word == "ce" else bool(_VOWEL.match(following))


def _inflected_verb(members: Sequence[Member]) -> int | None:
    """The verb's place, unless the words are frozen: `c'est pourquoi`, `étant donné`, `vu que`."""
    verb = next((index for index, member in enumerate(members) if member.role in VERBS), None)
    if verb is None:
        return None
    before, after = members[:verb], members[verb + 1 :]
    if [member.role for member in before] == ["noun"]:
        return None if after else verb
    if after and after[0].word.startswith("-"):
        return verb if not before and after[0].lemma in (*_REFLEXIVES, "-toi") else None
    if not before:
        frozen = members[verb].word == "étant" or (
            members[verb].role == "other verb" and [m.role for m in after] == ["subordinator"]
        )
        return None if frozen else verb
    if before[0].lemma == "il":
        return verb
    movable = all(m.role == "clitic" and m.lemma not in ("ce", "je", "on") for m in before)
    return verb if movable and members[verb].word != "compris" else None


def _verbal(members: Sequence[Member], words: list[str], verb: int) -> list[str]:
    """Clitics, the verb, and then its complement, even if that came first."""
    before, after, rest = members[:verb], members[verb + 1 :], words[verb + 1 :]
    if before and before[0].role == "noun":
        before, after, rest = [], before, words[:verb]
    elif after and after[0].word.startswith("-"):
        before, after, rest = [Member("se", "se", "clitic")], after[1:], rest[1:]
    clitics = ["se" if member.lemma in _REFLEXIVES else member.lemma for member in before]
    form = _present(members[verb]) if clitics[:1] == ["il"] else members[verb].lemma
    if after and after[0].role == "noun":
        if after[0].agreement:
            rest = _nominal(after, rest)
            rest = [_article(after[0], rest[0], ("un", "une", "des")), *rest]
        elif all(member.role in _AGREEING for member in after):
            rest = _nominal(after, rest)
    return [*clitics, form, *rest]


def _prepositional(members: Sequence[Member], words: list[str]) -> list[str]:
    """`dans le cadre` for `dans ce cadre`: a free determiner is cited as the definite article."""
    if len(members) < 2 or not members[1].agreement or members[0].lemma in _PREPOSITIONS:
        return words
    preposition, noun, *rest = words
    article = _article(members[1], noun, ("le", "la", "les"))
    contracts = article == "les" or not elides(article, noun)
    joined = CONTRACTED.get(f"{preposition} {article}") if contracts else None
    return [*([joined] if joined else [preposition, article]), noun, *rest]


def _article(noun: Member, cited: str, articles: tuple[str, str, str]) -> str:
    """Of the masculine, feminine and plural articles, that of a noun in the form that is cited."""
    masculine, feminine, plural = articles
    if cited == noun.word and "s" not in noun.agreement:
        return plural
    return masculine if "m" in noun.agreement else feminine


def _present(verb: Member) -> str:
    # After `il`, a form in -ent is no plural: `convient` is not from `convier`.
    regular = verb.lemma.endswith("er") and not verb.word.endswith("ent")
    return PRESENT.get(verb.lemma) or (verb.lemma[:-1] if regular else verb.word)


def _nominal(members: Sequence[Member], words: list[str]) -> list[str]:
    """The words, with the head and all that agrees with it in the singular."""
    roles = [member.role for member in members]
    if roles[0] not in ("noun", "adjective") or {"coordinator", "finite verb"} & set(roles):
        return words
    end = next((index for index, role in enumerate(roles) if role not in _AGREEING), len(roles))
    if "noun" not in roles[:end]:
        return [members[0].lemma, *words[1:]] if end == 1 else words
    head = members[roles.index("noun")]
    if (
        not head.word.endswith(("s", "x"))
        or (head.word == head.lemma and _PLURAL_ENDING.search(head.word))
        or words[0][0].isdigit()
        or _PLURAL_ONLY.match(" ".join([member.word for member in members]))
    ):
        return words
    singular = [*map(_singular, members[:end]), *words[end:]]
    if roles[0] == "adjective" and _VOWEL.match(singular[1]):
        singular[0] = _BEFORE_VOWEL.get(singular[0], singular[0])
    return singular


def _singular(member: Member) -> str:
    """The lemma, but a feminine stays feminine, and a participle a participle."""
    word, lemma, role, _ = member
    if word == lemma or word in _INVARIABLE or not word.endswith(("s", "x")):
        return word
    if role in VERBS:
        return word if word.endswith(("mis", "pris", "quis", "assis")) else word[:-1]
    feminine = word.endswith("es") and not ("-" in lemma and lemma.endswith("e"))
    return word[:-1] if feminine else lemma
