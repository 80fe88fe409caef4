"""Rebuild the shipped English model: python training/english DATA_FOLDER"""

import argparse
import hashlib
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import names
import numpy as np
import sources
import teacher
import torch
import vectors
from compounds import with_compounds_whole
from numpy.typing import NDArray

from syntagma.core import container
from syntagma.doc.columns import Columns
from syntagma.neural._kernels.embedding import spelling
from syntagma.neural.training.settings import Corpus, Settings, Vectors
from syntagma.neural.training.trainer import train
from syntagma.tokenize.segmenter import Segmenter

ROOT = Path(__file__).parents[2]
CACHE = ROOT / "build" / "training"


def cached(name: str, key: str, compute: Callable[[], NDArray[np.float32]]) -> NDArray[np.float32]:
    path = CACHE / f"{name}-{hashlib.sha256(key.encode()).hexdigest()[:12]}"
    if not path.exists():
        print(f"Computing {name}", flush=True)
        container.save(path, "array", 1, None, {name: compute()})
    with container.load(path, "array", 1) as (_, arrays):
        return arrays[name]


def labelled(columns: Columns) -> Columns:
    key = "\n".join(columns.words.forms.strings())
    predicted = cached("entities", key, lambda: teacher.probabilities(columns))
    return sources.with_entities(columns, teacher.entities(columns, predicted))


def gather(data: Path) -> tuple[list[Corpus], Vectors]:
    ewt, gum = (sources.treebank(data / f"ud/en_{n}-train.conllu.xz") for n in ("ewt", "gum"))
    gum = sources.with_lemmas_of(gum, ewt)
    ewt, gum = names.corrected(labelled(ewt)), labelled(gum)
    plain = labelled(sources.plain_text(Segmenter.train([ewt, gum], language="en")))
    gum, plain = names.relabelled(gum), names.relabelled(plain)
    labelled_by_people = {
        name: sources.entity_corpus(data / f"ner/{name}-train.conll.xz")
        for name in ("wikigold", "wnut17", "btc")
    }
    renamed = names.with_other_names(
        ewt, [ewt, gum, plain, *labelled_by_people.values()], copies=12
    )
    corpora = [
        Corpus(ewt, 0.9),
        Corpus(gum, 0.8),
        *(Corpus(copy, 0.06, gold_words=False) for copy in renamed),
        Corpus(with_compounds_whole(ewt), 0.15, gold_words=False),
        Corpus(with_compounds_whole(gum), 0.15, gold_words=False),
        Corpus(plain, 0.18, gold_words=False),
        *(Corpus(each, 0.2, gold_words=False) for each in labelled_by_people.values()),
    ]
    counts = Counter(
        spelling(form)
        for each in (ewt, gum, plain, *labelled_by_people.values())
        for form in each.words.forms.strings()
    )
    attested = {word for word, count in counts.items() if count > 1}
    words = sorted(attested | vectors.common_words() | sources.wordnet_words())
    matrix = cached("vectors", "\n".join(words), lambda: vectors.word_vectors(words))
    return corpora, Vectors(words, vectors.weighted(matrix))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds ud/ and ner/")
    parser.add_argument("--output", type=Path, default=ROOT / "src/syntagma/models/en.model")
    parser.add_argument("--epochs", type=int, default=44)
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    CACHE.mkdir(parents=True, exist_ok=True)
    corpora, pretrained = gather(arguments.data)
    model = train(
        corpora,
        language="en",
        settings=Settings(
            epochs=arguments.epochs, dropout=0.3, word_parts=False, entity_caution=2.0
        ),
        dev=sources.treebank(arguments.data / "ud/en_ewt-dev.conllu.xz"),
        vectors=pretrained,
        dictionary=sources.wordnet_dictionary(),
        checkpoint=CACHE / f"{arguments.output.stem}.checkpoint",
        report=lambda report: print(report, flush=True),
    )
    model.save(arguments.output)


if __name__ == "__main__":
    main()
