"""Choosing lemmas: by lexicon for a word seen before, and by scored edits for any other."""

import unicodedata
from collections.abc import Callable, Collection, Mapping

import cython

from syntagma.morphology.edits import CASINGS, Edit

# The weights of the evidence for an edit, in the units of the network's log scores. The network
# sees only the ends of a word and is far too sure about rare edits, so its doubt has a limit.
LISTED = cython.declare(cython.float, 8)  # The dictionary has the lemma.
ANALOGOUS = cython.declare(cython.float, 3.5)  # Known words with the same ending take the edit.
MOST_DOUBT = cython.declare(cython.float, 3)
LONGEST_ENDING = 7


@cython.ccall
def fold(word: str) -> str:
    """Return the spelling by which a word is looked up and edited."""
    folded: str = word.lower()
    return folded if folded.isascii() else folded.replace("’", "'")


@cython.ccall
def set_case(lemma: str, word: str, casing: cython.Py_ssize_t) -> str:
    """Give a lower-case lemma of `word` the casing at that index of `CASINGS`."""
    if casing == 0:
        return lemma
    if casing == 2:
        return lemma.capitalize()
    if casing == 3:
        return lemma.upper()
    folded = fold(word)
    if folded == lemma:
        return word
    shared: cython.Py_ssize_t = 0
    while shared < min(len(word), len(lemma)) and folded[shared] == lemma[shared]:
        shared += 1
    return word[:shared] + lemma[shared:]


@cython.ccall
def is_doubled(word: str) -> cython.bint:
    """Recognise a word like `buku-buku`."""
    half: cython.Py_ssize_t = len(word) // 2
    return half > 1 and word[half] == "-" and word[:half] == word[half + 1 :]


@cython.final
@cython.cclass
class TagLemmas:
    """What is known about the lemmas of the words that have one tag."""

    lexicon: dict[str, str]
    edits: list[tuple[int, str, str, str, str]]
    endings: dict[str, int]  # The index in `edits` of the usual edit for an ending.
    dictionary: frozenset[str]
    inflected: frozenset[str]
    analyse: object  # Gives a word's morphemes, if those are the lemmas.
    halves: cython.bint  # Whether a doubled word has the lemma of its half.

    def __init__(
        self,
        lexicon: Mapping[str, str],
        edits: Mapping[int, Edit],
        endings: Mapping[str, int],
        dictionary: Collection[str],
        analyse: Callable[[str], str] | None = None,
        halves: bool = False,
    ) -> None:
        self.analyse, self.halves = analyse, halves
        self.lexicon, self.endings = dict(lexicon), dict(endings)
        self.edits = [(column, *edit) for column, edit in edits.items()]
        self.dictionary = frozenset(dictionary)
        self.inflected = frozenset(lexicon.values() if len(edits) > 1 else ())

    @cython.cfunc
    def usual_edit(self, word: str) -> cython.Py_ssize_t:
        length: cython.Py_ssize_t
        for length in range(min(len(word), LONGEST_ENDING) if self.endings else 0, 0, -1):
            index = self.endings.get(word[len(word) - length :])
            if index is not None:
                return index
        return -1

    @cython.cfunc
    @cython.boundscheck(True)
    def guess(
        self, word: str, scores: cython.const[cython.float][:, ::1], row: cython.Py_ssize_t
    ) -> str:
        if self.analyse is not None:
            return self.analyse(word)  # type: ignore[operator]
        if self.halves and is_doubled(word):
            word = word[: len(word) // 2]
            if word in self.lexicon:
                return self.lexicon[word]
        column: cython.Py_ssize_t
        old_prefix: str
        old_suffix: str
        likeliest: cython.float = -1e30
        for edit in self.edits:
            column = edit[0]
            likeliest = max(likeliest, scores[row, column])
        usual = self.usual_edit(word)
        best = word
        top: cython.float = -1e30
        for index in range(len(self.edits)):
            column, old_prefix, new_prefix, old_suffix, new_suffix = self.edits[index]
            stop = len(word) - len(old_suffix)
            if (
                stop >= len(old_prefix)
                and word.endswith(old_suffix)
                and word.startswith(old_prefix)
            ):
                lemma = new_prefix + word[len(old_prefix) : stop] + new_suffix
                doubt = likeliest - scores[row, column]
                score = (index == usual) * ANALOGOUS - MOST_DOUBT * doubt / (doubt + 1)
                if lemma in self.dictionary:  # `fined` is less likely `fin`, which has `finned`.
                    score += LISTED * (0.6 if lemma in self.inflected and lemma != word else 1)
                    # With `shinning` for `shin`, no analogy outweighs a listed `shine`.
                    doubled = lemma + lemma[len(lemma) - 1 :] + old_suffix
                    if old_suffix and self.lexicon.get(doubled) == lemma:
                        score = LISTED * 0.6
                if lemma and score > top:
                    best, top = lemma, score
        return best


@cython.boundscheck(True)
def choose_lemmas(
    by_tag: list[TagLemmas],
    forms: list[str],
    codes: cython.const[cython.int][::1],
    tags: cython.const[cython.int][::1],
    windows: cython.const[cython.int][:, ::1],
    scores: cython.const[cython.float][:, ::1],
    casing_column: cython.Py_ssize_t,
    lemmas: list[str],
) -> None:
    """Set `lemmas` for the words of the `windows`, to which the rows of `scores` belong in turn."""
    casings: cython.Py_ssize_t = len(CASINGS)
    row: cython.Py_ssize_t = 0
    for i in range(windows.shape[0]):
        for word in range(windows[i, 0], windows[i, 1]):
            known: TagLemmas = by_tag[tags[word]]
            form: str = forms[codes[word]]
            if not form.isascii() and len(form) < 100:
                form = unicodedata.normalize("NFC", form)
            folded = fold(form)
            lemma: str | None = known.lexicon.get(folded)
            if lemma is None:
                lemma = known.guess(folded, scores, row)
            best: cython.Py_ssize_t = 0
            for casing in range(1, casings):
                if scores[row, casing_column + casing] > scores[row, casing_column + best]:
                    best = casing
            lemmas[word] = form if lemma == form and not best else set_case(lemma, form, best)
            row += 1
