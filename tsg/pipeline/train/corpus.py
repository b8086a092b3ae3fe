"""Before the stages, for CoNLL-U or cupt with no treebank beside it: the corpus is the treebank."""

from __future__ import annotations

import logging
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from typing import Any

from tsg.errors import SettingError
from tsg.formats.collector import collector_paused
from tsg.formats.conllu_trees import CorpusSentence, read_corpus
from tsg.formats.files import PathLike
from tsg.lang.french.profile import FRENCH
from tsg.lang.keys import key_of, sentence_keys
from tsg.lang.languages import LANGUAGES
from tsg.lang.ud import UNIVERSAL, Profile, coarse_tag, tables_for
from tsg.mwe.candidates import Labels
from tsg.mwe.sources import SourceName
from tsg.pipeline.model.settings import Settings
from tsg.pipeline.train.reading import GoldSentence, TrainingData, announced_data, check_lengths
from tsg.words.lemmatiser import Lemmatiser

_log = logging.getLogger(__name__)

_EVIDENCE: tuple[SourceName, ...] = ("grammar", "training", "lists", "arcs", "context", "details")
"""What replaces the default in a language for which tsg has no lists of its own."""
_MOST_CHAINS = 8


def refuse_treebank_options(mwes: object, ids: object, part: object) -> None:
    if mwes is not None:
        raise SettingError(
            "a corpus of CoNLL-U or cupt holds its own MWEs; drop --mwes and --no-mwes"
        )
    if ids or part:
        raise SettingError("--ids and --part split FTB XML, and not CoNLL-U or cupt; drop them")


def corpus_data(
    paths: Sequence[PathLike],
    relations: Sequence[str],
    settings: Settings,
    asked_for: Container[str],
    encoding: str,
) -> TrainingData:
    """`asked_for` names the settings that the user chose, and that no default may replace."""
    with collector_paused():
        corpus, profile = read_corpus(paths, relations, encoding)
        sentences = list(map(gold_sentence, corpus))
    check_lengths([sentence.keys for sentence in sentences])
    tags = [tag for sentence in sentences for tag in sentence.tags]
    tables = tables_for(set(tags), {mwe.label for sentence in corpus for mwe in sentence.mwes})
    language = LANGUAGES.get(settings.language, UNIVERSAL)
    if settings.language in ("auto", FRENCH.name) and _are_french(tags):
        # The French word lists are in the dictionary's lemmas, so those are the ones to use.
        language, tables = FRENCH, replace(FRENCH.tables, heads=tables.heads)
        sentences = list(map(_without_lemmas, sentences))
        profile = replace(profile, has_lemmas=False)
    elif settings.evidence == Settings().evidence:
        settings = replace(settings, evidence=_EVIDENCE)
    evidence = dict.fromkeys(["arcs" if name == "pairs" else name for name in settings.evidence])
    # The chart says little here about MWEs, so a network and many chains would not repay the time.
    quick = {"span_network": False, "chains": min(settings.chains, _MOST_CHAINS)}
    defaults: dict[str, Any] = {name: quick[name] for name in quick if name not in asked_for}
    settings = replace(settings, evidence=tuple(evidence), **defaults)
    data = announced_data(sentences, language, paths, (), settings)
    _log.info("The model will use %s.", _describe(profile))
    return replace(data, profile=profile, tables=tables)


def learn_lemmatiser(sentences: Iterable[GoldSentence]) -> Lemmatiser | None:
    """From the sentences' given lemmas, if they have any."""
    tokens = [
        (key.lower(), coarse_tag(tag), key_of(given.lemma).lower())
        for sentence in sentences
        if sentence.given
        for key, tag, given in zip(sentence.keys, sentence.tags, sentence.given, strict=True)
        if given.lemma
    ]
    return Lemmatiser.learn(tokens) if tokens else None


def gold_sentence(sentence: CorpusSentence) -> GoldSentence:
    tree, given, mwes = sentence
    mentions = {tokens: Labels(label, category) for tokens, label, category in mwes}
    return GoldSentence(tree, sentence_keys(tree.words()), tree.tags(), mentions, given)


def _are_french(tags: Sequence[str]) -> bool:
    """Whether nearly all the tags are those of the French treebanks."""
    return sum(tag in FRENCH.tables.roles for tag in tags) > 0.95 * len(tags)


def _without_lemmas(sentence: GoldSentence) -> GoldSentence:
    return replace(sentence, given=[word._replace(lemma="") for word in sentence.given or ()])


def _describe(profile: Profile) -> str:
    columns = {
        "LEMMA": profile.has_lemmas,
        profile.tag_column: bool(profile.tag_column),
        "HEAD and DEPREL": profile.has_heads,
    }
    used = ", ".join(filter(columns.get, columns))
    return f"these columns where its input has them: {used}" if used else "the words alone"
