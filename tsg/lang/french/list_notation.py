"""Words that French lists of expressions use for something other than an expression's words."""

TEXT_COLUMNS = ("lemme", "lemmes", "locution", "locutions")
LABEL_COLUMNS = ("étiquette", "etiquette", "catégorie", "categorie", "nature")
PLACEHOLDERS = ("qqn", "qqun", "qn", "qqch", "qqc", "qch", "qqchose")
"""Dictionaries write these for "someone" and "something"."""
