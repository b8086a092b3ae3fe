import operator
from functools import reduce

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tsg._linear import Anchor, Scorer
from tsg.errors import DataError
from tsg.scorers.linear import Descent, LinearModel, Targets
from tsg.scorers.tagger import softmax, softmax_slope
from tsg.words.attributes import ATTRIBUTES

X = ATTRIBUTES[0]
"""The attribute that the templates below call `x`."""

# What each template sees of the span from `a` to `b` in a sentence of numbers.
SEEN = {
    "x[-1] x[last+1]": lambda x, a, b: (x[a - 1 : a], x[b : b + 1]),
    "x[] x[last]": lambda x, a, b: (x[a], x[b - 1]),
    "x[last-1]": lambda x, a, b: x[b - 2] if b > 1 else None,
    "x[sequence]": lambda x, a, b: x[a:b],
    "x[width]": lambda x, a, b: b - a,
    "x[union]": lambda x, a, b: reduce(operator.or_, x[a:b]),
    "x[parity]": lambda x, a, b: reduce(operator.xor, x[a:b]),
}


def column(values):
    return np.array(values, np.uint64)[:, None]


@pytest.mark.parametrize("template", SEEN)
@given(st.lists(st.sampled_from([2, 4, 8]), min_size=1, max_size=6))
def test_spans_share_a_feature_when_its_template_sees_the_same(template, values):
    spans = [(a, b) for b in range(1, len(values) + 1) for a in reversed(range(b))]
    templates = (template.replace("x", X),)
    blank = LinearModel(templates, np.empty(0, np.uint64), np.empty((0, 1), np.int8))
    features = np.unique(blank.scorer.features(column(values), np.arange(len(spans))))
    weights = np.arange(1, len(features) + 1, dtype=np.int8)[:, None]
    scores = LinearModel(templates, features, weights).scorer.score(column(values))[:, 0]
    seen = [repr(SEEN[template](values, *span)) for span in spans]
    assert scores.all()
    assert len(set(zip(seen, scores, strict=True))) == len(set(seen)) == len(set(scores))


def test_a_tagger_learns_from_the_previous_word():
    sentence, tags = column([2, 5, 3, 5]), np.array([0, 1, 0, 2])
    targets = Targets(sentence, np.arange(4), tags)
    descent = Descent(least_count=1, epochs=30, rate=0.5)
    templates = [f"{X}[]", f"{X}[-1]"]
    model = LinearModel.fit(
        templates, [targets], 3, lambda scores, _: softmax_slope(scores, targets), descent, seed=0
    )
    assert softmax(model.scorer.score(sentence))[np.arange(4), tags].min() > 0.8


@pytest.mark.parametrize("template", ["y[]", f"{X}[middle]", X, ""])
def test_unknown_templates_are_refused(template):
    with pytest.raises(DataError, match="unknown feature"):
        _ = LinearModel((template,), np.empty(0, np.uint64), np.empty((0, 1), np.int8)).scorer


def test_only_hopeless_spans_are_scored_by_their_edges_alone():
    templates, sentence = (f"{X}[]", f"{X}[width]"), column([2, 4, 2])
    blank = LinearModel(templates, np.empty(0, np.uint64), np.empty((0, 1), np.int8))
    hopeless_start = blank.scorer.features(sentence[:1], np.empty(0, np.intp))
    features = np.unique(blank.scorer.features(sentence, np.arange(6)))
    weights = np.where(features == hopeless_start, -8, 1).astype(np.int8)[:, None]
    scorer = Scorer([[(Anchor.FIRST, 0, 0)], [(Anchor.WIDTH, 0, 0)]], features, weights, 1)
    # The spans are 0-1, 1-2, 0-2, 2-3, 1-3 and 0-3. The whole sentence is never hopeless.
    assert scorer.score(sentence)[:, 0].tolist() == [-7, 2, -7, -7, 2, -7]
    _, _, scores = scorer.score_spans(sentence, [0, 3], -20, skips_hopeless=True)
    assert scores[:, 0].tolist() == [-11, 2, -11, -11, 2, -7]
    firsts, lasts, scores = scorer.score_spans(np.tile(sentence, (2, 1)), [0, 3, 6], -6)
    assert (firsts.tolist(), lasts.tolist()) == ([1, 1, 4, 4], [1, 2, 4, 5])
    assert scores[:, 0].tolist() == [2] * 4
