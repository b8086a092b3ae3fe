"""French tokens, as the Sequoia and Paris 7 treebanks cut them."""

from tsg.lang.tokenise import Rules

RULES = Rules(
    symbols=r"n°s?(?![a-z])",
    whole=r"""
        c'est-à-dire | rendez-vous | chez-(?:moi|toi|nous) | qu'en-dira-t-on | m'as-tu-vu
        | garde-à-vous
        | -?t[-'](?:ils?|elles?|on)
    """,
    homographs=r"rendez-vous",
    elisions=r"""
        (?: [cçdjlmnstyz] | -[lmt](?!'(?:il|elle|on)) | (?:jus|lors|puis|quoi)?qu
          | [nv]ot | aut | pauv | quat )'
    """,
    prefixes=r"""
        (?:aujourd|quelqu|presqu|entr)'
        | (?: \w+o | anti | après | archi | arrière | avant | contre | demi | ex | extra | hyper
            | inter | intra | mi | mini | multi | non | outre | para | post | pré | quasi | ré
            | semi | sous | super | sur | ultra | vice )-
    """,
    clitics=r"""
        -(?: (?:t[-'])?(?:ils?|elles?|on) | je | tu | nous | vous | ce | moi | toi | lui | leur
           | les? | la | en | y | [lmt]'(?:en|y) | (?<=va-)t | (?<=viens-)t )
    """,
    suffixes=r"-(?:ci|là|mêmes?)",
    separators=r"""
        (?<!\d)/ | /(?!\d)
        | (?<=\d) (?: h(?=\d*$) | (?:[kcm]m|[km]g|[cm]l|min)$ )
    """,
    titles=r"""
        (?-i: M | MM | Me | Ms | (?:\w\.-)?(?:Ph|Th|Chr?) ) | mmes? | mlles? | mgr | mrs? | drs?
        | pr | prof | ste? | cf | vs | v | av | apr | bd | boul | resp
        | p(?:ar)?\.?ex | c\.?-?[àa]\.?-?d | i\.e | e\.g | n\.b | p\.-?s
    """,
    abbreviations=r"""
        etc | ex | env | tél | réf | éds? | coll | dir | trad | impr | suppl | suiv | sqq? | ss
        | [chlnpst] | pp | vol | no | arts? | al | chap | ch | sect | paragr | fig | tab | fasc
        | op | loc | cit | ibid | id | fr | hab | max | approx | dépt? | arr | appt? | bât | ann
        | inc | ltd | ltée | corp | co | cie | bros | jr | sr
        | civ | crim | cass | soc | ord | déf | adj | adv | masc | fém | sing | pl | lat | angl
        | janv? | févr? | avr | juill? | sept | oct | nov | déc | lun | jeud | ven | dim
    """,
    starters=r"""
        ils? | elles? | on | nous | vous | je | j' | tu | c' | ce | cet | cette | ces | cela | ça
        | les? | la | l' | une? | des? | du | son | sa | ses | mon | ma | mes | notre | nos | leurs?
        | à | aux? | en | dans | pour | par | sur | avec | après | avant | depuis | selon | lors
        | mais | et | si | quand | puis | ainsi | alors | cependant | enfin | tout | voilà | merci
    """,
    particles=r"le | la | l' | des? | du",
    conjunctions=r"et | ou",
    hyphenated=r"""
        = (?: ils? | elles? | en | y | je | nous | vous | moi | toi | lui | là | mêmes? | à ) \b
        | [dt]=on\b | =[lmt]' | \b t= | =t[-'] | t=ce\b | [sx]=tu\b | [esz]=(?:les?|la|leur)\b
        | - (?: à | en | de | du | sur | et ) = | = (?: du | sur | et ) - | [^aeiouyéèr]=de-
        | (?: celui | ceux | [est]{2} | ois ) =ci\b | \b ci=(?:d[ée]s|dev|apr|joi|contre|gît)
        | \b (?:au|par)=(?:de|des)(?:là|sus|sous|vant|dans|hors)\b
        | \b (?: là | après | arrière | avant | demi | grands? | beaux? | belles? | peut | porte
               | quasi | semi | sous | vice | week | quelques | nord | sud | non | chefs? | petits
               | outre | soi(?==di) | sages? | nouveaux?(?==né)
               | dix | vingt | trente | quarante | cinquante | soixante | quatre )
          = (?! ments?\b | r(?:a|ai[st]?|ont|ez|ons|aient)\b | [ai]è?[mn]es?\b | cr[iy] | tr[aé]
              | iè | ais | chal | euill | pass | cuid )
    """,
    compound_starts=r"""
        anti | au | auto | contre | ex | haute?s? | bas | mi | petite? | sans | ultra
        | éco | agro | franco | anglo | socio | euro | pseudo | néo | micro | garde | toute?
    """,
)
