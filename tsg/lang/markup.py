"""Seeing through Markdown, HTML and note marks.

The *view* of a line is a copy of the same length in which the markup is blanked out. Tokens and
sentences are found in the view, and their offsets then hold for the line as it was written.
"""

import re

from tsg.lang.keys import ENTITY, entity_character

HIDDEN = "\N{INVISIBLE SEPARATOR}"
"""Stands for markup that may lie inside a word. No token starts or ends with it."""
BOUNDARY = "\x1e"
"""Stands for markup that no sentence crosses. It counts as white space."""
_PADDING = "\N{INVISIBLE PLUS}"  # Follows an entity's character, and stays in its token.

# Other names, such as `<script>` or `<nom>`, are more likely to be spoken of than used.
_INLINE_TAGS = """
    a|abbr|b|bdi|big|cite|code|del|dfn|em|font|i|img|ins|kbd|mark|q|s|samp|small|span|strike|strong
    |sub|sup|time|tt|u|var|wbr
"""
_BLOCK_TAGS = """
    article|aside|blockquote|body|caption|center|dd|div|dl|dt|figcaption|figure|footer|h[1-6]|head
    |header|hr|html|li|link|main|meta|nav|ol|p|pre|section|table|tbody|td|tfoot|th|thead|title|tr|ul
"""
_ATTRIBUTES = r"""(?: \s+ [\w:-]+ = (?: "[^"<]*" | '[^'<]*' | [^\s"'<>]+ ) )* \s*/?"""
_RAISED_DIGITS = "⁰¹²³⁴-⁹"
# A raised number is an exponent after a number or a short unit, as in 10³ and km². A number in
# brackets that stands between words is left, because treebanks have it as tokens.
_NOTE = rf"""
    (?: (?<=[^\W\d{_RAISED_DIGITS}]{{3}}) | (?<=\d{{4}}) | (?<=[.,;:!?…»”")*_>])
      | (?<=[^\W\d{_RAISED_DIGITS}]) (?! [²³](?![{_RAISED_DIGITS}]) | <sup>[23]< ) )
    (?: ⁽? [{_RAISED_DIGITS}]+ (?: [,˒⁻] [{_RAISED_DIGITS}]+ )* ⁾? | <sup>[\d,]+</sup> )
    | (?<=\S) (?: [†‡]+ | \[[a-z]\](?!\w) )
    | (?: (?<=[^\s\]]) | (?<=[.!?…»]\s) )
      (?: \[ (?:(?:note|n)\ )? \d{{1,3}} (?:[,–-]\ ?\d{{1,3}})* \] (?!\() )+
    | \[ (?: \^[\w-]+ | réf\.\ \w+ | citation\ needed ) \]
"""
# Emphasis touches a word on one side only, unlike the marks in `3 * 4`, `3*4` and `snake_case`.
# Its two ends need not be matched up, so it may run over several lines.
_EMPHASIS = r"""
    (?<![\w*~]) (?: [*_]{1,4} | ~~ ) (?= [^\W_] | [«“"(\[`<&] )
    | (?: (?<=[^\W_]) | (?<=[.,;:!?…»”"'’)\]`>%€]) ) (?: [*_]{1,4} | ~~ ) (?![\w*~])
    | (?<=[^\W\d_]) \*\* (?=[^\W\d_])
"""
_MARKUP = re.compile(
    rf"""
    (?= [<&*_~`!\[\\†‡⁽{_RAISED_DIGITS}] )
    (?: (?P<hidden> {_NOTE} | {_EMPHASIS} | </?(?:{_INLINE_TAGS}){_ATTRIBUTES}> | <!--[^<>]*--> )
      | (?P<boundary> </?(?:{_BLOCK_TAGS}){_ATTRIBUTES}> | <!doctype\ [^<>]*> )
      | \\ (?P<escaped> [*_\[\]\#] )
      | (?P<space> <br\s*/?> )
      | (?P<entity> {ENTITY.pattern} )
      | (?<![\w`]) ` (?P<code> [^`]+ ) ` (?![\w`])
      | !?\[ (?P<link> [^\[\]]* ) \] (?: \( (?: [^()\s] | \([^()\s]*\) )+ (?:\ "[^"]*")? \)
                                       | \[ [^\W\d][\w-]* \] | (?<=[^\W\d]{{2}}\]) \[\d+\] )
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_MAY_BE_MARKUP = re.compile(rf"[<>&*_~`\[#|=†‡{_RAISED_DIGITS}]")
_QUOTATION = re.compile(r"\s*(?:>+(?:\s+|$|(?=[^\W\d])))+")
_HEADING = re.compile(r"\s*#{1,6}\s")
_RULE = re.compile(r"\s*(?:(?:```|~~~)\w*\s*|(?:[-=*_|:]\s*){3,})")


def view_of(line: str) -> str:
    """The view of a line. A heading's view is followed by one more character, a boundary."""
    if not (_MAY_BE_MARKUP.search(line) or "---" in line):
        return line
    if quotation := _QUOTATION.match(line):
        line = line[quotation.end() :].rjust(len(line))
    if _RULE.fullmatch(line):
        return " " * len(line)
    view = _MARKUP.sub(_blanked, line)
    if heading := _HEADING.match(view):
        title = view[heading.end() :].rstrip()
        if title.endswith(" " + "#" * heading[0].count("#")):
            title = title.rstrip("#")
        return (BOUNDARY.ljust(heading.end()) + title).ljust(len(line)) + BOUNDARY
    is_table_row = view.lstrip().startswith("|") and view.rstrip().endswith("|")
    return view.replace("|", BOUNDARY) if is_table_row else view


def _blanked(match: re.Match[str]) -> str:
    length = len(match[0])
    match match.lastgroup:
        case "hidden":
            return HIDDEN * length
        case "boundary":
            return BOUNDARY.ljust(length)
        case "escaped":
            return HIDDEN + match["escaped"]
        case "space":
            return " " * length
        case "entity":
            character = entity_character(match)
            return character.ljust(length, " " if character.isspace() else _PADDING)
    # Code and links keep their text.
    group = "code" if match["code"] else "link"
    opening = HIDDEN * (match.start(group) - match.start())
    return (opening + _MARKUP.sub(_blanked, match[group])).ljust(length, HIDDEN)
