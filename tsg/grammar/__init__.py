"""Fragments, their weights, and the lexicon."""
