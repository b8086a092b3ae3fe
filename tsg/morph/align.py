"""Word links from eflomal, made symmetric."""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from tsg.extras import import_extra
from tsg.formats.files import read_lines

Links = set[tuple[int, int]]
"""Pairs of a target word and a source word, counted from 0."""
Words = Sequence[str]

MAX_WORDS = 1023
"""The longest sentence that eflomal aligns."""
_STEM_LETTERS = 4
_LINK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


def parse_links(line: str) -> Links:
    """The links of a line such as `0-0 1-2`. A malformed one raises ValueError."""
    if "\r" in line.strip():
        raise ValueError("lines end in CR alone; save with LF or CRLF")
    links = set()
    for text in line.split():
        if not (match := _LINK.fullmatch(text)):
            raise ValueError(f"{text[:40]!r} is no link; write 0-0 1-2, with the target first")
        links.add((int(match[1]), int(match[2])))
    return links


def align(pairs: Sequence[tuple[Words, Words]]) -> list[tuple[Links, Links]]:
    """For each target and source sentence: all their links, and those of both directions."""
    # Stems let a small corpus pool the forms of an inflected word.
    aligner = import_extra("eflomal", "align").Aligner(
        source_prefix_len=_STEM_LETTERS, target_prefix_len=_STEM_LETTERS
    )
    with TemporaryDirectory() as folder:
        paths = [str(Path(folder, name)) for name in ("forward", "backward")]
        aligner.align(*[_lines(side) for side in zip(*pairs, strict=True)], *paths)
        forward, backward = ([parse_links(line) for line in read_lines(path)] for path in paths)
    return [(symmetrise(a, b), a & b) for a, b in zip(forward, backward, strict=True)]


def _lines(sentences: Iterable[Words]) -> list[str]:
    """A word with a space in it, such as `10 000`, must stay one word."""
    return [" ".join(["".join(word.split()) or "_" for word in words]) for words in sentences]


def symmetrise(forward: Links, backward: Links) -> Links:
    """Grow-diag-final-and: the shared links, those that touch them, then any between free words."""
    links, either = forward & backward, forward | backward
    targets, sources = {target for target, _ in links}, {source for _, source in links}

    def add(link: tuple[int, int]) -> None:
        links.add(link)
        targets.add(link[0])
        sources.add(link[1])

    queue = sorted(links)
    for target, source in queue:
        for link in product(range(target - 1, target + 2), range(source - 1, source + 2)):
            if link in either and (link[0] not in targets or link[1] not in sources):
                add(link)
                queue.append(link)
    for link in [*sorted(forward), *sorted(backward)]:
        if link[0] not in targets and link[1] not in sources:
            add(link)
    return links
