"""The French Treebank's XML, and its standard split."""

import logging
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath
from sys import intern
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from tsg.errors import DataError
from tsg.formats.brackets import MAX_DEPTH, TOO_DEEP
from tsg.formats.compounds import UNTAGGED, compound
from tsg.formats.files import PathLike, format_suffix, is_compressed, read_lines, source_name
from tsg.formats.ftb_links import Linkable, pointers, with_links
from tsg.formats.unused import Unused
from tsg.lang.french.compounds import SENTENCE
from tsg.trees.tree import ROOT, Tree

PARTS = ("train", "dev", "test")
HELD_OUT_SIZE = 1235

_WORD = "w"
_TAG = re.compile(r"[\w+]*")

log = logging.getLogger(__name__)


class _Element(NamedTuple):
    name: str
    attributes: dict[str, str]
    children: list[Tree]
    text: list[str]


def is_xml(path: PathLike) -> bool:
    return format_suffix(path) == ".xml"


def read_ftb(path: PathLike) -> list[tuple[str, Tree]]:
    """Each sentence's id and tree, in which labels may be missing: see `LabelGuesser`."""
    data = _read_bytes(path)
    return _Reader(source_name(path), _actual_encoding(data)).read(data)


def _read_bytes(path: PathLike) -> bytes:
    return "\n".join(read_lines(path, "latin-1")).encode("latin-1")


def _actual_encoding(data: bytes) -> str | None:
    """Other tools have the FTB converted to UTF-8, which leaves its declaration out of date."""
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return None
    return "utf-8"


class _Reader:
    """Builds trees as the elements close, so that depth is checked before it costs anything."""

    def __init__(self, source: str, encoding: str | None) -> None:
        self._source = source
        self._stem = PurePath(PurePath(source).stem if is_compressed(source) else source).stem
        self._open: list[_Element] = []
        self._sentences: list[tuple[str, Tree]] = []
        self._linkable: list[Linkable] = []
        """The words of the open sentence that have an id or point to one."""
        self._words = 0
        self._unused_words = Unused(source, "words", "put each word in a <w>")
        self._broken_links: list[int] = []
        """The line of each link that can't be followed."""
        self._parser = parser = expat.ParserCreate(encoding)
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        # Without entities, no text grows and no other file is read.
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity

    def read(self, data: bytes) -> list[tuple[str, Tree]]:
        try:
            self._parser.Parse(data, True)
        except DataError:
            raise
        except expat.ExpatError as error:
            cure = "mend the markup, or the encoding that the first line declares"
            self._refuse(f"bad XML ({expat.ErrorString(error.code)}); {cure}")
        except (LookupError, ValueError):
            self._refuse("the declared encoding can't be read; save the file as UTF-8")
        if not self._sentences:
            raise DataError(f"{self._source}: no <{SENTENCE}>; the only XML read is the FTB's")
        self._report_losses()
        return self._sentences

    def _report_losses(self) -> None:
        self._unused_words.report(self._words)
        if broken := self._broken_links:
            log.warning(
                "%s: links (next or prev) that join no two compounds of one sentence, and are "
                "left out: %d, the first near line %d",
                self._source,
                len(broken),
                broken[0],
            )

    def _refuse(self, problem: str) -> NoReturn:
        raise DataError.at(self._source, self._parser.CurrentLineNumber, problem) from None

    def _refuse_entity(self, name: str, *_: object) -> None:
        self._refuse(f"the entity {name[:40]!r} is not read; write its characters instead")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if self._open and name in (SENTENCE, ROOT):
            self._refuse(f"<{name}> inside a sentence; close the sentence before it")
        if self._open or name == SENTENCE:
            # The root, and the words of a <w> that holds several, each add a level.
            if len(self._open) + 2 == MAX_DEPTH:
                self._refuse(TOO_DEEP)
            self._open.append(_Element(name, attributes, [], []))
        elif name == _WORD:
            self._refuse(f"a word outside any sentence; put it in a <{SENTENCE}>")

    def _text(self, text: str) -> None:
        if self._open:
            self._open[-1].text.append(text)

    def _end(self, _: str) -> None:
        if not self._open:
            return
        element = self._open.pop()
        nodes = self._nodes(element)
        if self._open:
            self._open[-1].children.extend(nodes)
            if element.name == _WORD:
                self._note_links(element.attributes, nodes)
            return
        tree = Tree(ROOT, nodes)
        if self._linkable:
            tree, dangling = with_links(tree, self._linkable)
            self._broken_links += [self._parser.CurrentLineNumber] * dangling
            self._linkable = []
        number = element.attributes.get("nb", "").strip()
        self._sentences.append((f"{self._stem}-{number}", tree))

    def _note_links(self, attributes: dict[str, str], nodes: tuple[Tree, ...]) -> None:
        identifier, targets = attributes.get("id", "").strip(), pointers(attributes)
        if not nodes or self._open[-1].name == _WORD:
            self._broken_links += [self._parser.CurrentLineNumber] * len(targets)
        elif identifier or targets:
            self._linkable.append(Linkable(nodes[0], identifier, targets))

    def _nodes(self, element: _Element) -> tuple[Tree, ...]:
        """The node that an element stands for, if any."""
        name, attributes, children, text = element
        words = "".join(text).split()
        self._words += len(words)
        if children or name != _WORD:
            for word in words:
                place = f"{word[:40]!r}, near line {self._parser.CurrentLineNumber}"
                self._unused_words.add("in no <w> of their own", place)
        if name != _WORD:
            return (Tree(self._label(name), tuple(children)),) if children else ()
        tag = self._label(attributes.get("cat", "").strip() or attributes.get("catint", ""))
        if children:
            return (compound(tag, [leaf for child in children for leaf in child.leaves()]),)
        if len(words) > 1:
            return (compound(tag, [Tree(UNTAGGED, (), word) for word in words]),)
        return tuple([Tree(tag, (), intern(word)) for word in words])

    @staticmethod
    def _label(name: str) -> str:
        match = _TAG.match(name.strip())
        return intern(match[0]) if match else UNTAGGED


def split_by_ids(sentences: Sequence[tuple[str, Tree]], ids: PathLike) -> dict[str, list[Tree]]:
    """The trees of each part. A file lists the ids of test, then dev, then train, one a line.

    Unlisted sentences, which later releases of the FTB added, go at the end of train.
    """
    source = source_name(ids)
    unlisted: defaultdict[str, list[Tree]] = defaultdict(list)
    for identifier, tree in sentences:
        unlisted[identifier].append(tree)
    listed = _read_ids(ids)
    if not listed:
        raise DataError(f"{source}: no ids; give a list with one sentence's id on each line")
    if missing := [identifier for identifier in listed if identifier not in unlisted]:
        if len(missing) == len(listed):
            example = sentences[0][0]
            raise DataError(f"{source}: no id is in the treebank, whose ids look like {example}")
        unused = Unused(source, "ids", "give all of the treebank's files")
        for identifier in missing:
            unused.add("with no sentence", identifier)
        unused.report(len(listed))
    size = HELD_OUT_SIZE
    members = {"test": listed[:size], "dev": listed[size : 2 * size], "train": listed[2 * size :]}
    parts = {
        part: [tree for identifier in identifiers for tree in unlisted.pop(identifier, ())]
        for part, identifiers in members.items()
    }
    if others := [tree for trees in unlisted.values() for tree in trees]:
        log.warning(
            "%s: sentences that the list lacks, and that go to train: %d", source, len(others)
        )
        parts["train"] += others
    return parts


def _read_ids(path: PathLike) -> list[str]:
    """The first field of each line. The usual list has a Latin-1 tree in its second."""
    lines = _read_bytes(path).decode("utf-8-sig", "replace").split("\n")
    return [line.split()[0] for line in lines if line.strip() and not line.startswith("#")]
