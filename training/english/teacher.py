"""Entity labels from a pretrained BERT tagger, for text that has none."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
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
    proper = np.array(columns.strings("upos")) == "PROPN"
    kinds[proper, 1] *= (
        0.2  # CoNLL calls the `US` of `US troops` miscellaneous; we call it a place.
    )
    kinds /= kinds.sum(1, keepdims=True)
    best = kinds.argmax(1)
    linked = (best > 0) & (best == np.roll(best, 1)) & (continues.sum(1) >= begins.sum(1))
    xpos = columns.strings("xpos")
    for word, relation in enumerate(columns.strings("deprel") if proper.any() else ()):
        head = columns.numbers["head"][word]
        name = relation == "flat" and best[word] and best[head]
        if name and all(proper[i] or xpos[i] == "HYPH" for i in range(head, word + 1)):
            linked[head + 1 : word + 1] = True
    linked[columns.sentence_starts] = False
    starts = np.flatnonzero(~linked).tolist()
    spans = []
    for start, stop in zip(starts, [*starts[1:], len(columns)], strict=True):
        named = any(tag.startswith("NNP") or not tag for tag in xpos[start:stop])
        if named and best[start]:
            mean = kinds[start:stop].mean(0)
            if mean.argmax() > 1 and mean[2:].sum() > _LEAST_CONFIDENCE:
                spans.append((start, stop, _KINDS[mean.argmax()]))
    return [_with_possessive(columns, span) for span in spans]


def _with_possessive(columns: Columns, span: Chunk) -> Chunk:
    """A possessive name that possesses nothing, as in `lunch at Wendy's`, is a business."""
    start, stop, kind = span
    if stop < len(columns) and columns.label("xpos", stop) == "POS":
        owner = columns.numbers["head"][stop]
        if start <= owner < stop and columns.label("deprel", owner) != "nmod:poss":
            return start, stop + 1, "ORG" if kind == "PERSON" else kind
    return span
