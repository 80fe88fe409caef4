"""The teacher's analyses, kept as CoNLL-U files so that a stopped run goes on from them."""

import hashlib
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import torch

from syntagma.core.writing import write_atomically
from syntagma.doc import conllu_reader, conllu_writer
from syntagma.doc.columns import Columns
from syntagma.doc.words import SURE_START, Words
from syntagma.neural.annotator import Annotator


class Labeller:
    def __init__(self, teacher: Annotator, folder: Path) -> None:
        self._teacher, self._folder = teacher, folder

    def analysed(self, name: str, text: str, words: Words) -> Columns:
        """Find the sentences, and all the layers."""
        layers = self._teacher.model.description.layers
        return self._run(name, text, words, layers, find_sentences=True)

    def with_entities(self, name: str, treebank: Columns) -> Columns:
        marks = treebank.words.marks.copy()
        marks[treebank.sentence_starts] |= SURE_START
        words = treebank.words._replace(marks=marks)
        found = self._run(name, treebank.text, words, ["entities"], find_sentences=False)
        return replace(treebank, labels={**treebank.labels, "entity": found.labels["entity"]})

    def _run(
        self, name: str, text: str, words: Words, layers: Collection[str], *, find_sentences: bool
    ) -> Columns:
        weights = self._teacher.model.arrays["relation_weights"]
        key = hashlib.sha256(weights.tobytes() + text.encode()).hexdigest()[:12]
        path = self._folder / f"{name}-{key}.conllu"
        if not path.exists():
            print(f"Labelling {name}: {len(words.marks):,} words", flush=True)
            threads = torch.get_num_threads()
            torch.set_num_threads(1)  # Whole batches in parallel waste less than single products.
            with ThreadPoolExecutor(threads) as pool:
                (found,) = self._teacher.annotate(
                    [(text, words)], layers, find_sentences=find_sentences, run_all=pool.map
                )
            torch.set_num_threads(threads)
            with write_atomically(path) as file:
                file.write(conllu_writer.write(found, 0, len(found.sentence_starts)).encode())
        return conllu_reader.parse(path.read_text("utf-8"), str(path))
