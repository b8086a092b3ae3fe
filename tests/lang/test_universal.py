import pytest

from tsg.lang.universal import bracket_label, parseme_category


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("MWN", "MWN"),
        ("ADP", "MWP"),
        ("noun", "MWN"),
        ("LVC.full", "MWV"),
        ("AdvID", "MWADV"),
        ("my-own (kind)", "MWMYOWNKIND"),
        ("IReflV", "MWV"),
        ("ID", "MWV"),
        ("_", "MWE"),
        (None, "MWE"),
    ],
)
def test_bracket_label(name, label):
    assert bracket_label(name) == label


@pytest.mark.parametrize(
    "label", ["MWN", "MWV", "MWA", "MWADV", "MWP", "MWC", "MWD", "MWPRO", "MWI"]
)
def test_a_category_maps_back_to_its_label(label):
    assert parseme_category(label) != label
    assert bracket_label(parseme_category(label)) == label


@pytest.mark.parametrize(
    ("name", "category"),
    [
        ("MWCL", "PronID"),
        ("lvc.cause", "LVC.cause"),
        ("NV.VID", "NV.VID"),
        ("VPC.semi", "IVPC.semi"),
        ("IReflV", "IRV"),
        ("ADP", "AdpID"),
        ("MWTERM", None),
    ],
)
def test_parseme_category(name, category):
    assert parseme_category(name) == category
