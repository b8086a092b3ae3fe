"""The colour of each MWE label, which is the same on every page and in a notebook."""

# As text on white, each has a contrast of at least 4.5.
COLOURS = {
    "MWN": "#1d5fb0",
    "MWV": "#b8322a",
    "MWADV": "#1f7a3a",
    "MWP": "#8a6400",
    "MWC": "#7a3fb5",
    "MWA": "#b02f86",
    "MWD": "#00737f",
    "MWPRO": "#b04e00",
    "MWCL": "#5c6e00",
    "MWI": "#7a4a3a",
    "MWET": "#4a5a8a",
    "MWE": "#555c66",
}


def colour_of(label: str) -> str:
    """Any other label borrows a colour by its spelling. assets/labels.js does the same."""
    return COLOURS.get(label) or [*COLOURS.values()][sum(map(ord, label)) % len(COLOURS)]
