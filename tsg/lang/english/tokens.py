"""English tokens, by the Penn conventions of GUM and CRAFT. They serve other languages too."""

from tsg.lang.tokenise import Rules

_CONTRACTIONS = r"n't | '(?:s|d|m|re|ve|ll)"

RULES = Rules(
    whole=_CONTRACTIONS,
    clitics=rf"{_CONTRACTIONS} | (?<=^can)not | (?<=^gon|^wan)na | (?<=^got)ta",
    separators=r"""
        (?<!\d)/ | /(?!\d)
        | (?<!\be) (?<!\bco|\bde|\bex|\bre|\bun) (?<!\bmid|\bnon|\bpre|\bpro|\bsub)
          (?<!\banti|\bover|\bpost|\bsemi) (?<!\bcross|\binter|\bintra|\bmulti|\bunder) -
    """,
    titles=r"mrs? | (?-i:Ms) | dr | prof | st | mt | gen | gov | sen | rev | cf | vs | e\.g | i\.e",
    abbreviations=r"""
        etc | al | ca | approx | inc | ltd | co | corp | dept | jr | sr | ph\.d | ave
        | p | pp | vol | (?-i:No) | figs? | eq | ref | eds?
        | jan | feb | apr | aug | sept? | oct | nov | dec
    """,
    starters=r"""
        the | an | this | these | that | there | it | he | she | we | they | you
        | in | for | but | however | after | when | if
    """,
)
