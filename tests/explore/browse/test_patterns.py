import pytest

from tsg.errors import SettingError
from tsg.explore.browse.patterns import compile_pattern

TREE = "(NP (DET ) (MWN (NC coup) (P de) (NC )) (P+D -LRB-) (@NP ))"


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("(MWN (NC) (P de) (NC))", True),
        ("(MWN (NC) (P de))", False),
        ("(MWN (NC) (P DE) ...)", True),
        ("(MWN ... (P de) ...)", True),
        ("(MWN … (NC coup) … (P) … (NC) …)", True),
        ("(MWN ... (P de))", False),
        ("(MWN ...)", True),
        ("(DET ...)", False),
        ("(NP ... (P de) ...)", False),
        ("(NP (*) (MW*) ... (…NP))", True),
        ("(NC c*u*)", True),
        ("(NC c.up)", False),
        ("(DET *)", False),
        ("(P+D -LRB-)", True),
        ("(MW)", False),
    ],
)
def test_patterns(pattern, found):
    assert bool(compile_pattern(pattern)(TREE)) == found


@pytest.mark.parametrize("pattern", ["", "MWN", "(MWN (NC)", "(MWN NC de NC)", "(A) (B)"])
def test_bad_patterns(pattern):
    with pytest.raises(SettingError, match="write it like"):
        compile_pattern(pattern)
