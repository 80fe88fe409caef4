"""A pretrained reader, whose answers must pass some of the same objections."""

from collections.abc import Sequence
from typing import Any

from syntagma.qa.alignment import align
from syntagma.qa.answers import Found
from syntagma.qa.candidates import Candidate, head_of
from syntagma.qa.objections import Objections
from syntagma.qa.passages import read
from syntagma.qa.questions import Question
from syntagma.tokenize import SentenceTokenizer
from syntagma.understand.lexicon import Lexicon

_LEAST_MARGIN = 0.0  # Of the answer's logit over that of no answer.


def read_by_model(
    reader: Any, question: Question, texts: Sequence[str], lexicon: Lexicon
) -> list[list[Found]]:
    found: list[list[Found]] = [[] for _ in texts]
    extracts = reader.answers([(question.text, text) for text in texts])
    for own, text, extract in zip(found, texts, extracts, strict=True):
        if extract is None:
            continue
        _, start, end, probability, margin = extract
        spans = [
            (a, b) for a, b in SentenceTokenizer().span_tokenize(text) if a < end and start < b
        ]
        sentence = min(spans)[0] if spans else start, max(spans)[1] if spans else end
        against = "the model is unsure" if margin < _LEAST_MARGIN else ""
        if not against and question.is_english:
            against = _objection(question, text, range(start, end), probability, lexicon)
        own.append(Found(start, end, margin, sentence, {"probability": probability}, against))
    return found


def _objection(
    question: Question, text: str, span: range, probability: float, lexicon: Lexicon
) -> str:
    passage = read(text)
    words = [word.index for word in passage.doc if word.start < span.stop and span.start < word.end]
    if not words:
        return "it holds no word"
    alignment = list(align(question, passage, lexicon))[passage.sentence_of(words[0])]
    first, stop = words[0], min(words[-1] + 1, alignment.stop)
    known = (each for each in passage.candidates[alignment.number] if each[:2] == (first, stop))
    candidate = next(known, Candidate(first, stop, head_of(passage.parse, first, stop), "other"))
    objections = Objections(alignment, candidate)
    return objections.contrary()
