"""A pretrained reader, whose answers must pass some of the same objections."""

from collections.abc import Sequence
from typing import Any

from syntagma.qa.alignment import align
from syntagma.qa.answers import Found
from syntagma.qa.candidates import Candidate, head_of
from syntagma.qa.kinds import fit
from syntagma.qa.objections import SHORT, Objections
from syntagma.qa.passages import read
from syntagma.qa.questions import Question
from syntagma.qa.vocabulary import Kind
from syntagma.tokenize import SentenceTokenizer
from syntagma.understand.lexicon import Lexicon

_UNSURE = 0.1  # A probability.
_PLAIN = 13  # Words in a sentence whose parse is trusted.


def read_by_model(
    reader: Any, question: Question, texts: Sequence[str], lexicon: Lexicon
) -> list[list[Found]]:
    found: list[list[Found]] = [[] for _ in texts]
    extracts = reader.answers([(question.text, text) for text in texts], abstain=False)
    for own, text, extract in zip(found, texts, extracts, strict=True):
        if extract is None:
            continue
        _, start, end, probability, margin = extract
        spans = [
            (a, b) for a, b in SentenceTokenizer().span_tokenize(text) if a < end and start < b
        ]
        sentence = min(spans)[0] if spans else start, max(spans)[1] if spans else end
        against = "the model finds no answer" * (margin < 0)
        if question.is_english:
            against = _objection(question, text, extract, lexicon)
        own.append(Found(start, end, margin, sentence, {"probability": probability}, against))
    return found


def _objection(question: Question, text: str, extract: Any, lexicon: Lexicon) -> str:
    """A model sees through rewording, so it is overruled only where the rules are surest."""
    passage = read(text)
    words = [w.index for w in passage.doc if w.start < extract.end and extract.start < w.end]
    if not words:
        return "it holds no word"
    alignment = list(align(question, passage, lexicon))[passage.parse.sentence_of(words[0])]
    first, stop = words[0], min(words[-1] + 1, alignment.stop)
    known = (each for each in passage.candidates[alignment.number] if each[:2] == (first, stop))
    candidate = next(known, Candidate(first, stop, head_of(passage.parse, first, stop), "other"))
    objections = Objections(alignment, candidate)
    needed = objections.needed or question.keywords
    present = sum(each.weight for each in needed if alignment.everywhere[each.word])
    is_unrelated = present <= sum(each.weight for each in needed) / 4
    is_unsure = extract.margin < 0 or extract.score < _UNSURE
    if (is_unrelated or is_unsure) and (lack := objections.lack()):
        return lack
    if alignment.stop - alignment.first > _PLAIN or question.kind is Kind.WHETHER:
        is_own = objections.verb in alignment.verbs and not question.is_negated
        return (objections.denial() or objections.doubt()) if is_own else ""
    found = objections.contrary() or objections.other_role()
    if found or len(needed) > SHORT:
        return found
    heads = (each for each in passage.candidates[alignment.number] if each.head in words)
    best = max((fit(question, passage.parse, each, lexicon) for each in heads), default=0)
    return objections.other_verb() or objections.other_type({"type": best, "role": 1})
