"""A verb's clitics: which they are, and whether one is reflexive."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from tsg._mwe import is_enclitic
from tsg.lang.tables import VERBS, Persons
from tsg.words.vocabulary import Word

_SPEAKER = "1s"
"""The person that no imperative has."""


class Tagged(Struct, frozen=True):
    """A sentence's words, with their roles and lemmas."""

    words: Sequence[Word]
    roles: Sequence[str]
    lemmas: Sequence[str]

    def is_enclitic(self, token: int) -> bool:
        """Whether a token is a clitic that is joined to the end of a verb."""
        return is_enclitic(self.words, self.roles, token)


def with_agreement(sentence: Tagged, persons: Persons) -> list[str]:
    """The lemmas, in which a clitic such as *me* is reflexive only if its subject agrees.

    A tagger sees two words on each side, which is often too few to tell.
    """
    lemmas = list(sentence.lemmas)
    for token, role in enumerate(sentence.roles):
        if role == "clitic" and (person := persons.of_clitics.get(sentence.words[token].lower)):
            agrees = _agrees(sentence, token, person, persons)
            lemmas[token] = persons.reflexive if agrees else persons.object_lemmas[person]
    return lemmas


def agreeing_tags(sentence: Tagged, tags: Sequence[str], persons: Persons) -> list[str]:
    """The tags, mended where they say otherwise than the lemmas from `with_agreement`."""
    return [
        persons.tags[lemma == persons.reflexive]
        if tag in persons.tags and word.lower in persons.of_clitics
        else tag
        for word, lemma, tag in zip(sentence.words, sentence.lemmas, tags, strict=True)
    ]


def _agrees(sentence: Tagged, clitic: int, person: str, persons: Persons) -> bool:
    words, roles = sentence.words, sentence.roles
    step = -1 if sentence.is_enclitic(clitic) else 1
    verb = _nearest_verb(sentence, clitic, step)
    if verb is None:
        return False
    # In "vous vous trompez", the first is the subject.
    if any(words[other].lower == words[clitic].lower for other in range(clitic + 1, verb)):
        return False
    if roles[verb] != "finite verb":
        return _may_control(sentence, clitic, person, persons)
    subject = _subject(sentence, verb, clitic, persons)
    if subject is not None:
        return subject == person
    if person not in words[verb].agreements:
        return False
    # With no subject pronoun, the verb is an imperative, or else its subject is further off.
    if words[clitic].lower not in persons.of_subjects or person.endswith("s"):
        if step < 0:
            return person != _SPEAKER
        is_third = any(agreement[0] == "3" for agreement in words[verb].agreements)
        return not is_third or _is_mentioned(sentence, clitic, person, persons)
    # This clitic could be the subject itself: "venez-vous ?" against "dépêchez-vous !".
    return step < 0 and sentence.lemmas[clitic] == persons.reflexive


def _nearest_verb(sentence: Tagged, start: int, step: int) -> int | None:
    """The verb on one side of a token, with nothing between them but clitics and adverbs."""
    token = start + step
    while 0 <= token < len(sentence.roles) and sentence.roles[token] in ("clitic", "adverb"):
        token += step
    return token if 0 <= token < len(sentence.roles) and sentence.roles[token] in VERBS else None


def _subject(sentence: Tagged, verb: int, clitic: int, persons: Persons) -> str | None:
    """The person of a finite verb's subject pronoun, if it has one besides `clitic`."""
    start = verb
    while start > 0 and sentence.roles[start - 1] in ("clitic", "adverb", "pronoun"):
        start -= 1
    places = list(range(start, clitic if 0 <= clitic < verb else verb))
    if clitic < verb and sentence.is_enclitic(verb + 1):
        places.append(verb + 1)
    subjects = (persons.of_subjects.get(sentence.words[token].lower) for token in places)
    return next(filter(None, subjects), None)


def _may_control(sentence: Tagged, clitic: int, person: str, persons: Persons) -> bool:
    """Whether the unspoken subject of an infinitive or a participle may be of this person."""
    governor = _nearest_verb(sentence, clitic, -1)
    if governor is not None and sentence.roles[governor] == "finite verb":
        if sentence.lemmas[governor] in persons.impersonal_verbs:
            return True
        subject = _subject(sentence, governor, -1, persons)
        if subject == person or (not subject and person in sentence.words[governor].agreements):
            return True
        return _is_mentioned(sentence, clitic, person, persons, since=governor - 1)
    has_governor = "finite verb" in sentence.roles[:clitic]
    return not has_governor or _is_mentioned(sentence, clitic, person, persons)


def _is_mentioned(
    sentence: Tagged, clitic: int, person: str, persons: Persons, since: int = 0
) -> bool:
    """Whether a pronoun or a verb before a clitic can only be of the clitic's person."""
    return any(
        person in (persons.of_subjects.get(word.lower), persons.of_clitics.get(word.lower))
        or word.agreements == (person,)
        for word in sentence.words[max(since, 0) : clitic]
    )
