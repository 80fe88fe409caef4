"""Hidden Markov models: Viterbi, forward-backward, and training with and without tags."""

import math
import random
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core.errors import ArgumentError
from syntagma.core.strings import Labels
from syntagma.decode.chains import Chain, Posterior
from syntagma.probability import FreqDist
from syntagma.tag import baum_welch
from syntagma.tag.api import Report
from syntagma.tag.emissions import Emissions
from syntagma.tag.estimation import estimated, followers
from syntagma.tag.markov import Counts, MarkovTagger, logarithms
from syntagma.tag.trellis import Tagging, by_tag
from syntagma.tag.util import Tagged, TaggedSentences, check_sentence

Estimator = Callable[[FreqDist, int], Any]


class HiddenMarkovModelTagger(MarkovTagger):
    """`priors` is a distribution of states; `transitions` and `outputs` map each state to one.

    A distribution is a dictionary or has a `prob` method. In a `sequence`, a token is a symbol or
    a pair of a symbol and its state, which may be `None`.
    """

    def __init__(
        self,
        symbols: Iterable[Any],
        states: Iterable[Any],
        transitions: Mapping[Any, Any],
        outputs: Mapping[Any, Any],
        priors: Any,
    ) -> None:
        words, labels = [*dict.fromkeys(symbols)], [*dict.fromkeys(states)]
        if not labels or not words:
            raise ArgumentError("a model needs at least one state and one symbol")
        steps = np.ones((len(labels) + 1,) * 2)  # A sequence may end anywhere, at no cost.
        steps[-1, :-1] = _read(priors, labels, "the start")
        table = np.empty((len(words) + 1, len(labels)))
        for i, state in enumerate(labels):
            steps[i, :-1] = _read(_row(transitions, state), labels, f"the transitions of {state!r}")
            table[:, i] = _read(
                _row(outputs, state), [*words, object()], f"the outputs of {state!r}"
            )
        self._adopt(labels, steps, Emissions.of(words, table))

    @classmethod
    def from_tables(
        cls,
        start: Mapping[Any, float],
        transitions: Mapping[Any, Mapping[Any, float]],
        outputs: Mapping[Any, Mapping[Any, float]],
    ) -> Self:
        """Make a model from dictionaries, in which what is left out has probability 0.

        >>> model = HiddenMarkovModelTagger.from_tables(
        ...     {"N": 1}, {"N": {"V": 1}, "V": {"N": 1}}, {"N": {"fish": 1}, "V": {"fish": 1}}
        ... )
        >>> model.best_path(["fish", "fish", "fish"])
        ['N', 'V', 'N']
        """
        symbols = [symbol for row in outputs.values() for symbol in row]
        return cls(symbols, outputs, transitions, outputs, start)

    @classmethod
    def train(
        cls,
        labeled_sequence: TaggedSentences,
        test_sequence: TaggedSentences | None = None,
        unlabeled_sequence: Iterable[Iterable[Any]] | None = None,
        **options: Any,
    ) -> "HiddenMarkovModelTagger":
        """Train as `HiddenMarkovModelTrainer.train` does, and print the score on a test set."""
        verbose = options.pop("verbose", False)
        model = HiddenMarkovModelTrainer().train(labeled_sequence, unlabeled_sequence, **options)
        if test_sequence is not None:
            model.test(test_sequence, verbose)
        return model

    @property
    def states(self) -> list[Any]:
        return [*dict.fromkeys(self._labels)]

    @property
    def symbols(self) -> list[Any]:
        return [*islice(self._emissions.lexicon.rows, self._emissions.seen)]

    def tables(self) -> tuple[dict[Any, float], dict[Any, Any], dict[Any, Any]]:
        """Return the start, the transitions and the outputs, as `from_tables` takes them.

        Where a tag has further states for particular words, they are `(tag, 1)`, `(tag, 2)` and on.
        """
        labels, symbols = self._state_names(), self.symbols
        *rows, start = (dict(zip(labels, row, strict=False)) for row in self._steps.tolist())
        outputs = (
            {
                symbol: p
                for symbol, p in zip(symbols, column, strict=True)
                if p > self._emissions.floor
            }
            for column in self._emissions.table(np.arange(len(symbols)), len(labels)).T.tolist()
        )
        return start, dict(zip(labels, rows, strict=True)), dict(zip(labels, outputs, strict=True))

    def _state_names(self) -> list[Any]:
        repeats = ((label, self._labels[:i].count(label)) for i, label in enumerate(self._labels))
        return [(label, n) if n else label for label, n in repeats]

    def best_path(self, unlabeled_sequence: Iterable[Any]) -> list[Any]:
        """Return the likeliest states, by Viterbi's algorithm."""
        return [state for _, state in self.tag(self._split(unlabeled_sequence)[0])]

    best_path_simple = best_path

    def _split(self, sequence: Iterable[Any]) -> tuple[list[Any], list[Any]]:
        """Return the symbols, and the states where they are given."""
        listed = self._checked(tuple(t) if type(t) is list else t for t in check_sentence(sequence))
        rows = self._emissions.lexicon.rows
        has_pairs = type(next(iter(rows))) is tuple
        pairs = [
            token
            if isinstance(token, tuple)
            and len(token) == 2
            and token not in rows
            and (type(token[0]) is tuple or not has_pairs)
            else (token, None)
            for token in listed
        ]
        return [symbol for symbol, _ in pairs], [state for _, state in pairs]

    def _rows(self, symbols: list[Any]) -> NDArray[np.int64]:
        return np.fromiter(map(self._labeller.row, symbols), np.int64, len(symbols))

    def _posterior(self, sequence: Iterable[Any]) -> tuple[Posterior, NDArray[np.float64]]:
        symbols, states = self._split(sequence)
        table = self._emissions.table(self._rows(symbols), len(self._labels))
        if any(state is not None for state in states):
            names: list[Any] = [None, *self._labels, *states]
            codes = Labels.of(names).codes[1:]
            own, given = codes[: len(self._labels)], codes[len(self._labels) :, None]
            table *= (given == 0) | (given == own)
        scores = logarithms(table)
        return Chain(logarithms(self._steps)).forward_backward(scores), scores

    def _possible(self, sequence: Iterable[Any]) -> tuple[Posterior, NDArray[np.float64]]:
        posterior, scores = self._posterior(sequence)
        if posterior.log_sums[0] == -math.inf:
            raise ArgumentError("the model gives this sequence no probability", fix=baum_welch.FIX)
        return posterior, scores

    def log_probability(self, sequence: Iterable[Any]) -> float:
        """Return the log2 probability, summed over the states that are not given."""
        return float(self._posterior(sequence)[0].log_sums[0]) / math.log(2)

    def probability(self, sequence: Iterable[Any]) -> float:
        """For a long sequence, whose probability no float can hold, use `log_probability`."""
        return math.exp2(self.log_probability(sequence))

    def marginals(self, sequence: Iterable[Any]) -> list[dict[Any, float]]:
        """Return each state's probability at each token, by forward-backward."""
        return by_tag(self._labels, self._possible(sequence)[0].marginals)

    def point_entropy(self, unlabeled_sequence: Iterable[Any]) -> NDArray[np.float64]:
        """Return the entropy in bits of the state at each token."""
        marginals = self._possible(unlabeled_sequence)[0].marginals
        return np.abs((marginals * logarithms(marginals, 0)).sum(1) / math.log(2))  # type: ignore[no-any-return]

    def entropy(self, unlabeled_sequence: Iterable[Any]) -> float:
        """Return the entropy in bits of the whole path."""
        (total, marginals, counts), scores = self._possible(unlabeled_sequence)
        expected = (marginals * np.nan_to_num(scores)).sum()
        expected += (counts * logarithms(self._steps, 0)).sum()
        return max(float(total[0] - expected), 0) / math.log(2)

    def best_taggings(self, tokens: Iterable[Any], k: int = 5) -> list[Tagging]:
        found = (each.tagged for each in super().best_taggings(tokens, k))
        scored = (Tagging(tagged, self.log_probability(tagged)) for tagged in found)
        return sorted((each for each in scored if each.score > -math.inf), key=lambda e: -e.score)

    def random_sample(self, rng: random.Random, length: int) -> Tagged:
        """Draw `length` symbols with their states."""
        start, transitions, outputs = self.tables()
        sample, row, tags = [], start, dict(zip(start, self._labels, strict=True))
        for _ in range(length):
            state = _drawn(rng, row)
            sample.append((_drawn(rng, outputs[state]), tags[state]))
            row = transitions[state]
        return sample

    def test(self, test_sequence: TaggedSentences, verbose: bool = False) -> None:
        """Print the accuracy, and if `verbose` each tag's scores."""
        matrix = self.confusion(test_sequence)
        if verbose:
            print(matrix.evaluate())
        print(f"accuracy over {matrix.counts.sum()} tokens: {100 * matrix.accuracy():.2f}")

    def __repr__(self) -> str:
        sizes = f"{len(self.states)} states and {self._emissions.seen} output symbols"
        return f"<HiddenMarkovModelTagger {sizes}>"


def _drawn(rng: random.Random, row: dict[Any, float]) -> Any:
    if not any(row.values()):
        raise ArgumentError(
            "the sample reached a state with no way on", fix="Ask for fewer symbols"
        )
    return rng.choices([*row], [*row.values()])[0]


def _row(table: Mapping[Any, Any], state: Any) -> Any:
    try:
        return table[state]
    except KeyError:
        return {}


def _read(distribution: Any, outcomes: list[Any], name: str) -> NDArray[np.float64]:
    if hasattr(distribution, "prob"):
        return np.array([*map(distribution.prob, outcomes)], float)
    if not isinstance(distribution, Mapping):
        raise ArgumentError(f"{name} should be a dictionary, not {distribution!r:.40}")
    known = set(outcomes)
    for outcome, value in distribution.items():
        if outcome not in known:
            raise ArgumentError(
                f"{outcome!r} is in {name}, but is not a state or symbol of the model"
            )
        if not (isinstance(value, Real) and 0 <= float(value) <= 1):
            raise ArgumentError(f"{outcome!r} has {value!r} in {name}", fix="Give a probability")
    if (total := sum(distribution.values())) > 1.02:  # Textbooks round, and leave words out.
        raise ArgumentError(f"{name} add up to {float(total):g}", fix="Make them add up to 1")
    return np.array([distribution.get(outcome, 0) for outcome in outcomes], float)


class HiddenMarkovModelTrainer:
    """`states` and `symbols` are added to those of the data. Data with no tags needs `states`."""

    def __init__(
        self, states: Iterable[Any] | None = None, symbols: Iterable[Any] | None = None
    ) -> None:
        self._states, self._symbols = (
            [*(() if each is None else each)] for each in (states, symbols)
        )

    def train(
        self,
        labeled_sequences: TaggedSentences | None = None,
        unlabeled_sequences: Iterable[Iterable[Any]] | None = None,
        *,
        estimator: Estimator | None = None,
        **options: Any,
    ) -> HiddenMarkovModelTagger:
        """Count the labelled sequences, and then run Baum-Welch on the others with `options`."""
        if unlabeled_sequences is None:
            return self.train_supervised(
                () if labeled_sequences is None else labeled_sequences, estimator
            )
        if labeled_sequences is not None:
            options["model"] = self.train_supervised(labeled_sequences, estimator)
        return self.train_unsupervised(unlabeled_sequences, **options)

    def train_supervised(
        self, labelled_sequences: TaggedSentences, estimator: Estimator | None = None
    ) -> HiddenMarkovModelTagger:
        """By default all is smoothed, and an unseen word is guessed from its case and its ending.

        `estimator(counts, bins)` makes each distribution instead, as in NLTK.
        """
        counts = Counts.of(labelled_sequences)
        counts = counts._replace(labels=[*dict.fromkeys([*counts.labels, *self._states])])
        if estimator is None:
            return _model(*estimated(counts))
        labels, size = counts.labels, len(counts.labels)
        symbols = [*dict.fromkeys([*counts.words, *self._symbols])]
        followed = followers(counts.tag_codes, counts, size)
        *rows, start = (estimator(_counted(labels, row), size) for row in followed)
        emitted = (_counted(counts.words, column) for column in counts.emitted().T)
        columns = (estimator(each, len(symbols)) for each in emitted)
        transitions, outputs = (dict(zip(labels, each, strict=True)) for each in (rows, columns))
        return HiddenMarkovModelTagger(symbols, labels, transitions, outputs, start)

    def train_unsupervised(
        self,
        unlabeled_sequences: Iterable[Iterable[Any]],
        update_outputs: bool = True,
        *,
        model: HiddenMarkovModelTagger | None = None,
        max_iterations: int = 1000,
        convergence_logprob: float | None = None,
        seed: int = 0,
        report: Report = None,
    ) -> HiddenMarkovModelTagger:
        """Run Baum-Welch from a random model, or from `model`, which stays as it is.

        It stops when the log2 likelihood gains less than `convergence_logprob`, which by default
        is a millionth of a bit for each token.
        """
        sequences = baum_welch.checked(unlabeled_sequences)
        if model is None:
            labels = [*dict.fromkeys(self._states)]
            if not labels:
                fix = "Name them, as in HiddenMarkovModelTrainer(states=range(3))"
                raise ArgumentError("there are no states to learn", fix=fix)
            bare = (t[0] if type(t) is tuple and len(t) == 2 else t for s in sequences for t in s)
            symbols = Labels.of([*self._symbols, *bare]).names
            model = _model(labels, *baum_welch.random_start(symbols, len(labels), seed))
        rows = [model._rows(model._split(sequence)[0]) for sequence in sequences]
        found = baum_welch.improved(
            model._steps,
            model._emissions,
            rows,
            update_outputs,
            max_iterations,
            convergence_logprob,
            report,
        )
        return _model(model._labels, *found)


def _counted(names: list[Any], counts: NDArray[np.float64]) -> FreqDist:
    return FreqDist({names[i]: int(counts[i]) for i in np.flatnonzero(counts).tolist()})


def _model(
    labels: list[Any], steps: NDArray[np.float64], emissions: Emissions
) -> HiddenMarkovModelTagger:
    return HiddenMarkovModelTagger.__new__(HiddenMarkovModelTagger)._adopt(labels, steps, emissions)
