"""Vectors for words in their sentences, and for whole texts."""

import re
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from syntagma.core.checks import check_tokens
from syntagma.core.drawing import printable
from syntagma.core.errors import ArgumentError, ModelError, choices
from syntagma.pretrained.fetching import fetch
from syntagma.pretrained.network import AT_ONCE, Network
from syntagma.pretrained.pieces import check_texts

Vectors = NDArray[np.float32]

_BATCH = 2048  # Word pieces, padding included.
_TOKENIZING = threading.Lock()  # A call changes the tokenizer's settings.
_E5 = re.compile(r"(?<![a-z0-9])e5-(small|base|large)(?!-instruct)", re.IGNORECASE)
_POOLINGS: dict[str, Callable[[Vectors], Any]] = {
    "mean": lambda states: states.mean(0),
    "cls": lambda states: states[0],
    "max": lambda states: states.max(0),
    "lasttoken": lambda states: states[-1],
}


class Encoder(Network):
    """A model such as BERT. Input longer than it can read goes through in overlapping windows."""

    task = "encoder"

    def _prepare(self) -> None:
        super()._prepare()
        source = self._source
        self.width: int = self._about["width"]
        trained = source.settings("sentence_bert_config.json").get("max_seq_length")
        self._text_window = min(self.window, trained or self.window)
        own = source.settings("config_sentence_transformers.json")
        prompts = {role: text for role, text in (own.get("prompts") or {}).items() if text}
        usual = prompts.get(own.get("default_prompt_name"), "")
        if not prompts and _E5.search(f"{self.name} {self.config.get('_name_or_path')}"):
            prompts, usual = {"query": "query: ", "passage": "passage: "}, "query: "
        self._prefixes = {
            None: usual,
            "query": prompts.get("query", usual),
            "document": prompts.get("document", prompts.get("passage", usual)),
        }
        self._steps = self._steps_after_states()

    def _steps_after_states(self) -> list[str]:
        """Return how a Sentence Transformers model makes one vector of many."""
        source, steps = self._source, []
        for module in source.settings("modules.json"):
            kind = module["type"].rpartition(".")[2]
            if kind == "Pooling":
                file = f"{module['path']}/config.json"
                if not (source.folder / file).is_file():
                    folder = fetch(source.name, [file], revision=source.revision)
                    source = source._replace(folder=folder)
                settings = source.settings(file)
                modes = [key for key, on in settings.items() if on is True and "_mode_" in key]
                named = [re.sub("^pooling_mode_|_tokens?$", "", mode) for mode in modes]
                steps += named or [str(settings.get("pooling_mode", "mean"))]
            elif kind not in ("Transformer", "Normalize"):
                steps.append(kind)
        return steps or ["mean"]

    def texts(
        self, texts: Iterable[str], *, role: Literal["query", "document"] | None = None
    ) -> Vectors:
        """Return a row of length 1 for each text, pooled as the model was trained to.

        `role` adds the prefix that a model such as E5 wants for a query or for a document.
        """
        if role not in self._prefixes:
            fix = choices(str(role), ["query", "document"])
            raise ArgumentError(f"there is no role {role!r}", fix=fix)
        if (pool := _POOLINGS.get(steps := " and ".join(self._steps))) is None:
            fix = f"Name a model that has one of these alone: {', '.join(_POOLINGS)}"
            raise ModelError(f"it makes its vectors by {steps}", at=self.name, fix=fix)
        listed, split = check_texts(texts), self._pieces.split
        prefix = self._prefixes[role]
        lead, gap = split(prefix.rstrip()).ids, " " * prefix.endswith(" ")
        sums = np.zeros((len(listed), self.width), np.float32)
        for first in range(0, len(listed), AT_ONCE):
            owned = [
                (number, window)
                for number, text in enumerate(listed[first : first + AT_ONCE], first)
                for window in self._pieces.windows(
                    self._text_window, split(gap + text).ids, lead=lead
                )
            ]
            for i, states in self._read([window for _, window in owned]):
                sums[owned[i][0]] += pool(states)
        sums /= np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-12)
        return sums

    def words(self, sentences: Iterable[Iterable[str]], *, layers: int = 1) -> list[Vectors]:
        """Return a row for each word: the mean over its pieces, and over the last `layers`.

        These always come from the model itself, not from its 8-bit copy.
        """
        if not 1 <= layers <= (most := self.model.config.num_hidden_layers):
            raise ArgumentError(f"layers is {layers}", fix=f"Give a number from 1 to {most}")
        listed = [[*map(printable, check_tokens(sentence))] for sentence in sentences]
        sums = [np.zeros((len(words) + 1, self.width), np.float32) for words in listed]
        counts = [np.zeros((len(words) + 1, 1), np.float32) for words in listed]
        for number, owners, states in self._states(listed, layers):
            rows = [-1 if word is None else word for word in owners]  # The last takes the marks.
            shares = np.equal.outer(own := np.unique(rows), rows).astype(np.float32)
            sums[number][own] += shares @ states
            counts[number][own] += shares.sum(1, keepdims=True)
        return [(total / n.clip(1))[:-1] for total, n in zip(sums, counts, strict=True)]

    @cached_property
    def _tokenizer(self) -> Any:
        return self._source.tokenizer(spaced=True)

    def _states(
        self, inputs: list[list[str]], layers: int
    ) -> Iterator[tuple[int, list[int | None], Vectors]]:
        """Yield each window's input number, and the word and the state of each of its pieces."""
        import torch

        if not inputs:
            return
        with _TOKENIZING:
            pieces = self._tokenizer(
                inputs,
                is_split_into_words=True,
                truncation=True,
                max_length=self.window,
                stride=self.window // 8,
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
