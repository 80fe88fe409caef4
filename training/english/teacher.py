"""Entity labels from a pretrained BERT tagger, for text that has none."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import syntax
import torch
from numpy.typing import NDArray
from transformers import AutoModelForTokenClassification, AutoTokenizer

from syntagma.doc.columns import Columns
from syntagma.tagsets import Chunk

MODEL = "dslim/bert-base-NER"
_KINDS = ["O", "MISC", "PERSON", "ORG", "LOC"]  # Its labels are O, then B- and I- of each.
_LEAST_CONFIDENCE = 0.55

PRECISION = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def batches(tokenizer: Any, sentences: Sequence[list[str]]) -> Iterator[tuple[list[int], Any]]:
    """Yield the indexes and the encoding of sentences of like length."""
    encoded = tokenizer(list(sentences), is_split_into_words=True, truncation=True)["input_ids"]
    order = sorted(range(len(sentences)), key=lambda i: -len(encoded[i]))
    while order:
        size = 2048 // len(encoded[order[0]])
        chosen, order = order[:size], order[size:]
        yield (
            chosen,
            tokenizer(
                [sentences[i] for i in chosen],
                is_split_into_words=True,
                truncation=True,
                padding=True,
                return_tensors="pt",
            ),
        )


@torch.inference_mode()
def probabilities(columns: Columns) -> NDArray[np.float32]:
    """Return the teacher's label probabilities for each word."""
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForTokenClassification.from_pretrained(MODEL, dtype=PRECISION).eval()
    forms = list(map(_truecased, columns.words.forms.strings(), columns.strings("xpos")))
    bounds = columns.sentence_bounds()
    result = np.zeros((len(columns), model.config.num_labels), np.float32)
    result[:, 0] = 1
    for chosen, encoding in batches(tokenizer, [forms[start:stop] for start, stop in bounds]):
        predicted = model(**encoding).logits.float().softmax(-1).numpy()
        for row, sentence in enumerate(chosen):
            for piece, word in reversed(list(enumerate(encoding.word_ids(row)))):
                if word is not None:  # A word's first piece has the last say.
                    result[bounds[sentence][0] + word] = predicted[row, piece]
    return result


def _truecased(form: str, xpos: str) -> str:
    """The teacher learned from newswire and leans on capitals, which gold tags can restore."""
    if xpos.startswith("NNP"):
        return form.capitalize() if form.islower() or (form.isupper() and len(form) > 4) else form
    return form.lower() if xpos and form.isupper() and len(form) > 1 else form


def entities(columns: Columns, predicted: NDArray[np.float32]) -> list[Chunk]:
    """Turn the teacher's probabilities into spans, corrected by a treebank's gold annotation."""
    begins, continues = predicted[:, 1::2], predicted[:, 2::2]
    kinds = np.column_stack([predicted[:, 0], begins + continues])
    linked = continues.sum(1) >= begins.sum(1)
    if "head" in columns.numbers:
        syntax.correct_kinds(columns, kinds)
    best = kinds.argmax(1)
    linked &= (best > 0) & (best == np.roll(best, 1))
    if "head" in columns.numbers:
        syntax.correct_links(columns, linked, best)
    linked[columns.sentence_starts] = False
    starts = np.flatnonzero(~linked).tolist()
    xpos = columns.strings("xpos")
    spans = []
    for start, stop in zip(starts, [*starts[1:], len(columns)], strict=True):
        named = any(tag.startswith("NNP") or not tag for tag in xpos[start:stop])
        if named and best[start:stop].any():
            mean = kinds[start:stop][best[start:stop] > 0].mean(0)
            if mean.argmax() > 1 and mean[2:].sum() > _LEAST_CONFIDENCE:
                spans.append((start, stop, _KINDS[mean.argmax()]))
    return syntax.corrected_spans(columns, spans) if "head" in columns.numbers else spans
