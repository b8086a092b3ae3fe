"""Mending the words that are broken at a line's end, as in text copied from a PDF."""

import re
from collections.abc import Iterable, Iterator

from tsg.lang.inclusive import first_form
from tsg.lang.keys import HYPHENS, normalise
from tsg.lang.markup import HIDDEN, view_of
from tsg.lang.tokenise import Tokeniser, compile_rule

MAX_JOINED_LINES = 100

# These two only ever mark a break. Optical character recognition writes the second.
_SOFT_HYPHENS = "\N{SOFT HYPHEN}¬"
_HYPHENS = (*HYPHENS, "-", *_SOFT_HYPHENS)
_LONGEST_HALF = 60
_HALF = rf"[^\W_][\w'’ʼ\u0300-\u036f\u2060-\u2064\xad{HYPHENS}-]{{0,{_LONGEST_HALF}}}"
_FIRST_HALF = re.compile(rf"{_HALF}$")
_SECOND_HALF = re.compile(rf"[ \t\f\xa0{HIDDEN}]*({_HALF})")
_JOINTS = re.compile("[-']")
_SHORTEST_IN_COMPOUND = 4


class LineMender:
    """Joins each line that ends in half a word to the next one."""

    def __init__(self, tokeniser: Tokeniser) -> None:
        self._knows = tokeniser.knows
        self._conjunction = compile_rule(tokeniser.rules.conjunctions)
        self._hyphenated = compile_rule(tokeniser.rules.hyphenated)
        self._compound_start = compile_rule(tokeniser.rules.compound_starts)

    def mend(self, lines: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Each line, or run of joined lines, and its view. Both include the last line feed."""
        held_text = held_view = ""
        for line in lines:
            text = line + "\n"
            view = view_of(line).ljust(len(text), "\n")
            if held_text:
                if joined := self._joined(held_view, view):
                    text, view = held_text + text, joined
                else:
                    yield held_text, held_view
                held_text = ""
            if view.rstrip(" \t\r\n\xa0").endswith(_HYPHENS) and (
                text.count("\n") < MAX_JOINED_LINES
            ):
                held_text, held_view = text, view
            else:
                yield text, view
        if held_text:
            yield held_text, held_view

    def _joined(self, view: str, next_view: str) -> str | None:
        """Two views as one in which the break is hidden, if a word runs from one to the other."""
        hyphen = len(view.rstrip()) - 1
        first = _FIRST_HALF.search(view, max(hyphen - _LONGEST_HALF, 0), hyphen)
        second = _SECOND_HALF.match(next_view)
        if not first or not second:
            return None
        before, after = normalise(first[0]), normalise(second[1])
        is_soft = view[hyphen] in _SOFT_HYPHENS
        if not is_soft and self._conjunction.fullmatch(after) and not self._knows(before + after):
            return None
        end = hyphen + (not is_soft and self._keeps_hyphen(before, after))
        return view[:end].ljust(len(view) + second.start(1), HIDDEN) + next_view[second.start(1) :]

    def _keeps_hyphen(self, before: str, after: str) -> bool:
        """Whether the hyphen between two halves is the word's own. The surest signs come first."""
        left, right = _JOINTS.split(before)[-1], _JOINTS.split(after)[0]
        if not (left[-1:].isalpha() and right[:1].isalpha()):
            return True
        if right[0].isupper() != (left + right).isupper() or (left.isupper() and right.islower()):
            return not (len(left) == 1 and self._knows(left + right))
        # The key of `tou-tes` is a known word too, but only as inclusive writing.
        compounds = (f"{before}-{after}", f"{left}-{right}")
        if any(self._knows(word) and first_form(word) == word for word in compounds):
            return True
        if len(left + right) > 2 and self._knows(left + right):
            return False
        if self._hyphenated.search(f"{before}={after}"):
            return True
        if self._compound_start.fullmatch(left):
            return len(right) >= _SHORTEST_IN_COMPOUND and self._knows(right)
        halves = (left, right)
        return all(len(half) >= _SHORTEST_IN_COMPOUND and self._knows(half) for half in halves)
