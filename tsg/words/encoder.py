"""Word vectors in context, from a pretrained encoder that stays as it is."""

import os
import threading
from collections.abc import Sequence
from functools import cache
from math import ceil
from typing import Any, Self

import numpy as np

from tsg.arrays import Floats
from tsg.errors import DataError
from tsg.extras import import_extra

_MAX_SUBWORDS = 512
_BATCH_SUBWORDS = 1024


class Encoder:
    """A Hugging Face model, by name or by folder. No code or pickle of its own is run."""

    def __init__(self, name: str, depths: Sequence[float] = ()) -> None:
        """A subword's vector is the mean of the upper half of the layers.

        With `depths`, which are shares of the layers, it is the layers at those depths side by
        side, and the layers above them are left out.
        """
        self.name, self._torch = name, _import_torch()
        self._tokenising = threading.Lock()  # A tokeniser changes its own settings as it works.
        transformers = import_extra("transformers", "encoder")
        transformers.logging.set_verbosity_error()  # It warns of the heads that are left unused.
        transformers.logging.disable_progress_bar()
        try:
            config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
            layers = getattr(config, "num_hidden_layers", 0)
            self._layers = [ceil(depth * layers) for depth in depths]
            config.num_hidden_layers = max(self._layers, default=layers)
            self._model = transformers.AutoModel.from_pretrained(
                name, config=config, use_safetensors=True, trust_remote_code=False
            ).float()
            self._tokeniser = transformers.AutoTokenizer.from_pretrained(
                name, add_prefix_space=True, split_special_tokens=True, trust_remote_code=False
            )
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise DataError(
                f"{name}: can't load this encoder ({cause}); "
                "give the name of a Hugging Face model with safetensors weights, or its folder"
            ) from None
        if self._model.config.is_encoder_decoder or self._tokeniser.pad_token is None:
            raise DataError(f"{name}: not an encoder; name a model such as FacebookAI/roberta-base")
        self._limit = min(
            _MAX_SUBWORDS,
            self._tokeniser.model_max_length,
            getattr(self._model.config, "max_position_embeddings", _MAX_SUBWORDS),
        )

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Floats]:
        """A row for each word: the mean of its subwords' vectors.

        A sentence longer than the encoder takes is read in windows.
        """
        with self._tokenising:
            windows = self._tokeniser(
                [list(words) for words in sentences],
                is_split_into_words=True,
                truncation=True,
                max_length=self._limit,
                return_overflowing_tokens=True,
            )
        subwords, owners = windows["input_ids"], windows["overflow_to_sample_mapping"]
        width = self._model.config.hidden_size * max(len(self._layers), 1)
        sums = [np.zeros((len(words), width), np.float32) for words in sentences]
        counts = [np.zeros((len(words), 1), np.float32) for words in sentences]
        waiting = sorted(range(len(subwords)), key=lambda window: -len(subwords[window]))
        while waiting:
            size = _BATCH_SUBWORDS // len(subwords[waiting[0]])
            batch, waiting = waiting[:size], waiting[size:]
            for window, states in zip(
                batch, self._states([subwords[w] for w in batch]), strict=True
            ):
                for word, state in zip(windows.word_ids(window), states, strict=False):
                    if word is not None:
                        sums[owners[window]][word] += state
                        counts[owners[window]][word] += 1
        for total, count in zip(sums, counts, strict=True):
            total /= np.maximum(count, 1)
        return sums

    def probe(self) -> Floats:
        """One word's vector, which tells this encoder from another."""
        return self.encode([["a"]])[0].ravel()

    def checked(self, probe: Floats) -> Self:
        """The encoder, unless its name has come to mean other weights since it gave `probe`."""
        own = self.probe()
        if own.shape != probe.shape or not np.allclose(own, probe, atol=0.01):
            raise DataError(f"{self.name}: not the encoder that was used in training; train again")
        return self

    def _states(self, windows: list[list[int]]) -> Floats:
        padded = self._tokeniser.pad(
            {"input_ids": windows}, padding_side="right", return_tensors="pt"
        )
        with self._torch.inference_mode():
            layers = self._model(**padded, output_hidden_states=True).hidden_states
        if self._layers:
            return np.concatenate([layers[layer].numpy() for layer in self._layers], axis=-1)
        mean: Floats = self._torch.stack(layers[len(layers) // 2 :]).mean(dim=0).numpy()
        return mean


@cache
def _import_torch() -> Any:
    torch = import_extra("torch", "encoder")
    if hasattr(os, "register_at_fork"):
        # A forked worker has none of PyTorch's threads, and would wait for them for ever.
        os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
    return torch
