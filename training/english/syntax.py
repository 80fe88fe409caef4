"""What a treebank's gold trees say about the entities that the teacher found in it."""

import numpy as np
from numpy.typing import NDArray

from syntagma.doc.columns import Columns
from syntagma.tagsets import Chunk

OUTSIDE, MISCELLANEOUS, PERSON = range(3)  # The first columns of the teacher's kinds.

_BETWEEN_NAMES = ("appos", "list", "obl", "parataxis", "vocative", "nmod:unmarked")
_COMPANY_ENDINGS = ("inc", "corp", "llc", "ltd", "l.p", "llp", "co")


def correct_kinds(columns: Columns, kinds: NDArray[np.float32]) -> None:
    forms, relations = columns.words.forms.strings(), columns.strings("deprel")
    proper = np.array(columns.strings("upos")) == "PROPN"
    # CoNLL calls the `US` of `US troops` miscellaneous. Its other uses say what it is.
    words = np.flatnonzero(proper)
    usual = np.zeros((len(columns.words.forms.names), kinds.shape[1]))
    np.add.at(usual, columns.words.forms.codes[words], kinds[words])
    usual = usual[columns.words.forms.codes[words]]
    kinds[words] += usual / usual.sum(1, keepdims=True)
    kinds[words, MISCELLANEOUS] *= 0.15
    for start, stop in columns.sentence_bounds():
        visible = [word for word in range(start, stop) if forms[word][0].isalnum()]
        for word in visible:
            signs = len(visible) == 1 or relations[word] == "vocative"
            if proper[word] and signs and forms[word].isalpha():  # A greeting or a signature.
                kinds[word, PERSON] += 1.5
    kinds /= kinds.sum(1, keepdims=True)


def correct_links(columns: Columns, linked: NDArray[np.bool_], best: NDArray[np.intp]) -> None:
    """Part names that are only side by side, and join the words of one `flat` name."""
    forms, relations = columns.words.forms.strings(), columns.strings("deprel")
    upos, heads = columns.strings("upos"), columns.numbers["head"].tolist()
    for word, (relation, head) in enumerate(zip(relations, heads, strict=True)):
        ending = forms[word].lower().rstrip(".") in _COMPANY_ENDINGS
        if relation in _BETWEEN_NAMES and head < word and not ending and best[word]:
            first = word
            while first - 1 > head and first <= heads[first - 1] <= word:
                first -= 1
            linked[first] = False
            linked[first + 1] &= upos[first] != "PUNCT"
    for word, (relation, head) in enumerate(zip(relations, heads, strict=True)):
        name = range(head, word + 1)
        whole = all(upos[i] == "PROPN" or forms[i] in ("-", ",") for i in name)
        if relation == "flat" and whole and best[name].any():
            linked[head + 1 : word + 1] = True


def corrected_spans(columns: Columns, spans: list[Chunk]) -> list[Chunk]:
    """Make businesses of possessive names: `lunch at Wendy's`, and `Ray's Pizza`."""
    heads = columns.numbers["head"]
    corrected: list[Chunk] = []
    for start, stop, kind in spans:
        if corrected and start < corrected[-1][1]:
            continue
        if stop < len(columns) and columns.label("xpos", stop) == "POS":
            owner = heads[stop]
            owned = heads[owner] if columns.label("deprel", owner) == "nmod:poss" else stop
            named = all(columns.label("upos", i) == "PROPN" for i in range(stop + 1, owned + 1))
            if start <= owner < stop <= owned and named and (owned == stop or kind == "PERSON"):
                stop, kind = int(owned) + 1, "ORG" if kind == "PERSON" else kind
        corrected.append((start, stop, kind))
    return corrected
