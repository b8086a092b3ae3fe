"""Where to cut a sentence that is too long, or too odd, to parse whole."""

from collections.abc import Callable, Sequence

from tsg.words.vocabulary import Word

MAX_TOKENS = 150
"""A chart takes time cubic in its length, so longer sentences are parsed in pieces."""

_STRENGTH = {".": 3, "!": 3, "?": 3, "...": 3, ";": 2, ":": 2, ",": 1}
_USUAL_TOKENS = 40

Joined = Callable[[Sequence[Word]], set[int]]
"""Gives the places between some tokens where a cut would break an expression."""


def cuts(words: Sequence[Word], joined: Joined) -> list[int]:
    """The bounds of pieces of at most `MAX_TOKENS`, from 0 to the length."""
    bounds = [0]
    while len(words) - bounds[-1] > MAX_TOKENS:
        window = words[bounds[-1] : bounds[-1] + 2 * _USUAL_TOKENS]
        bounds.append(bounds[-1] + best_cut(window, joined, _USUAL_TOKENS))
    return [*bounds, len(words)]


def best_cut(words: Sequence[Word], joined: Joined, middle: int) -> int:
    """A place near the middle: outside any expression, and after the strongest punctuation.

    The words next to an expression are evidence about it, so they stay with it if they can.
    """
    inside, margin = joined(words), max(len(words) // 8, 1)

    def merit(cut: int) -> tuple[int, ...]:
        clear = inside.isdisjoint((cut - 1, cut + 1))
        return cut not in inside, _STRENGTH.get(words[cut - 1].key, 0), clear, -abs(cut - middle)

    return max(range(margin, len(words) - margin + 1), key=merit)
