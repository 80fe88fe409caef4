"""Asking a text, or many documents."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from syntagma.core.checks import check_count, check_text
from syntagma.core.errors import ArgumentError, FileError, LanguageError, LimitError
from syntagma.core.phrasing import shortened
from syntagma.core.rows import Rows
from syntagma.doc import Doc, Span
from syntagma.qa import retrieval
from syntagma.qa.answers import Answer, Found, Steps
from syntagma.qa.neural import read_by_model
from syntagma.qa.passages import read
from syntagma.qa.questions import Question
from syntagma.qa.retrieval import Stretch
from syntagma.qa.syntactic import read_by_syntax
from syntagma.qa.vocabulary import Kind
from syntagma.search import SearchIndex, index_files
from syntagma.understand import Story
from syntagma.understand.lexicon import lexicon_for

MOST_WORDS = 100  # In a question.

_SHOWN = 8  # Candidates in the steps.
_WIDEST = 50  # Characters of a text that is quoted.
_BEHIND = 2.0  # How far the answer's score may be below that of a candidate that was ruled out.

Documents = SearchIndex | str | os.PathLike[str] | Mapping[Any, str] | Iterable[Any]
Ranked = list[tuple[Stretch, Found]]


def answer(
    question: str,
    text: str | Span,
    *,
    model: Any = None,
    k: int = 5,
    guess: bool = False,
    wordnet: bool | None = None,
) -> Answer:
    """Return the words of a text that answer a question, or a false `Answer` if none do.

    `model` is a pretrained reader, by name or folder. Of a long text, the best `k` passages are
    read. With `guess`, the best candidate is the answer, whatever speaks against it.

    >>> answer("Where did the man kick a ball?", "The man kicked a ball on the beach.")
    Answer('on the beach', start=22, end=34)
    """
    content = text.text if isinstance(text, Span) else check_text(text)
    asked = checked(question, k, model)
    offset = text.start if isinstance(text, Span) and not isinstance(text, Doc) and text else 0
    found = retrieval.from_text(asked.query, content, k)
    passages = [each._replace(start=each.start + offset) for each in found]
    return _answer(asked, passages, model, guess, wordnet)


def ask(
    question: str,
    documents: Documents,
    *,
    model: Any = None,
    k: int = 5,
    guess: bool = False,
    wordnet: bool | None = None,
) -> Answer:
    """Retrieve the best `k` passages of some documents, and `answer` from them.

    `documents` are a `SearchIndex`, (id, text) pairs, a mapping, or paths: files, folders or an
    index's folder. For several questions, build the index once.

    >>> ask("Who founded Acme?", {"a": "Tom runs Bolt.", "b": "Acme was founded by Asha Verma."})
    Answer('Asha Verma', source='b', start=20, end=30)
    """
    asked = checked(question, k, model)
    passages = retrieval.from_index(asked.query, _index(documents), k)
    return _answer(asked, passages, model, guess, wordnet)


def steps(question: str, text: Span | Documents, **options: Any) -> Steps:
    """Return the steps of `answer` for a text, and of `ask` for any other documents."""
    if isinstance(text, str | Span):
        return answer(question, text, **options).steps
    return ask(question, text, **options).steps


def checked(question: str, k: int, model: Any) -> Question:
    check_count("k", k)
    if not any(map(str.isalnum, text := check_text(question))):
        raise ArgumentError("the question is empty", fix="Ask one in words")
    if len(text) > 20 * MOST_WORDS or len(text.split()) > MOST_WORDS:
        fix = "Ask a shorter one, and give it before the text"
        raise LimitError(f"a question may have {MOST_WORDS} words", fix=fix)
    asked = Question(text)
    if model is None and not asked.is_english:
        fix = "Ask in English, or give a pretrained model that reads its language"
        raise LanguageError(
            "the question does not look English, and the rules are for that", fix=fix
        )
    return asked


def _index(documents: Any) -> SearchIndex:
    if isinstance(documents, SearchIndex):
        return documents
    if isinstance(documents, str | os.PathLike):
        documents = [documents]
    if isinstance(documents, Iterable) and not hasattr(documents, "items"):
        documents = list(documents)
        if documents and all(isinstance(each, str | os.PathLike) for each in documents):
            for each in documents:
                is_text = isinstance(each, str) and len(each.split()) > 2
                if is_text and not os.access(each, os.F_OK):
                    fix = "Give a text to `answer`, and several as (id, text) pairs"
                    raise FileError(
                        "there is no such file", at=shortened(str(each), _WIDEST), fix=fix
                    )
            return index_files(documents)
    return SearchIndex.build(documents)


def _answer(
    question: Question, passages: Sequence[Stretch], model: Any, guess: bool, wordnet: bool | None
) -> Answer:
    reader = None if model is None else _reader(model)
    if question.kind is Kind.WHETHER and question.is_english:
        verdict = _whether(question, passages, wordnet)
        # "Was it restored, or lost?" asks for one of the two, which a model can point to.
        if verdict.found or not (reader and "or" in question.parse.words):
            return verdict
    lexicon, texts = lexicon_for(wordnet), [each.text for each in passages]
    if reader:
        found = read_by_model(reader, question, texts, lexicon)
    else:
        found = [read_by_syntax(question, text, lexicon) for text in texts]
    ranked = _ranked(passages, found)
    record = _steps(question, passages, ranked)
    if not ranked:
        lacking = f"nothing in the text fits a question of the type “{question.kind}”"
        return Answer("", record, reason=lacking if passages else "no passage has its words")
    best = ranked[0][1]
    for passage, each in ranked:
        if guess or (not each.objection and each.score > best.score - _BEHIND):
            text, sentence = (
                passage.text[each.start : each.end],
                passage.text[slice(*each.sentence)],
            )
            start, end = passage.start + each.start, passage.start + each.end
            return Answer(text, record, passage.source, start, end, sentence, each.score)
    nearest = shortened(ranked[0][0].text[best.start : best.end], _WIDEST)
    return Answer("", record, reason=f"the best candidate is “{nearest}”, but {best.objection}")


def _reader(model: Any) -> Any:
    from syntagma.pretrained import Reader, shared

    return shared(Reader, model)


def _ranked(passages: Sequence[Stretch], found: list[list[Found]]) -> Ranked:
    """A passage's candidates lose up to three points for how far it ranks behind the best."""
    top, pairs = max((each.score for each in passages), default=0), []
    for passage, own in zip(passages, found, strict=True):
        loss = {"passage rank": 3 * (passage.score / top - 1)} if top else {}
        for each in own:
            score = each.score + sum(loss.values())
            pairs.append((passage, each._replace(score=score, evidence=each.evidence | loss)))
    return sorted(pairs, key=lambda pair: -pair[1].score)


def _whether(question: Question, passages: Sequence[Stretch], wordnet: bool | None) -> Answer:
    record = _steps(question, passages, [])
    verdicts = []
    for passage in passages:
        said = Story(read(passage.text).doc, wordnet=wordnet).ask(question.text)
        if said.text in ("yes", "no") and said.sources:
            start, end = said.sources[0].start, said.sources[-1].end
            place = passage.source, passage.start + start, passage.start + end
            verdicts.append(Answer(said.text, record, *place, passage.text[start:end]))
    rows = [(each.text, shortened(each.sentence, _WIDEST)) for each in verdicts]
    record = replace(record, candidates=Rows(["candidate", "evidence"], rows))
    if len({each.text for each in verdicts}) != 1:
        return Answer("", record, reason="passages disagree" if rows else "the text does not say")
    return replace(verdicts[0], steps=record)


def _steps(question: Question, passages: Sequence[Stretch], ranked: Ranked) -> Steps:
    read_rows = [
        (
            n,
            "" if each.source is None else str(each.source),
            each.start,
            each.score,
            shortened(each.text, _WIDEST),
        )
        for n, each in enumerate(passages, 1)
    ]
    rows = [
        (
            shortened(passage.text[each.start : each.end], 30),
            passages.index(passage) + 1,
            each.score,
            *(round(part, 2) + 0.0 for part in each.evidence.values()),
            each.objection,
        )
        for passage, each in ranked[:_SHOWN]
    ]
    parts = ranked[0][1].evidence if ranked else ()
    return Steps(
        str(question.kind) if question.is_english else "unknown",
        [question.parse.text(each.word, each.word + 1) for each in question.keywords],
        Rows(["passage", "source", "start", "retrieval", "text"], read_rows),
        Rows(["candidate", "passage", "score", *parts, "objection"], rows),
    )
