"""Recipes that build open corpora."""
