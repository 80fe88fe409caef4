"""Pretrained text models beside Transformers at its defaults: speed, and accuracy on a sample.

Transformers 5 has no pipeline for answering or translating, so there the model is called as its
manual shows. `python benchmarks/pretrained_models.py N` takes N times as many examples.
"""

import json
import lzma
import os
import re
import string
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import sacrebleu
import torch
import transformers
from timing import HEADER, Comparison, seconds, show

from syntagma import pretrained

SENTIMENT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
READER = "distilbert/distilbert-base-cased-distilled-squad"
TRANSLATOR = "google-t5/t5-small"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
PREFIX = "translate English to German: "


def _read(name):
    return lzma.decompress((Path(os.environ["SYNTAGMA_DATA"]) / name).read_bytes()).decode()


def _table(name):
    return [line.split("\t") for line in _read(name).splitlines()]


def _sample(items, size):
    return items[:: max(1, len(items) // size)][:size]


def _f1(found, wanted):
    def words(text):
        bare = "".join(c for c in text.lower() if c not in string.punctuation)
        return Counter(re.sub(r"\b(a|an|the)\b", " ", bare).split())

    one, other = words(found), words(wanted)
    return 2 * (one & other).total() / (one.total() + other.total() or 1)


def sentiment(scale):
    labels, texts = zip(*_sample(_table("classify/sst2-dev.tsv.xz"), 150 * scale), strict=True)
    ours = pretrained.Classifier.load(SENTIMENT, threads=1)
    theirs = transformers.pipeline("text-classification", SENTIMENT)

    def accuracy(found):
        return 100 * np.mean([a[:3].lower() == b for a, b in zip(found, labels, strict=True)])

    return (
        "SST-2, DistilBERT, accuracy",
        list(texts),
        lambda some: [ours.labels[i] for i in ours.probabilities(some).argmax(1)],
        lambda some: [each["label"] for each in theirs(some)],
        accuracy,
    )


def answering(scale):
    questions = [
        ((question["question"], paragraph["context"]), question["answers"][0]["text"])
        for article in json.loads(_read("qa/xquad_en-dev.json.xz"))["data"]
        for paragraph in article["paragraphs"]
        for question in paragraph["qas"]
    ]
    pairs, wanted = zip(*_sample(questions, 50 * scale), strict=True)
    ours = pretrained.Reader.load(READER, threads=1)
    _, model, tokenizer = pretrained.load(READER, "answering")

    def answer(question, passage):
        inputs = tokenizer(
            question, passage, truncation=True, return_offsets_mapping=True, return_tensors="pt"
        )
        offsets = inputs.pop("offset_mapping")[0]
        with torch.inference_mode():
            output = model(**inputs)
        outside = torch.tensor([-1e4 * (text != 1) for text in inputs.sequence_ids()])
        sums = (output.start_logits[0] + outside)[:, None] + output.end_logits[0] + outside
        allowed = torch.ones_like(sums).triu().tril(14).bool()
        first, last = divmod(int(sums.masked_fill(~allowed, -1e9).argmax()), len(sums))
        return passage[offsets[first][0] : offsets[last][1]]

    return (
        "XQuAD, DistilBERT, F1",
        list(pairs),
        lambda some: [each.text for each in ours.answers(some)],
        lambda some: [answer(*pair) for pair in some],
        lambda found: 100 * np.mean([*map(_f1, found, wanted)]),
    )


def translating(scale):
    sample = _sample(_table("mt/multi30k-dev.tsv.xz"), 20 * scale)
    ours = pretrained.Generator.load(TRANSLATOR, threads=1)
    _, model, tokenizer = pretrained.load(TRANSLATOR, "text-to-text")
    usual = {"num_beams": 4, "early_stopping": True, "max_length": 300}  # The model's, for this.

    def translate(text):
        ids = model.generate(**tokenizer(PREFIX + text, return_tensors="pt"), **usual)
        return tokenizer.decode(ids[0], skip_special_tokens=True)

    return (
        "Multi30k to German, T5-small, 4 beams, BLEU",
        [row[0] for row in sample],
        lambda some: ours.generate(some, prefix=PREFIX, beams=4),
        lambda some: [*map(translate, some)],
        lambda found: sacrebleu.corpus_bleu(found, [[row[1] for row in sample]]).score,
    )


def encoding(scale):
    labels, texts = zip(*_sample(_table("classify/sst2-dev.tsv.xz"), 300 * scale), strict=True)
    ours = pretrained.Encoder.load(ENCODER, threads=1)
    theirs = transformers.pipeline("feature-extraction", ENCODER, return_tensors=True)

    def accuracy(found):
        """Of giving each sentence the label of the nearer class's mean, without itself."""
        vectors = np.array(found) / np.linalg.norm(found, axis=1, keepdims=True)
        vectors -= vectors.mean(0)
        signs = np.where(np.array(labels) == "pos", 1, -1)
        products = vectors @ vectors.T
        return 100 * np.mean((products @ signs - products.diagonal() * signs) * signs > 0)

    return (
        "SST-2 by nearest mean, MiniLM vectors, accuracy",
        list(texts),
        lambda some: list(ours.texts(some)),
        lambda some: [states[0].mean(0).numpy() for states in theirs(some)],
        accuracy,
    )


def _measured(task, inputs, ours, theirs, score):
    ours(inputs[:2]), theirs(inputs[:2])
    found, wanted = [], []
    peer = seconds(lambda: wanted.extend(theirs(inputs)))  # It takes one at a time in any case.
    for how, work in [
        ("one call", lambda: found.extend(ours(inputs))),
        ("a call for each", lambda: found.extend(ours([each])[0] for each in inputs)),
    ]:
        found.clear()
        name = f"{task}; {len(inputs)} in {how}"
        timed = Comparison(name, seconds(work), "Transformers", peer, amount=len(inputs))
        yield [*timed.cells(), f"{score(found):.1f}", f"{score(wanted):.1f}"]


def rows(scale=1, tasks=(sentiment, answering, translating, encoding)) -> Iterator[list[str]]:
    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    yield [*HEADER, "Our score", "Its score"]
    for task in tasks if "SYNTAGMA_DATA" in os.environ else ():
        yield from _measured(*task(scale))


if __name__ == "__main__":
    show(rows(int(sys.argv[1]) if sys.argv[1:] else 1))
