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
    titles=r"""
        mrs? | (?-i:Ms) | messrs | drs? | prof | st | mt | gen | gov | sen | rev | hon | pres
        | capt | lt | sgt | (?-i:Col|Rep) | cf | vs? | viz | e\.g | i\.e
    """,
    abbreviations=r"""
        etc | al | ca | approx | inc | ltd | co | corp | bros | dept | univ | assn | jr | sr | ph\.d
        | ave | blvd | rd | p | pp | vols? | (?-i:Nos?|Art|Sec) | figs? | eqs? | refs? | eds? | ch
        | chap | sect | suppl | ibid | op | cit | ft | oz | lbs? | tel
        | jan | feb | (?-i:Mar) | apr | jun | jul | aug | sept? | oct | nov | dec
    """,
    starters=r"""
        the | an? | this | these | that | there | it | i | he | she | we | they | you
        | his | her | its | our | their | in | on | at | as | for | but | and | however | after
        | when | if | then | what
    """,
    conjunctions=r"and | or",
    hyphenated=r"\b(?:well|self|non|half)= | =(?:based|known|free|of|to)\b",
    compound_starts=r"anti | cross | ex | high | ill | long | low | post | two",
)
