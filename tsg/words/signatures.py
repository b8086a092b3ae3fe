"""Signatures: what stands for a rare word in a grammar, so that unknown words can be parsed."""

from tsg.lang.tables import Ending, Tables

_RARE = " rare"


def signature(key: str, tables: Tables) -> str:
    """The terminal for a rare word. Its spaces keep it apart from any word.

    >>> from tsg.lang.french.tables import TABLES
    >>> signature("Nations", TABLES)
    ' rare capital noun plural'
    """
    traits = {
        "capitals": key.isupper() and len(key) > 1,
        "capital": key[0].isupper(),
        "number": not any(map(str.isalpha, key)),
        "digit": any(map(str.isdigit, key)),
        "punctuation": not key.isalnum(),
    }
    names = [name for name, present in traits.items() if present]
    return " ".join([_RARE, *names, *_ending_classes(key.lower(), tables)])


def is_signature(terminal: str) -> bool:
    return terminal.startswith(_RARE)


def readable(terminal: str) -> str:
    """A terminal as one token: a word as it is, and a signature as in `<rare+plural>`."""
    return f"<{'+'.join(terminal.split(' ')[1:])}>" if is_signature(terminal) else terminal


def _ending_classes(word: str, tables: Tables) -> list[str]:
    if not tables.endings:
        return [word[-2:]] if len(word) > 3 and word[-2:].isalpha() else []
    names = [ending.name for ending in tables.endings if _ends_in(word, ending)][:1]
    return [*names, "plural"] if word.endswith(tables.plural_endings) else names


def _ends_in(word: str, ending: Ending) -> bool:
    stems = (word.removesuffix(suffix) for suffix in ending.suffixes if word.endswith(suffix))
    return any(
        len(stem) >= ending.least_stem and not stem.endswith(tuple(ending.not_after))
        for stem in stems
    )
