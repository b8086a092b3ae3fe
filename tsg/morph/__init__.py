"""A tagger of English with morphology projected from Czech."""
