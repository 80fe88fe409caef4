"""The metrics of the CoNLL 2018 shared task, for an analysis that started from raw text."""

import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from syntagma.core.arrays import offsets_of
from syntagma.core.errors import ArgumentError
from syntagma.doc.columns import Columns
from syntagma.doc.words import NEW_PARAGRAPH, ROOT
from syntagma.metrics.scores import Score, Scores

_UNIVERSAL_FEATURES = frozenset("""
    PronType NumType Poss Reflex Foreign Abbr Gender Animacy Number Case Definite Degree VerbForm
    Mood Tense Aspect Voice Evident Polarity Person Polite
""".split())  # fmt: skip


class _Token(NamedTuple):
    """A surface token. Its offsets leave out white space, so two spacings of a text agree."""

    start: int
    end: int
    words: range


def raw_text(gold: Columns) -> str:
    """Return a treebank's sentences joined by spaces, with a blank line before each paragraph."""
    pieces: list[str] = []
    for start, stop in gold.sentence_bounds():
        pieces += (
            "\n\n" if gold.words.marks[start] & NEW_PARAGRAPH else " ",
            gold.text_between(start, stop),
        )
    return "".join(pieces[1:])


def score_treebank(gold: Columns, predicted: Columns) -> Scores:
    """Score whichever columns both have. The texts must be the same but for white space."""
    if "".join(gold.text.split()) != "".join(predicted.text.split()):
        raise ArgumentError("the gold and the predicted analysis are of different texts")
    expected, found = _tokens(gold), _tokens(predicted)
    pairs = list(_aligned_words(expected, found, gold, predicted))
    scores = Scores(
        Tokens=Score.of({token[:2] for token in expected}, {token[:2] for token in found}),
        Sentences=Score.of(_sentences(gold, expected), _sentences(predicted, found)),
        Words=Score(len(pairs), len(predicted), len(gold)),
    )

    def agreeing(column: str, among: list[tuple[int, int]]) -> list[tuple[int, int]]:
        right, guess = _compared(gold, column), _compared(predicted, column)
        unscored = column == "lemma"  # A word without a gold lemma cannot be got wrong.
        return [(i, j) for i, j in among if right[i] == guess[j] or (unscored and not right[i])]

    for name, column in {
        "UPOS": "upos",
        "XPOS": "xpos",
        "UFeats": "feats",
        "Lemmas": "lemma",
    }.items():
        if column in gold.labels and column in predicted.labels:
            scores[name] = Score(len(agreeing(column, pairs)), len(predicted), len(gold))
    if "head" in gold.numbers and "head" in predicted.numbers:
        heads, guesses = gold.numbers["head"].tolist(), predicted.numbers["head"].tolist()
        counterpart = {ROOT: ROOT, **dict(pairs)}
        attached = [(i, j) for i, j in pairs if counterpart.get(heads[i]) == guesses[j]]
        scores["UAS"] = Score(len(attached), len(predicted), len(gold))
        scores["LAS"] = Score(len(agreeing("deprel", attached)), len(predicted), len(gold))
    if "entity" in gold.labels and "entity" in predicted.labels:
        right = _entities(gold, expected)
        kinds = {kind for _, _, kind in right}
        scores["Entities"] = Score.of(
            right, {e for e in _entities(predicted, found) if e[2] in kinds}
        )
    return scores


def _compared(columns: Columns, name: str) -> list[str]:
    """Return a column less what the metrics ignore, such as subtypes and a language's features."""
    values = columns.strings(name)
    if name == "deprel":
        return [value.partition(":")[0] for value in values]
    if name == "lemma":
        return [unicodedata.normalize("NFC", value) for value in values]
    if name == "feats":
        kept = {
            value: "|".join(
                sorted(f for f in value.split("|") if f.partition("=")[0] in _UNIVERSAL_FEATURES)
            )
            for value in set(values)
        }
        return [kept[value] for value in values]
    return values


def _tokens(columns: Columns) -> list[_Token]:
    visible = offsets_of(not character.isspace() for character in columns.text)
    starts, ends = visible[columns.words.starts].tolist(), visible[columns.words.ends].tolist()
    bounds = columns.surface_bounds(0, len(columns))
    return [_Token(starts[first], ends[stop - 1], range(first, stop)) for first, stop in bounds]


def _owners(tokens: list[_Token]) -> list[_Token]:
    return [token for token in tokens for _ in token.words]


def _sentences(columns: Columns, tokens: list[_Token]) -> set[tuple[int, int]]:
    owners = _owners(tokens)
    return {(owners[i].start, owners[j - 1].end) for i, j in columns.sentence_bounds()}


def _entities(columns: Columns, tokens: list[_Token]) -> set[tuple[int, int, str]]:
    """Return each entity as offsets of words, since `Ana` in `Ana's` is not all of its token."""
    owners, words = _owners(tokens), columns.words

    def offset(word: int, position: int) -> int:
        return owners[word].start + position - int(words.starts[owners[word].words.start])

    return {
        (offset(i, int(words.starts[i])), offset(j - 1, int(words.ends[j - 1])), kind)
        for i, j, kind in columns.entities(0, len(columns))
    }


def _aligned_words(
    expected: Sequence[_Token], found: Sequence[_Token], gold: Columns, predicted: Columns
) -> Iterator[tuple[int, int]]:
    """Pair words by their offsets or, wherever there is a multiword token, by their forms."""
    right, guess = ([f.lower() for f in c.words.forms.strings()] for c in (gold, predicted))
    i = j = 0
    while i < len(expected) and j < len(found):
        first, other = i, j
        i, j = i + 1, j + 1
        while expected[i - 1].end != found[j - 1].end:  # Go on to the next boundary in both.
            if expected[i - 1].end < found[j - 1].end and i < len(expected):
                i += 1
            elif j < len(found):
                j += 1
            else:
                break
        a = range(expected[first].words.start, expected[i - 1].words.stop)
        b = range(found[other].words.start, found[j - 1].words.stop)
        if len(a) > i - first or len(b) > j - other:
            matcher = SequenceMatcher(None, right[a.start : a.stop], guess[b.start : b.stop], False)
            for x, y, size in matcher.get_matching_blocks():
                yield from zip(a[x : x + size], b[y : y + size], strict=True)
        elif len(a) == len(b) == 1:
            yield a[0], b[0]
