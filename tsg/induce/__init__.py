"""Learning fragments from a treebank. docs/teaching.md works through an example.

A `Corpus` is the treebank as arrays. A `Chain` resamples its cuts and its hyperparameters, and adds
some of its states to its `SampleCounts`, which give the grammar. To learn how the cuts are
resampled, read `plain.py`. A `TreeSampler` runs the same `step` on a user's own trees.
"""
