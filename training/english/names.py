"""Text that teaches names."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from sources import Gold, in_sentences_of

from syntagma.core.strings import Labels
from syntagma.doc.columns import Columns
from syntagma.neural.training.settings import Corpus
from syntagma.neural.training.variants import keeping, recased, rewritten


def mixture(gold: Gold, labelled: Mapping[str, Columns]) -> list[Corpus]:
    """Return mostly sentences with a name, labelled with entities and UPOS alone."""
    ewt, gum = _tags_alone(gold.ewt), _tags_alone(gold.gum)
    renamed = with_other_names(gold.ewt, [*gold, *labelled.values()], copies=24)
    corpora = [Corpus(ewt, 0.8), Corpus(gum, 0.3)]
    corpora += [Corpus(_tags_alone(copy), 0.08, by_model=True) for copy in renamed]
    for text in map(_tags_alone, labelled.values()):
        named = in_sentences_of(text, np.flatnonzero(np.equal(text.strings("upos"), "PROPN")))
        corpora += [
            Corpus(keeping(text, named), 0.45, by_model=True),
            Corpus(recased(keeping(text, named), str.lower), 0.06, by_model=True),
            Corpus(keeping(text, ~named), 0.06, by_model=True),
        ]
    return corpora


def _tags_alone(text: Columns) -> Columns:
    return replace(
        text, labels={name: text.labels[name] for name in ("upos", "entity")}, numbers={}
    )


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
    kept = in_sentences_of(columns, [start for start, _, _ in spans])
    rng = random.Random(0)
    for _ in range(copies):
        forms, lemmas = columns.words.forms.strings(), columns.strings("lemma")
        for start, stop, kind in spans:
            name = rng.choice(choices[kind, stop - start])
            lower = forms[start].islower()
            forms[start:stop] = lemmas[start:stop] = [w.lower() if lower else w for w in name]
        renamed = rewritten(columns, forms, columns.words.marks)
        yield keeping(replace(renamed, labels={**columns.labels, "lemma": Labels.of(lemmas)}), kept)
