"""One file of a treebank in bracket notation."""

from collections.abc import Iterator
from functools import cached_property

from tsg.errors import DataError
from tsg.formats import historical
from tsg.formats.brackets import numbered_trees, parse_brackets
from tsg.formats.conventions import plain_tree
from tsg.formats.files import PathLike
from tsg.formats.rereading import Lines
from tsg.trees.tree import Tree


class BracketFile:
    """A file's plain trees, one at a time. Old Sequoia's compounds are still single leaves.

    Some conventions show only in the file as a whole, so it is looked through for them first.
    """

    def __init__(self, path: PathLike, encoding: str = "utf-8") -> None:
        self.lines = Lines(path, encoding)

    def __iter__(self) -> Iterator[Tree]:
        if not self._is_historical:
            return self._trees()
        return (historical.with_plain_words(tree, self._has_lemmas) for tree in self._trees())

    @cached_property
    def _is_historical(self) -> bool:
        if not any(map(historical.may_be_historical, self.lines)):
            return False
        return historical.is_historical(parse_brackets(self.lines, self.lines.name))

    @cached_property
    def _has_lemmas(self) -> bool:
        return historical.has_lemmas(self._trees())

    def _trees(self) -> Iterator[Tree]:
        for line, tree in numbered_trees(self.lines, self.lines.name):
            try:
                if not self._is_historical:
                    yield plain_tree(tree)
                elif not historical.is_note(tree):
                    yield plain_tree(historical.without_annotations(tree))
            except DataError as error:
                raise DataError.at(self.lines.name, line, str(error)) from None
