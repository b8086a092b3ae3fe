"""The tables of French, in the tag sets of the FTB and of Sequoia."""

from tsg.lang.tables import Ending, Tables, by_tag, split_values


def _in_both_numbers(suffixes: str) -> tuple[str, ...]:
    return tuple([suffix + plural for suffix in suffixes.split() for plural in ("", "s")])


# The first match wins, so the adverb's -ment comes before the adjective's -ent.
_ENDINGS = (
    Ending("adverb", ("ment",)),
    Ending("verb", ("ais", "ait", "aient", "ez", "ont", "èrent", "irent", "ra")),
    Ending("verb", ("ons", "er"), not_after="i"),
    Ending("verb", ("ir",), not_after="o"),
    Ending("verb", ("re",), not_after="aeiouè", least_stem=3),
    Ending("participle", _in_both_numbers("é ée")),
    Ending(
        "noun",
        _in_both_numbers("ion ité isme iste age ance ence eur ure ie esse ette ade oir ier ière"),
    ),
    Ending(
        "adjective",
        _in_both_numbers(
            "ique able ible aire if ive al ale aux el elle eux euse ien ienne ant ante ent ente"
        ),
    ),
)

TABLES = Tables(
    endings=_ENDINGS,
    plural_endings=("s", "ux"),
    plural_letters="sx",
    accented_initials={"e": "éê", "a": "àâ", "i": "î", "o": "ô"},
    roles=by_tag(
        {
            "finite verb": "V VS VIMP",
            "other verb": "VINF VPP VPR",
            "coordinator": "CC C",
            "subordinator": "CS PROREL",
            "preposition": "P P+D P+PRO",
            "noun": "N NC",
            "name": "NPP ET",
            "adjective": "A ADJ ADJWH",
            "adverb": "ADV ADVWH",
            "determiner": "D DET DETWH",
            "clitic": "CL CLS CLO CLR",
            "pronoun": "PRO PROWH",
            "punctuation": "PONCT PUNC",
        }
    ),
    heads=split_values(
        {
            "SENT Sint Srel Ssub VPinf VPpart": "VN VPP VPR VINF MWV Sint NP",
            "VN": "MWV VPP VINF VPR V VS VIMP",
            "NP": "NC N MWN NPP PRO PROREL NP",
            "PP": "NP VPinf",
            "AP": "ADJ A VPP MWA",
            "COORD": "VN NP PP AP Sint VPinf",
            "MWV": "VPP VINF VPR V VS VIMP",
        }
    ),
    dictionary_categories=by_tag(
        {
            "N": "N NC",
            "A": "A ADJ ADJWH",
            "DET": "D DET DETWH",
            "PRO": "PRO PROREL PROWH",
            **{tag: tag for tag in ("V", "VINF", "VPP", "VPR", "VIMP", "VS", "CLR")},
        }
    ),
    current_code="z1",
    plural_code="p",
    full_forms=by_tag(
        {
            "le": "le la les l' -le -la -les",
            "de": "de d'",
            "du": "du des",
            "au": "au aux",
            "que": "qu'",
            "se": "se s' me m' te t'",
            "ce": "c' -ce",
            "ne": "n'",
            "je": "j' -je",
            "il": "-il -t-il",
            "on": "-on -t-on",
            "nous": "-nous",
            "vous": "-vous",
            "en": "-en",
            "y": "-y",
            "jusque": "jusqu'",
            "lorsque": "lorsqu'",
            "puisque": "puisqu'",
            "quoique": "quoiqu'",
        }
    ),
    further_lemmas={"nous": {"CLR": "se"}, "vous": {"CLR": "se"}},
    contractions={"du": "de", "au": "à"},
)
