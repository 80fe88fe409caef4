"""The names in a treebank: correcting their labels, and exchanging them for others."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import sources

from syntagma.core.strings import Labels
from syntagma.doc.columns import Columns
from syntagma.neural.training.variants import keeping, rewritten


def _corrections() -> dict[tuple[str, ...], str]:
    listed, kind = {}, ""
    for line in Path(__file__).with_name("corrections.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            listed |= {tuple(name.split()): kind for name in line.split(" | ")}
    return listed


def corrected(columns: Columns) -> Columns:
    """Apply the listed corrections wherever a listed name is not just part of a longer entity."""
    listed = _corrections()
    forms, xpos = columns.words.forms.strings(), columns.strings("xpos")
    owners: list[tuple[int, int, str] | None] = [None] * len(columns)
    for span in columns.entities(0, len(columns)):
        owners[span[0] : span[1]] = [span] * (span[1] - span[0])
    start = 0
    while start < len(forms):
        stop = next((j for j in range(start + 8, start, -1) if tuple(forms[start:j]) in listed), 0)
        stop = min(stop, len(forms))
        touched = {owner for owner in owners[start:stop] if owner}
        inside = any(i <= start and stop <= j and j - i > stop - start for i, j, _ in touched)
        if stop and not inside and any(tag.startswith("NNP") for tag in xpos[start:stop]):
            for i, j, _ in touched:
                owners[i:j] = [None] * (j - i)
            kind = listed[tuple(forms[start:stop])]
            owners[start:stop] = [None if kind == "O" else (start, stop, kind)] * (stop - start)
            start = stop
        else:
            start += 1
    return sources.with_entities(columns, sorted({owner for owner in owners if owner}))


def relabelled(columns: Columns) -> Columns:
    """Apply the corrections to whole entities alone, for a corpus that they were not made for."""
    listed, forms = _corrections(), columns.words.forms.strings()
    found = columns.entities(0, len(columns))
    spans = [(i, j, listed.get(tuple(forms[i:j]), kind)) for i, j, kind in found]
    return sources.with_entities(columns, [span for span in spans if span[2] != "O"])


def with_other_names(columns: Columns, pool: Sequence[Columns], copies: int) -> Iterator[Columns]:
    """Yield copies in which each name is another of its kind, so that context has to be learned.

    Only the sentences with a name are kept: the rest would teach nothing new.
    """
    others = defaultdict(set)
    for corpus in pool:
        forms = corpus.words.forms.strings()
        for start, stop, kind in corpus.entities(0, len(corpus)):
            if all(form.isalpha() and form[0].isupper() for form in forms[start:stop]):
                others[kind, stop - start].add(tuple(forms[start:stop]))
    choices = {key: sorted(found) for key, found in others.items()}
    upos, xpos = columns.strings("upos"), columns.strings("xpos")
    spans = [
        (start, stop, kind)
        for start, stop, kind in columns.entities(0, len(columns))
        if set(zip(upos[start:stop], xpos[start:stop], strict=True)) == {("PROPN", "NNP")}
        and (kind, stop - start) in choices
    ]
    sentences = columns.sentence_starts.searchsorted(np.arange(len(columns)), "right")
    kept = np.isin(sentences, sentences[[start for start, _, _ in spans]])
    rng = random.Random(0)
    for _ in range(copies):
        forms, lemmas = columns.words.forms.strings(), columns.strings("lemma")
        for start, stop, kind in spans:
            name = rng.choice(choices[kind, stop - start])
            lower = forms[start].islower()
            forms[start:stop] = lemmas[start:stop] = [w.lower() if lower else w for w in name]
        renamed = rewritten(columns, forms, columns.words.marks)
        yield keeping(replace(renamed, labels={**columns.labels, "lemma": Labels.of(lemmas)}), kept)
