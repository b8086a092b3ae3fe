"""The names in words of the labels that belong to no one language."""

from tsg.lang.language import Language

_EXPRESSIONS = {
    "ROOT": "root of the tree",
    "MWE": "multiword expression",
    "MWN": "multiword noun",
    "MWV": "multiword verb",
    "MWA": "multiword adjective",
    "MWADV": "multiword adverb",
    "MWP": "multiword preposition",
    "MWC": "multiword conjunction",
    "MWD": "multiword determiner",
    "MWPRO": "multiword pronoun",
    "MWCL": "multiword clitic",
    "MWI": "multiword interjection",
    "MWET": "multiword foreign phrase",
}
_PARSEME_CATEGORIES = {
    "VID": "verbal idiom",
    "IRV": "inherently reflexive verb",
    "LVC": "light verb construction",
    "LVC.full": "light verb construction",
    "LVC.cause": "causative light verb construction",
    "VPC": "verb with a particle",
    "IVPC": "idiomatic verb with a particle",
    "IAV": "inherently adpositional verb",
    "MVC": "multi-verb construction",
    "LS.ICV": "inherently clitic verb",
    "NID": "nominal idiom",
    "NV": "noun from a verbal expression",
    "AV": "modifier from a verbal expression",
    "AdjID": "adjectival idiom",
    "AdvID": "adverbial idiom",
    "AdpID": "adpositional idiom",
    "ConjID": "conjunction idiom",
    "DetID": "determiner idiom",
    "PronID": "pronominal idiom",
    "IntjID": "interjection idiom",
}
_UNIVERSAL_TAGS = {
    "ADJ": "adjective",
    "ADP": "adposition",
    "ADV": "adverb",
    "AUX": "auxiliary",
    "CCONJ": "coordinating conjunction",
    "DET": "determiner",
    "INTJ": "interjection",
    "NOUN": "noun",
    "NUM": "numeral",
    "PART": "particle",
    "PRON": "pronoun",
    "PROPN": "proper noun",
    "PUNCT": "punctuation",
    "SCONJ": "subordinating conjunction",
    "SYM": "symbol",
    "VERB": "verb",
    "X": "other",
}
_UNIVERSAL_SUBTYPES = {"ADP:prt": "verb particle", "PRON:refl": "reflexive pronoun"}
# A model of a UD corpus makes these phrases of its dependencies.
_PHRASES = {
    "S": "clause",
    "NP": "noun phrase",
    "VP": "verb phrase",
    "PP": "adpositional phrase",
    "AP": "adjective phrase",
    "ADVP": "adverb phrase",
    "XP": "other phrase",
}


def label_names(language: Language) -> dict[str, str]:
    """Every name that a model of the language may need. Its treebank may have other labels too."""
    universal = _UNIVERSAL_TAGS | _UNIVERSAL_SUBTYPES | _PHRASES
    return _EXPRESSIONS | _PARSEME_CATEGORIES | universal | dict(language.label_names)
