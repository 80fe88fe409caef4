"""The default analyser: a lexicon, and rules for the context of each entry."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentTypeError
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.sentiment import lexicon as lexicons
from syntagma.sentiment.findings import as_steps, find
from syntagma.sentiment.results import Aspect, Sentiment

if TYPE_CHECKING:
    from syntagma.doc import Doc, Span
    from syntagma.pretrained import Classifier

    Model = StrPath | Classifier | None


class Analyzer:
    """Finds sentiment in English, with your own `lexicon` laid over the shipped one.

    A value is from -4 to 4, where `good` has about 2. Zero silences a word.

    >>> Analyzer(lexicon={"sick": 3}).analyze("That solo was sick").label
    'positive'
    """

    def __init__(self, lexicon: Mapping[str, float] | None = None) -> None:
        self._own = () if lexicon is None else lexicons.checked(lexicon)
        self._judge = lexicons.judge(self._own)

    def analyze(self, text: "str | Doc | Span", *, model: "Model" = None) -> Sentiment:
        """Return the sentiment of a text, through which its sentences and aspects are reached.

        A pretrained `model`, from the hub or a folder, judges the text and its sentences instead.

        >>> analyze("The plot was not good.").label
        'negative'
        """
        if model is not None:
            from syntagma.sentiment.neural import judged

            (found,) = judged([_text_of(text)], model, self)
        elif type(text) is str:
            return Sentiment(text, self._judge.score(text), self)
        else:
            found = self.analyze(_text_of(text))
        found._doc = _doc_of(text)
        return found

    def scores(self, texts: "Iterable[str | Doc | Span]", *, model: "Model" = None) -> list[float]:
        """Return only the score of each text, which is quickest.

        >>> [round(score, 1) for score in scores(["Superb!", "It opens at nine."])]
        [0.8, 0.0]
        """
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise ArgumentTypeError("expected many texts", fix="Call analyze on one")
        if model is not None:
            from syntagma.sentiment.neural import judged

            strings = [_text_of(text, f"text {number}") for number, text in enumerate(texts)]
            return [each.score for each in judged(strings, model, self)]
        score = self._judge.score
        return [
            score(text if type(text) is str else _text_of(text, f"text {number}"))
            for number, text in enumerate(texts)
        ]

    def steps(self, text: "str | Doc | Span", *, model: "Model" = None) -> Rows[Any]:
        """Return each word or phrase that counted, and the rules that changed its value.

        With a `model`, they are its labels, with the probability and the value of each.

        >>> [(step.text, step.rules) for step in steps("It is not good")]
        [('not', ''), ('good', 'negated')]
        """
        string = _text_of(text)
        if model is not None:
            from syntagma.sentiment.neural import label_steps

            return label_steps(string, model)
        return as_steps(string, find(self._judge, string))

    def aspects(
        self, text: "str | Doc | Span", aspects: str | Iterable[str] | None = None
    ) -> Rows[Aspect]:
        """Return each thing that an opinion is about, or else each mention of the named `aspects`.

        >>> found = aspects("The screen is great but the battery is awful.")
        >>> [(aspect.text, aspect.label) for aspect in found]
        [('screen', 'positive'), ('battery', 'negative')]
        """
        from syntagma.pipeline import analyze as parse
        from syntagma.sentiment.mentions import judged

        doc = _doc_of(text)
        if not doc or not (doc[0].deprel and doc[0].lemma and doc[0].upos):
            doc = parse(_text_of(text), layers=["tags", "lemmas", "dependencies"])
        return judged(doc, find(self._judge, doc.text), aspects)

    def save(self, path: StrPath) -> None:
        """Write your own entries."""
        lexicons.write(path, lexicons.as_entries(self._own))

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return cls({entry: value for entry, (_, value) in lexicons.read(path).items()})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self._own),)

    def __repr__(self) -> str:
        return f"Analyzer(<own entries: {len(self._own):,}>)" if self._own else "Analyzer()"


def _text_of(text: object, at: str | None = None) -> str:
    if isinstance(text, str):
        return check_text(text)
    from syntagma.doc import Span

    if isinstance(text, Span):
        return text.text
    fix = "Decode it first" if isinstance(text, bytes) else "Pass a string or a Doc"
    if isinstance(text, list | tuple):
        fix = "Pass one string, or call scores on many"
    raise ArgumentTypeError(f"expected text, but got {type(text).__name__}", at=at, fix=fix)


def _doc_of(text: object) -> "Doc | None":
    from syntagma.doc import Doc

    return text if isinstance(text, Doc) else None


_default = Analyzer()
analyze, aspects, scores, steps = (
    _default.analyze,
    _default.aspects,
    _default.scores,
    _default.steps,
)
