"""A treebank with its names exchanged for others."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sources import in_sentences_of

from syntagma.core.strings import Labels
from syntagma.doc.columns import Columns
from syntagma.neural.training.variants import keeping, rewritten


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
