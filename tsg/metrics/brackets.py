"""Trees as scoring sees them, and Evalb's counts."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, compress

from tsg.lang.french.compounds import tree_mentions
from tsg.metrics.tally import Counted, matches
from tsg.trees.sentence import Mention
from tsg.trees.tree import Tree

Bracket = tuple[str, int, int]


@dataclass(slots=True)
class Bracketing:
    """A tree without its root. A failed parse has no words."""

    words: list[str]
    tags: list[str]
    brackets: list[Bracket]
    """Each phrase's label and span, children first."""
    mentions: list[Mention]

    @classmethod
    def of(cls, tree: Tree) -> "Bracketing":
        """`tree` is a plain tree, in which every leaf has a word."""
        if not tree.children:
            return cls([], [], [], [])
        return cls(
            tree.words(),
            tree.tags(),
            [(node.label, start, end) for node, start, end in tree.spans()[:-1]],
            # The French rule adds to the general one only where a tree has the FTB's own labels.
            tree_mentions(tree),
        )

    def keeping(self, kept: Sequence[bool]) -> "Bracketing":
        """Only the words marked, and the phrases and MWEs that still hold one."""
        if not self.words:
            return self
        place = list(accumulate(kept, initial=0))
        mentions = [
            Mention(label, tuple([place[token] for token in tokens if kept[token]]))
            for label, tokens in self.mentions
        ]
        return Bracketing(
            list(compress(self.words, kept)),
            list(compress(self.tags, kept)),
            [(label, place[a], place[b]) for label, a, b in self.brackets if place[a] < place[b]],
            [mention for mention in mentions if mention.tokens],
        )


def evalb_counts(gold: Bracketing, predicted: Bracketing) -> Iterator[Counted]:
    """Labelled brackets, exact match and tags. A failed parse misses everything."""
    brackets = matches(gold.brackets, predicted.brackets)
    exact = bool(predicted.words) and len(set(brackets)) == 1  # All three counts agree.
    length = len(gold.words)
    counted = min(length, 1)  # Nothing is left of a sentence of deleted punctuation.
    yield "brackets", brackets, None
    yield "exact_match", (exact, counted, counted), None
    yield "tags", (sum(map(operator.eq, gold.tags, predicted.tags)), length, length), None
