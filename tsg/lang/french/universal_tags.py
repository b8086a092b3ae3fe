"""The tags of Sequoia and the FTB that a word may have, given what UD says of it.

The two schemes disagree on many small words, so UD's part of speech often leaves a choice.
"""

from tsg.lang.tables import split_values

_BY_PART_OF_SPEECH = split_values(
    {
        "NOUN": "NC N",
        "PROPN": "NPP N",
        "ADJ": "ADJ A ADJWH VPP",
        "ADV": "ADV ADVWH",
        "ADP": "P",
        "CCONJ": "CC C",
        "SCONJ": "CS C",
        "DET": "DET D DETWH",
        "NUM": "DET D ADJ A NC N PRO",
        "PRON": "PRO PROREL PROWH CL",
        "INTJ": "I",
        "PUNCT": "PONCT PUNC",
        "ADP+DET": "P+D P DET D",
        "ADP+PRON": "P+PRO",
    }
)
_VERBS = split_values(
    {
        "VerbForm=Inf": "VINF",
        "Mood=Imp": "VIMP",
        "Mood=Sub": "VS",
        "VerbForm=Fin": "V",
        "Tense=Pres": "VPR",
        "VerbForm=Part": "VPP",
    }
)
"""The first of these features that a verb has gives its tag."""
_PRONOUNS = split_values(
    {
        "je j' tu il ils on c' -je -tu -il -ils -elle -elles -on -ce -t-il -t-elle -t-on": "CLS CL",
        "se s'": "CLR CL",
        "me m' te t' -moi -toi -m' -t'": "CLO CLR CL",
        "le la les l' en y -le -la -les -lui -leur -en -y": "CLO CL",
        "lui leur": "CLO CL PRO",
        "elle elles ce": "CLS CL PRO",
        "nous vous -nous -vous": "CLS CLO CLR CL PRO",
    }
)


def allowed_tags(word: str, upos: str, features: str, relation: str) -> tuple[str, ...]:
    """For a word in lower case. No tag at all means that UD tells nothing of use."""
    if upos in ("VERB", "AUX"):
        given = features.split("|")
        return next((tags for name, tags in _VERBS.items() if name in given), ())
    if upos == "PRON" and word in _PRONOUNS:
        tags, is_subject = _PRONOUNS[word], "subj" in relation
        narrowed = [tag for tag in tags if tag in ("CL", "PRO") or (tag == "CLS") == is_subject]
        return tuple(narrowed) if len(narrowed) > 1 else tags
    return _BY_PART_OF_SPEECH.get(upos, ())
