"""Training from end to end: check what the user gave, and run the stages in order."""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import asdict, replace
from importlib.metadata import version
from typing import TextIO

from tsg.errors import DataError, SettingError
from tsg.formats.conllu_columns import relation_names
from tsg.formats.conllu_trees import is_conllu
from tsg.formats.files import (
    STANDARD_STREAM,
    PathLike,
    as_paths,
    is_device,
    read_lines,
    source_name,
)
from tsg.formats.given import TreebankLike, paths_and_trees
from tsg.formats.outputs import check_outputs
from tsg.formats.treebank import read_treebank
from tsg.formats.writing import replacing_text
from tsg.mwe.sources import COUNTING
from tsg.pipeline.model import Model
from tsg.pipeline.model.settings import choose_settings
from tsg.pipeline.parse.listed import read_lexicon
from tsg.pipeline.parse.parser import with_lexicon
from tsg.pipeline.train.checkpoints import Checkpoint, checkpoint_folder
from tsg.pipeline.train.contextualising import contextualise
from tsg.pipeline.train.corpus import corpus_data, refuse_treebank_options
from tsg.pipeline.train.counting import count_text
from tsg.pipeline.train.derivations import derivation_lines
from tsg.pipeline.train.encoding import encode
from tsg.pipeline.train.parsing import learn_spans
from tsg.pipeline.train.preparing import prepare
from tsg.pipeline.train.reading import (
    FOLDS,
    TrainingData,
    layers_beside,
    training_data,
    with_supplements,
)
from tsg.pipeline.train.sampling import Sampling, run_chains, with_fewer_chains
from tsg.pipeline.train.stages import Progress, Runner
from tsg.pipeline.train.supplementing import parse_supplements
from tsg.pipeline.train.supplements import read_supplements
from tsg.pipeline.train.tagging import learn_tags
from tsg.pipeline.train.weighing import Weighing, learn_finder
from tsg.pipeline.train.word_lists import WordLists, read_word_lists, with_word_lists
from tsg.words.context import open_encoder

_log = logging.getLogger(__name__)


def run_stages(
    runner: Runner,
    data: TrainingData,
    texts: Sequence[PathLike],
    lists: WordLists,
    encoding: str,
    derivations: TextIO | None,
) -> Model:
    # The encoder is opened first, so that a wrong name or a missing extra shows at once.
    encoder = open_encoder(data.settings.encoder) if data.settings.encoder else None
    prepared = prepare(runner, data)
    encoded = encode(data, prepared)
    if encoder:
        encoded = contextualise(runner, encoded, encoder)
    chains = run_chains(runner, Sampling(encoded.corpus, data.settings))
    if derivations:
        derivations.writelines(derivation_lines(encoded, chains))
        derivations.flush()  # a full disk must show before the model is replaced
    tagged = learn_tags(runner, encoded, chains)
    traces = tuple(chain.trace for chain in chains)
    del chains  # the next stage needs the most memory
    model, held_out = learn_spans(runner, encoded, tagged)
    model = replace(model, traces=traces)
    if not data.weighs_evidence:
        return model
    text_counts = [count_text(runner, model, texts, encoding)] if texts else []
    parses = parse_supplements(runner, model, data.supplements)
    weighing = Weighing(
        encoded, with_word_lists(prepared.sources, model, lists), text_counts, parses
    )
    return replace(model, finder=learn_finder(runner, weighing, held_out))


def train(
    treebank: TreebankLike,
    output: PathLike | None = None,
    *,
    mwes: PathLike | Iterable[PathLike] | None = None,
    relations: Iterable[str] = (),
    lexicon_file: PathLike | None = None,
    word_lists: PathLike | Iterable[PathLike] = (),
    text: PathLike | Iterable[PathLike] = (),
    derivations: PathLike | None = None,
    encoding: str = "utf-8",
    list_encoding: str = "utf-8",
    ids: PathLike | None = None,
    part: str | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Callable[[Progress], object] = lambda progress: None,
    **settings: object,
) -> Model:
    """Learn a model from treebank files or from trees, which may be NLTK's.

    `settings` include `preset` and `seed`.
    With an `output`, the model is saved there, and the same call resumes an interrupted run.
    `mwes` are cupt files with all the MWEs; by default, those named like the treebanks.
    CoNLL-U or cupt files may be the treebank; `relations` then join its MWEs in place of a column.
    Beside other trees, they are supplements, which teach whatever tags and MWEs they have.
    `lexicon_file` lists more expressions to look for, and `text` is raw text to count n-grams in.
    `word_lists` are lists too, but are not trusted: training learns what each is worth.
    `derivations` is a file in which to write each tree with its sampled cuts.
    `list_encoding` is that of the lists, and `encoding` that of all the other files.
    """
    chosen, relations = choose_settings(settings), relation_names(relations)
    paths, trees = paths_and_trees(treebank)
    texts, list_files = as_paths(text), as_paths(word_lists)
    if texts and not set(chosen.evidence) & set(COUNTING):
        raise SettingError(f"raw text only serves the evidence {', '.join(COUNTING)}; add one")
    if mwes and not chosen.evidence:
        raise SettingError(
            "these settings weigh no evidence, so they learn from brackets alone; drop --mwes"
        )
    if lexicon_file and "training" not in chosen.evidence:
        raise SettingError("a lexicon needs the evidence called training; drop it or add that")
    if list_files and not chosen.evidence:
        raise SettingError("these settings weigh no evidence, so no list; drop --word-list")
    if derivations is not None and not chosen.sweeps:
        raise SettingError("with no sweeps, no tree is cut; drop --derivations, or give --sweeps")
    is_corpus = bool(paths) and not trees and all(map(is_conllu, paths))
    supplements = [] if is_corpus else list(filter(is_conllu, paths))
    paths = [path for path in paths if path not in supplements]
    if supplements and not chosen.evidence:
        raise SettingError(f"these settings learn from trees alone; drop {supplements[0]}")
    if is_corpus:
        refuse_treebank_options(mwes, ids, part)
        mwes = ()
    elif relations and not supplements:
        raise SettingError("relations are those of CoNLL-U; drop --relations, or train on that")
    layers = as_paths(mwes) if mwes is not None else layers_beside(paths) if chosen.evidence else []
    inputs = [
        *paths,
        *supplements,
        *layers,
        *texts,
        *list_files,
        *filter(None, [lexicon_file, ids]),
    ]
    for path in texts:
        if path == STANDARD_STREAM or is_device(path):
            raise SettingError(f"{path} is read twice, so it can't be a pipe; give a file or a .gz")
    if output == STANDARD_STREAM:
        raise SettingError("a model does not go to standard output; name a file")
    check_outputs([output, derivations], inputs, work_folder=checkpoint_folder(output))

    if is_corpus:
        data = corpus_data(paths, relations, chosen, settings.keys(), encoding)
    else:
        if paths:
            trees += read_treebank(paths, encoding=encoding, ids=ids, part=part)
        data = training_data(trees, paths, layers, chosen, encoding)
    if "chains" not in settings:
        data = with_fewer_chains(data)
    if supplements:
        keys = [sentence.keys for sentence in data.sentences]
        read = read_supplements(supplements, data.language, relations, encoding, keys)
        data = with_supplements(data, read)
    tables = data.language.tables
    entries = read_lexicon(lexicon_file, list_encoding, tables) if lexicon_file else []
    lists = read_word_lists(list_files, list_encoding, tables)
    if not data.weighs_evidence:
        evidence_files = {"a lexicon": lexicon_file, "raw text": texts, "--mwes": mwes}
        evidence_files["a word list"] = list_files
        evidence_files |= {source_name(path): path for path in supplements}
        if name := next(filter(evidence_files.get, evidence_files), None):
            raise SettingError(f"{name} needs a treebank with MWEs and {FOLDS} trees; drop it")
        if layers:
            _log.warning("Without MWEs and %d trees, the model learns from brackets alone.", FOLDS)
    description = {name: repr(value) for name, value in asdict(data.settings).items()}
    description |= {"data": data.provenance.sha256, "version": version("tsg-mwe")}
    description["raw text"] = _digest(texts, encoding)
    description["word lists"] = hashlib.sha256(repr(lists).encode()).hexdigest()
    cuts_file = replacing_text(derivations, outlast_reader=True) if derivations else nullcontext()
    with Checkpoint(output, description) as checkpoint, cuts_file as cuts:
        runner = Runner(checkpoint, jobs, scheduler, progress)
        model = run_stages(runner, data, texts, lists, encoding, cuts)
        if lexicon_file:
            model = with_lexicon(model, entries, lexicon_file)
        if output is not None:
            model.save(output)
    return model


def _digest(texts: Sequence[PathLike], encoding: str) -> str:
    digest = hashlib.sha256()
    for path in texts:
        has_words = False
        for line in read_lines(path, encoding):
            digest.update(f"{line}\n".encode())
            has_words = has_words or bool(line.strip())
        if not has_words:
            raise DataError(f"{source_name(path)}: no text to count n-grams in; drop this --text")
    return digest.hexdigest()
