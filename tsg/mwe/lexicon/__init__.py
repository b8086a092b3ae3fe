"""The lexicon: lists of expressions, and finding their entries in a parse.

An entry's text is read (`reader.py`) into a pattern, a piece of tree with open slots
(`patterns.py`). Lists are stored under the hashes of their entries' main words (`word_lists.py`).

The kernel does the rest. It finds the entries whose main words a sentence has
(cext/mwe_lexicon.pxi), fits each to the sentence's parse (cext/mwe_fitting.pxi), and gathers those
that cover the same words (cext/mwe_matches.pxi).
"""
