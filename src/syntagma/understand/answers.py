"""Answers, with their evidence."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from syntagma.core.drawing import element, escape
from syntagma.core.rows import Rows
from syntagma.doc import Doc
from syntagma.understand.boxes import Atom, Condition, If, Kind, Not, Or
from syntagma.understand.facts import Basis, conditions, notes
from syntagma.understand.reading import Omission

_NOT_SO = ("no", "unknown", "neutral", "contradiction")


class Found(NamedTuple):
    text: str
    basis: Basis


class Source(str):
    """A sentence of the text, with its `number` from 0 and its offsets `start` and `end`."""

    number: int
    start: int
    end: int

    @classmethod
    def of(cls, doc: Doc, number: int) -> Self:
        sentence = doc.sentences[number]
        source = cls(sentence.text)
        source.number, source.start, source.end = number, sentence.start, sentence.end
        return source

    @property
    def text(self) -> str:
        return str(self)


class Worded:
    """An answer that formats as, and equals, the text that it prints as."""

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, str | Worded) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))


class Answer(Worded):
    """A short text that it prints as and equals, with the `sources` and `steps` behind it.

    It is false if it is `no`, `unknown`, `neutral` or `contradiction`. `parts` are the several
    things that answer one `who`. `omissions` are the words of the question and of the sources that
    were not understood.
    """

    def __init__(
        self,
        text: str,
        sources: Iterable[Source] = (),
        steps: Iterable[tuple[str, str]] = (),
        parts: Iterable[str] = (),
    ) -> None:
        self.text, self.sources, self.parts = text, list(sources), list(parts)
        self.steps = Rows(["step", "because"], steps)
        self.omissions: list[Omission] = []

    def __str__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return self.text not in _NOT_SO

    def __repr__(self) -> str:
        sources = f", sources={self.sources[:5]}" if self.sources else ""
        return f"Answer({self.text!r}{sources}{'...' * (len(self.sources) > 5)})"

    def _repr_html_(self) -> str:
        return element("p", element("b", escape(self.text))) + self.steps.table().to_html()


def evidence(basis: Basis) -> list[Condition]:
    """A name is given where it first comes, which is no evidence about its bearer."""
    found = conditions(basis)
    naming = (Kind.NAME, Kind.PRONOUN)
    return [cond for cond in found if not (isinstance(cond, Atom) and cond.kind in naming)] or found


def answer(text: str, doc: Doc, basis: Basis, last: str, parts: Iterable[str] = ()) -> Answer:
    uses: dict[int, str] = {}
    for cond in evidence(basis):
        use = {If: "rule", Not: "denial", Or: "alternatives"}.get(type(cond))
        if use or cond.word.sentence not in uses:
            uses[cond.word.sentence] = use or "fact"
    sources = [Source.of(doc, number) for number in sorted(uses)]
    steps = [(uses[source.number], " ".join(source.split())) for source in sources]
    steps += [("words", note) for note in notes(basis)]
    return Answer(text, sources, [*steps, (text, last)], parts)
