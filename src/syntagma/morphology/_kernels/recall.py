"""Lemmas that are listed or were found lately. Running text repeats most of its words."""

import cython

MOST_KEPT = cython.declare(cython.Py_ssize_t, 1 << 17)
LONGEST_KEPT = cython.declare(cython.Py_ssize_t, 40)

# All lemmatizers give the same answers, and programs make a new one for each word.
listed = cython.declare(dict, {})
recent = cython.declare(dict, {})  # By tag, and then by word.
kept = cython.declare(cython.Py_ssize_t, 0)


def forget() -> None:
    global kept
    recent.clear()
    kept = 0


@cython.cclass
class Recalling:
    """A subclass has `_listed()`, the lemmas of words with no tag, and `_find(word, pos)`."""

    def lemmatize(self, word: object, pos: object = None) -> str:
        """Return a word's lemma. `pos` is a Penn, UD or WordNet tag; with none, the likeliest."""
        global kept, listed
        if type(word) is not str or not (pos is None or type(pos) is str):
            return self._find(word, pos)  # type: ignore[attr-defined]
        if pos is None:
            listed = listed or self._listed()  # type: ignore[attr-defined]
            if (lemma := listed.get(word)) is not None:
                return lemma
        lemmas: dict[str, str] | None = recent.get(pos)
        if lemmas is not None and (lemma := lemmas.get(word)) is not None:
            return lemma
        lemma = self._find(word, pos)  # type: ignore[attr-defined]
        if len(word) <= LONGEST_KEPT:
            if kept >= MOST_KEPT:
                forget()
            recent.setdefault(pos, {})[word] = lemma
            kept += 1
        return lemma
