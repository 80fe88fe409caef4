"""Vectors for words in their sentences, and for whole texts."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core.checks import check_tokens
from syntagma.core.drawing import printable
from syntagma.core.errors import ArgumentError
from syntagma.core.writing import StrPath
from syntagma.pretrained.loading import Pretrained, load

Vectors = NDArray[np.float32]

_WINDOW = 512  # Word pieces.
_BATCH = 2048  # Word pieces, padding included.
_TOKENIZING = threading.Lock()  # A call changes the tokenizer's settings.


class Encoder:
    """A model such as BERT. Input longer than it can read goes through in overlapping windows."""

    def __init__(self, pretrained: Pretrained) -> None:
        self.name, self.model, self._tokenizer = pretrained
        self.width: int = self.model.config.hidden_size
        positions = getattr(self.model.config, "max_position_embeddings", _WINDOW)
        self._window = min(_WINDOW, positions, self._tokenizer.model_max_length)

    @classmethod
    def load(cls, name_or_folder: StrPath, *, revision: str | None = None) -> Self:
        return cls(load(name_or_folder, "encoder", revision=revision))

    def words(self, sentences: Iterable[Iterable[str]], *, layers: int = 1) -> list[Vectors]:
        """Return a row for each word: the mean over its pieces, and over the last `layers`."""
        if not 1 <= layers <= (most := self.model.config.num_hidden_layers):
            raise ArgumentError(f"layers is {layers}", fix=f"Give a number from 1 to {most}")
        listed = [[*map(printable, check_tokens(sentence))] for sentence in sentences]
        sums = [np.zeros((len(words) + 1, self.width), np.float32) for words in listed]
        counts = [np.zeros((len(words) + 1, 1), np.float32) for words in listed]
        for number, owners, states in self._windows(listed, layers):
            rows = [-1 if word is None else word for word in owners]  # The last takes the marks.
            shares = np.equal.outer(own := np.unique(rows), rows).astype(np.float32)
            sums[number][own] += shares @ states
            counts[number][own] += shares.sum(1, keepdims=True)
        return [(total / n.clip(1))[:-1] for total, n in zip(sums, counts, strict=True)]

    def texts(self, texts: Iterable[str]) -> Vectors:
        """Return a row of length 1 for each text: the direction of its pieces' mean."""
        listed = [printable(text) for text in check_tokens(texts)]
        sums = np.zeros((len(listed), self.width), np.float32)
        for number, _, states in self._windows(listed, 1):
            sums[number] += states.sum(0)
        sums /= np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-12)
        return sums

    def _windows(
        self, inputs: Sequence[Any], layers: int
    ) -> Iterator[tuple[int, list[int | None], Vectors]]:
        """Yield each window's input number, and the word and the state of each of its pieces."""
        import torch

        if not inputs:
            return
        with _TOKENIZING:
            pieces = self._tokenizer(
                inputs,
                is_split_into_words=not isinstance(inputs[0], str),
                truncation=True,
                max_length=self._window,
                stride=self._window // 8,
                return_overflowing_tokens=True,
                split_special_tokens=True,  # A user's `[SEP]` is text.
            )
        ids, numbers = pieces["input_ids"], pieces["overflow_to_sample_mapping"]
        order = sorted(filter(ids.__getitem__, range(len(ids))), key=lambda i: len(ids[i]))
        while order:
            longest = len(ids[order[-1]])
            batch = [order.pop() for _ in range(min(len(order), _BATCH // longest))]
            padded = torch.tensor([ids[i] + [-1] * (longest - len(ids[i])) for i in batch])
            with torch.inference_mode():
                output = self.model(
                    input_ids=padded.masked_fill(padded < 0, self._tokenizer.pad_token_id or 0),
                    attention_mask=(padded >= 0).long(),
                    output_hidden_states=True,
                )
                states = torch.stack(output.hidden_states[-layers:]).float().mean(0).numpy()
            for i, rows in zip(batch, states, strict=True):
                yield numbers[i], pieces.word_ids(i), rows[: len(ids[i])]

    def __repr__(self) -> str:
        return f"<Encoder {self.name!r}, {self.width} wide>"
