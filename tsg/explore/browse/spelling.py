"""Expressions as they are written, from the lemmas and plain forms that a model holds."""

from collections import defaultdict
from functools import cached_property

from tsg.explore.browse.known import KnownExpression, known_expressions
from tsg.lang.language import Member
from tsg.lang.spacing import joined
from tsg.lang.tables import VERBS
from tsg.lang.universal import is_verbal
from tsg.pipeline.model import Model
from tsg.trees.tree import Tree
from tsg.words.vocabulary import unaccented


class Speller:
    """Writes `faire l'objet` for `faire le objet`, and `droits de l'homme` for its lemmas."""

    def __init__(self, model: Model) -> None:
        self._model, self._vocabulary = model, model.vocabulary()
        self._respelled: dict[KnownExpression, list[Member]] = {}

    @cached_property
    def _known(self) -> dict[tuple[str, int, str], list[KnownExpression]]:
        """The expressions that have a label, a length and a lemma."""
        index = defaultdict(list)
        for known in known_expressions(self._model):
            for lemma in set(known.lemmas):
                index[known.label, len(known.lemmas), lemma].append(known)
        return index

    def expression(self, known: KnownExpression) -> str:
        return self._model.language.cite(self._members(known), known.label)

    def fragment(self, tree: Tree) -> str:
        """The words of an MWE's fragment, with the label of each open slot.

        A lemma is inflected if all the known expressions that fit the fragment inflect it alike.
        """
        leaves, language = tree.leaves(), self._model.language
        words = [leaf.word or leaf.label for leaf in leaves]
        if not self._model.word_model.reads_lemmas:
            return joined(words)
        lemmas = {place: unaccented(leaf.word) for place, leaf in enumerate(leaves) if leaf.word}
        candidates = [
            self._known.get((tree.label, len(leaves), lemma), []) for lemma in lemmas.values()
        ]
        fitting = [
            self._members(known)
            for known in min(candidates, key=len)
            if all(known.lemmas[place] == lemma for place, lemma in lemmas.items())
        ]
        roles = [language.tables.roles.get(leaf.label, "") if leaf.word else "" for leaf in leaves]
        members = language.respell(list(map(Member, words, words, roles)), self._agreements)
        for place in lemmas:
            if len({known[place].word for known in fitting}) == 1:
                members[place] = fitting[0][place]
        return language.cite(members, tree.label)

    def _members(self, known: KnownExpression) -> list[Member]:
        if known not in self._respelled:
            # The list gives all verbs one role, but in a noun or an adverb they are seldom finite.
            verb = VERBS[0] if is_verbal(known.label) else VERBS[1]
            roles = [verb if role in VERBS else role for role in known.roles]
            words, lemmas = map(self.accented, known.words), map(self.accented, known.lemmas)
            members = list(map(Member, words, lemmas, roles))
            self._respelled[known] = self._model.language.respell(members, self._agreements)
        return self._respelled[known]

    def accented(self, plain: str) -> str:
        """The vocabulary gives an initial its accent back, if it is a capital."""
        if plain[0] not in self._model.tables.accented_initials:
            return plain
        spelling = self._vocabulary.words([plain.capitalize()])[0].lemmas[""]
        return spelling if unaccented(spelling) == plain else plain

    def _agreements(self, word: str) -> set[str]:
        dictionary, roles = self._model.dictionary, self._model.tables.roles
        readings = dictionary.readings_of(dictionary.word_class(word)) if dictionary else []
        return {
            reading.agreement
            for reading in readings
            if reading.agreement and roles.get(reading.category) in ("noun", "adjective")
        }
