"""The lexicon: lists of expressions, and finding their entries in a parse.

An entry's text is read (`reader.py`) into a pattern, a piece of tree with open slots
(`patterns.py`). An index finds the entries whose main words a sentence has (`word_lists.py`), and
each of these is then fitted to the sentence's parse (`fitting.py`).
"""
