import pytest

from tsg.lang.czech.positional import positional_values


@pytest.mark.parametrize(
    ("tag", "values"),
    [
        ("NNFS4-----A----", "FEM SG ACC POS"),
        ("NNIP6-----N----", "MASC PL ESS NEG"),
        ("AAFD7----3A----", "FEM DU INS SPRL POS"),
        ("AANS1----1A----", "NEUT SG NOM POS"),
        ("VB-P---1F-AA---", "PL 1 FUT POS ACT"),
        ("VpQW---XR-AA--1", "PST POS ACT"),
        ("VsYS---XX-AP---", "MASC SG PST POS PASS"),
        ("VpYS---XX-AA---", "MASC SG POS ACT"),
        ("PSZS2FS3-------", "SG GEN 3"),
        ("Z:-------------", ""),
    ],
)
def test_values(tag, values):
    assert positional_values(tag) == set(values.split())


@pytest.mark.parametrize(
    ("tag", "message"),
    [("NNFS4", "15 positions"), ("_", "15 positions"), ("NNFS8-----A----", "'8' in position 5")],
)
def test_malformed(tag, message):
    with pytest.raises(ValueError, match=message):
        positional_values(tag)
