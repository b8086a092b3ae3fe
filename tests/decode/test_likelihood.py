"""Sums over derivations, against enumeration."""

import math
from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest
from decode import brute_force
from decode.brute_force import WORDS
from decode.test_decoder import grammar_of, symbol_of
from induce import oracle
from induce.toys import MIXED, by_label, encode

from tsg.decode.likelihood import Likelihood
from tsg.formats.brackets import parse_tree
from tsg.grammar.finite import finite_transform
from tsg.grammar.fragments import Grammar
from tsg.grammar.pcfg import Pcfg
from tsg.induce.chain import Chain, Schedule
from tsg.trees.symbols import restore
from tsg.trees.transforms import Transform
from tsg.trees.tree import Tree


def terminals_of(tree, pcfg):
    return [pcfg.terminals.index(word) if word in pcfg.terminals else 0 for word in tree.words()]


def with_any_word(node, replaced):
    """The tree, in which each word gives way to <any> if the next of `replaced` is true."""
    if isinstance(node[1], str):
        return (node[0], "<any>") if next(replaced) else node
    return node[0], *[with_any_word(child, replaced) for child in node[1:]]


@pytest.mark.parametrize("word_penalty", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "(ROOT (A a) (B b))",
        "(ROOT (X (X (A c)) (A a)) (X (A a) (X (A c))))",
        "(ROOT (A b) (B unknown))",
    ],
)
def test_a_tree_sums_theta_over_every_choice_of_cuts(text, word_penalty):
    corpus, schedule = encode(MIXED, word_penalty=word_penalty), Schedule(5)
    chain = Chain.start(corpus, schedule, (0,)).advance(corpus, schedule, 5)
    treebank = oracle.Treebank(MIXED, word_penalty=word_penalty)
    alpha, stop = (by_label(corpus, row) for row in chain.hyperparameters)
    uses = treebank.fragments(chain.cuts)
    roots = Counter(e[0] for e in uses.elements())

    def theta(e):
        return (uses[e] + alpha[e[0]] * math.exp(treebank.log_base(e, stop))) / (
            roots[e[0]] + alpha[e[0]]
        )

    tree, expected = parse_tree(text), 0
    for replaced in product([False, True], repeat=len(tree.words())):
        held_out = oracle.Treebank(text)
        held_out.trees = [with_any_word(held_out.trees[0], iter(replaced))]
        if all(oracle.rule_of(n) in treebank.log_rule for n in oracle.nodes(held_out.trees[0])):
            expected += sum(
                math.prod(map(theta, held_out.fragments(cuts).elements()))
                for cuts in held_out.states()
            ) / len(corpus.pcfg.terminals) ** sum(replaced)

    grammar = chain.counts.grammar(corpus)
    whole = finite_transform(grammar, grammar.hyperparameters, word_penalty=word_penalty)
    found = Likelihood(whole).of_tree(tree, terminals_of(tree, corpus.pcfg))
    assert found == pytest.approx(math.log(expected), abs=1e-5)


@pytest.mark.parametrize("word_penalty", [False, True])
def test_only_the_word_penalty_loses_mass(word_penalty):
    corpus, schedule = encode(MIXED, word_penalty=word_penalty), Schedule(5)
    grammar = (
        Chain.start(corpus, schedule, (0,)).advance(corpus, schedule, 5).counts.grammar(corpus)
    )
    whole = finite_transform(grammar, grammar.hyperparameters, word_penalty=word_penalty)
    assert np.allclose(np.bincount(whole.root, whole.weight), 1) != word_penalty


@pytest.mark.parametrize("seed", range(12))
def test_sentences_and_trees_of_random_grammars_with_splits(seed):
    random = Random(seed)
    rules = brute_force.random_rules(random)
    weights = brute_force.random_fragments(random, rules)
    likelihood = Likelihood(grammar_of(rules, weights, random)[0])
    terminals = random.choices(range(len(WORDS)), k=3)

    def word_factor(start, tag, word):
        return word == WORDS[terminals[start]] if word else 1 / len(WORDS)

    by_nodes = Counter()
    for derivation in brute_force.derivations(weights, 3, word_factor, lambda *node: 1):
        by_nodes[derivation.nodes] += derivation.weight
    assert math.exp(likelihood.of_sentence(terminals, 0)) == pytest.approx(by_nodes.total())
    assert likelihood.of_sentence(terminals, 0.05) <= likelihood.of_sentence(terminals, 0) + 1e-9
    for nodes, weight in by_nodes.items():
        if all(name != "@X" for *_, name in nodes):  # these grammars put it where no treebank would
            tags = [Tree(name, word="w") for *_, name in nodes if name in ("A", "B")]
            phrases = [(*span, symbol_of(name)) for *span, name in nodes if name not in ("A", "B")]
            found = likelihood.of_tree(restore(tags, phrases), terminals)
            assert math.exp(found) == pytest.approx(weight)


@pytest.mark.parametrize("leftward", [False, True])
@pytest.mark.parametrize("collapse_chains", [False, True])
def test_a_pcfg_gives_a_transformed_tree_the_product_of_its_rules(leftward, collapse_chains):
    texts = "(ROOT (X (Y (Z (A a) (B b) (A c) (B b)))))", "(ROOT (Z (X (A a))) (Y (B b)) (A a))"
    trees = list(map(parse_tree, texts))  # X, Y and Z make a cycle, so some chain is collapsed
    binary = Transform(leftward=leftward, collapse_chains=collapse_chains).apply(trees)
    pcfg, rule = Pcfg.estimate(binary, [word for tree in trees for word in tree.words()])
    likelihood = Likelihood(Grammar.of_rules(pcfg), leftward=leftward)
    for tree, nodes in zip(trees, binary.by_tree(), strict=True):
        expected = np.log(pcfg.probabilities[rule[nodes]]).sum()
        assert likelihood.of_tree(tree, terminals_of(tree, pcfg)) == pytest.approx(expected, 1e-3)


@pytest.mark.parametrize(
    "text", ["(ROOT (B b) (A a))", "(ROOT (A a) (C b))", "(ROOT (Y (A a)) (X (A a)))", "(S (A a))"]
)
def test_a_tree_with_an_unseen_rule_or_label_is_impossible(text):
    pcfg, tree = encode(MIXED).pcfg, parse_tree(text)
    assert Likelihood(Grammar.of_rules(pcfg)).of_tree(tree, terminals_of(tree, pcfg)) == -math.inf
