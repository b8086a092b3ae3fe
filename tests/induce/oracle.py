"""The model's equations in plain Python, for small binary treebanks. Nothing here imports tsg.

A node is (label, word) or (label, child, ...). In a fragment, a frontier node is (label,).
"""

import math
import re
from collections import Counter
from itertools import product

ANY_WORD_COUNT = 0.001


def read(text):
    stack = [[]]
    for token in re.findall(r"[()]|[^\s()]+", text):
        if token == "(":
            stack.append([])
        else:
            item = tuple(stack.pop()) if token == ")" else token
            stack[-1].append(item)
    return stack[0]


def children(node):
    return [child for child in node[1:] if isinstance(child, tuple)]


def nodes(node):
    return [node, *(below for child in children(node) for below in nodes(child))]


def rule_of(node):
    return tuple(item if isinstance(item, str) else item[:1] for item in node)


def log_rising(log_x, k):
    """log x(x+1)...(x+k-1), where x itself may underflow."""
    return log_x + sum(math.log(math.exp(log_x) + i) for i in range(1, k))


def normalised(log_weights):
    top = max(log_weights.values())
    total = sum(math.exp(weight - top) for weight in log_weights.values())
    return {state: math.exp(weight - top) / total for state, weight in log_weights.items()}


class Treebank:
    """`alpha` and `stop` are by label. `handicap` is taken off the log weight of every rule."""

    def __init__(self, text, *, word_penalty=False, handicap=0):
        self.trees = read(text)
        self.nodes = [node for tree in self.trees for node in nodes(tree)]
        counts = Counter(map(rule_of, self.nodes))
        counts.update({(n[0], "<any>"): ANY_WORD_COUNT for n in self.nodes if not children(n)})
        labels, words = Counter(), Counter()
        for rule, count in counts.items():
            labels[rule[0]] += count
            if not children(rule):
                words[rule[1]] += count
        self.log_rule = {}
        for rule, count in counts.items():
            penalty = words[rule[1]] / words.total() if word_penalty and not children(rule) else 1
            self.log_rule[rule] = math.log(count / labels[rule[0]] * penalty) - handicap

    def states(self):
        """Every choice of cuts: a bit for each node in pre-order, which is set at a root."""
        return product(*[[True] if node[0] == "ROOT" else [False, True] for node in self.nodes])

    def fragments(self, cuts):
        bits, found = iter(cuts), Counter()

        def visit(node):
            cut = next(bits)
            part = tuple(item if isinstance(item, str) else visit(item) for item in node)
            if cut:
                found[part] += 1
            return node[:1] if cut else part

        for tree in self.trees:
            visit(tree)
        return found

    def log_base(self, fragment, stop):
        total = self.log_rule[rule_of(fragment)]
        for child in children(fragment):
            if len(child) == 1:
                total += math.log(stop[child[0]])
            else:
                total += math.log(1 - stop[child[0]]) + self.log_base(child, stop)
        return total

    def log_probability(self, counts, alpha, stop):
        total, roots = 0, Counter()
        for fragment, count in counts.items():
            total += log_rising(math.log(alpha[fragment[0]]) + self.log_base(fragment, stop), count)
            roots[fragment[0]] += count
        return total - sum(log_rising(math.log(alpha[c]), count) for c, count in roots.items())

    def posterior(self, alpha, stop):
        return normalised(
            {
                cuts: self.log_probability(self.fragments(cuts), alpha, stop)
                for cuts in self.states()
            }
        )


def excess(seen, posterior, summary):
    """The total variation of a summary of the cuts, over what independent draws would leave."""
    draws, found, expected = seen.total(), Counter(), Counter()
    for cuts, p in posterior.items():
        found[summary(cuts)] += seen[cuts] / draws
        expected[summary(cuts)] += p
    distance = sum(abs(found[value] - p) for value, p in expected.items()) / 2
    noise = sum(min(p, math.sqrt(p * (1 - p) / (2 * math.pi * draws))) for p in expected.values())
    return distance / noise


def agrees(seen, posterior):
    """Among thousands of states, noise hides a small bias that the number of cuts shows."""
    return excess(seen, posterior, tuple) < 1.5 and excess(seen, posterior, sum) < 3
