"""Giving the trees of a treebank the MWEs that cupt files mark in the same sentences."""

from collections import defaultdict, deque
from collections.abc import Sequence
from typing import NamedTuple

from tsg.errors import DataError
from tsg.formats.conllu import Annotated, read_annotated
from tsg.formats.files import PathLike, source_name
from tsg.formats.unused import Unused
from tsg.lang.contractions import Contractions
from tsg.lang.keys import sentence_keys
from tsg.trees.sentence import Mention

_CURE = "give --mwes an annotated file of the trees' own sentences, or use --no-mwes"


class _Words(NamedTuple):
    """A sentence with its contractions split, so that both ways of writing them compare equal."""

    words: tuple[str, ...]
    tokens: list[int]
    """The token that each word comes from."""

    @classmethod
    def of(cls, keys: Sequence[str], contractions: Contractions) -> "_Words":
        split_keys = list(map(contractions.split, keys))
        return cls(
            tuple([word for words in split_keys for word in words]),
            [token for token, words in enumerate(split_keys) for _ in words],
        )


def annotated_mentions(
    trees: Sequence[Sequence[str]],
    layers: Sequence[PathLike],
    contractions: Contractions,
    encoding: str,
) -> list[list[Mention]]:
    """For the keys of each tree, the MWEs that any of the layers give it.

    If there are layers, each tree must be in one: otherwise its MWEs would be learned as none.
    """
    if not layers:
        return [[] for _ in trees]
    split = [_Words.of(keys, contractions) for keys in trees]
    found: defaultdict[int, list[Mention]] = defaultdict(list)
    for layer in layers:
        for number, mentions in _match(split, layer, contractions, encoding).items():
            found[number] += mentions
    if missing := [number for number in range(len(trees)) if number not in found]:
        raise DataError(
            f"{', '.join(map(source_name, layers))}: no sentence has the tokens of tree "
            f"{missing[0] + 1} ({' '.join(trees[missing[0]][:8])} ...), and {len(missing):,} of "
            f"{len(trees):,} trees are missing in all; {_CURE}"
        )
    return [found[number] for number in range(len(trees))]


def _match(
    trees: Sequence[_Words], layer: PathLike, contractions: Contractions, encoding: str
) -> dict[int, list[Mention]]:
    """The MWEs of each tree that one layer has. The sentences that teach nothing are reported."""
    sentences = list(read_annotated(layer, encoding=encoding))
    if not sentences:
        raise DataError(f"{source_name(layer)}: no sentences; {_CURE}")
    wanted = {tree.words for tree in trees}
    queues: defaultdict[tuple[str, ...], deque[tuple[Annotated, _Words]]] = defaultdict(deque)
    unused = Unused(source_name(layer), "sentences", _CURE)
    for sentence in sentences:
        split = _Words.of(sentence_keys(sentence.tokens), contractions)
        queues[split.words].append((sentence, split))
        if split.words not in wanted:
            unused.add("with no tree of the same tokens", f"line {sentence.line}")
        elif not (sentence.is_annotated or sentence.mentions):
            unused.add("with _ in the MWE column, where * means no MWE", f"line {sentence.line}")
    unused.report(len(sentences))
    found = {}
    for number, tree in enumerate(trees):
        if queue := queues.get(tree.words):
            # A sentence that recurs takes its annotations in order, then keeps the last.
            sentence, split = queue.popleft() if len(queue) > 1 else queue[0]
            found[number] = [_moved(mention, split, tree) for mention in sentence.mentions]
    return found


def _moved(mention: Mention, source: _Words, target: _Words) -> Mention:
    """A mention over the tokens of another edition of its sentence."""
    pairs = zip(source.tokens, target.tokens, strict=True)
    tokens = {new for old, new in pairs if old in mention.tokens}
    return Mention(mention.label, tuple(sorted(tokens)))
