"""The colour of each MWE label, which is the same on every page and in a notebook."""

from tsg.trees.tree import MWE_PREFIX

# As text on white, each has a contrast of at least 4.5.
_BY_CLASS = {
    "N": "#1d5fb0",
    "V": "#b8322a",
    "ADV": "#1f7a3a",
    "P": "#8a6400",
    "C": "#7a3fb5",
    "A": "#b02f86",
    "D": "#00737f",
    "PRO": "#b04e00",
    "CL": "#5c6e00",
    "I": "#7a4a3a",
    "ET": "#4a5a8a",
    "E": "#555c66",
}
COLOURS = {MWE_PREFIX + name: colour for name, colour in _BY_CLASS.items()}


def colour_of(label: str) -> str:
    """Any other label borrows a colour by its spelling. assets/labels.js does the same."""
    return COLOURS.get(label) or [*COLOURS.values()][sum(map(ord, label)) % len(COLOURS)]
