"""Taggers inside other models: checking one, and training one of any class."""

import copy
import inspect
from typing import Any

from syntagma.core.errors import ArgumentTypeError
from syntagma.tag.api import Report, TaggerI
from syntagma.tag.util import Tagged


def check_tagger(tagger: Any, name: str) -> TaggerI:
    if isinstance(tagger, type) or not callable(getattr(tagger, "tag", None)):
        fix = "Pass a tagger that is ready to use, such as DefaultTagger('NN')"
        raise ArgumentTypeError(f"{name} is {tagger!r:.60}, which is not a tagger", fix=fix)
    return tagger  # type: ignore[no-any-return]


def trained(maker: Any, sentences: list[Tagged], seed: int = 0, report: Report = None) -> TaggerI:
    """Train a tagger, given its class, a function of sentences, or an object that has `train`."""
    blank = None
    if not callable(maker):
        blank = copy.deepcopy(maker)
    elif isinstance(maker, type) and inspect.isfunction(getattr(maker, "train", None)):
        blank = maker(**_taken(maker, load=False))
    train = getattr(maker if blank is None else blank, "train", maker)
    if not callable(train):
        fix = "Pass a class such as BigramTagger, or a function from tagged sentences to a tagger"
        raise ArgumentTypeError(f"{maker!r:.60} cannot be trained", fix=fix)
    result = train(sentences, **_taken(train, seed=seed, report=report))
    return check_tagger(blank if result is None else result, "the result of training")


def _taken(function: Any, **settings: Any) -> dict[str, Any]:
    names = inspect.signature(function).parameters
    return {name: value for name, value in settings.items() if name in names}
