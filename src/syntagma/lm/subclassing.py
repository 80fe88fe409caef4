"""Models whose probabilities come from a subclass's own `unmasked_score`, as in NLTK."""

from collections.abc import Iterable
from typing import Any, NoReturn

from syntagma.core.errors import ArgumentTypeError
from syntagma.lm.queries import Queries, Words

# These read the compiled table, which knows nothing of the subclass's formula.
_COMPILED = """
    advance complete distribution generate generate_sentence logprob logprobs pruned
    score_candidates steps to_arpa to_arrays
""".split()  # fmt: skip


def _score(self: Queries, word: str, context: Words | None = None) -> float:
    before = self.vocab.lookup(self._words(context))
    return self.unmasked_score(self.vocab.lookup(word), before or None)


def _entropy(self: Queries, text_ngrams: Iterable[Any], *, split: bool = False) -> float:
    grams = list(text_ngrams)
    if grams and not isinstance(grams[0], tuple):
        _refuse(self)
    return Queries.entropy(self, grams)


def _refuse(self: Queries, *arguments: Any, **settings: Any) -> NoReturn:
    cause = f"{type(self).__name__} has its own unmasked_score, which this call cannot use"
    raise ArgumentTypeError(cause, fix="Call score, or perplexity on n-grams as tuples")


def obey_formula(kind: type[Queries]) -> None:
    methods = {"score": _score, "entropy": _entropy, **dict.fromkeys(_COMPILED, _refuse)}
    for name, method in methods.items():
        if getattr(kind, name).__module__.startswith("syntagma."):
            setattr(kind, name, method)
