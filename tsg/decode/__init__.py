"""Parsing with a fragment grammar. docs/model.md describes the steps.

A `Decoder` makes a sentence's `Chart`, which holds the posterior of each span and, on request, a
`Hypergraph` of all its derivations. `derivations.py` finds the best of these, or the nearest to a
given tree, and `kbest.py` finds the best derivations of the k best trees.
"""
