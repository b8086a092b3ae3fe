"""The spaces that a printer would put between a treebank's tokens."""

import re
from collections.abc import Sequence
from itertools import pairwise

_LEANS_LEFT = re.compile(r"(?:[,.…;:!?%)\]»”/]+|''|[-'’][^\W\d].*|n['’]t)")
_LEANS_RIGHT = re.compile(r"(?:[(\[«“/]|``|.*[^\W\d][-'’])")


def spaces_of(tokens: Sequence[str], spaced_marks: str = "") -> list[str]:
    """What comes before each token. A language's `spaced_marks` are held by a no-break space.

    >>> tokens = ["L'", "a", "-t-il", '"', "lu", '"', "(", "hier", ")", "?"]
    >>> print(joined(tokens, spaces_of(tokens)))
    L'a-t-il "lu" (hier)?
    """
    spaces, is_quoting = [""] * bool(tokens), False
    for last, token in pairwise(tokens):
        is_quoting ^= last == '"'
        if token[0] in spaced_marks or (last == "«" and "»" in spaced_marks):
            spaces.append("\N{NO-BREAK SPACE}")
        elif is_quoting and '"' in (last, token):
            spaces.append("")
        else:
            spaces.append(
                "" if _LEANS_RIGHT.fullmatch(last) or _LEANS_LEFT.fullmatch(token) else " "
            )
    return spaces


def joined(tokens: Sequence[str], spaces: Sequence[str] | None = None) -> str:
    """Tokens as a line of text. The space before the first is left out."""
    pairs = zip(spaces_of(tokens) if spaces is None else spaces, tokens, strict=True)
    return "".join([text for pair in pairs for text in pair][1:])
