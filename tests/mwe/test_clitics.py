import pytest

import tsg


@pytest.mark.parametrize(
    ("sentence", "clitic", "is_reflexive"),
    [
        ("je/CLS me/CLO lave/V", 1, True),
        ("il/CLS me/CLR lave/V", 1, False),
        ("tu/CLS ne/ADV te/CLO laves/V pas/ADV", 2, True),
        ("Paul/NPP te/CLR lave/V", 1, False),
        ("vous/CLS vous/CLO lavez/V", 1, True),
        ("vous/CLR vous/CLR lavez/V", 0, False),
        ("je/CLS vous/CLR lave/V", 1, False),
        ("te/CLO laves/V -tu/CLS", 0, True),
        ("lave/VIMP -toi/CLO", 1, True),
        ("lavez/VIMP -nous/CLR", 1, False),
        ("je/CLS vais/V me/CLO laver/VINF", 2, True),
        ("il/CLS va/V me/CLR laver/VINF", 2, False),
        ("il/CLS faut/V te/CLO laver/VINF", 2, True),
        ("il/CLS te/CLO dit/V de/P te/CLO laver/VINF", 4, True),
    ],
)
def test_a_reflexive_agrees_with_its_subject(analyse, sentence, clitic, is_reflexive):
    analysis = analyse(sentence)
    assert (analysis.lemmas[clitic] == "se") == is_reflexive


def test_a_tag_agrees_with_its_lemma_unless_it_was_given():
    parser, seen = tsg.load(), set()
    for subject in ("Je", "Il", "Tu", "Nous", "Paul"):
        for clitic in ("me", "te", "nous", "vous"):
            parsed = parser.parse_tokens([subject, "ne", clitic, "lave", "pas"])
            seen.add((parsed.tags[2], parsed.lemmas[2] == "se"))
    assert seen == {("CLR", True), ("CLO", False)}
    assert parser.parse_tokens(["Je", "me", "lave"], ["", "CLO", ""]).tags[1] == "CLO"
