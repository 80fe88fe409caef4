"""A stream of documents as one output, in each format that the command line offers."""

from collections.abc import Callable, Iterable, Iterator

from syntagma.core.drawing import PAGE_END, element, escape, page_start, scrolling
from syntagma.core.tables import aligned
from syntagma.doc import conllu_writer, records
from syntagma.doc.conllu_writer import one_line
from syntagma.doc.document import Doc
from syntagma.doc.predicates import predicates

_TABLE_COLUMNS = (
    "id",
    "text",
    "lemma",
    "upos",
    "xpos",
    "head",
    "deprel",
    "entity",
    "sense",
    "brackets",
    "coref",
    "roleset",
    "feats",
)
_WIDEST_CELL = 30  # A longer one pushes its own row out of line, not the whole table.


def _with_new_sources(docs: Iterable[Doc]) -> Iterator[tuple[Doc, str | None]]:
    """Pair each document that has words with its source, if it is the first from there."""
    source = None
    for doc in docs:
        source = source if doc.offset else doc.source
        if doc:
            yield doc, source
            source = None


def conllu(docs: Iterable[Doc]) -> Iterator[str]:
    number = 1
    for doc, source in _with_new_sources(docs):
        yield conllu_writer.write(doc.columns, 0, len(doc.sentences), number, source)
        number += len(doc.sentences)


def jsonl(docs: Iterable[Doc]) -> Iterator[str]:
    return (doc.to_jsonl() for doc in docs)


def brackets(docs: Iterable[Doc]) -> Iterator[str]:
    from syntagma.doc.brackets import lines

    return (lines(doc.columns) for doc in docs)


def html(docs: Iterable[Doc]) -> Iterator[str]:
    started = False
    for doc, source in _with_new_sources(docs):
        if not started:
            started = True
            yield page_start(source or "Analysis")
        if source:
            yield element("h2", escape(source)) + "\n"
        for sentence in doc.sentences:
            pictures = sentence.to_html("entities") + sentence.to_html()
            if "brackets" in doc.columns.labels:
                pictures += scrolling(sentence.tree.to_svg())
            if "coref" in doc.columns.labels and sentence.chains:
                pictures += sentence.to_html("coref")
            if "roleset" in doc.columns.labels:
                pictures += sentence.to_html("roles")
            yield element("section", pictures) + "\n"
    yield PAGE_END if started else page_start("Analysis") + PAGE_END


def table(docs: Iterable[Doc]) -> Iterator[str]:
    """Give each sentence, and under it a row for each word and a line for each predicate."""
    for number, (doc, source) in enumerate(_with_new_sources(docs)):
        lines = [f"==> {one_line(source)} <==", ""] if source and number else []
        values = records.word_table(doc.columns, 0, len(doc.sentences))
        cells = {
            name: [
                "" if value is None or (value == "O" and name == "entity") else str(value)
                for value in values[name]
            ]
            for name in _TABLE_COLUMNS
            if name in values
        }
        for start, stop in doc.columns.sentence_bounds():
            text = one_line(doc.columns.text_between(start, stop))
            columns = [[name.upper(), *column[start:stop]] for name, column in cells.items()]
            lines += text, *aligned(columns, _WIDEST_CELL)
            if "roleset" in cells:
                lines += (one_line(str(x)) for x in predicates(doc.columns, start, stop))
            lines.append("")
        yield "\n".join(lines) + "\n"


WRITERS: dict[str, Callable[[Iterable[Doc]], Iterator[str]]] = {
    "table": table,
    "conllu": conllu,
    "jsonl": jsonl,
    "html": html,
    "brackets": brackets,
}
