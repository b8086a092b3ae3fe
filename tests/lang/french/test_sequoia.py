import pytest

from tsg.lang.french.sequoia import Code, expression_label, surface_head


@pytest.mark.parametrize(
    ("code", "tags", "heads", "label"),
    [
        ("_|MWE-VID|_", "V NC X", [-1, 0, 0], "MWV"),
        ("CS|MWE|_", "ADV CS X", [-1, 0, 0], "MWC"),
        ("P|MWE|_", "P NC X", [-1, 0, 0], "MWP"),
        ("_|MWE|_", "ADJ NC X", [1, -1, 1], "MWN"),
        ("_|MWE|_", "ET ET X", [-1, 0, 0], "MWN"),
        ("_|MWE|_", "VPP NC X", [-1, 0, 0], "MWV"),
        ("_|MWE|_", "CLO V X", [-1, 0, 0], "MWADV"),
        ("_|MWE|_", "P CS X", [-1, 0, 0], "MWC"),
        ("_|MWE|_", "P+D NC P+PRO", [-1, 0, 1], "MWP"),
        ("_|MWE|_", "P NC P", [-1, 0, -1], "MWADV"),
        ("_|MWE|_", "P NC", [-1, 0], "MWADV"),
    ],
)
def test_label_of_the_first_two_words(code, tags, heads, label):
    assert expression_label(Code.parse(code), (0, 1), tags.split(), heads) == label


def test_surface_head_skips_deep_relations():
    assert surface_head("7|3|5", "D:suj:suj|S:obj|mod") == 2
