"""Parsing, from sentences to results. `analyser.py` shows the steps in their order."""
