"""The averaged perceptron, and the English tagger that was trained with it."""

from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError, MissingResourceError
from syntagma.core.strings import Labels
from syntagma.core.writing import StrPath
from syntagma.tag import templates
from syntagma.tag._kernels.features import Weights
from syntagma.tag.api import Report
from syntagma.tag.lexicon import Lexicon, tally
from syntagma.tag.linear import Examples, Features, FeatureTagger, Model, learned
from syntagma.tag.trellis import FORBIDDEN
from syntagma.tag.util import TaggedSentences

PATH = Path(__file__).parents[1] / "models" / "en.tagger"

# A word seen so often, and with such a share of the text, takes only the tags that it had.
_COMMON, _COMMON_SHARE = 15, 1 / 15_000
_SLIP = 0.02  # A tag with a smaller share of the word does not count.
_MARGIN = 1.0  # For each template: how far the right tag must lead before it is left alone.
_BEAM = 60  # In training, paths that fall so far behind are dropped.
_LEAST = 0.95  # A smaller weight is dropped, if there are 100,000 tokens to learn from.
_BATCH = 2_000  # Pieces, between chances to interrupt.


class PerceptronTagger(FeatureTagger):
    """Collins's averaged perceptron over whole sentences. It comes trained for English.

    `features` is as for every `FeatureTagger`, and `loc` names a saved tagger to load.

    >>> PerceptronTagger().tag(["She", "sells", "shells", "."])
    [('She', 'PRP'), ('sells', 'VBZ'), ('shells', 'NNS'), ('.', '.')]
    """

    def __init__(
        self,
        load: bool = True,
        lang: str = "eng",
        loc: StrPath | None = None,
        *,
        features: Features = None,
    ) -> None:
        super().__init__(features)
        if load and loc is not None:
            self.set_model_file(loc)
        elif load and features is None:
            if lang not in ("eng", "en"):
                fix = "Train one with PerceptronTagger(load=False).train(sentences)"
                raise MissingResourceError(f"no tagger comes trained for {lang!r}", fix=fix)
            vars(self).update(vars(_english()))

    def train(
        self,
        sentences: TaggedSentences,
        save_loc: StrPath | None = None,
        nr_iter: int | None = None,
        *,
        seed: int = 0,
        report: Report = None,
    ) -> Self:
        """Learn from tagged sentences in `nr_iter` passes, and return this tagger.

        One that is trained goes on from what it knows, unless most of the tags are new to it.
        """
        check_count("nr_iter", 1 if nr_iter is None else nr_iter)
        known = self._model if self._labeller else None
        examples, model = self._examples(sentences, 1 if known else 2)
        is_closed = _is_tagging(model)
        if known and _can_extend(known, model, examples):
            examples, model = _extended(known, model, examples)
        elif len(model.labels) < 2:
            cause = f"every token has the tag {model.labels[0]!r}, so there is nothing to learn"
            raise ArgumentError(cause, fix="Give examples of two tags or more")
        elif is_closed:
            model = model._replace(lexicon=_common_words(examples, len(model.labels)))
        epochs = nr_iter or (6 if is_closed else 15) + min(20_000 // len(examples.gold), 20)
        self._adopt(self._learn(model, examples, epochs, seed, report))
        if save_loc is not None:
            self.save(save_loc)
        return self

    def _learn(
        self, model: Model, examples: Examples, epochs: int, seed: int, report: Report
    ) -> Model:
        size, means = len(model.labels), model.transitions.astype(np.float64)
        forbidden = (model.transitions[:-1] < FORBIDDEN / 2).astype(np.float32)
        slack = np.where(forbidden @ (1 - forbidden).T, np.inf, _BEAM).astype(np.float32)
        weights = Weights(size, True)
        learner = self._learner(model, examples, weights, slack)
        pieces, random = examples.pieces(size), np.random.default_rng(seed)
        margin = _MARGIN * (10 if model.templates is None else len(model.templates))
        for number in range(epochs):
            shuffled = pieces[random.permutation(len(pieces))]
            errors = np.zeros(len(pieces), np.int32)
            done = (number + np.arange(len(pieces)) / len(pieces)) / epochs
            shares = (1 - done).astype(np.float32)
            for first in range(0, len(pieces), _BATCH):
                batch = slice(first, first + _BATCH)
                learner.correct(shuffled[batch], shares[batch], margin, means, errors[batch])
            if report:
                share = errors.sum() / len(examples.gold)
                report(f"pass {number + 1} of {epochs}: {share:.1%} of the tokens were corrected")
        least = _LEAST * min(len(examples.gold) / 100_000, 1)
        return model._replace(transitions=means.astype(np.float32), weights=learned(weights, least))

    def _reported(self, scores: list[float], table: NDArray[Any]) -> list[float]:
        return scores


@cache
def _english() -> PerceptronTagger:
    return PerceptronTagger.load(PATH)


def _is_tagging(model: Model) -> bool:
    """Whether a word alone can settle its tag. A place in a span depends on the context."""
    return model.templates is not None and not templates.marks_spans(model.labels)


def _common_words(examples: Examples, size: int) -> Lexicon:
    codes, words = Labels.of(examples.words)
    common = np.flatnonzero(np.bincount(codes) >= max(_COMMON, _COMMON_SHARE * len(codes)))
    rows = np.full(len(words), len(common))
    rows[common] = np.arange(len(common))
    counts = tally(rows[codes], examples.gold, (len(common) + 1, size))
    allowed = counts > np.minimum(_SLIP * counts.sum(1), counts.max(1) / 2)[:, None]
    allowed[-1] = True
    return Lexicon.of([words[code] for code in common.tolist()], allowed)


def _can_extend(known: Model, fresh: Model, examples: Examples) -> bool:
    is_known = np.array([label in known.labels for label in fresh.labels])
    is_alike = (known.columns, known.templates is None) == (fresh.columns, fresh.templates is None)
    return bool(is_alike and is_known[examples.gold].mean() > 0.5)


def _extended(known: Model, fresh: Model, examples: Examples) -> tuple[Examples, Model]:
    """Add the new tags to a model, and let its common words take those that they now have."""
    labels = [*dict.fromkeys([*known.labels, *fresh.labels])]
    gold = np.array([*map(labels.index, fresh.labels)], np.int32)[examples.gold]
    edges = [len(known.labels)] * (len(labels) - len(known.labels))
    steps = np.insert(np.insert(known.transitions, edges, 0, axis=0), edges, 0, axis=1)
    lexicon = known.lexicon
    allowed = np.zeros((len(lexicon.starts) - 1, len(labels)), bool)
    allowed[lexicon.owners(), lexicon.states] = allowed[-1] = True
    if lexicon.rows:
        allowed[[lexicon.rows.get(word, -1) for word in examples.words], gold] = True
    lexicon = Lexicon.of([*lexicon.rows], allowed)
    model = known._replace(labels=labels, lexicon=lexicon, transitions=np.ascontiguousarray(steps))
    return examples._replace(gold=gold), model
