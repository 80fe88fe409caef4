"""What all translators share: running text goes sentence by sentence, and keeps its layout."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentTypeError, LanguageError, SyntagmaError
from syntagma.tokenize import SentenceTokenizer
from syntagma.translate.languages import is_surely_not
from syntagma.translate.sacre import BLEUScore, Score, bleu, chrf

_PARAGRAPH = re.compile(r"\S[^\n]*(?:\n[^\S\n]*\S[^\n]*)*")
_LINE = re.compile(r"[^\n]+")
_CLOSED = re.compile(r"[.!?:。！？।]\W*$")


class Evaluation(NamedTuple):
    sentences: int
    bleu: BLEUScore
    chrf: Score


@cache
def _splitter(language: str | None) -> SentenceTokenizer:
    try:
        return SentenceTokenizer(language or "und")
    except SyntagmaError:
        return SentenceTokenizer("und")


def _is_wrapped(paragraph: str) -> bool:
    """Tell prose that an editor broke into lines from a sentence or an item on each line."""
    lines = [line.strip() for line in paragraph.split("\n")]
    cuts = sum(b[0].islower() and not _CLOSED.search(a[-8:]) for a, b in pairwise(lines))
    is_prose = not lines[0][0].islower() and bool(_CLOSED.search(lines[-1][-8:]))
    return is_prose and 4 * cuts >= len(lines)


def sentence_spans(text: str, language: str | None, lines: bool) -> Iterator[tuple[int, int]]:
    for paragraph in _PARAGRAPH.finditer(text):
        whole = not lines and _is_wrapped(paragraph[0])
        for unit in [paragraph] if whole else _LINE.finditer(text, *paragraph.span()):
            spans = _splitter(language).span_tokenize(unit[0].replace("\n", " "))
            yield from ((unit.start() + start, unit.start() + end) for start, end in spans)


def check_pairs(pairs: Iterable[Any]) -> list[tuple[str, str]]:
    """Return pairs of strings. A side may be given as a list of words."""
    if isinstance(pairs, str) or not isinstance(pairs, Iterable):
        fix = "Pass a list of them; read_parallel reads them from files"
        raise ArgumentTypeError(f"expected pairs of sentences, but got {pairs!r:.50}", fix=fix)
    checked = []
    given: Iterable[Any] = pairs.items() if isinstance(pairs, dict) else pairs
    for number, pair in enumerate(given, 1):
        try:
            sides = (pair.words, pair.mots) if hasattr(pair, "mots") else pair
            first, second = [] if isinstance(pair, str | dict) else sides
            source, target = (x if isinstance(x, str) else " ".join(x) for x in (first, second))
        except (TypeError, ValueError) as error:
            cause = f"expected a sentence and its translation, but got {pair!r:.50}"
            fix = "Pass pairs of strings; read_parallel reads them from files"
            raise ArgumentTypeError(cause, at=f"pair {number}", fix=fix) from error
        checked.append((check_text(source), check_text(target)))
    return checked


class TranslatorI:
    """`source` and `target` are the codes of its languages, where they are known."""

    source: str | None
    target: str | None

    def _sentences(self, sentences: list[str]) -> list[str]:
        raise NotImplementedError

    def check_language(self, text: str) -> None:
        """Raise an error if a text is clearly not in the source language."""

    def check_languages(self, texts: Sequence[str], places: Sequence[str]) -> None:
        """Check texts as a whole, and alone any that is plainly foreign."""
        pairs = zip(places, texts, strict=True) if texts[1:] else ()
        odd = [(place, text) for place, text in pairs if is_surely_not(self.source, text)]
        for place, text in [*odd, (None, "\n".join(texts))]:
            try:
                self.check_language(text)
            except LanguageError as error:
                raise LanguageError(error.cause, at=place, fix=error.fix) from None

    def translate(self, text: str, *, lines: bool = False) -> str:
        """Translate a text of any length, and keep its paragraphs and lines.

        Only prose that was wrapped in mid-sentence loses its line ends, and with `lines` nothing.
        """
        if isinstance(text, list | tuple):
            raise ArgumentTypeError("expected text, but got a list", fix="Call translate_many")
        return self.translate_many([text], lines=lines)[0]

    def __call__(self, text: str) -> str:
        return self.translate(text)

    def translate_many(self, texts: Iterable[str], *, lines: bool = False) -> list[str]:
        if isinstance(texts, str):
            raise ArgumentTypeError("expected texts, but got one string", fix="Call translate")
        given = [*map(check_text, texts)]
        self.check_languages(given, [f"text {n}" for n in range(1, len(given) + 1)])
        return self._texts(given, lines)

    def _each_sentence(self, text: str, lines: bool) -> list[str]:
        spans = sentence_spans(check_text(text), self.source, lines)
        return [" ".join(text[start:end].split()) for start, end in spans]

    def _texts(self, given: list[str], lines: bool) -> list[str]:
        pieces = []  # Of each text: what is before a sentence, the sentence, and so on.
        for text in given:
            cuts = [0, *(x for span in sentence_spans(text, self.source, lines) for x in span)]
            pieces.append([text[start:end] for start, end in pairwise([*cuts, len(text)])])
        for own in pieces:
            own[1::2] = [" ".join(sentence.split()) for sentence in own[1::2]]
        wanted = [*{s: None for own in pieces for s in own[1::2] if any(map(str.isalpha, s))}]
        done = dict(zip(wanted, self._sentences(wanted), strict=True))
        for own in pieces:
            own[1::2] = [done.get(sentence, sentence) for sentence in own[1::2]]
            if self.target not in ("zh", "ja"):
                own[2:-1:2] = [space or " " for space in own[2:-1:2]]
        return ["".join(own) for own in pieces]

    def evaluate(self, pairs: Iterable[Any]) -> Evaluation:
        """Translate the first of each pair, and score the results against the second."""
        checked = check_pairs(pairs)
        given, wanted = [a for a, _ in checked], [b for _, b in checked]
        self.check_language("\n".join(given))  # A stray foreign pair only lowers the score.
        found = self._texts(given, False)
        return Evaluation(len(found), bleu(found, wanted), chrf(found, wanted))
