"""What the Penn tags say about morphology, and which English words govern others' forms."""

from tsg.lang.tables import by_tag, split_values

INFLECTED = split_values(
    {
        "NN NNP": "SG",
        "NNS NNPS": "PL",
        "JJR RBR": "CMPR",
        "JJS RBS": "SPRL",
        "VBZ": "SG 3 PRS",
        "VBG VBP": "PRS",
        "VBD VBN": "PST",
    }
)
"""The UniMorph values that the tags of inflected words imply."""
IMPLIED = INFLECTED | split_values({"POS PRP$ WP$": "GEN"})

UNIVERSAL_TAGS = split_values(
    {
        "NN NNS NNP NNPS": "NOUN PROPN",
        "JJR JJS": "ADJ",
        "RBR RBS": "ADV",
        "VBZ VBG VBP VBD VBN": "VERB AUX",
    }
)
"""The universal tags with the same core part of speech as each inflected tag."""

PUNCTUATION = frozenset({",", ":", ".", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"})

FUNCTIONS = by_tag(
    {
        "case": "IN TO POS",
        "det": "DT PDT PRP$",
        "aux": "MD VB VBD VBP VBZ VBG VBN",
        "cc": "CC",
        "nummod": "CD QP",
        "amod": "JJ JJR JJS ADJP",
        "compound": "NN NNS NNP NNPS NML",
    }
)
"""The universal relation of a word or phrase with this label, where it does not head its parent."""
SUBJECT = ("S", "NP")
"""A clause, and the phrase in it that is its subject."""
