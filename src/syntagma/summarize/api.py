"""The calls that make a summary."""

import math
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from syntagma.core.checks import check_count, check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.core.rows import Rows
from syntagma.summarize import ranking
from syntagma.summarize.choosing import CHOSEN, choose
from syntagma.summarize.reading import count_words, language_of, sentence_bounds, term_matrix
from syntagma.summarize.results import Sentence, Step, Summary, Writing, joined

if TYPE_CHECKING:
    from syntagma.core.writing import StrPath
    from syntagma.doc import Doc
    from syntagma.pretrained import Generator

METHODS = ("textrank", "lsa", "abstractive")

_USUAL_RATIO, _USUAL_MOST = 0.2, 10
_UNFINISHED = 0.5  # A heading shares many words with its text, but states nothing.


def summarize(
    text: "str | Doc",
    sentences: int | None = None,
    *,
    ratio: float | None = None,
    words: int | None = None,
    method: str | None = None,
    language: str | None = None,
    diversity: float = 0.3,
    model: "StrPath | Generator | None" = None,
) -> Summary:
    """Return a summary of so many `sentences`, of a `ratio` of them, or of at most so many `words`.

    Otherwise it has a fifth of the sentences, up to ten. `method` is textrank, lsa, or abstractive,
    which naming a `model` implies. `diversity`, from 0 to under 1, is how much a sentence loses by
    its likeness to one that was taken. The `language` is detected unless it is given.

    >>> summarize("Kucing suka ikan. Kucing dan anjing suka bermain. Anjing menjaga rumah.")
    Summary(textrank, Indonesian, 'Kucing dan anjing suka bermain.')
    """
    return _run(text, sentences, ratio, words, method, language, diversity, model)[0]


def steps(
    text: "str | Doc",
    sentences: int | None = None,
    *,
    ratio: float | None = None,
    words: int | None = None,
    method: str | None = None,
    language: str | None = None,
    diversity: float = 0.3,
    model: "StrPath | Generator | None" = None,
) -> Rows[Any]:
    """Return each sentence that `summarize` takes or passes over, or each chunk that it rewrites.

    >>> [step.outcome for step in steps("Cats eat fish. Cats eat fish! Dogs eat meat.", 3)]
    ['chosen', 'chosen', 'repeats']
    """
    return _run(text, sentences, ratio, words, method, language, diversity, model)[1]


def textrank(text: "str | Doc", sentences: int | None = None, **settings: Any) -> Summary:
    """`summarize` by the sentences that are most like the others."""
    return summarize(text, sentences, method="textrank", **settings)


def lsa(text: "str | Doc", sentences: int | None = None, **settings: Any) -> Summary:
    """`summarize` by the sentences that weigh most in the text's main topics."""
    return summarize(text, sentences, method="lsa", **settings)


def abstractive(text: "str | Doc", sentences: int | None = None, **settings: Any) -> Summary:
    """`summarize` in a pretrained model's own words. This needs the `pretrained` extra."""
    return summarize(text, sentences, method="abstractive", **settings)


def _run(
    given: Any,
    count: int | None,
    ratio: float | None,
    words: int | None,
    method: str | None,
    named: str | None,
    diversity: float,
    model: Any,
) -> tuple[Summary, Rows[Any]]:
    method = check_settings(count, ratio, words, method, diversity, model)
    text = _text_of(given)
    language = language_of(text, named)
    if method == "abstractive":
        from syntagma.summarize.writing import write

        words = words if ratio is None else math.ceil(ratio * count_words(text))
        written, rounds = write(text, language, model, count, words)
        return Summary(written, [], method, *language), Rows(Writing._fields, rounds)
    if isinstance(given, str) or not hasattr(given, "sentences"):
        bounds = sentence_bounds(text, language)
    else:
        bounds = [(sentence.start, sentence.end) for sentence in given.sentences]
    texts = [text[start:end] for start, end in bounds]
    if not texts:
        return Summary("", [], method, *language), Rows(Step._fields)
    if count is None and words is None:
        count = max(1, int((ratio or _USUAL_RATIO) * len(texts) + 0.5))
        count = count if ratio else min(count, _USUAL_MOST)
    terms, is_new = term_matrix(texts, language)
    scores = np.zeros(len(texts))
    if is_new.any():  # If its copies counted, a page's header would win.
        ranks = (ranking.textrank if method == "textrank" else ranking.lsa)(terms[is_new])
        scores[is_new] = ranks.clip(1e-4 * ranks.max())
    scores *= [_UNFINISHED if each[-1].isalnum() else 1 for each in texts]
    scores = (scores / (scores.max() or 1)).round(5)  # So that the earlier of equals wins.
    tried = list(choose(texts, terms, scores, diversity, count or len(texts), words))
    taken = sorted(step.number for step in tried if step.outcome == CHOSEN)
    if not taken:
        least = min(map(count_words, texts))
        cause = f"no sentence fits in {words} words, since the shortest has {least:,}"
        raise ArgumentError(cause, fix="Allow more")
    sentences = [Sentence(texts[i], i, *bounds[i], float(scores[i])) for i in taken]
    summary = Summary(joined([texts[i] for i in taken]), sentences, method, *language)
    return summary, Rows(Step._fields, tried)


def check_settings(
    count: object, ratio: object, words: object, method: str | None, diversity: object, model: Any
) -> str:
    """Return the method."""
    if sum(limit is not None for limit in (count, ratio, words)) > 1:
        raise ArgumentError("sentences, ratio and words each set the length", fix="Give only one")
    for name, limit in (("sentences", count), ("words", words)):
        if limit is not None:
            check_count(name, limit)
    if ratio is not None and not (isinstance(ratio, Real) and 0 < float(ratio) <= 1):
        raise ArgumentError(f"ratio is {ratio!r}", fix="Give a share above 0 and up to 1, as 0.2")
    if not (isinstance(diversity, Real) and 0 <= float(diversity) < 1):
        raise ArgumentError(f"diversity is {diversity!r}", fix="Give a number from 0 to under 1")
    chosen = str(method or ("textrank" if model is None else "abstractive")).lower()
    if chosen not in METHODS:
        raise ArgumentError(f"there is no method {method!r}", fix=choices(chosen, METHODS))
    if model is not None and chosen != "abstractive":
        raise ArgumentError(f"{chosen} uses no model", fix="Leave out the method or the model")
    return chosen


def _text_of(given: object) -> str:
    if isinstance(given, list | tuple):
        fix = "Join them into one string, or summarize each"
        raise ArgumentTypeError("expected one text, but got several", fix=fix)
    return check_text(getattr(given, "text", given))
