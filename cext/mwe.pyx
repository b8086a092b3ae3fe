# cython: boundscheck=True, wraparound=True
"""The inner loops of tsg/mwe: finding expressions in a parse, stating facts, and weighing them.

The parts below make one kernel, because they share classes. They read Python's lists and tuples,
so their indices are checked and may be negative, as in Python.
"""

# What every source of evidence works with.
include "mwe_forms.pxi"
include "mwe_parse.pxi"
include "mwe_facts.pxi"
include "mwe_candidates.pxi"
include "mwe_weights.pxi"

# Finding the expressions of the training data, and the entries of word lists.
include "mwe_choices.pxi"
include "mwe_sieve.pxi"
include "mwe_trie.pxi"
include "mwe_fitting.pxi"
include "mwe_matches.pxi"
include "mwe_lexicon.pxi"

# The facts of the preset `best`. Each part serves the module of its name in tsg/mwe/sources.
include "mwe_training.pxi"
include "mwe_lists.pxi"
include "mwe_pairs.pxi"
include "mwe_grammar.pxi"
include "mwe_context.pxi"
include "mwe_rivals.pxi"
include "mwe_usage.pxi"
include "mwe_neighbours.pxi"
include "mwe_meaning.pxi"
