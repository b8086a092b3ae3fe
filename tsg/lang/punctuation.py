"""Which tags are punctuation."""

_FRENCH = frozenset({"PONCT", "PUNC"})
_NEGRA = frozenset({"$,", "$.", "$[", "$*LRB*"})
# MCVF has the first two, Keyaki the third, and IcePaHC the last beside some of Penn's.
_HISTORICAL = frozenset({"PON", "PONFP", "PU", '"'})
# The five that Evalb's COLLINS.prm deletes: brackets, `#` and `$` count as words.
_PENN = frozenset({",", ":", ".", "``", "''"})
_TAGS = _FRENCH | _NEGRA | _HISTORICAL | _PENN


def is_punctuation_tag(tag: str) -> bool:
    """Whether scoring without punctuation leaves out the words with this tag."""
    return tag in _TAGS
