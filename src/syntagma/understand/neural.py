"""Entailment by a pretrained classifier."""

from typing import Any

from syntagma.core.arrays import softmax
from syntagma.pretrained import Classifier, shared
from syntagma.understand.answers import Answer

_EXAMPLE = "cross-encoder/nli-MiniLM2-L6-H768"
# A model with `not_entailment` is refused: it cannot tell a contradiction from what is neutral.
_LABELS = {
    **dict.fromkeys(["entailment", "entails", "entailed", "supports"], "entailment"),
    **dict.fromkeys(["contradiction", "contradicts", "refutes"], "contradiction"),
    **dict.fromkeys(["neutral", "not enough info"], "neutral"),
}


def judged(text: str, claim: str, model: Any) -> Answer:
    """Of a long premise's windows, the least neutral decides. The steps give the probabilities."""
    classifier = shared(Classifier, model)
    labels = classifier.meanings(_LABELS, "entailment", _EXAMPLE)
    if not text.strip():
        return Answer("neutral", steps=[("neutral", "the premise says nothing")])
    windows = softmax(classifier.by_window([text], [claim])[0])
    shares = windows[windows[:, [label != "neutral" for label in labels]].max(1).argmax()]
    ranked = sorted(zip(shares.tolist(), labels, strict=True))
    steps = [(label, f"{classifier.name} gives it {share:.1%}") for share, label in ranked]
    return Answer(ranked[-1][1], steps=steps)
