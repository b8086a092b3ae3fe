import math
from collections import Counter
from random import Random
from unittest.mock import patch

import numpy as np
import pytest
from decode import brute_force
from decode.brute_force import CATEGORIES, SYMBOLS, TAGS, WORDS, category
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import tsg
from tsg.decode.decoder import Beam, Decoder
from tsg.decode.kbest import distinct_derivations
from tsg.formats.brackets import parse_brackets
from tsg.grammar.fragments import OPEN, Grammar
from tsg.grammar.pcfg import Pcfg
from tsg.scorers.word_model import Lattice
from tsg.trees.symbols import Symbol

LOG_SCALE = -3.0
SCORE_CAP = 4


def symbol_of(name):
    label, *marks = name.lstrip("@").split("^")
    kind = "tag" if name in TAGS else {"@X": "partial", "ROOT": "root"}.get(name, "phrase")
    return Symbol(kind, (label,), tuple(marks))


def row_of(node):
    parent, *below = node
    if isinstance(below[0], str):
        return SYMBOLS.index(parent), -1, -1, WORDS.index(below[0])
    return (SYMBOLS.index(parent), *[SYMBOLS.index(child[0]) for child in below], -1, -1)[:4]


def grammar_of(rules, weights, random):
    """The grammar of these fragments, and its parts as the enumeration writes them."""
    rules = sorted(rules, key=row_of)
    rows = list(map(row_of, rules))
    counts = np.array([random.uniform(0.1, 9) for _ in rules])
    pcfg = Pcfg(tuple(map(symbol_of, SYMBOLS)), WORDS, np.array(rows, np.int32), counts)
    parts = {rule: (index, OPEN, OPEN) for index, rule in enumerate(rules)}

    def add(node):
        if len(node) == 1:
            return OPEN
        if node not in parts:
            parts[node] = (rows.index(row_of(node)), *map(add, node[1:]), OPEN)[:3]
        return list(parts).index(node)

    for fragment in weights:
        add(fragment)
    weight = np.array([weights.get(part, 0) for part in parts], np.float32)
    columns = np.array(list(parts.values()), np.int32).T.copy()
    return Grammar(pcfg, *columns, weight, weight, weight), list(parts)


class Case:
    """A random grammar and lattice, with its chart and its enumerated derivations."""

    def __init__(self, seed, length, span_scores=None):
        random = Random(seed)
        self.length, self.rules = length, brute_force.random_rules(random)
        weights = brute_force.random_fragments(random, self.rules)
        grammar, self.parts = grammar_of(self.rules, weights, random)
        emission = {(tag, word): random.uniform(0.5, 2) for tag in "AB" for word in WORDS}
        coarse_rules = grammar.pcfg.coarse[0].rules.tolist()
        by_rule = [emission[CATEGORIES[s], WORDS[w]] if w >= 0 else 1 for s, *_, w in coarse_rules]
        self.decoder = Decoder(grammar, np.array(by_rule))

        terminals = [random.sample(range(-1, len(WORDS)), 2) for _ in range(length)]
        tags = [random.choice([(1, 0.3), (0.02, 2), (0.5, 0.5), (1, 0)]) for _ in range(length)]
        self.lattice = Lattice(np.array(terminals, np.int32), np.array(tags, float), LOG_SCALE)
        self.strength, self.floor = span_scores or (0, -math.inf)
        cells = [(start, end) for end in range(1, length + 1) for start in reversed(range(end))]
        scores = {(*c, name): random.randint(-24, 24) / 4 for c in cells for name in CATEGORIES[2:]}
        table = np.array(list(scores.values()), np.float32).reshape(len(cells), -1)
        self.scores = table if span_scores else None

        def word_factor(token, tag, word):
            matches = WORDS.index(word) in terminals[token]
            return matches * tags[token][CATEGORIES.index(tag)] * emission[tag, word]

        def node_factor(*node):
            potential = math.exp(self.strength * min(scores[node], SCORE_CAP))
            return potential * (scores[node] >= self.floor)

        self.enumerate = lambda: brute_force.derivations(weights, length, word_factor, node_factor)

    def chart(self, threshold=0.0):
        beam = Beam(threshold, self.floor)
        return self.decoder.chart(
            self.lattice, beam, scores=self.scores, strength=self.strength, derivations=True
        )


def named(spans):
    return [(start, end, CATEGORIES[symbol]) for start, end, symbol in spans]


def posteriors(chart):
    found = zip(named(chart.spans.tolist()), chart.posteriors.tolist(), strict=True)
    return {span: posterior for span, posterior in found if posterior}


SEEDS = st.integers(0, 10**6)
SPAN_SCORES = st.none() | st.tuples(st.floats(0, 1), st.sampled_from([-math.inf, -5, -3]))
CASES = st.builds(Case, SEEDS, st.sampled_from([4, 3, 2, 1]), SPAN_SCORES)


@settings(max_examples=200)
@given(CASES)
def test_total_probability_and_posteriors(case):
    case.chart(0.05)  # leaves its traces in the kernels' memory
    chart, derivations = case.chart(), case.enumerate()
    assert (chart is None) == (not derivations)
    if derivations:
        total, expected = sum(derivation.weight for derivation in derivations), Counter()
        for derivation in derivations:
            expected.update(dict.fromkeys(derivation.nodes, derivation.weight / total))
        assert chart.log_probability == pytest.approx(math.log(total) + LOG_SCALE)
        assert posteriors(chart) == pytest.approx(dict(expected))


def tree_of(derivation):
    """The nodes of an enumerated derivation that its tree shows."""
    return frozenset(node for node in derivation.nodes if node[2] not in ("@X", "ROOT"))


def twins(case, found):
    """The enumerated derivations with the same fragments as those found, which must match them."""
    enumerated = {derivation.fragments: derivation for derivation in case.enumerate()}
    matched = []
    for log_probability, spans, fragments in found:
        twin = enumerated[tuple((start, end, case.parts[part]) for start, end, part in fragments)]
        assert math.isclose(log_probability, math.log(twin.weight) + LOG_SCALE, abs_tol=1e-9)
        assert tuple(named(spans)) == twin.nodes
        matched.append(twin)
    return matched


@given(CASES)
def test_the_best_derivation_has_the_highest_weight(case):
    chart = case.chart()
    assume(chart)
    (found,) = twins(case, [chart.hypergraph.best_derivation()])
    assert math.isclose(found.weight, max(derivation.weight for derivation in case.enumerate()))


@pytest.mark.parametrize("first_edges", [1, 10**6], ids=["widening", "at once"])
@given(case=CASES, count=st.sampled_from([1, 3, 8, 10**4]))
def test_the_k_best_trees_come_once_each_by_their_best_derivations(first_edges, case, count):
    chart, best = case.chart(), {}
    assume(chart)
    for derivation in sorted(case.enumerate(), reverse=True):
        best.setdefault(tree_of(derivation), math.log(derivation.weight))
    with patch("tsg.decode.kbest._FIRST_EDGES", first_edges):
        found = twins(case, distinct_derivations(chart.hypergraph, count))
    assert [math.log(one.weight) for one in found] == pytest.approx([*best.values()][:count])
    assert len(set(map(tree_of, found))) == len(found)


@given(CASES, st.data())
def test_the_nearest_derivation_agrees_on_mwes_and_then_on_other_nodes(case, data):
    """The tree is any set of the chart's nodes, so the grammar need not be able to derive it."""
    chart, derivations = case.chart(), case.enumerate()
    assume(chart)
    nodes = sorted(frozenset().union(*map(tree_of, derivations)))
    tree = data.draw(st.sets(st.sampled_from(nodes), min_size=1))

    def merit(derivation):
        agreement = Counter()
        for node in tree_of(derivation):
            agreement[node[2] == "MWN"] += 1 if node in tree else -1
        return agreement[True], agreement[False], math.log(derivation.weight)

    symbols = dict(zip(CATEGORIES, case.decoder.symbols, strict=True))
    given_tree = [(start, end, symbols[name]) for start, end, name in tree]
    (found,) = twins(case, [chart.hypergraph.nearest_derivation(given_tree)])
    assert merit(found) == pytest.approx(max(map(merit, derivations)))


GIVEN_MWES = [None, {}, {(0, 2): "MWN"}, {(1, 3): "MWP"}, {(0, 1): "MWN", (1, 3): "MWN"}]


@pytest.mark.parametrize("mwes", GIVEN_MWES)
@settings(max_examples=60)
@given(seed=SEEDS, length=st.integers(3, 6), threshold=st.floats(0.05, 0.6))
def test_the_best_tree_has_the_highest_gain(mwes, seed, length, threshold):
    case = Case(seed, length)
    chart = case.chart()
    assume(chart)
    phrases = ("MWN", "X", "Y") if mwes is None else ("X", "Y")
    gains = {
        span: posterior - threshold
        for span, posterior in posteriors(chart).items()
        if span[2] in phrases and posterior > threshold
    }
    wanted = {(*span, label): 0 for span, label in (mwes or {}).items()}
    gains = wanted | gains
    unary = {
        (category(r[0]), category(r[1][0])) for r in case.rules if r[0] not in TAGS and not r[2:]
    }
    unary |= {(child, mwe) for parent, child in unary if parent == "ROOT" for mwe in ("MWN", "MWP")}
    candidates = sorted(gains, key=lambda span: (span[1], -span[0], span[2]))
    trees = {
        tree: sum(map(gains.get, tree))
        for tree in brute_force.bracketings(candidates, unary)
        if set(wanted) <= set(tree)
    }
    found = case.decoder.best_tree(chart, threshold, mwes)
    assert trees[tuple((a, b, str(s)) for a, b, s in found)] == pytest.approx(max(trees.values()))


@given(CASES, st.sampled_from([1e-4, 1e-2, 0.1]))
def test_pruning_only_removes_derivations(case, threshold):
    pruned = case.chart(threshold)
    assume(pruned)
    assert pruned.log_probability <= case.chart().log_probability + 1e-9
    assert twins(case, distinct_derivations(pruned.hypergraph, 20))


def lattice_of(analyser, tokens):
    words = analyser.vocabulary.batch([analyser.words(tokens)])
    return analyser.chart_parser.word_scorer.tag(words).lattices.of_sentence(0)


def analyser_of(treebank):
    return tsg.load(tsg.train(list(parse_brackets([treebank])), preset="paper", sweeps=0)).analyser


def test_a_given_mwe_keeps_the_chain_above_it():
    analyser = analyser_of("(ROOT (S (NP (MWN (N a) (N b))) (V c)))" * 2)
    chart = analyser.chart_parser.decoder.chart(lattice_of(analyser, "abc"), Beam())
    found = analyser.chart_parser.decoder.best_tree(chart, 0.5, {(0, 2): "MWN"})
    assert [str(symbol) for _, _, symbol in found] == ["NP>MWN", "S"]


def test_a_best_derivation_that_underflows_is_no_parse():
    analyser = analyser_of(
        "(ROOT (X (X (A a)) (X (A a)))) (ROOT (X (X (X (A a)) (X (A a))) (X (A a))))"
    )
    lattice = lattice_of(analyser, "a" * 100)
    faint = lattice._replace(tag_weights=lattice.tag_weights * 1.3e-3)
    assert analyser.chart_parser.decoder.chart(faint, Beam()) is not None
    assert analyser.chart_parser.decoder.chart(faint, Beam(), derivations=True) is None


def test_pruned_results_stay_close(corpora):
    trees = tsg.read_treebank(corpora / "sequoia-mwe/train.mrg")
    model = tsg.train(trees[::2], preset="paper", sweeps=20)
    analyser = tsg.load(model).analyser
    losses, errors, kept, whole = [], [], 0, 0
    for words in [words for tree in trees[1::2] if 5 < len(words := tree.words()) < 20][:100]:
        lattice = lattice_of(analyser, words)
        exact, pruned = (
            analyser.chart_parser.decoder.chart(lattice, Beam(threshold))
            for threshold in (0, model.settings.pruning)
        )
        if exact and pruned:
            losses.append(exact.log_probability - pruned.log_probability)
            found = dict(zip(map(tuple, pruned.spans), pruned.posteriors, strict=True))
            spans = zip(map(tuple, exact.spans), exact.posteriors, strict=True)
            errors.append(max(abs(found.get(span, 0) - posterior) for span, posterior in spans))
            kept, whole = kept + len(pruned.spans), whole + len(exact.spans)
    assert len(losses) >= 90
    assert kept < whole / 2
    assert np.quantile(losses, 0.9) < 0.1
    assert np.quantile(errors, 0.9) < 0.05
