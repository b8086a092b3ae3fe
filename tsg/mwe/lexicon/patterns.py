"""Patterns: an entry of a list as a piece of tree with open slots.

A verbal headword, such as *se mettre le doigt dans l'œil*, has the shape

    [clitics VERB] [linker determiner WORD] [linker determiner WORD] ... final word

Only the words in capitals and the linkers must be there as they are listed. The verb inflects, its
clitics agree with the subject and move about, a determiner may change, and modifiers and free
complements may come between the groups. Any other headword is one unbroken phrase, in which only
possessives and plurals vary. Unless it says otherwise, a pattern has its words in their plain form.
"""

from collections.abc import Callable

from msgspec import Struct

from tsg.lang.tables import Determiner

HEAD_MARK = " "
"""In the index it follows a verb, to keep that apart from the first word of any phrase."""


class Phrase(Struct, frozen=True, array_like=True, gc=False, tag=0):
    """The pattern of an unbroken expression."""

    spellings: tuple[str, ...]
    """The tokens' keys, as they are listed."""
    words: tuple[str, ...]
    final: str
    """The word that introduces its free complement, or the empty string."""

    def main_words(self, stem: Callable[[str], str]) -> tuple[str, ...]:
        """The words under which the index has it."""
        return tuple(map(stem, self.words))


class Group(Struct, frozen=True, array_like=True, gc=False):
    """A main word of a verb's complement, with the small words that come before it."""

    linker: str
    determiner: Determiner
    word: str
    follows_a_slot: bool
    """Whether a free complement stands before it."""


class Clause(Struct, frozen=True, array_like=True, gc=False, tag=1):
    """The pattern of a verbal expression."""

    clitics: tuple[str, ...]
    verb: str
    groups: tuple[Group, ...]
    final: str
    negation: str
    """The word that negates it, or the empty string."""

    def main_words(self, stem: Callable[[str], str]) -> tuple[str, ...]:
        rest = [stem(group.word) for group in self.groups] or self.clitics[-1:]
        return self.verb + HEAD_MARK, *rest


Pattern = Phrase | Clause
