"""How much less a large treebank needs of the work that training repeats.

Epochs, chains and folds each make up for having few trees. Beyond some size, their numbers fall so
that the work stays about the same.
"""

FULL_EFFORT_TREES = 20_000


def lessened(count: int, trees: int, least: int = 1) -> int:
    """How often to do, with so many trees, what is done `count` times with a few.

    >>> [lessened(32, trees, least=4) for trees in (2_000, 20_000, 40_000, 100_000, 1_000_000)]
    [32, 32, 16, 7, 4]
    """
    return min(count, max(-(-count * FULL_EFFORT_TREES // max(trees, 1)), least))
