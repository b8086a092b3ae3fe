from dataclasses import replace

import numpy as np
import pytest

from tsg import _network
from tsg.errors import DataError
from tsg.scorers.layers import Pass
from tsg.scorers.network import LONGEST_LESSON, Design, Network, Tokens
from tsg.scorers.span_scores import SpanScores, all_spans
from tsg.words.attributes import ATTRIBUTES

DESIGN = Design(token_width=16, layers=2, state_width=64, epochs=25, batch=4, rate=0.01)


def normal(*shape, seed=0):
    return np.random.default_rng([seed, *shape]).standard_normal(shape, np.float32)


@pytest.mark.parametrize(
    ("rows", "depth", "columns"), [(1, 1, 1), (7, 33, 45), (8, 5, 130), (0, 3, 2)]
)
def test_products_are_numpys(rows, depth, columns):
    left, right = normal(rows, depth), normal(depth, columns, seed=1)
    for laid_out in (left, np.asfortranarray(left)):
        assert _network.multiply(laid_out, right) == pytest.approx(left @ right, abs=1e-4)


def test_the_recurrence_is_an_lstm_that_forgets_between_sentences():
    gates, weights = normal(5, 256), normal(64, 256) / 8
    expected = []
    for sentence in (gates[:2], gates[2:]):
        state = memory = np.zeros(64)
        for own in sentence:
            *sums, news = np.split(own + state @ weights, 4)
            admit, keep, show = 1 / (1 + np.exp(-np.array(sums)))
            memory = keep * memory + admit * np.tanh(news)
            state = show * np.tanh(memory)
            expected.append(state)
    states, _ = _network.recur(gates, weights, np.array([0, 2, 5], np.int32))
    assert states == pytest.approx(np.array(expected), abs=1e-3)


def test_rare_events_keep_their_order_of_magnitude():
    scores = np.array([[-1000, -9, -3, 0, 3, 1000]], np.float32)
    _network.logistic(scores)
    assert scores[0, 1:] == pytest.approx([1.23e-4, 0.0474, 0.5, 0.953, 1], rel=0.16)
    assert 0 <= scores[0, 0] < 1e-8


@pytest.mark.parametrize("name", ["given", "gates", "s rightward", "s leftward", "gaps", "scores"])
def test_slopes_are_those_of_finite_differences(name):
    shapes = {"given": (3, 4), "gates": (5, 512), "gaps": (129, 128), "scores": (65, 2)}
    shapes |= dict.fromkeys(["s rightward", "s leftward"], (64, 256))
    weights = {key: normal(*shapes[key], seed=i) / 4 for i, key in enumerate(shapes)}
    spans = np.hstack([all_spans(2), all_spans(4) + 2])
    slopes = normal(spans.shape[1], 2)

    def loss(change):
        changed = weights | {name: weights[name] + change}
        layers = Pass(changed, np.array([0, 2, 6], np.int32), 0.25, np.random.default_rng(0))
        rows = layers.drop(layers.plus_projected("given", normal(6, 4), normal(6, 3)))
        edges = layers.dense_at_gaps("gaps", layers.both_ways("s", layers.dense("gates", rows)))
        scores = layers.dense("scores", layers.spans(edges, *spans))
        layers.back(slopes)
        return (scores * slopes).sum(dtype=float), layers.slopes[name]

    gradient = loss(0)[1]
    change = gradient / np.linalg.norm(gradient) / 1000
    assert loss(change)[0] - loss(-change)[0] == pytest.approx(
        2 * (gradient * change).sum(), rel=0.03
    )


def test_a_gap_has_the_states_that_read_up_to_it_within_its_sentence():
    states = np.array([[1, 10], [2, 20], [3, 30]], np.float32)  # rightward, and leftward
    sums = np.array([[1, 1], [1, 1], [0, 0]], np.float32)
    edges = Pass({"sums": sums}, np.array([0, 2, 3], np.int32)).dense_at_gaps("sums", states)
    assert edges.tolist() == [[10, 21], [21, 2], [30, 3]]


def tokens(words):
    return Tokens(np.tile(np.array(words, np.uint64)[:, None], len(ATTRIBUTES)))


def holds_a_seven(words):
    return np.array([[7 in words[first : last + 1]] for first, last in all_spans(len(words)).T])


def fit(sentences, design=DESIGN):
    def slope(scores, number):
        _network.logistic(scores)
        return scores - holds_a_seven(sentences[number])

    return Network.fit(list(map(tokens, sentences)), 1, slope, design, seed=0)


@pytest.fixture(scope="module", params=[False, True], ids=["at tokens", "at gaps"])
def network(request):
    sentences = [np.random.default_rng(n).permutation([3, 4, 5, 6, 7, 8]) for n in range(60)]
    return fit(sentences, DESIGN._replace(at_gaps=request.param))


def edges_of(network, sentences):
    bounds = np.cumsum([0, *map(len, sentences)], dtype=np.int32)
    return network.edges(tokens(np.concatenate(sentences)), bounds)


def scores_of(network, sentences):
    edges = np.split(
        edges_of(network, sentences), np.cumsum(list(map(len, sentences[:-1])), dtype=int)
    )
    return [network.score(each, *all_spans(len(each))) for each in edges]


def test_a_network_learns_what_lies_between_the_edges(network):
    words = [8, 3, 7, 5, 4, 6]
    assert ((scores_of(network, [words])[0] > 0) == holds_a_seven(words)).all()


def test_a_blend_is_the_mean_where_a_cell_has_a_chance(network):
    words, scores = [3, 7, 5], np.array([[-9], [1], [-9], [2], [3], [-9]], np.float32)
    expected = np.where(scores > -6, (scores + scores_of(network, [words])[0]) / 2, scores)
    network.blend_into(SpanScores.of_cells(3, scores), edges_of(network, [words]), least=-6)
    assert scores == pytest.approx(expected, abs=1e-4)


def test_scores_do_not_depend_on_the_batch(network):
    (alone,) = scores_of(network, [[3, 7, 5]])
    assert (scores_of(network, [[4, 5]] * 20 + [[3, 7, 5], [7]])[20] == alone).all()


def test_a_first_loss_gives_way_to_the_other():
    calls = []

    def slope_called(name):
        return lambda scores, number: calls.append(name) or scores

    design, first_slope = DESIGN._replace(epochs=10), slope_called("first")
    Network.fit([tokens([3, 4])], 1, slope_called("last"), design, 0, first_slope=first_slope)
    assert calls == ["first"] * 6 + ["last"] * 4


def test_a_sentence_too_long_to_learn_from_is_passed_over():
    long = [7] * (LONGEST_LESSON + 1)
    assert scores_of(fit([long]), [[7]])[0] < -4


def test_weights_of_the_wrong_shape_or_value_are_refused(network):
    network.check(columns=1, vector_width=0)
    with pytest.raises(DataError):
        network.check(columns=1, vector_width=5)
    for name, array in network.weights.items():
        for damaged in (array[:-1], array * np.nan):
            with pytest.raises(DataError):
                replace(network, weights=network.weights | {name: damaged}).check(1, 0)
