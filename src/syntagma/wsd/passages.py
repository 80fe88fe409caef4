"""Tokens as users and corpora give them, analysed by the pipeline's network."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from syntagma.doc.columns import Columns
from syntagma.doc.words import given_sentences
from syntagma.neural.annotator import shipped_annotator
from syntagma.wsd.targets import LAYERS

_ESCAPED = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}"}
_LONGEST_SENTENCE = 100  # More tokens than this are taken for several sentences.


class Passage(NamedTuple):
    """A token such as `took_place` is several words. `firsts` has the first of each token."""

    columns: Columns
    firsts: list[int]

    def words(self, token: int) -> tuple[int, ...]:
        return tuple(range(self.firsts[token], self.firsts[token + 1]))

    def head(self, token: int) -> int:
        first, stop = self.firsts[token], self.firsts[token + 1]
        if stop - first == 1 or self.columns.label("upos", first) in ("VERB", "AUX"):
            return first
        heads = self.columns.numbers["head"]
        return next(word for word in range(first, stop)[::-1] if not first <= heads[word] < stop)


def words_of(token: str) -> list[str]:
    return _ESCAPED.get(token, token).replace("_", " ").split() or ["_"]


def read_sentences(sentences: Iterable[Sequence[str]], *, split: bool = False) -> Passage:
    """Analyse some sentences. With `split`, each may be found to be several."""
    parts = [[words_of(token) for token in sentence] for sentence in sentences]
    given = given_sentences([word for words in each for word in words] for each in parts)
    (columns,) = shipped_annotator("en").annotate([given], LAYERS, find_sentences=split)
    sizes = (len(words) for each in parts for words in each)
    return Passage(columns, [0, *accumulate(sizes)])


def read_tokens(tokens: Sequence[str]) -> Passage:
    return read_sentences([tokens], split=len(tokens) > _LONGEST_SENTENCE)
