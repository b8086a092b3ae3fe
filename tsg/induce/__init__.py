"""Learning fragments from a treebank."""
