"""The sentiment of a text or a sentence. Its parts are worked out when they are asked for."""

from bisect import bisect_left
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from syntagma.core.drawing import FONT, element, escape
from syntagma.core.rows import Rows
from syntagma.sentiment._kernels.opinions import Scored, squash
from syntagma.sentiment.findings import Finding, find, label_of

if TYPE_CHECKING:
    from syntagma.doc import Doc
    from syntagma.sentiment.analyzer import Analyzer

_COLOURS = {"positive": "#10b981", "negative": "#ef4444", "neutral": "#888888"}


class Aspect(NamedTuple):
    """One mention of a thing, and what the text says of it."""

    text: str
    start: int
    end: int
    label: str
    score: float
    opinions: list[str]


class Sentiment(Scored):
    """A `score` from -1 to 1, with its `label`, for a `text`."""

    text: str
    score: float
    _analyzer: "Analyzer"
    start = 0  # The offset of `text` in the whole.
    _doc: "Doc | None" = None
    _found: list[Finding] | None = None
    _sentences: "list[Sentiment] | None" = None
    _aspects: Rows[Aspect] | None = None
    _whole: "Sentiment | None" = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def label(self) -> str:
        """`positive`, `negative`, or `neutral` for a score within 0.02 of zero."""
        return label_of(self.score)

    def _findings(self) -> list[Finding]:
        if self._found is None:
            self._found = find(self._analyzer._judge, self.text)
        return self._found

    def _shown(self) -> list[Finding]:
        return self._findings()

    @property
    def sentences(self) -> "list[Sentiment]":
        if self._whole:
            return [self]
        if self._sentences is None:
            from syntagma.tokenize.scanning import SentenceTokenizer

            if self._doc is None:
                bounds = list(SentenceTokenizer().span_tokenize(self.text))
            else:
                bounds = [(sentence.start, sentence.end) for sentence in self._doc.sentences]
            self._sentences = [self._part(start, end) for start, end in bounds]
        return self._sentences

    def _part(self, start: int, end: int) -> "Sentiment":
        found = self._findings()
        first, stop = (bisect_left(found, at, key=attrgetter("start")) for at in (start, end))
        total = sum(each.contribution for each in found[first:stop])
        part = Sentiment(self.text[start:end], squash(total, end - start), self._analyzer)
        part.start, part._whole, part._found = start, self, found[first:stop]
        return part

    @property
    def aspects(self) -> Rows[Aspect]:
        """The things that are praised or blamed. The first use parses the text."""
        if self._whole:
            found = self._whole.aspects
            key = attrgetter("start")
            first, stop = (bisect_left(found, at, key=key) for at in (self.start, self.end))
            inside: Rows[Aspect] = found[first:stop]
            return inside
        if self._aspects is None:
            self._aspects = self._analyzer.aspects(self.text if self._doc is None else self._doc)
        return self._aspects

    def to_html(self) -> str:
        """Return the text with its opinions in colour. Each shows its value under the pointer."""
        pieces, position = [], 0
        for each in self._shown():
            start, end = max(each.start - self.start, position), each.end - self.start
            if abs(each.contribution) < (0.1 if each.is_opinion else 0.7):
                continue
            colour = _COLOURS[label_of(each.contribution)]
            opacity = round(24 + 32 * min(abs(each.contribution), 3))
            line = "solid" if each.contribution > 0 else "dotted"  # For those who see no colour.
            style = f"background:{colour}{opacity:02x};border-bottom:2px {line} {colour}"
            title = f"{each.contribution:+.2f} {each.reasons}".strip()
            marked = element("span", escape(self.text[start:end]), style=style, title=title)
            pieces += [escape(self.text[position:start]), marked]
            position = end
        pieces.append(escape(self.text[position:]))
        style = f"border-left:4px solid {_COLOURS[self.label]};padding-left:.6em"
        verdict = element("b", f"{self.label} {self.score:+.2f}")
        body = element("div", "".join(pieces), style="white-space:pre-wrap", dir="auto")
        return element("div", verdict + body, style=f"{style};font:15px/1.7 {FONT}")

    def _repr_html_(self) -> str:
        return self.to_html()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sentiment):
            return NotImplemented
        return (self.text, self.start, self.score) == (other.text, other.start, other.score)

    def __hash__(self) -> int:
        return hash((self.text, self.start, self.score))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.text, self.score, self._analyzer), vars(self)

    def __repr__(self) -> str:
        text = self.text if len(self.text) <= 60 else self.text[:57] + "..."
        return f"Sentiment({self.label}, {self.score:.2f}, {text!r})"
