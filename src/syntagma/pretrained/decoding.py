"""Beam search with a text-to-text model: in CTranslate2 on 8-bit weights, or in PyTorch."""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from syntagma.core import cache
from syntagma.core.checks import require
from syntagma.core.container import Arrays
from syntagma.pretrained.loading import Source, quiet

Ids = list[list[int]]

_VERSION = 1
_BATCH = 2048  # Word pieces of input, for each beam.
_TOLERANCE = 0.35  # Of the copy's mean error in the log probability of a piece.
_PROBE = "The old bridge was closed in May, after a storm had damaged it."


class Decoding(NamedTuple):
    beams: int
    least: int
    length_penalty: float
    no_repeat: int


def _batches(inputs: Ids, beams: int) -> Iterator[list[int]]:
    order = sorted(range(len(inputs)), key=lambda i: len(inputs[i]))
    while order:
        size = min(64, max(1, _BATCH // (beams * len(inputs[order[-1]]))))
        yield order[-size:]
        del order[-size:]


def decode_exactly(
    model: Any, inputs: Ids, limits: list[int], decoding: Decoding, unknown: int | None
) -> Ids:
    import torch
    from torch.nn.utils.rnn import pad_sequence

    outputs: Ids = [[] for _ in inputs]
    penalty = {"length_penalty": decoding.length_penalty} if decoding.beams > 1 else {}
    for batch in _batches(inputs, decoding.beams):
        padded = pad_sequence([torch.tensor(inputs[i]) for i in batch], True, -1)
        most = max(limits[i] for i in batch)
        with torch.inference_mode(), quiet():
            rows = model.generate(
                input_ids=padded.clamp(0),
                attention_mask=(padded >= 0).long(),
                do_sample=False,
                num_beams=decoding.beams,
                min_length=0,
                min_new_tokens=min(decoding.least, most),
                max_new_tokens=most,
                no_repeat_ngram_size=decoding.no_repeat,
                suppress_tokens=None if unknown is None else [unknown],
                **penalty,
            )
        for i, row in zip(batch, rows.tolist(), strict=True):
            outputs[i] = row[1 : limits[i] + 1]
    return outputs


class QuickDecoder:
    """The 8-bit copy. Each piece's state has its own scale, so a batch's texts stay apart."""

    def __init__(self, about: dict[str, Any], files: Arrays, tokenizer: Any, threads: int) -> None:
        import ctranslate2

        self._tokenizer, self._opening = tokenizer, about["opening"]
        self._translator = ctranslate2.Translator(
            "model",
            files={name: io.BytesIO(content.tobytes()) for name, content in files.items()},
            compute_type="int8",
            intra_threads=threads,
        )

    @classmethod
    def make(cls, generator: Any, source: Source, threads: int) -> Self | None:
        """Return the copy, or None if no faithful one can be made."""
        require("pretrained", "ctranslate2")
        tokenizer = generator.tokenizer

        def convert() -> tuple[dict[str, Any], Arrays]:
            model = generator.model
            forced = model.generation_config.forced_bos_token_id
            about = {"opening": [] if forced is None else tokenizer.convert_ids_to_tokens([forced])}
            try:
                files = _converted(source, tokenizer)
                return about, files if cls(about, files, tokenizer, 1)._agrees_with(model) else {}
            except (MemoryError, OSError):  # These pass, so they must not be remembered.
                raise
            except Exception:  # The converter has errors of many kinds for what it does not know.
                return about, {}

        def use(about: dict[str, Any], files: Arrays) -> list[Self]:
            return [cls(about, files, tokenizer, threads)] if files else []

        kind = "pretrained text-to-text"
        made: list[Self] = cache.compiled(kind, _VERSION, source.files(), convert, use)
        return made[0] if made else None

    def _agrees_with(self, model: Any) -> bool:
        import torch

        ids = self._tokenizer.encode(_PROBE)
        pieces = self._tokenizer.convert_ids_to_tokens(ids)
        with torch.inference_mode():
            logits = model(input_ids=torch.tensor([ids]), labels=torch.tensor([ids])).logits[0]
        wanted = logits.log_softmax(-1)[range(len(ids)), ids].numpy()[:-1]
        (found,) = self._translator.score_batch([pieces], [pieces[:-1]])
        return bool(np.abs(found.log_probs[: len(wanted)] - wanted).mean() < _TOLERANCE)

    def decode(self, inputs: Ids, limits: list[int], decoding: Decoding) -> Ids:
        outputs: Ids = [[] for _ in inputs]
        for batch in _batches(inputs, decoding.beams):
            most = max(limits[i] for i in batch)
            results = self._translator.translate_batch(
                [self._tokenizer.convert_ids_to_tokens(inputs[i]) for i in batch],
                [self._opening] * len(batch) if self._opening else None,
                beam_size=decoding.beams,
                length_penalty=decoding.length_penalty,
                no_repeat_ngram_size=decoding.no_repeat,
                disable_unk=True,  # It prints as nothing: T5's "Äpfel" would be "pfel".
                max_input_length=0,
                min_decoding_length=min(decoding.least, most),
                max_decoding_length=most,
            )
            for i, result in zip(batch, results, strict=True):
                outputs[i] = self._tokenizer.convert_tokens_to_ids(result.hypotheses[0])[
                    : limits[i]
                ]
        return outputs


def _converted(source: Source, tokenizer: Any) -> Arrays:
    import ctranslate2

    converter = ctranslate2.converters.TransformersConverter(str(source.folder))
    # It would read the files by rules of its own. It also changes the model, so it gets a new one.
    converter.load_model = lambda *_, **__: source.model("text-to-text")
    converter.load_tokenizer = lambda *_, **__: tokenizer
    with tempfile.TemporaryDirectory() as folder, quiet():
        converter.convert(folder, quantization="int8", force=True)
        return {file.name: np.fromfile(file, np.uint8) for file in Path(folder).iterdir()}
