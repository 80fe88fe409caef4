"""Sentiment by a pretrained classifier."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.rows import Rows
from syntagma.pretrained import Classifier, shared
from syntagma.sentiment.findings import Finding
from syntagma.sentiment.results import Sentiment

if TYPE_CHECKING:
    from syntagma.sentiment.analyzer import Analyzer

_EXAMPLE = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
_VALUES = {
    **dict.fromkeys(["very negative", "negative", "neg", "1 star"], -1.0),
    "2 stars": -0.5,
    **dict.fromkeys(["neutral", "neu", "3 stars"], 0.0),
    "4 stars": 0.5,
    **dict.fromkeys(["very positive", "positive", "pos", "5 stars"], 1.0),
}
_SIGNS = {"neutral": 0, "positive": 1, "negative": -1}


class ModelSentiment(Sentiment):
    """Its `score` is the mean of the labels' values, each by its probability."""

    probabilities: dict[str, float]  # Of negative, neutral and positive.
    _model: Classifier

    @property
    def label(self) -> str:
        """The likeliest of `positive`, `negative` and `neutral`."""
        return max(self.probabilities, key=self.probabilities.__getitem__)

    def _part(self, start: int, end: int) -> Sentiment:
        (part,) = judged([self.text[start:end]], self._model, self._analyzer)
        part.start, part._whole = start, self
        return part

    def _shown(self) -> list[Finding]:
        return []  # The lexicon's words are not the model's reasons.


class Step(NamedTuple):
    label: str
    probability: float
    value: float
    contribution: float


def _weighed(texts: list[str], classifier: Classifier) -> tuple[Numbers, Numbers]:
    """Return the value of each label, and each text's probabilities. A blank text has none."""
    values = np.array(classifier.meanings(_VALUES, "sentiment", _EXAMPLE))
    rows = classifier.probabilities(texts)
    has_words = np.array([bool(text.strip()) for text in texts])
    return values, rows * (has_words / rows.sum(1))[:, None]


def label_steps(text: str, model: Any) -> Rows[Step]:
    values, (shares,) = _weighed([text], classifier := shared(Classifier, model))
    columns = classifier.labels, shares.tolist(), values.tolist(), (shares * values).tolist()
    return Rows([field.title() for field in Step._fields], map(Step, *columns))


def judged(texts: list[str], model: Any, analyzer: "Analyzer") -> list[Sentiment]:
    values, rows = _weighed(texts, classifier := shared(Classifier, model))
    results: list[Sentiment] = []
    for text, shares in zip(texts, rows, strict=True):
        result = ModelSentiment(text, float(shares @ values), analyzer)
        result.probabilities = {
            label: float(shares[np.sign(values) == sign].sum()) for label, sign in _SIGNS.items()
        }
        result.probabilities["neutral"] += not text.strip()
        result._model = classifier
        results.append(result)
    return results
