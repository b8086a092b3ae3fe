"""Comparing files that name the same kinds of MWE differently, such as `MWN` and `NID`."""

from collections import defaultdict
from collections.abc import Sequence, Set

from tsg.lang.universal import bracket_label


def shared_names(gold: Set[str], systems: Sequence[Set[str]]) -> dict[str, str]:
    """The name under which to score each label that needs another, given each file's labels.

    A bracket label such as `MWN` covers one or more of PARSEME's categories. Where a file has the
    bracket label and none of those categories, it does not tell them apart, so they all count as
    one. They go by the gold file's name if it has just one, and otherwise by the bracket label.
    """
    files = [_by_bracket_label(labels) for labels in (gold, *systems)]
    merged = {bracket for file in files for bracket, labels in file.items() if labels == [bracket]}
    names: dict[str, str] = {}
    for bracket in merged:
        in_gold = files[0][bracket]
        name = in_gold[0] if len(in_gold) == 1 else bracket
        names |= {label: name for file in files for label in file[bracket]}
    return names


def _by_bracket_label(labels: Set[str]) -> defaultdict[str, list[str]]:
    groups = defaultdict(list)
    for label in labels:
        groups[bracket_label(label)].append(label)
    return groups
