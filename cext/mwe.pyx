# cython: infer_types=True
"""The inner loops of tsg/mwe: finding expressions in a parse, stating facts, and weighing them.

The parts below make one kernel, because they share types. They work on a batch of sentences at a
time, in structs and without Python's global lock. Python's objects are read when an entry of a
list is first met, and are made only for what Python code looks at.
"""

# What every source of evidence works with.
include "mwe_tokens.pxi"
include "mwe_values.pxi"
include "mwe_posteriors.pxi"
include "mwe_parse.pxi"
include "mwe_clitics.pxi"
include "mwe_facts.pxi"
include "mwe_proposals.pxi"
include "mwe_candidates.pxi"
include "mwe_evidence.pxi"
include "mwe_weights.pxi"

# The way into a parse from a chart, and the ways out of it.
include "mwe_reading.pxi"
include "mwe_decision.pxi"
include "mwe_notation.pxi"

# Finding the expressions of the training data, and the entries of word lists.
include "mwe_choices.pxi"
include "mwe_sieve.pxi"
include "mwe_trie.pxi"
include "mwe_listings.pxi"
include "mwe_fitting.pxi"
include "mwe_matches.pxi"
include "mwe_lexicon.pxi"

# The facts of the preset `best`. Each part serves the module of its name in tsg/mwe/sources.
include "mwe_training.pxi"
include "mwe_lists.pxi"
include "mwe_listed.pxi"
include "mwe_pairs.pxi"
include "mwe_grammar.pxi"
include "mwe_context.pxi"
include "mwe_rivals.pxi"
include "mwe_usage.pxi"
include "mwe_neighbours.pxi"
include "mwe_meaning.pxi"
