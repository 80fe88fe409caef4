"""Sentences and words by rule alone, in any language, for the models that users train."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any

import numpy as np

from syntagma.core.strings import Labels
from syntagma.core.writing import StrPath
from syntagma.doc import Doc
from syntagma.doc.columns import Columns
from syntagma.doc.document import with_treebanks
from syntagma.doc.words import GLUED_AFTER, GLUED_BEFORE, SURE_START, Words
from syntagma.pipeline.pieces import FindStarts, cut, line_starts
from syntagma.tokenize import SentenceTokenizer, TreebankWordTokenizer, WhitespaceTokenizer
from syntagma.tokenize.segmenter import Segmenter

_SAMPLE = 2000  # Characters.
_UNSPACED = [re.compile(f"[{letters}]") for letters in ("\u3400-\u9fff", "ぁ-ゖァ-ヺ", "ก-๎")]


def read_split(
    *paths: StrPath,
    language: str | None = None,
    lines: bool = False,
    pretokenized: bool = False,
    annotated: bool = False,
    **options: Any,
) -> Iterator[Doc]:
    """Stream files as documents with only words and sentences. CoNLL-U keeps its own.

    The rules are by default English, but a document in Chinese, Japanese or Thai gets its own.
    With `lines`, each line is a sentence. With `pretokenized`, spaces also part its words.
    With `annotated`, CoNLL-U keeps its other columns too. `options` are those of `read_documents`.
    """
    by_line = lines or pretokenized

    @cache
    def rules(language: str) -> tuple[Any, SentenceTokenizer, FindStarts]:
        words = WhitespaceTokenizer() if pretokenized else TreebankWordTokenizer(language)
        find_starts = line_starts if by_line else Segmenter(language, 0).sure_starts
        return words, SentenceTokenizer(language), find_starts

    rules(language or "en")  # A wrong name fails even if there is only CoNLL-U.
    for document in with_treebanks(*paths, **options):
        if isinstance(document, Doc):
            yield document if annotated else Doc(_bare(document.columns))
            continue
        chunks = iter(document.chunks)
        first = next(chunks, "")
        words, sentences, find_starts = rules(language or _language_by_script(first))
        for piece in cut(chain([first], chunks), find_starts, document.source):
            text = piece.text
            spans = list(words.span_tokenize(text))
            starts, ends = np.array(spans, np.int32).reshape(-1, 2).T
            openings = re.finditer(r"(?m)^", text) if by_line else ()
            firsts = [line.start() for line in openings] or [
                a for a, _ in sentences.span_tokenize(text)
            ]
            firsts_of_words = np.unique(starts.searchsorted([0, *firsts])).astype(np.int32)
            firsts_of_words = firsts_of_words[firsts_of_words < len(starts)]
            marks, glued = np.zeros(len(spans), np.uint8), starts[1:] == ends[:-1]
            marks[1:][glued] |= GLUED_BEFORE
            marks[:-1][glued] |= GLUED_AFTER
            marks[firsts_of_words] |= SURE_START
            forms = Labels.of(text[start:end] for start, end in spans)
            columns = Columns(text, Words(starts, ends, marks, forms), firsts_of_words)
            columns.source, columns.offset = piece.source, piece.offset
            columns.metadata = dict(document.metadata)
            yield Doc(columns)


def _language_by_script(text: str) -> str:
    """The script alone decides, so that one sentence is split as the corpus that it came from."""
    sample = text[:_SAMPLE]
    if sample.isascii():
        return "en"
    han, kana, thai = (len(script.findall(sample)) for script in _UNSPACED)
    if han + kana + thai < 2 * max(len(sample.split()), 1):  # Spaces part its words.
        return "en"
    return "th" if thai > han + kana else "ja" if 10 * kana > han else "zh"


def _bare(columns: Columns) -> Columns:
    return Columns(columns.text, columns.words, columns.sentence_starts, source=columns.source)


def token_lists(doc: Doc) -> list[list[str]]:
    forms = doc.columns.words.forms.strings()
    return [forms[start:stop] for start, stop in doc.columns.sentence_bounds()]


def read_sentences(*paths: StrPath, **options: Any) -> Iterator[list[str]]:
    """Stream the sentences of files as lists of words, with the options of `read_split`."""
    return (tokens for doc in read_split(*paths, **options) for tokens in token_lists(doc))
