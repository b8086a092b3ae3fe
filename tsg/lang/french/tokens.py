"""French tokens, as the Sequoia and Paris 7 treebanks cut them."""

from tsg.lang.tokenise import Rules

RULES = Rules(
    symbols=r"n°s?(?![a-z])",
    whole=r"c'est-à-dire | rendez-vous | chez-(?:moi|toi) | qu'en-dira-t-on | -t-(?:il|elle|on)",
    elisions=r"(?: [cçdjlmnst] | -[lmt](?!'(?:il|elle|on)) | (?:jus|lors|puis|quoi)?qu )'",
    prefixes=r"""
        (?:aujourd|quelqu|presqu|entr)'
        | (?: \w+o | anti | après | archi | arrière | avant | contre | demi | ex | extra | hyper
            | inter | intra | mi | mini | multi | non | outre | para | post | pré | quasi | ré
            | semi | sous | super | sur | ultra | vice )-
    """,
    clitics=r"""
        -(?: (?:t[-'])?(?:ils?|elles?|on) | je | tu | nous | vous | ce | moi | toi | lui | leur
           | les? | la | en | y | [lmt]'(?:en|y) )
    """,
    suffixes=r"-(?:ci|là|mêmes?)",
    separators=r"""
        (?<!\d)/ | /(?!\d)
        | (?<=\d) (?: h(?=\d*$) | (?:[kcm]m|[km]g|[cm]l|min)$ )
    """,
    titles=r"(?-i:M|MM|Me) | mmes? | mlles? | mgr | mr | dr | pr | ste? | cf | vs | av | apr | bd",
    abbreviations=r"""
        etc | ex | p\.ex | c-à-d | c\.-à-d | env | tél | réf | éd | coll | dir
        | p | pp | vol | no | art | al | chap | fig | op | cit | ibid | hab
        | janv | févr | avr | juil | sept | oct | nov | déc
    """,
    starters=r"""
        ils? | elles? | on | nous | vous | je | j' | c' | ce | cet | cette | ces | cela | les | une?
        | en | dans | pour | par | mais | après | depuis | si | son | sa | ses
    """,
)
