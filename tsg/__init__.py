"""Bayesian tree substitution grammars that find multiword expressions."""
