import pytest

from tsg.explore.browse.fillers import Concordance, Wording
from tsg.formats.brackets import parse_tree

TREES = [
    parse_tree("(NP (D un) (MWN (N coup) (P de) (N pied)) (A sec) (A net))"),
    parse_tree("(NP (MWN (N coup) (P de) (N Pied)))"),
    parse_tree("(NP (D le) (MWN (N coup) (P de) (N main)))"),
    parse_tree("(NP (MWN (N pomme) (P de) (N terre)))"),
]


def usage(fragment, *, leftward=False):
    concordance = Concordance(TREES, list(map(Wording.of, TREES)), leftward=leftward)
    return concordance.usage(parse_tree(fragment), examples=2)


def test_fillers_are_counted_and_examples_are_short_and_varied():
    found = usage("(MWN (N coup) (P de) (N ))")
    assert found.matches == 3
    assert found.slots == (("N", [("pied", 2), ("main", 1)]),)
    assert [(each.sentence, each.span, each.slots) for each in found.examples] == [
        (2, (0, 3), ((2, 3),)),
        (3, (1, 4), ((3, 4),)),
    ]


@pytest.mark.parametrize(
    ("fragment", "leftward", "fillers"),
    [
        ("(NP (D un) (@NP ))", False, ["coup de pied sec net"]),
        ("(NP (D le) (@NP ))", False, []),
        ("(@NP (A ) (A net))", False, ["sec"]),
        ("(@NP (D ) (MWN ))", False, []),
        ("(@NP (D ) (MWN ))", True, ["un"]),
        ("(NP (@NP ) (A net))", True, ["un coup de pied sec"]),
    ],
)
def test_the_rest_of_a_phrase_is_two_sisters_or_more(fragment, leftward, fillers):
    assert [text for text, _ in usage(fragment, leftward=leftward).slots[0].fillers] == fillers
