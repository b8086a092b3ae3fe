"""The distribution over trees that a model's samples define."""

import numpy as np

from tsg.errors import DataError
from tsg.grammar.finite import finite_transform
from tsg.grammar.fragments import Grammar
from tsg.pipeline.model import Model


def whole_grammar(model: Model) -> Grammar:
    """The model's grammar, with the weight of all the fragments that no sample used."""
    settings, grammar = model.settings, model.grammar
    if not settings.sweeps:
        return grammar
    hyperparameters = grammar.hyperparameters
    if hyperparameters is None:
        if settings.concentration == "resample" or settings.stop == "resample":
            raise DataError(
                "this model is from release 0.1.0, which did not keep the concentrations and stop "
                "probabilities that it sampled; train it again"
            )
        by_symbol = np.ones(len(grammar.pcfg.symbols))
        hyperparameters = np.outer([settings.concentration, settings.stop], by_symbol)
    whole = finite_transform(grammar, hyperparameters, word_penalty=settings.word_penalty)
    return settings.word_model.complete(whole)
