"""The expressions of a whole corpus, gathered under their citation forms."""
