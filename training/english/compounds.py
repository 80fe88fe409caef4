"""A treebank with hyphenated words whole, as `word_tokenize` gives them to `pos_tag`."""

from dataclasses import replace

import numpy as np

from syntagma.core.strings import Labels
from syntagma.doc.columns import Columns
from syntagma.doc.words import GLUED_AFTER, GLUED_BEFORE
from syntagma.neural.training.variants import keeping, pretokenized, rewritten

_ADJECTIVE = {"upos": "ADJ", "xpos": "JJ", "feats": "Degree=Pos"}


def with_compounds_whole(columns: Columns) -> Columns:
    """Return the sentences that have a hyphenated word, each such word merged into its head."""
    forms, heads = columns.words.forms.strings(), columns.numbers["head"].copy()
    labels = {name: columns.strings(name) for name in ("upos", "xpos", "feats", "deprel", "lemma")}
    glued = (columns.words.marks & (GLUED_BEFORE | GLUED_AFTER)) == GLUED_BEFORE | GLUED_AFTER
    kept = np.zeros(len(columns), bool)
    for start, stop in columns.sentence_bounds():
        merged = []
        first = start
        while first < stop:
            last = first
            while last + 2 < stop and forms[last + 1] == "-" and glued[last + 1]:
                last += 2
            tops = [word for word in range(first, last + 1) if not first <= heads[word] <= last]
            if last > first and len(tops) == 1:
                _merge(range(first, last + 1), tops[0], forms, labels)
                own = heads[start:stop]
                own[(own >= first) & (own <= last)] = tops[0]
                merged += [word for word in range(first, last + 1) if word != tops[0]]
            first = last + 1
        kept[start:stop] = bool(merged)
        kept[merged] = False
    annotated = replace(
        rewritten(columns, forms, columns.words.marks),
        labels={name: Labels.of(values) for name, values in labels.items()},
        numbers={"head": heads},
    )
    return pretokenized(keeping(annotated, kept))


def _merge(parts: range, top: int, forms: list[str], labels: dict[str, list[str]]) -> None:
    lemmas = labels["lemma"]
    modifies = labels["deprel"][top] in ("amod", "compound") and labels["upos"][top] != "PROPN"
    whole = "".join(forms[word] for word in parts)
    lemmas[top] = whole.lower() if modifies else "".join(lemmas[word] for word in parts)
    forms[top] = whole
    if modifies:  # As the Penn Treebank tags `long-term` and `self-driving`.
        labels["deprel"][top] = "amod"
        for name, value in _ADJECTIVE.items():
            labels[name][top] = value
