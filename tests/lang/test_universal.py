import pytest

from tsg.lang.universal import bracket_label


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("MWN", "MWN"),
        ("ADP", "MWP"),
        ("noun", "MWN"),
        ("LVC.full", "MWV"),
        ("AdvID", "MWADV"),
        ("my-own (kind)", "MWMYOWNKIND"),
        ("_", "MWE"),
        (None, "MWE"),
    ],
)
def test_bracket_label(name, label):
    assert bracket_label(name) == label
