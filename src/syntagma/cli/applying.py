"""What `syntagma analyze` writes for a model other than a pipeline."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from syntagma.cli import saved
from syntagma.cli.output import say, written_rows
from syntagma.cli.reading import Reading
from syntagma.core.errors import ArgumentError
from syntagma.core.phrasing import shortened
from syntagma.core.strings import Labels
from syntagma.core.writing import StrPath
from syntagma.doc import Doc
from syntagma.doc.conllu_writer import one_line
from syntagma.doc.formats import WRITERS
from syntagma.pipeline.splitting import token_lists
from syntagma.tagsets import UPOS, chunks_to_iob

_OF_WORDS = ("tagger", "chunker", "entity recognizer", "dependency parser")
KINDS = (*_OF_WORDS, *saved.CONSTITUENT_PARSERS, "text classifier", "language model", "topics")

_TAG_LAYERS = ("tags", "morphology", "lemmas")
_AT_ONCE = 1000
_WIDEST_TEXT = 70


def output(
    path: str, paths: list[StrPath], form: str, reading: Reading, **watching: Any
) -> Iterator[str]:
    kind = saved.kind_of(path)
    is_of_words = kind in _OF_WORDS
    formats: tuple[str, ...]
    formats = ("table", "conllu", "jsonl") if is_of_words else ("table", "csv", "jsonl")
    if kind in saved.CONSTITUENT_PARSERS:
        formats = ("table", "brackets", "csv", "jsonl", "html")
    if form not in formats:
        raise ArgumentError(f"a {kind} writes no {form}", fix=f"Use {', '.join(formats)}")
    model = saved.load(path)
    if kind in saved.CONSTITUENT_PARSERS:
        from syntagma.cli.parses import written_trees

        return written_trees(_trees(model, reading.docs(paths, **watching)), form)
    if kind == "dependency parser":
        docs = reading.docs(paths, annotated=True, **watching)
        return WRITERS[form](_parsed(model, docs, reading))
    if is_of_words:
        label = _tagged if kind == "tagger" else _chunked
        return WRITERS[form](label(model, reading.docs(paths, **watching)))
    if kind == "language model":
        header = ["source", "log2_probability", "perplexity", "text"]
        rows = _scored(model, reading.docs(paths, **watching))
    elif kind == "topics":
        header = ["source", "topic", "share", "words", "text"]
        rows = _batched(_topics, model, reading.texts(paths, **watching))
    else:
        header = ["source", "label", "probability", "text"]
        rows = _batched(_classes, model, reading.texts(paths, **watching))
    if form == "table":
        rows = ([*row[:-1], _shortened(row[-1])] for row in rows)
    return written_rows(header, rows, form)


def _shortened(text: str) -> str:
    return shortened(one_line(text[: 10 * _WIDEST_TEXT]), _WIDEST_TEXT)


def _tagged(tagger: Any, docs: Iterable[Doc]) -> Iterator[Doc]:
    """The first words show whether the tags are those of Universal Dependencies."""
    column = None
    for doc in filter(None, docs):
        tagged = tagger.tag_sents(token_lists(doc))
        tags = Labels.of("" if tag is None else str(tag) for each in tagged for _, tag in each)
        column = column or ("upos" if {*tags.names} - {""} <= UPOS else "xpos")
        doc.columns.labels[column] = tags
        yield doc


def _chunked(chunker: Any, docs: Iterable[Doc]) -> Iterator[Doc]:
    for doc in filter(None, docs):
        each = (chunks_to_iob(chunker.chunks(tokens), len(tokens)) for tokens in token_lists(doc))
        doc.columns.labels["entity"] = Labels.of(tag for tags in each for tag in tags)
        yield doc


def _parsed(parser: Any, docs: Iterable[Doc], reading: Reading) -> Iterator[Doc]:
    """Words that come without tags get those of the language's pipeline."""
    from syntagma.neural.annotator import shipped_annotator
    from syntagma.pipeline.languages import LanguagePolicy

    for doc in filter(None, docs):
        if parser.tag not in (columns := doc.columns).labels:
            if reading.language is None:
                LanguagePolicy(["en"], "en").choose(doc.text, doc.source)
            annotator = shipped_annotator(reading.language or "en")
            given = [(columns.text, columns.given_words())]
            (tagged,) = annotator.annotate(given, _TAG_LAYERS, find_sentences=False)
            columns.labels = tagged.labels | columns.labels
        yield parser.annotate(doc)


def _trees(parser: Any, docs: Iterable[Doc]) -> Iterator[tuple[str, str, Any]]:
    """Yield the source, the text and the tree of each sentence, and count the fallbacks."""
    total, fallbacks = 0, []
    for doc in filter(None, docs):
        for sentence, tokens in zip(doc.sentences, token_lists(doc), strict=True):
            tree, total = parser.parse_one(tokens), total + 1
            fallbacks += [total] * tree.fallback
            yield doc.source or "", sentence.text, tree
    if fallbacks:
        numbers = ", ".join(map(str, fallbacks[:10])) + ", …" * (len(fallbacks) > 10)
        count = f"{len(fallbacks):,} of {total:,} sentences"
        say(f"syntagma: {count} got a fallback, not a whole parse: {numbers}")


def _scored(model: Any, docs: Iterable[Doc]) -> Iterator[list[Any]]:
    for doc in docs:
        texts = [sentence.text for sentence in doc.sentences]
        items: list[Any] = token_lists(doc) if model.unit == "word" else [*map(one_line, texts)]
        for text, own, bits in zip(texts, items, model.logprobs(items).tolist(), strict=True):
            yield [doc.source, round(bits, 4), round(2 ** (-bits / (len(own) + 1)), 4), text]


def _batched(apply: Any, model: Any, texts: Iterator[tuple[str, str]]) -> Iterator[list[Any]]:
    while batch := list(islice(texts, _AT_ONCE)):
        results = apply(model, [text for _, text in batch])
        yield from ([source, *next(results), text] for source, text in batch)


def _classes(classifier: Any, texts: list[str]) -> Iterator[tuple[Any, ...]]:
    labels = classifier.labels()
    return (
        (labels[row.argmax()], round(float(row.max()), 4))
        for row in classifier.predict_proba(texts)
    )


def _topics(model: Any, texts: list[str]) -> Iterator[tuple[Any, ...]]:
    words = [" ".join(own) for _, _, own in model.topics(5)]
    for row in model.transform(texts):
        yield int(row.argmax()), round(float(row.max()), 4), words[row.argmax()]
