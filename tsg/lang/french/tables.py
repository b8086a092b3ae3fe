"""The tables of French, in the tag sets of the FTB and of Sequoia."""

from tsg.lang.french.list_notation import PLACEHOLDERS
from tsg.lang.tables import Ending, Persons, SlotWords, Tables, by_tag, split_values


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

_SLOT_WORDS = SlotWords(
    determiners=by_tag(
        {
            "definite": "le",
            "indefinite": "un une",
            "possessive": "son sa ses mon ma mes ton ta tes notre nos votre vos leur leurs",
        }
    ),
    linkers=("de", "a", "en"),
    partitive="de",
    finals=(
        *("de", "a", "que", "en", "sur", "pour", "avec", "contre", "dans", "par", "après"),
        *("envers", "entre", "chez", "vers", "devant"),
    ),
    placeholders=("quelqu'un", "quelque chose", *PLACEHOLDERS),
    negator="ne",
    negations=("pas", "plus", "jamais", "point", "guère"),
    clitics=("il", "ça", "ce", "se", "en", "y", "le", "lui"),
    fixed_subjects=("il", "ça", "ce"),
    copula="etre",
    fillers=("euh", "heu", "hum", "hein", "ben", "bah", "beh", "mh", "mmh"),
    numerals=(
        *("un", "une", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix"),
        *("onze", "douze", "treize", "quatorze", "quinze", "seize", "vingt", "vingts", "trente"),
        *("quarante", "cinquante", "soixante", "septante", "huitante", "nonante", "cent", "cents"),
        *("mille", "et"),
    ),
)
_PERSONS = Persons(
    reflexive="se",
    of_clitics=by_tag(
        {"1s": "me m' -m'", "2s": "te t' -t' -toi", "1p": "nous -nous", "2p": "vous -vous"}
    ),
    object_lemmas={"1s": "me", "2s": "te", "1p": "nous", "2p": "vous"},
    of_subjects=by_tag(
        {
            "1s": "je j' -je",
            "2s": "tu t' -tu",
            "3s": "il elle on ce c' ça cela -il -elle -on -t-il -t-elle -t-on",
            "1p": "nous -nous",
            "2p": "vous -vous",
            "3p": "ils elles -ils -elles",
        }
    ),
    tags=("CLO", "CLR"),
    impersonal_verbs=("falloir", "valoir"),
)

TABLES = Tables(
    slot_words=_SLOT_WORDS,
    persons=_PERSONS,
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
    akin_categories=("V", "VS", "VIMP", "VPP"),
    current_code="z1",
    plural_code="p",
    full_forms=by_tag(
        {
            "le": "le la les l' -le -la -les",
            "de": "de d'",
            "du": "du des",
            "au": "au aux",
            "que": "qu'",
            "se": "se s' me m' te t' -m' -t' -toi",
            "ce": "c' -ce",
            "ne": "n'",
            "je": "j' -je",
            "il": "-il -t-il -t'il t'il",
            "elle": "-elle -t-elle -t'elle t'elle",
            "ils": "-ils",
            "elles": "-elles",
            "tu": "tu -tu",
            "moi": "-moi",
            "lui": "-lui",
            "leur": "-leur",
            "ça": "ca ç'",
            "on": "-on -t-on -t'on t'on",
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
