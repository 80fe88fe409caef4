"""What the taggers that weigh features share."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, NoReturn, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.core.values import from_json, to_json
from syntagma.core.writing import StrPath
from syntagma.decode.chains import Chain
from syntagma.tag import templates
from syntagma.tag._kernels.features import Extractor, Weights
from syntagma.tag._kernels.labelling import Labeller, Learner
from syntagma.tag.api import Shelf
from syntagma.tag.lexicon import Lexicon, neighbours, numbered_tags, tally
from syntagma.tag.trellis import TrellisTagger
from syntagma.tag.util import TaggedSentences, check_sentence, check_tagged

FeatureFunction = Callable[[list[Any], int], Iterable[Any]]
Features = str | FeatureFunction | None

LONGEST_PIECE = 128  # One update for a whole document would be too coarse.

_TYPES = np.uint32, np.int32, np.int32, np.float32
_NO_WEIGHTS = tuple(np.empty(0, dtype) for dtype in _TYPES)


class Model(NamedTuple):
    labels: list[Any]
    templates: NDArray[np.int32] | None  # None where the features come from a function.
    columns: int
    lexicon: Lexicon
    transitions: NDArray[np.float32]
    # The keys of the features, the number of weights of each, and the weights' states and values.
    weights: tuple[NDArray[Any], ...] = _NO_WEIGHTS


class Examples(NamedTuple):
    sentences: list[list[Any]]
    words: list[Any]
    gold: NDArray[np.int32]

    def pieces(self, edge: int, longest: int = LONGEST_PIECE) -> NDArray[np.int32]:
        """Return each piece's first token, its end, and the states before and after it."""
        sizes = np.array([len(sentence) for sentence in self.sentences if sentence])
        places = np.arange(len(self.gold)) - np.repeat(sizes.cumsum() - sizes, sizes)
        firsts = np.flatnonzero(places % longest == 0)
        stops = np.append(firsts[1:], [len(places)])
        before = np.where(places[firsts] > 0, self.gold[firsts - 1], edge)
        after = np.append(np.where(places > 0, self.gold, edge), [edge])[stops]
        return np.column_stack([firsts, stops, before, after]).astype(np.int32)


class FeatureTagger(TrellisTagger):
    """A token is a string, or a tuple of a string and further columns, such as its tag.

    `features` is `"words"`, `"chunks"`, `"entities"` or `"characters"`, and by default suits the
    training data. A function of the tokens and a position may give them instead, as a list of
    strings or a dictionary.
    """

    _model: Model

    def __init__(self, features: Features = None) -> None:
        if not (features is None or callable(features) or str(features) in templates.TEMPLATES):
            fix = choices(str(features), templates.TEMPLATES)
            raise ArgumentError(f"there is no set of features called {features!r}", fix=fix)
        self._features = features

    def _examples(self, sentences: TaggedSentences, least_tags: int = 2) -> tuple[Examples, Model]:
        """Return the training data, and a model with no weights that suits it."""
        listed = check_tagged(sentences, least_tags=least_tags)
        gold, labels = numbered_tags(listed)
        rows = [[token for token, _ in sentence] for sentence in listed]
        words, columns, table = [token for row in rows for token in row], 0, None
        if not callable(self._features):
            columns = len(words[0]) - 1 if isinstance(words[0], tuple | list) else 0
            if columns or {*map(type, words)} != {str}:
                columns = max(columns, 0)
                rows = [_plain(row, columns, f"sentence {n:,}, ") for n, row in enumerate(rows, 1)]
                words = [token[0] if columns else token for row in rows for token in row]
            name = self._features or templates.suited(labels, words, columns)
            table = templates.compiled(name, columns)
        size = len(labels)
        states = neighbours(gold, rows, size)
        steps = templates.constraints(labels, tally(states[:-1], states[1:], (size + 1,) * 2) > 0)
        lexicon = Lexicon.of([], np.ones((1, size), bool))
        return Examples(rows, words, gold), Model([*labels], table, columns, lexicon, steps)

    def _labeller_of(self, model: Model, slack: Any, weights: Any) -> Any:
        function = None
        if model.templates is None:
            function = _named(self._features) if callable(self._features) else _lost_function
        extractor = Extractor(model.templates, model.columns, function)
        weights.fill(*model.weights)
        scores = np.zeros(len(model.lexicon.states), np.float32)
        tables = model.transitions, None, slack
        return Labeller(model.labels, model.lexicon, scores, tables, extractor, weights)

    def _learner(self, model: Model, examples: Examples, weights: Any, slack: Any = None) -> Any:
        return Learner(self._labeller_of(model, slack, weights), examples.sentences, examples.gold)

    def _adopt(self, model: Model) -> Self:
        self._model, self._labels, self._chain = model, model.labels, Chain(model.transitions)
        self._compile()
        return self

    def _compile(self) -> None:
        weights = Weights(len(self._labels))
        self._labeller = self._labeller_of(self._model, self._chain.slack, weights)

    def _checked(self, tokens: Iterable[Any]) -> list[Any]:
        listed = check_sentence(tokens)
        return listed if self._model.templates is None else _plain(listed, self._model.columns)

    @property
    def classes(self) -> set[Any]:
        """The tags that it can give."""
        return set(self._labels if self._labeller else ())

    def set_model_file(self, model_file: StrPath) -> None:
        """Take the weights of a saved tagger, and keep this one's feature function."""
        self._adopt(self.load(model_file)._model)

    def _stored(self, shelf: Shelf) -> Any:
        model = self._model if self._labeller else self._untrained()
        keys, sizes, states, values = model.weights
        small = np.min_scalar_type(len(model.labels))
        halves = values.astype(np.float16) if np.abs(values).max(initial=0) < 6e4 else values
        values = halves if np.array_equal(halves, values) else values
        return {
            "labels": [*map(to_json, model.labels)],
            "templates": None if model.templates is None else model.templates.tolist(),
            "columns": model.columns,
            "lexicon": model.lexicon.stored(shelf),
            "transitions": shelf.put(model.transitions),
            "weights": [*map(shelf.put, [keys, sizes.astype(small), states.astype(small), values])],
        }

    @classmethod
    def _restored(cls, data: Any, shelf: Shelf) -> Self:
        labels, columns = [*map(from_json, data["labels"])], int(data["columns"])
        table = None if data["templates"] is None else np.array(data["templates"], np.int32)
        steps = np.array(shelf[data["transitions"]], np.float32)
        arrays = zip(data["weights"], _TYPES, strict=True)
        keys, sizes, states, values = weights = tuple(np.array(shelf[n], t) for n, t in arrays)
        if not (
            steps.shape == (len(labels) + 1,) * 2
            and keys.shape == sizes.shape == (keys.size,)
            and states.shape == values.shape == (sizes.sum(),)
            and (keys > 0).all()
            and ((sizes > 0) & (sizes <= len(labels))).all()
            and ((states >= 0) & (states < len(labels))).all()
            and np.isfinite(values).all()
            and np.isfinite(steps).all()
            and (not columns if table is None else _fits(table, columns))
        ):
            raise ValueError("the weights do not fit the tags")
        tagger = cls.__new__(cls)
        tagger._features = None
        lexicon = Lexicon.restored(data["lexicon"], shelf, len(labels))
        return tagger._adopt(Model(labels, table, columns, lexicon, steps, weights))

    def __repr__(self) -> str:
        if not self._labeller:
            return f"<{type(self).__name__}: not trained>"
        features = len(self._model.weights[0])
        return f"<{type(self).__name__}: {len(self._labels):,} tags, {features:,} features>"


def learned(weights: Any, least: float) -> tuple[NDArray[Any], ...]:
    """Return the weights that are over `least` in size, as `Model` holds them."""
    return tuple(map(np.frombuffer, weights.listed(least), _TYPES))


def _fits(table: NDArray[np.int32], columns: int) -> bool:
    if table.ndim != 2 or table.shape[1] != 6 or not 0 <= columns < 1_000_000:
        return False
    offsets, attributes = table[:, ::2], table[:, 1::2]
    is_near = -templates.REACH <= offsets.min() <= offsets.max() <= templates.REACH
    return bool(
        is_near and 0 <= attributes.min() <= attributes.max() < len(templates.ATTRIBUTES) + columns
    )


def _plain(tokens: list[Any], columns: int, place: str = "") -> list[Any]:
    """Return tokens as exact strings, or as tuples that start with one."""
    plain = []
    for position, token in enumerate(tokens, 1):
        row = token if isinstance(token, tuple | list) else (token,)
        if len(row) != columns + 1 or not isinstance(row[0], str):
            wanted = f"a word and {columns} more in a tuple" if columns else "a string"
            cause = f"expected {wanted}, but got {token!r:.40}"
            fix = "Give every token the form that the first in training has"
            error = ArgumentError if columns and row is token else ArgumentTypeError
            raise error(cause, at=f"{place}token {position:,}", fix=fix)
        if type(token) is not tuple or not columns or {*map(type, token)} != {str}:
            row = tuple(str.__str__(each) if isinstance(each, str) else each for each in row)
        plain.append(row if columns else row[0])
    return plain


def _named(function: FeatureFunction) -> Callable[[list[Any], int], list[str]]:
    def names(tokens: list[Any], position: int) -> list[str]:
        found = function(tokens, position)
        if isinstance(found, Mapping):
            return [f"{name}={value}" for name, value in found.items()]
        if isinstance(found, str) or not isinstance(found, Iterable):
            cause = f"the feature function returned {found!r:.40}"
            raise ArgumentError(cause, fix="Return a list of strings, or a dictionary")
        return [f"{name}" for name in found]

    return names


def _lost_function(tokens: list[Any], position: int) -> NoReturn:
    cause = "this tagger's features came from a function, which a model file cannot hold"
    raise ArgumentError(cause, fix="Make a tagger with that function, and call set_model_file")
