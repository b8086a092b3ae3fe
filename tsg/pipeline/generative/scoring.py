"""How well a model predicts trees or sentences that it has not seen."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, cast

from tsg.decode.likelihood import Likelihood
from tsg.errors import DataError, SettingError
from tsg.formats.files import PathLike
from tsg.formats.given import TreebankLike
from tsg.formats.unused import Unused
from tsg.grammar.pcfg import ANY_WORD
from tsg.lang.keys import sentence_keys
from tsg.parallel.batches import map_batches
from tsg.pipeline.generative.distribution import whole_grammar
from tsg.pipeline.generative.items import Item, read_sentences, read_trees
from tsg.pipeline.model import Model, ModelLike, as_model
from tsg.pipeline.parse.pieces import MAX_TOKENS
from tsg.words.signatures import is_signature

PRUNING = 1e-6
"""The least coarse posterior of a step that a sentence's sum takes in."""
_BATCH_TOKENS = 1000

Input = Literal["trees", "tokens"]


@dataclass(frozen=True)
class HeldOutScore:
    """The probability of some trees or sentences. The totals cover those that were scored."""

    input: Input
    terminals: Literal["words", "lemmas"]
    vocabulary: int
    """The number of terminals. Perplexities can be compared only over the same terminals."""
    normalised: bool
    """Whether the distribution sums to 1. With the word penalty, it sums to less."""
    scored: int
    skipped: int
    """Those with the probability 0, and sentences that are too long."""
    words: int
    rare_words: int
    """The words that were scored as a signature, or as the unknown word."""
    log_likelihood: float
    """The natural logarithm."""
    perplexity: float
    """exp(−log_likelihood / words)."""
    log_probabilities: tuple[float | None, ...] = field(repr=False)
    """Of each tree or sentence in turn, with None for one that was skipped."""


class _Scored(NamedTuple):
    log_probability: float
    rare_words: int


def score(
    data: TreebankLike | Iterable[Sequence[str]],
    model: ModelLike = None,
    *,
    input: Input = "trees",
    pruning: float = PRUNING,
    encoding: str = "utf-8",
    ids: PathLike | None = None,
    part: str | None = None,
    jobs: int | None = 1,
) -> HeldOutScore:
    """The likelihood of trees or, with `input="tokens"`, of sentences. See docs/likelihood.md.

    `data` is files, or trees, or lists of tokens. A tree's sum is exact. A sentence's is a lower
    bound, which leaves out the steps of the chart that are less likely than `pruning`.
    """
    model = as_model(model)
    over_lemmas = model.settings.word_model.reads_lemmas
    if input not in ("trees", "tokens"):
        raise SettingError(f"the input is trees or tokens, not {input!r}")
    if not 1e-9 <= pruning <= 1e-3:
        raise SettingError(f"pruning goes from 1e-9 to 1e-3, so it can't be {pruning}")
    if input == "tokens" and (ids or part):
        raise SettingError("--ids and --part split a treebank; drop them, or --input tokens")
    if input == "tokens" and over_lemmas:
        raise SettingError(
            "this model reads words with a tagger, which is not generative, so it gives a sentence "
            "no probability; score trees, or train a model with --preset paper"
        )
    scorer = _Scorer(model, pruning)
    source, items = (
        read_trees(cast(TreebankLike, data), encoding, ids, part)
        if input == "trees"
        else read_sentences(data, encoding)
    )
    if not items:
        raise DataError(f"{source}: there is nothing to score")

    results = map_batches(
        scorer, _Scorer.score, items, size=_length, batch_size=_BATCH_TOKENS, jobs=jobs
    )
    kept = _usable(items, list(results), source)
    scored = [(item, result) for item, result in zip(items, kept, strict=True) if result]
    words = sum(len(item.tokens) for item, _ in scored)
    log_likelihood = math.fsum(result.log_probability for _, result in scored)
    return HeldOutScore(
        input=input,
        terminals="lemmas" if over_lemmas else "words",
        vocabulary=len(model.grammar.pcfg.terminals),
        normalised=not (model.settings.word_penalty and model.settings.sweeps),
        scored=len(scored),
        skipped=len(items) - len(scored),
        words=words,
        rare_words=sum(result.rare_words for _, result in scored),
        log_likelihood=log_likelihood,
        perplexity=math.exp(-log_likelihood / words),
        log_probabilities=tuple(result.log_probability if result else None for result in kept),
    )


class _Scorer:
    """Maps tokens to a model's terminals, and sums over their derivations."""

    def __init__(self, model: Model, pruning: float) -> None:
        self._model, self._pruning = model, pruning
        self._vocabulary = model.vocabulary()
        self._word_scorer = model.word_model.bind(model.grammar.pcfg, self._vocabulary)
        leftward = model.settings.binarise == "left"
        self._likelihood = Likelihood(whole_grammar(model), leftward=leftward)

    def __reduce__(self) -> tuple[type[_Scorer], tuple[Model, float]]:
        return _Scorer, (self._model, self._pruning)

    def score(self, items: list[Item]) -> list[_Scored | None]:
        """None stands for a sentence that is too long for a chart."""
        return [
            self._score(item) if item.tree or _length(item) <= MAX_TOKENS else None
            for item in items
        ]

    def _score(self, item: Item) -> _Scored:
        words = self._vocabulary.words(sentence_keys(item.tokens))
        lemmas = self._vocabulary.lemmas(
            words, item.tree.tags() if item.tree else [""] * len(words)
        )
        found = map(self._word_scorer.terminal, words, lemmas)
        terminals = [ANY_WORD if terminal < 0 else terminal for terminal in found]
        names = self._model.grammar.pcfg.terminals
        rare = sum(terminal == ANY_WORD or is_signature(names[terminal]) for terminal in terminals)
        if item.tree:
            return _Scored(self._likelihood.of_tree(item.tree, terminals), rare)
        return _Scored(self._likelihood.of_sentence(terminals, self._pruning), rare)


def _length(item: Item) -> int:
    return len(item.tokens)


def _usable(
    items: Sequence[Item], results: Sequence[_Scored | None], source: str
) -> list[_Scored | None]:
    """The results, with None for each one that can't count, of which the user is told."""
    noun = "trees" if items[0].tree else "sentences"
    cure = "use the labels that the model learned, or train it on more trees or with fewer splits"
    unused = Unused(source, noun, cure)
    kept = []
    for item, result in zip(items, results, strict=True):
        if result is None:
            unused.add(f"with over {MAX_TOKENS} words", item.place)
        elif result.log_probability == -math.inf:
            reason = "that need a label or a rule which the model lacks"
            unused.add(reason if item.tree else "with no parse", item.place)
            result = None
        kept.append(result)
    unused.report(len(items))
    return kept
