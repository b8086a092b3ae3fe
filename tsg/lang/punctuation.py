"""Which tags are punctuation."""

_FRENCH = frozenset({"PONCT", "PUNC"})
# The five that Evalb's COLLINS.prm deletes: brackets, `#` and `$` count as words.
_PENN = frozenset({",", ":", ".", "``", "''"})


def is_punctuation_tag(tag: str) -> bool:
    """Whether scoring without punctuation leaves out the words with this tag."""
    return tag in _FRENCH or tag in _PENN
