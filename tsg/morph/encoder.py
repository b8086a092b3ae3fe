"""Word vectors in context, from a pretrained encoder that stays as it is."""

from collections.abc import Sequence

import numpy as np
import torch

from tsg.arrays import Floats
from tsg.errors import DataError
from tsg.morph.extras import import_extra

_MAX_SUBWORDS = 512
_BATCH_SUBWORDS = 1024


class Encoder:
    """A Hugging Face model, by name or by folder. No code or pickle of its own is run."""

    def __init__(self, name: str) -> None:
        transformers = import_extra("transformers", "encoder")
        transformers.logging.set_verbosity_error()  # It warns of the heads that are left unused.
        transformers.logging.disable_progress_bar()
        try:
            self._model = transformers.AutoModel.from_pretrained(
                name, use_safetensors=True, trust_remote_code=False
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
        """A row for each word: the mean over its subwords and over the upper half of the layers.

        A sentence longer than the encoder takes is read in windows.
        """
        windows = self._tokeniser(
            [list(words) for words in sentences],
            is_split_into_words=True,
            truncation=True,
            max_length=self._limit,
            return_overflowing_tokens=True,
        )
        subwords, owners = windows["input_ids"], windows["overflow_to_sample_mapping"]
        width = self._model.config.hidden_size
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

    @torch.inference_mode()
    def _states(self, windows: list[list[int]]) -> Floats:
        padded = self._tokeniser.pad(
            {"input_ids": windows}, padding_side="right", return_tensors="pt"
        )
        layers = self._model(**padded, output_hidden_states=True).hidden_states
        return torch.stack(layers[len(layers) // 2 :]).mean(dim=0).numpy()
