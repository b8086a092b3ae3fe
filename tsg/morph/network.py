"""Two ReLU layers, shared by a softmax for each dimension."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tsg.arrays import Floats
from tsg.errors import SettingError
from tsg.morph.inputs import SLOTS, Indices, Inputs
from tsg.morph.settings import Settings

Dropout = Callable[[Tensor], Tensor]

_log = logging.getLogger(__name__)


def shapes(
    *, features: int, words: int, numbers: int, classes: int, settings: Settings
) -> dict[str, tuple[int, ...]]:
    """The arrays of a network. `features` and `first` together are its first layer."""
    hidden = settings.hidden
    return {
        "embeddings": (words, settings.embedding),
        "features": (features, hidden),
        "first": (hidden, SLOTS * settings.embedding + numbers),
        "first bias": (hidden,),
        "second": (hidden, hidden),
        "second bias": (hidden,),
        "output": (classes, hidden),
        "output bias": (classes,),
    }


@dataclass(frozen=True)
class Network:
    arrays: dict[str, Floats]

    @cached_property
    def _tensors(self) -> dict[str, Tensor]:
        return {name: torch.tensor(array) for name, array in self.arrays.items()}

    def scores(self, inputs: Inputs) -> Floats:
        """The log probability of each class, up to a constant for each word and dimension."""
        return _forward(self._tensors, inputs).numpy()

    @classmethod
    def fit(
        cls,
        inputs: Inputs,
        classes: Indices,
        sizes: Sequence[int],
        held_out: Indices,
        embeddings: Floats,
        settings: Settings,
        random: np.random.Generator,
    ) -> Network:
        """Learn from the other rows, and keep the epoch whose loss on `held_out` is least."""
        wanted = shapes(
            features=inputs.binary.shape[1],
            words=len(embeddings),
            numbers=inputs.numbers.shape[1],
            classes=sum(sizes),
            settings=settings,
        )
        arrays = {name: _initial(name, shape, random) for name, shape in wanted.items()}
        arrays["embeddings"] = embeddings
        weights = {name: torch.tensor(array, requires_grad=True) for name, array in arrays.items()}
        average = {name: tensor.detach().clone() for name, tensor in weights.items()}
        method = torch.optim.Adam if settings.optimiser == "adam" else torch.optim.SGD
        optimiser = method(weights.values(), lr=settings.rate, fused=True)

        def loss(logits: Tensor, rows: Indices) -> Tensor:
            pairs = zip(
                torch.split(logits, list(sizes), 1), torch.tensor(classes[rows].T), strict=True
            )
            return torch.stack([functional.cross_entropy(*pair) for pair in pairs]).sum()

        kept = np.setdiff1d(np.arange(len(inputs)), held_out)
        dropouts = [_dropout(p, random) for p in (settings.feature_dropout, settings.dropout)]
        least, best_epoch = np.inf, 0
        for epoch in range(1, settings.epochs + 1):
            for rows in np.array_split(random.permutation(kept), -(-len(kept) // settings.batch)):
                optimiser.zero_grad()
                logits = _forward(weights, inputs[rows], *dropouts)
                torch.autograd.backward(loss(logits, rows))
                optimiser.step()
                for name, tensor in weights.items():
                    average[name].lerp_(tensor.detach(), 1 - settings.averaging)
            found = float(loss(_forward(average, inputs[held_out]), held_out))
            if found < least:
                least, best_epoch = found, epoch
                arrays = {name: tensor.numpy().copy() for name, tensor in average.items()}
            elif epoch - best_epoch >= settings.patience:
                break
        if not best_epoch:
            raise SettingError("training diverged; lower the rate")
        _log.info("Kept epoch %d of %d, with a held-out loss of %.3f.", best_epoch, epoch, least)
        return cls(arrays)


def _initial(name: str, shape: tuple[int, ...], random: np.random.Generator) -> Floats:
    # A feature that training never reaches must add nothing.
    if name == "features" or len(shape) == 1:
        return np.zeros(shape, np.float32)
    return random.standard_normal(shape, np.float32) / np.float32(shape[1] ** 0.5)


def _forward(
    weights: Mapping[str, Tensor],
    inputs: Inputs,
    drop_features: Dropout = torch.as_tensor,
    drop_dense: Dropout = torch.as_tensor,
) -> Tensor:
    def layer(name: str, values: Tensor) -> Tensor:
        return functional.linear(values, weights[name], weights[f"{name} bias"])

    binary = functional.embedding_bag(
        torch.from_numpy(inputs.binary.indices),
        weights["features"],
        torch.from_numpy(inputs.binary.indptr[:-1]),
        mode="sum",
        per_sample_weights=drop_features(torch.from_numpy(inputs.binary.data)),
    )
    embedded = functional.embedding(torch.from_numpy(inputs.words), weights["embeddings"])
    dense = torch.cat([embedded.flatten(1), torch.from_numpy(inputs.numbers)], dim=1)
    first = (binary + layer("first", drop_dense(dense))).relu()
    return layer("output", layer("second", first).relu())


def _dropout(share: float, random: np.random.Generator) -> Dropout:
    """Dropout from the run's own generator, which leaves PyTorch's global one alone."""

    def drop(values: Tensor) -> Tensor:
        kept = random.random(values.shape, np.float32) >= share
        return values * torch.from_numpy(kept / np.float32(1 - share))

    return drop
