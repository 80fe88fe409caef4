"""The noisy channel: the best words are those with the greatest P(sound | words) P(words)."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.rows import Rows

Scores = Mapping[str, float] | Iterable[tuple[str, float]]
Prior = Any  # A LanguageModel, or a mapping or a function from a text to its probability.


class Hypothesis(NamedTuple):
    text: str
    acoustic: float  # These two are natural logarithms.
    language: float
    posterior: float


class Ranking(Rows[Hypothesis]):
    """Hypotheses, the likeliest first."""

    @property
    def best(self) -> Hypothesis:
        first: Hypothesis = self[0]
        return first


def rescore(acoustic: Scores, lm: Prior, *, weight: float = 1, log: bool = False) -> Ranking:
    """Rank texts by their `acoustic` probability times that from `lm`, to the power `weight`.

    `lm` is a `LanguageModel`, a mapping or a function. With `log`, the numbers given are natural
    logarithms. The posteriors sum to one over these texts.

    >>> heard = {"recognize speech": 0.4, "wreck a nice beach": 0.5}
    >>> best = rescore(heard, {"recognize speech": 0.001, "wreck a nice beach": 0.00001}).best
    >>> best.text, round(best.posterior, 4)
    ('recognize speech', 0.9877)
    """
    if not 0 <= weight < math.inf:
        raise ArgumentError(f"the weight is {weight}", fix="Give one from 0 up, such as 0.5")
    pairs = list(acoustic.items() if isinstance(acoustic, Mapping) else acoustic)
    if not pairs or any(isinstance(pair, str) for pair in pairs):
        raise ArgumentError("there are no scored hypotheses", fix="Pass {text: probability}")
    prior = log_prior(lm, log)
    scored = [(check_text(text), _logarithm(p, text, log), prior(text)) for text, p in pairs]
    totals = [sound + (weight * words if weight else 0) for _, sound, words in scored]
    if (top := max(totals)) == -math.inf:
        raise ArgumentError("every hypothesis has probability 0", fix="Use a smoothed model")
    mass = sum(math.exp(total - top) for total in totals)
    ranked = sorted(zip(scored, totals, strict=True), key=lambda each: -each[1])
    rows = (Hypothesis(*own, math.exp(total - top) / mass) for own, total in ranked)
    return Ranking(["text", "log acoustic", "log language", "posterior"], rows)


def log_prior(lm: Prior, log: bool = False) -> Callable[[str], float]:
    if hasattr(lm, "logprob"):
        return lambda text: _of_model(lm, text)
    if not (isinstance(lm, Mapping) or callable(lm)):
        fix = "Pass a LanguageModel (LanguageModel.load opens a file), a mapping or a function"
        raise ArgumentTypeError(f"lm is a {type(lm).__name__}", fix=fix)

    def given(text: str) -> float:
        if isinstance(lm, Mapping) and text not in lm:
            raise ArgumentError(f"lm has no probability for {text!r}", fix="Give it one")
        return _logarithm(lm[text] if isinstance(lm, Mapping) else lm(text), text, log)

    return given


def _logarithm(value: float, text: str, is_one: bool) -> float:
    if is_one and value < math.inf:
        return float(value)
    if not 0 <= value <= 1:
        fix = "Give one from 0 to 1, or pass log=True for logarithms"
        raise ArgumentError(f"the probability of {text!r} is {value}", fix=fix)
    return math.log(value) if value else -math.inf


def _of_model(lm: Any, text: str) -> float:
    """Spell the text as the model does: it may know no capitals, and no punctuation."""
    if lm.unit == "character":
        spelled = "".join(c if c in lm.vocab else c.lower() for c in text)
        return float(lm.logprob(spelled, base=math.e))
    from syntagma.tokenize import sent_tokenize, word_tokenize

    total, unknown = 0.0, 0
    for sentence in sent_tokenize(text) if "." in lm.vocab else [text]:
        words = []
        for token in word_tokenize(sentence):
            known = [each for each in (token, token.lower(), token.title()) if each in lm.vocab]
            if known or any(map(str.isalnum, token)):
                words.append(known[0] if known else token)
                unknown += not known
        total += lm.logprob(words, base=math.e)
    # The unknown word stands for many, so any one of them has only a share of its probability.
    return total - unknown * math.log(len(lm.vocab))
