"""Laying the expressions of a layer or of a list over a treebank."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from tsg.errors import DataError, SettingError
from tsg.formats.collector import collector_paused
from tsg.formats.conllu_columns import relation_names
from tsg.formats.expression_list import read_expression_list
from tsg.formats.files import PathLike, as_paths, source_name
from tsg.formats.unused import Unused
from tsg.lang.keys import WordCache
from tsg.lang.universal import bracket_label
from tsg.pipeline.graft.layers import (
    Annotation,
    LayerSentence,
    Origin,
    bounds_of,
    read_layer,
    spelling,
)
from tsg.trees.graft import Obstacle, graft
from tsg.trees.sentence import Mention
from tsg.trees.tree import Tree

UNMATCHED_CHOICES = ("error", "keep", "drop")

Write = Callable[[Tree], object]


class Skipped(NamedTuple):
    """An expression left without a bracket, and the line of the layer or list that gave it."""

    source: str
    line: int
    text: str
    obstacle: Obstacle
    tree: int | None = None
    """The number of its tree in the treebank, from 1."""

    def __str__(self) -> str:
        place = f" (tree {self.tree})" if self.tree else ""
        return f"{self.source}, line {self.line}: {self.text!r} {self.obstacle}{place}"


class _Entry(NamedTuple):
    """A listed expression, and where each of its words ends once they are joined."""

    origin: Origin
    label: str
    ends: tuple[int, ...]


@dataclass(slots=True)
class Grafted:
    """A treebank with its new brackets, and an account of the expressions."""

    trees: list[Tree] = field(default_factory=list)
    bracketed: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    unmatched: int = 0
    """The number of trees whose sentence the layer lacks."""
    count: int = 0
    """The number of trees, whether they are kept here or were handed to `write`."""
    write: Write | None = field(default=None, repr=False)

    def summary(self) -> str:
        """The counts, with an example of each obstacle."""
        lines = [
            f"trees: {self.count:,}; expressions bracketed: {self.bracketed:,}, "
            f"not bracketed: {len(self.skipped):,}"
        ]
        examples = {skipped.obstacle: skipped for skipped in reversed(self.skipped)}
        for obstacle, count in Counter(skipped.obstacle for skipped in self.skipped).most_common():
            source, line, text, *_ = examples[obstacle]
            lines.append(f"{count:>7,}  {obstacle}, as {text!r} in {source}, line {line}")
        if self.unmatched:
            lines.append(f"trees that the layer lacks: {self.unmatched:,}")
        return "\n".join(lines)

    def _require_a_bracket(self) -> None:
        """Stop if the treebank has some of the expressions, and not one can have a bracket."""
        obstacles = {skipped.obstacle for skipped in self.skipped} - {Obstacle.ABSENT}
        if obstacles and not self.bracketed and Obstacle.PRESENT not in obstacles:
            cure = "give expressions that are two or more adjacent words of the trees"
            raise DataError(f"no expression can have a bracket; {cure}\n{self.summary()}")

    def _add(self, tree: Tree, number: int, found: Sequence[tuple[Mention, Origin]]) -> None:
        if not found:
            self._put(tree)
            return
        grafted, skipped = graft(tree, [mention for mention, _ in found])
        # Two annotations may give equal mentions.
        origins = {id(mention): origin for mention, origin in found}
        for mention, obstacle in skipped:
            self._skip(origins[id(mention)], obstacle, number)
        self.bracketed += len(found) - len(skipped)
        self._put(grafted)

    def _put(self, tree: Tree) -> None:
        self.count += 1
        (self.write or self.trees.append)(tree)

    def _skip(self, origin: Origin, obstacle: Obstacle, number: int | None = None) -> None:
        self.skipped.append(Skipped(*origin, obstacle, number))


@collector_paused()
def graft_layer(
    trees: Iterable[Tree],
    layers: PathLike | Iterable[PathLike],
    *,
    relations: Collection[str] = (),
    unmatched: str = "error",
    encoding: str = "utf-8",
    write: Write | None = None,
) -> Grafted:
    """Bracket the expressions of cupt or CoNLL-U files and folders.

    They are the words that `relations` join; by default, those of the PARSEME:MWE column, or else
    of `fixed`. Sentences are matched by their characters, in any order and tokenisation.
    `unmatched` says what to do with a tree that the layer lacks: "error", "keep" or "drop".
    If `write` is given, it gets each tree as soon as that is ready, and the result holds none.
    """
    if unmatched not in UNMATCHED_CHOICES:
        raise SettingError(f"unmatched is one of {', '.join(UNMATCHED_CHOICES)}, not {unmatched!r}")
    sentences = list(read_layer(as_paths(layers), relation_names(relations), encoding))
    stacks: defaultdict[str, list[LayerSentence]] = defaultdict(list)
    for sentence in reversed(sentences):
        for edition in sentence.editions:
            stacks[edition].append(sentence)
    result, used = Grafted(write=write), set()
    for number, tree in enumerate(trees, 1):
        spellings = list(map(spelling, tree.words()))
        joined = "".join(spellings)
        if stack := stacks.get(joined):
            # A sentence that recurs takes its annotations in order, then keeps the last.
            sentence = stack.pop() if len(stack) > 1 else stack[0]
            used.add(id(sentence))
            bounds = bounds_of(spellings) if sentence.annotations else []
            found = []
            for annotation in sentence.annotations:
                placed = _placed(annotation, sentence.editions.index(joined), bounds)
                if isinstance(placed, Obstacle):
                    result._skip(annotation.origin, placed, number)
                else:
                    found.append((placed, annotation.origin))
            result._add(tree, number, found)
        elif unmatched == "error":
            raise DataError(
                f"tree {number}, {' '.join(tree.words())[:80]!r}, is not annotated in the layer;"
                " add its sentence there, or pass --unmatched drop or --unmatched keep"
            )
        else:
            result.unmatched += 1
            if unmatched == "keep":
                result._put(tree)
    if not sentences:
        raise DataError("the layer has no sentences; give a layer of the trees' own sentences")
    _report_unused(sentences, used)
    for sentence in sentences:
        for annotation in sentence.annotations if id(sentence) not in used else ():
            result._skip(annotation.origin, Obstacle.ABSENT)
    result._require_a_bracket()
    return result


def _report_unused(sentences: Sequence[LayerSentence], used: Container[int]) -> None:
    unused = Unused("the layer", "sentences", "give an annotated layer of the trees' own sentences")
    for sentence in sentences:
        if id(sentence) not in used:
            reason = "with no tree" if sentence.editions else "with _ in the MWE column"
            unused.add(reason, f"{sentence.source}, line {sentence.line}")
    unused.report(len(sentences))


def _placed(annotation: Annotation, edition: int, bounds: list[int]) -> Mention | Obstacle:
    """The leaves that hold an annotation's words. Leaf `i` is `bounds[i]` to `bounds[i + 1]`."""
    if annotation.label is None:
        return Obstacle.NAME
    places = annotation.places[edition]
    leaves: list[int] = []
    for start, end in zip(places[::2], places[1::2], strict=True):
        first, after = bisect_left(bounds, start), bisect_left(bounds, end)
        if (bounds[first], bounds[after]) != (start, end):
            return Obstacle.INSIDE_WORD
        leaves += range(first, after)
    return Mention(annotation.label, tuple(leaves))


@collector_paused()
def graft_list(
    trees: Iterable[Tree], path: PathLike, *, encoding: str = "utf-8", write: Write | None = None
) -> Grafted:
    """Bracket every occurrence of the expressions in a list, whatever their case.

    `write` is as in `graft_layer`.
    """
    entries: defaultdict[str, list[_Entry]] = defaultdict(list)
    for text, label, line in read_expression_list(path, encoding=encoding):
        words = list(map(_caseless, text.replace("_", " ").split() or [text]))
        ends = tuple(accumulate(map(len, words)))
        origin = Origin(source_name(path), line, text)
        entries["".join(words)].append(_Entry(origin, bracket_label(label), ends))
    starts_an_entry = WordCache(partial(_starts_any, sorted(entries))).__getitem__
    result, used = Grafted(write=write), set()
    for number, tree in enumerate(trees, 1):
        words = list(map(_caseless, tree.words()))
        found = []
        for start, end, joined in _spelled_entries(words, entries, starts_an_entry):
            # The tree may cut `that's` in two, but `apart` is no `a part`.
            cuts = set(accumulate(map(len, words[start:end])))
            if fitting := [entry for entry in entries[joined] if cuts.issuperset(entry.ends)]:
                used.update(fitting)
                origin, label, _ = fitting[0]
                found.append((Mention(label, tuple(range(start, end))), origin))
        result._add(tree, number, found)
    for entry in sorted({entry for group in entries.values() for entry in group} - used):
        result._skip(entry.origin, Obstacle.ABSENT)
    result._require_a_bracket()
    return result


_caseless = WordCache(lambda word: spelling(word).casefold()).__getitem__


def _starts_any(entries: list[str], text: str) -> bool:
    """Whether any of the sorted entries starts with a text."""
    place = bisect_left(entries, text)
    return place < len(entries) and entries[place].startswith(text)


def _spelled_entries(
    words: list[str], entries: Container[str], starts_an_entry: Callable[[str], bool]
) -> Iterator[tuple[int, int, str]]:
    """Each span whose joined words are among the entries."""
    for start, joined in enumerate(words):
        end = start + 1
        while starts_an_entry(joined):
            if joined in entries:
                yield start, end, joined
            if end == len(words):
                break
            joined += words[end]
            end += 1
