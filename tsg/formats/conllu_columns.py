"""What the columns of a CoNLL-U sentence say of its words: lemmas, tags, heads and MWEs."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from tsg.errors import DataError
from tsg.formats.conllu_blocks import MWE_COLUMN, UNSET, Block
from tsg.lang.french.sequoia import Code
from tsg.lang.ud import Profile, fine_tag
from tsg.lang.universal import bracket_label, external_tag
from tsg.trees.dependencies import depths
from tsg.trees.sentence import Given, Mention

_NOT_IN_A_LABEL = re.compile(r"[\s()]")
_ANY_RELATION = "dep"


def heads_of(block: Block) -> list[int] | None:
    """Each word's head, with -1 for a root. None if the column is empty, or makes no tree.

    A word with `_` among words that have heads is a root.
    """
    column = block.column("HEAD")
    if set(column) <= {UNSET, "-"}:
        return None
    numbers = {str(word + 1): word for word in range(-1, len(column))} | {UNSET: -1}
    heads = [numbers.get(head, len(column)) for head in column]
    return heads if depths(heads) else None


def has_broken_heads(block: Block) -> bool:
    """Whether there are heads, but one is no word of the sentence or they go round in a circle."""
    return heads_of(block) is None and not set(block.column("HEAD")) <= {UNSET, "-"}


def given_words(block: Block, profile: Profile) -> list[Given]:
    """What is given of each word, in those columns that a profile has."""
    found = heads_of(block) if profile.has_heads else None
    unset = [UNSET] * len(block.words)
    rows = zip(
        block.column("LEMMA") if profile.has_lemmas else unset,
        block.column(profile.tag_column),
        block.column("FEATS") if profile.tag_column else unset,
        block.column("DEPREL") if found else unset,
        strict=True,
    )
    words = []
    for word, (lemma, tag, features, relation) in enumerate(rows):
        tag = "" if tag == UNSET else _NOT_IN_A_LABEL.sub("_", fine_tag(tag, features, relation))
        given = Given("" if lemma == UNSET else lemma, tag, "" if features == UNSET else features)
        if found:
            relation = _ANY_RELATION if relation == UNSET else relation
            reach = found[word] - word if found[word] >= 0 else 0
            given = given._replace(relation=relation, reach=reach)
        words.append(given)
    return words


def relation_names(relations: str | Iterable[str]) -> tuple[str, ...]:
    """Relations as a user gives them: a list of names, or one text such as `fixed,compound:prt`."""
    return tuple(relations.replace(",", " ").split() if isinstance(relations, str) else relations)


def marked_mentions(block: Block, relations: Collection[str]) -> list[Mention] | None:
    """The groups of words that `relations` join, with no labels, or else the MWE column's.

    In a file without that column, the relation is `fixed`. An unannotated sentence gives None.
    """
    if relations or MWE_COLUMN not in block.columns:
        return _joined_by(relations or ("fixed",), block)
    return block.mentions() if block.is_annotated else None


def _joined_by(relations: Collection[str], block: Block) -> list[Mention]:
    """Each group of words that these relations, or their subtypes, connect."""
    heads, names = block.column("HEAD"), block.column("DEPREL")
    if not any(map(str.isdecimal, heads)):
        problem = "this sentence has no dependencies to take expressions from; annotate it"
        raise DataError.at(block.source, block.line, problem)
    dependents = defaultdict(list)
    for word, (head, name) in enumerate(zip(heads, names, strict=True)):
        if name in relations or name.partition(":")[0] in relations:
            if not (head.isdecimal() and len(head) < 10 and int(head) <= len(heads)):
                problem = f"the HEAD of word {word + 1} is no word of this sentence; mend it"
                raise DataError.at(block.source, block.line, problem)
            if int(head):
                dependents[int(head) - 1].append(word)
    joined = {word for words in dependents.values() for word in words}
    mentions = []
    for top in sorted(dependents.keys() - joined):
        group = [top]
        for word in group:
            group += dependents.get(word, ())
        mentions.append(Mention("", tuple(sorted(group))))
    return mentions


def mention_label(mention: Mention, block: Block) -> str | None:
    """The label of a mention's bracket, or None for a named entity."""
    name: str | None = mention.label
    if "|" in mention.label:
        code = Code.parse(mention.label)
        if not code.is_expression:
            return None
        name = code.given_label()
    if name:
        return bracket_label(name)
    heads, inside = block.column("HEAD"), {str(word + 1) for word in mention.tokens}
    head = next((word for word in mention.tokens if heads[word] not in inside), mention.tokens[0])
    upos, features, misc, relations = map(block.column, ("UPOS", "FEATS", "MISC", "DEPREL"))
    first = relations[mention.tokens[0]]
    tag = external_tag(upos[head], f"{features[head]}|{misc[head]}", relations[head], first)
    return bracket_label(tag)
