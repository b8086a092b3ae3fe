"""Comparing files that name the same kinds of MWE differently, such as `MWN` and `NID`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Set

from tsg.lang.universal import bracket_label, parseme_category
from tsg.trees.tree import is_mwe


def shared_names(gold: Set[str], systems: Sequence[Set[str]]) -> dict[str, str]:
    """The name under which to score each label, given the labels of each file.

    Labels that mean the same go by the gold file's name for them, if it has just one.
    """
    everywhere = set(gold).union(*systems)
    # A family is a bracket label with the categories that it covers: MWV with VID, IRV and others.
    # A file that has none of those categories can't tell them apart, so they all count as one.
    undivided = {
        family
        for labels in (gold, *systems)
        for family, members in _grouped(labels, _family).items()
        if all(map(is_mwe, members))
    }
    merged = undivided & {_family(label) for label in everywhere if not is_mwe(label)}

    def meaning(label: str) -> str:
        if _family(label) in merged:
            return _family(label)
        return label if is_mwe(label) else parseme_category(label) or label

    names = {key: same[0] for key, same in _grouped(gold, meaning).items() if len(same) == 1}
    return {label: names.get(meaning(label), meaning(label)) for label in everywhere}


def _family(label: str) -> str:
    return bracket_label(parseme_category(label) or label)


def _grouped(labels: Iterable[str], key: Callable[[str], str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for label in labels:
        groups[key(label)].append(label)
    return groups
