"""The tables of the Lexique-Grammaire (LADL and LIGM, LGPL-LR).

A row is an entry. The columns headed `<ENT>` hold its words, in order, and the others say with
`+` or `-` whether it has a property. In a header, N is a free noun phrase, C a fixed one, and the
digit its place: 0 for the subject, then 1, 2 and 3 for the complements.

The trait of a frozen expression is its family of tables. That of a predicative noun says whether
the verb is its basic support verb. A verb that the tables never use without `se` is pronominal.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tsg.errors import DataError
from tsg.lang.french.lists.notation import choices, in_french
from tsg.lang.french.lists.rows import read_rows
from tsg.lang.french.lists.spelling import (
    in_present,
    is_multiword,
    spell,
    verbal_form,
    without_final_complements,
)
from tsg.lang.french.lists.words import categories
from tsg.lang.headwords import Category, Headword, Trait

Row = dict[str, str]
"""The cells of an entry, by header."""

_BASIC = Trait.BASIC_SUPPORT_VERB
_VARIANT = Trait.OTHER_SUPPORT_VERB
_FAMILIES: tuple[tuple[str, Category, Trait], ...] = (
    (r"c0.*|cff|e0.*|ec0|ya", "sentence", Trait.FIXED_SUBJECT),
    (r"a1|a1pn", "light verb", Trait.WITH_HAVE),
    (r"a.*", "verb", Trait.WITH_HAVE),
    (r"ep(?!a$).*|z.*", "light verb", Trait.WITH_BE),
    (r"e.*", "verb", Trait.WITH_BE),
    (r"c1.*|c[78]|c[ad]n|f.*", "verb", Trait.FIXED_OBJECT),
    (r".*", "verb", Trait.FIXED_COMPLEMENT),
)
"""The first pattern that matches a table's name gives its category and its trait."""
_IMPLIED_PREPOSITIONS = {
    **dict.fromkeys(("can", "cdn", "cpn", "c8", "edn", "epcdn"), "de"),
    **dict.fromkeys(("c7", "fcan", "fcana", "fcann"), "à"),
}
"""These tables have no column for their last preposition, since it is the same in every row."""
_SUPPORT_VERBS = {
    "a": ("avoir",),
    "dr": ("donner", "recevoir"),
    "es": ("exercer", "subir"),
    "fr": ("faire", "recevoir"),
    "fs": ("faire", "subir"),
    "f": ("faire",),
    "is": ("infliger", "subir"),
}
"""The start of a table's name gives the support verb of its nouns, and any converse of it."""
_DETERMINERS = {
    "un": "Un",
    "du": "Du",
    "le": "Le",
    "Artg =: le": "Le",
    "un-Modif": "Un",
    "des": "Un",
    "les": "Le",
    "Poss0": "Poss",
    "tout": "Tout",
}
"""The determiners that a noun may allow, with the most usual first, and their symbols."""
_NEGATIVE = re.compile(
    r"""(?<!un\ ) \b (?: pas | jamais | guère | rien | personne | aucune? | nul\w* | ni ) \b
    | ^ (?! .* \bplus\ \w+\ que\b ) .* \b (?: plus | point | que? ) \b""",
    re.VERBOSE,
)
"""A word that completes `ne`, which neither `un pas` nor `plus haut que` does."""
_IMPERSONAL_SUBJECTS = ("il", "ce", "cela", "ça", "on", "rien", "tout")
_VERB_COLUMNS = ("V", "<avoir>", "<être>", "<faire>", "est")


def read_lexique_grammaire(folder: Path) -> Iterator[Headword]:
    """The headwords of the tables in `figees` and `noms-predicatifs`, each given once.

    A row is left out if it needs a class of words, such as any number or any adjective.
    """
    found: dict[str, Headword] = {}
    rows = list(_read_tables(folder))
    for table, row in rows:
        for headword in _row_headwords(table, row):
            if found.setdefault(headword.text, headword).trait == _VARIANT:
                found[headword.text] = headword
    yield from found.values()
    yield from _pronominal_verbs(row for _, row in rows)


def _pronominal_verbs(rows: Iterable[Row]) -> Iterator[Headword]:
    """No column says that a verb needs `se`. These are the verbs that no row uses without it."""
    is_pronominal: dict[str, bool] = {}
    for row in rows:
        cell = row.get("<ENT>V") or row.get("<OPT>V", "")
        if match := re.match(r"(se |s')?(\w+)", cell):
            has_se = bool(match[1] or re.search(r"\bs[e']", row.get("<ENT>Ppv", "")))
            is_pronominal[match[2]] = has_se and is_pronominal.get(match[2], True)
    for verb, always in is_pronominal.items():
        if always and "VINF" in categories(verb):
            yield Headword(spell(f"se {verb}"), "verb", Trait.PRONOMINAL)


def _read_tables(folder: Path) -> Iterator[tuple[str, Row]]:
    """Each row with its table's name. A noun also gets the properties of its whole table."""
    paths = [*sorted(folder.glob("figees/C_*.csv")), *sorted(folder.glob("noms-*/N_*.csv"))]
    if not paths:
        raise DataError(f"{folder}: no tables; name the folder that holds `figees`")
    constants = _constant_properties(folder / "tdt-noms-predicatifs.csv")
    for path in paths:
        table = path.name.partition(".")[0]
        rows = read_rows(path, spreadsheet=True)
        header = next(rows, [])
        for cells in rows:
            yield table, constants.get(table, {}) | dict(zip(header, cells, strict=False))


def _constant_properties(path: Path) -> dict[str, Row]:
    """The table of tables has two lines of headers, then a row for each property."""
    rows = list(read_rows(path, spreadsheet=True, fields=2))[1:]
    return {
        table: {row[1]: "+" for row in rows[1:] if row[column : column + 1] == ["+"]}
        for column, table in enumerate(rows[0] if rows else ())
    }


def _row_headwords(table: str, row: Row) -> Iterator[Headword]:
    kind, _, name = table.partition("_")
    for pattern, category, trait, _ in (_frozen if kind == "C" else _predicative)(name, row):
        for words in filter(None, map(in_french, choices(pattern))):
            finish = without_final_complements if category == "sentence" else verbal_form
            text = spell(finish(words))
            if is_multiword(text):
                yield Headword(text, category, trait)


def _entry_cells(row: Row) -> Row:
    """The cells that hold an entry's words, in the order in which they are said."""
    cells = {
        header.removeprefix("<ENT>"): "" if cell in ("<E>", "-") else cell
        for header, cell in row.items()
        if header.startswith("<ENT>")
    }
    for noun, adjective in (("C1", "Adj1"), ("N", "Adj")):
        if row.get(f"{adjective} permut obl") == "+" and noun in cells:
            cells[noun] = f"{cells.pop(adjective, '')} {cells[noun]}"
    return cells


def _frozen(table: str, row: Row) -> Iterator[Headword]:
    """The pattern of a frozen expression, and those with the other support verbs that it allows."""
    category, trait = next(family[1:] for family in _FAMILIES if re.fullmatch(family[0], table))
    cells = _entry_cells(row)
    if table == "31i":  # These are single impersonal verbs, such as `neiger`.
        return
    if "est" in cells:
        cells.pop("<être>", None)
    if cells.get("Det0") in ("Det", "Dét"):
        cells["Det0"] = "Le"
    if table == "ya" and not cells.get("Ppv"):
        cells["Ppv"] = "y"
    if table == "enpc":  # This determiner belongs to a free noun.
        cells.pop("Det1", None)
    _mark_free_complements(table, row, cells)
    verb = next((header for header in _VERB_COLUMNS if header in cells), "")
    if verb and cells.get("C0", cells.get("Il")) in _IMPERSONAL_SUBJECTS:
        cells[verb] = in_present(cells[verb])
    is_negated = re.match(r"ne\b|n'", cells.get("Ppv", ""))
    if is_negated and verb and not _NEGATIVE.search(_joined(cells)):
        cells[verb] += " pas"
    yield Headword(_joined(cells), category, trait)
    if category != "sentence" and not cells.get("Ppv"):
        for other in _allowed(
            row, r"V(?:sup|op) = (?:N-hum )?(perdre|prendre|garder|mettre|donner)"
        ):
            yield Headword(_joined(cells | {verb: other}), category, _VARIANT)


def _mark_free_complements(table: str, row: Row, cells: Row) -> None:
    """Write into the cells the free complements that only the table or its properties imply."""
    for place in "123":
        fixed = f"C{place}"
        if cells.get(fixed):
            if row.get(f"{fixed} =: {fixed} de Nhum") == "+" and table not in _IMPLIED_PREPOSITIONS:
                cells[fixed] += " de Nhum"
        elif cells.get(f"Prép{place}") and not cells.get(f"Det{place}") and fixed in cells:
            is_human = row.get(f"N{place} =: Nhum") == "+"
            if is_human or row.get(f"N{place} =: N-hum") == "+":
                cells[fixed] = "Nhum" if is_human else "N-hum"
    if table in _IMPLIED_PREPOSITIONS:
        # The owner of a part of the body is cited as a dative: `casser les pieds à`.
        takes_lui = row.get("C1 de Nhum = Ppv-C1 =: lui-C1") == "+"
        is_dative = table == "can" and takes_lui and row.get("C1 =: Npc") == "+"
        cells["end"] = "à" if is_dative else _IMPLIED_PREPOSITIONS[table]


def _joined(cells: Row) -> str:
    return " ".join(filter(None, cells.values())).replace("' ", "'")


def _predicative(table: str, row: Row) -> Iterator[Headword]:
    """The patterns of a predicative noun with each of its support verbs."""
    cells = _entry_cells(row)
    verbs = next((verbs for start, verbs in _SUPPORT_VERBS.items() if table.startswith(start)), ())
    if not verbs or not cells.get("N") or " N " in cells["N"]:
        return
    noun = f"coup de {cells['N']}" if table == "drc" else _joined(cells)
    basic = verbs[0]
    others = [
        *verbs[1:],
        *_allowed(row, rf"(?:{'|'.join(verbs)}) = (.+)"),
        *_allowed(row, r"Vsup =: (?!avoir)(.+)"),
    ]
    if "<E>" in _allowed_determiners(row, basic) or row.get("autre Det") == "<E>":
        yield Headword(f"{basic} {noun}", "light verb", _BASIC)
    for verb in (basic, *others):
        # The tables `fd` hold sports, arts and instruments: `faire du piano`.
        if determiner := "Du" if table.startswith("fd") else _usual_determiner(row, verb, basic):
            trait = _BASIC if verb == basic else _VARIANT
            yield Headword(f"{verb} {determiner} {noun}", "light verb", trait)


def _usual_determiner(row: Row, verb: str, basic: str) -> str | None:
    """The symbol of a noun's determiner after a verb, or None if the noun is always bare."""
    allowed = _allowed_determiners(row, verb) or _allowed_determiners(row, basic)
    other = row.get("autre Det", "-")
    if other not in ("-", "<E>") and "un" not in allowed and (verb == basic or "Poss" not in other):
        return other
    is_bare = "<E>" in allowed or other == "<E>"
    symbols = (symbol for name, symbol in _DETERMINERS.items() if name in allowed)
    return next(symbols, None if is_bare else "Un")


def _allowed_determiners(row: Row, verb: str) -> list[str]:
    """A determiner's header may end by naming the verbs, or the sense of `faire`, that take it."""
    return _allowed(row, rf"Det =: ([^,]+)(?:, Vsup =: .*{re.escape(verb)}.*|, faire = .*)?")


def _allowed(row: Row, header: str) -> list[str]:
    """What the group in a pattern captures from each header under which the row has a plus."""
    matches = (re.fullmatch(header, name) for name, cell in row.items() if cell == "+")
    return [match[1] for match in matches if match]
