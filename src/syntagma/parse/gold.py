"""A dependency treebank, in the forms that users have it, as what an oracle reads."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError
from syntagma.corpus.treebanks import check_heads, sentence_id
from syntagma.doc import Doc, Sentence
from syntagma.doc.columns import Columns
from syntagma.doc.words import ROOT
from syntagma.parse import oracles
from syntagma.parse.dependencygraph import DependencyGraph, doc_of

Treebank = Doc | Iterable[Doc | Sentence | DependencyGraph]

MOST_RELATIONS = 2_000


def columns_of(treebank: Treebank) -> list[Columns]:
    is_one = isinstance(treebank, Doc | Sentence | str) or not isinstance(treebank, Iterable)
    items: list[Any] = [treebank] if is_one else list(treebank)
    if not all(isinstance(each, Doc | Sentence | DependencyGraph) for each in items):
        fix = "Read it with read_conllu or DependencyGraph.load"
        raise ArgumentTypeError("expected a treebank: documents, sentences or graphs", fix=fix)
    loose = [each for each in items if not isinstance(each, Doc)]
    graphs = [DependencyGraph.of(each) if isinstance(each, Sentence) else each for each in loose]
    parts = [each.columns for each in [*items, doc_of(graphs)] if isinstance(each, Doc) and each]
    if not parts:
        raise ArgumentError("the treebank has no sentences")
    for part in parts:
        part.require("head", "dependencies")
        check_heads(part, part.source or "the treebank")
    return parts


def relations_of(parts: Sequence[Columns]) -> list[str]:
    roots: Counter[str] = Counter()
    others: set[str] = set()
    for part in parts:
        names = np.array(part.strings("deprel"), object)
        roots.update(names[part.numbers["head"] == ROOT])
        others.update(names[part.numbers["head"] != ROOT])
    if len(others) > MOST_RELATIONS:
        raise LimitError(f"there are over {MOST_RELATIONS:,} relations", fix="Check the columns")
    return [max(roots, key=roots.__getitem__, default=""), *sorted(others or ["dep"])]


def oracle_rows(parts: Sequence[Columns], relations: list[str], uncross: bool) -> Iterator[Any]:
    numbers = {name: number for number, name in enumerate(relations)}
    for part in parts:
        heads, names = part.numbers["head"].tolist(), part.strings("deprel")
        for count, (start, stop) in enumerate(part.sentence_bounds()):
            place = f"{part.source or 'the treebank'}, sentence {sentence_id(part, count)}"
            own = [0 if head == ROOT else head - start + 1 for head in heads[start:stop]]
            codes = [
                head and numbers[name] for head, name in zip(own, names[start:stop], strict=True)
            ]
            yield from oracles.table(own, codes, place, uncross=uncross)
