import pytest

from tsg.formats.brackets import parse_tree
from tsg.lang.french.compounds import tree_mentions

BAT, PLEIN = "(MWV (V bat))", "(MWV (D son) (N plein))"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"(VN {BAT} (ADV vite) {PLEIN})", [("MWV", (0, 2, 3))]),
        (
            f"(SENT (N a) (VN {BAT} (MWADV (P en) (N fait)) {PLEIN}) (MWN (N b) (A c)))",
            [("MWV", (1, 4, 5)), ("MWADV", (2, 3)), ("MWN", (6, 7))],
        ),
        (f"(VN {PLEIN} {PLEIN})", [("MWV", (0, 1)), ("MWV", (2, 3))]),
        (f"(SENT (VN {PLEIN}) (C et) (VN {PLEIN}))", [("MWV", (0, 1)), ("MWV", (3, 4))]),
        ("(ROOT )", []),
    ],
)
def test_tree_mentions(text, expected):
    assert tree_mentions(parse_tree(text)) == expected
