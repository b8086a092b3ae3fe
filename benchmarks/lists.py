"""Compile the shipped French word lists, in grammars/lists: all, or those that are named."""

import gzip
import sys
from collections.abc import Iterator

from corpora import corpus
from labelled import LABELS

from tsg import Model
from tsg.formats.writing import replacing
from tsg.lang.french.lists.dela import read_dela_headwords
from tsg.lang.french.lists.freedict import read_freedict
from tsg.lang.french.lists.lexique_grammaire import read_lexique_grammaire
from tsg.lang.french.lists.wiktionnaire import read_wiktionnaire
from tsg.lang.french.tables import TABLES
from tsg.lang.headwords import Grade, Headword, Trait
from tsg.mwe.lexicon.reader import PatternReader
from tsg.mwe.lexicon.word_lists import WordList, shipped_list_path
from tsg.words.vocabulary import Vocabulary

_GRADES = {"A": Grade.NEARLY_ALWAYS, "B": Grade.SOMETIMES, "C": Grade.HARDLY_EVER}
_VERBAL_KINDS = {
    "idiom": ("verb", Trait.NONE),
    "pronominal": ("verb", Trait.PRONOMINAL),
    "light": ("light verb", Trait.BASIC_SUPPORT_VERB),
    "cause": ("light verb", Trait.OTHER_SUPPORT_VERB),
}


def read_grades() -> dict[str, Grade]:
    """The model-labelled grade of each headword that has one."""
    files = sorted(LABELS.glob("grades-*.tsv.gz"))
    lines = [line for file in files for line in gzip.decompress(file.read_bytes()).splitlines()]
    rows = [line.decode().split("\t") for line in lines]
    return {headword: _GRADES[letter] for headword, letter in rows}


def read_terms() -> Iterator[Headword]:
    """The project's own model-written list of compound nouns."""
    for line in (LABELS / "terms.tsv").read_text("utf-8").splitlines():
        text, kind = line.split("\t")
        trait = Trait.EVERYDAY_COMPOUND if kind == "fixed" else Trait.TECHNICAL
        yield Headword(text, "noun", trait, Grade.NEARLY_ALWAYS)


def read_phrases() -> Iterator[Headword]:
    """The project's own model-written list of the expressions that are no nouns."""
    for line in (LABELS / "phrases.tsv").read_text("utf-8").splitlines():
        text, kind, grade = line.split("\t")
        yield Headword(text, *_VERBAL_KINDS.get(kind, (kind, Trait.NONE)), _GRADES[grade])


def main() -> None:
    folder, grades, model = corpus("french-lexicons"), read_grades(), Model.read()
    reader = PatternReader(Vocabulary(TABLES, model.dictionary, set()), model.tokeniser())
    sources = {
        "wiktionnaire": read_wiktionnaire(folder / "wiktionnaire.tsv"),
        "freedict": read_freedict(folder / "freedict.tsv"),
        "lexique-grammaire": read_lexique_grammaire(folder / "lexique-grammaire"),
        "dela": read_dela_headwords(),
        "terms": read_terms(),
        "phrases": read_phrases(),
    }
    for name in sys.argv[1:] or sources:
        graded = [
            each._replace(grade=each.grade or grades.get(each.text, Grade.NONE))
            for each in sources[name]
        ]
        compiled = WordList.compile(name, reader.patterns(graded).items(), TABLES)
        with replacing(shipped_list_path(name)) as file:  # the old one may be in use
            file.write(compiled.to_bytes())
        with_grade = len([headword for headword in graded if headword.grade])
        print(f"{name}: {len(compiled):,} entries, {with_grade:,} with a grade")


if __name__ == "__main__":
    main()
