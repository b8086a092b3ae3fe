"""Finding the items of lists, and the turns of a dialogue, from the way that lines start."""

import re

from tsg.lang.keys import BULLETS
from tsg.lang.markup import HIDDEN
from tsg.lang.tokenise import EMOJI

LABEL = r"(?:\d{1,3}(?:\.\d{1,2}){0,4}|[a-hA-H]|[ivx]{1,4}|[IVX]{1,4})"
"""The number or letter of an item or a heading."""

# A certain mark starts an item wherever it stands. The others may be words of a wrapped line.
_ITEM = re.compile(
    rf"""[\s{HIDDEN}]*
    (?: (?P<certain> [{BULLETS}\uf0a7\uf0b7] | [-*+·→⇒]\s | (?:{EMOJI.pattern})\S*\s+\w
                   | (?:--?|[–—―])\s*[A-ZÀ-ÞŒ«] | (?: 1[.)°/] | [ai]\) | a\. | \([1ai]\) )\s )
      | (?: --|[–—―] | (?: {LABEL} (?:[.)°/]|\.?\s?[-–]) | \(?[a-z]\) | \({LABEL}\) | \d(?:\.\d+)+ )
            {HIDDEN}*\s ) )
    """,
    re.VERBOSE,
)


class ListFinder:
    """Follows a text line by line, and remembers whether it is inside a list."""

    def __init__(self, function_word: re.Pattern[str]) -> None:
        self._function_word = function_word
        self._in_list = False

    def breaks_before(self, view: str, last_token: str) -> bool:
        """Whether a line starts an item or leaves a list.

        `last_token` is that of the open sentence, or empty at the start of a paragraph.
        """
        if item := _ITEM.match(view):
            after_pause = last_token in ("", ":", ";", ".", "!", "?")
            self._in_list = self._in_list or after_pause or bool(item["certain"])
            return self._in_list
        if not last_token:
            self._in_list = False
        # An item runs on in a line that is indented or in lower case, or after a comma or "de".
        runs_on = last_token == "," or self._function_word.fullmatch(last_token)
        if self._in_list and view[0].isupper() and not runs_on and last_token[-1] != ".":
            self._in_list = False
            return True
        return False
