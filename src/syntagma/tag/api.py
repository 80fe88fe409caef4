"""What every tagger can do: tag, be scored, and be saved."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any, Self

from numpy.typing import NDArray

from syntagma.core import container
from syntagma.core.errors import ArgumentTypeError, ModelError
from syntagma.core.tables import Table
from syntagma.core.writing import StrPath
from syntagma.metrics.confusionmatrix import ConfusionMatrix
from syntagma.metrics.scores import accuracy
from syntagma.tag._kernels.pairs import column
from syntagma.tag.util import Tagged, TaggedSentences, check_tagged, untag

Report = Callable[[str], object] | None

_KIND, _VERSION = "tagger", 1


class Shelf(dict[str, NDArray[Any]]):
    """The arrays of a saved tagger, and of the taggers inside it."""

    def put(self, array: NDArray[Any]) -> str:
        """Keep `array`, and return the name to find it by."""
        self[name := str(len(self))] = array
        return name


class TaggerI(ABC):
    """A tagger needs only `tag`. In the scores, `gold` holds sentences of (token, tag) pairs."""

    @abstractmethod
    def tag(self, tokens: Iterable[Any]) -> Tagged:
        """Return each token with its tag."""

    def tag_sents(self, sentences: Iterable[Iterable[Any]]) -> list[Tagged]:
        return [*map(self.tag, sentences)]

    def _compared(self, gold: TaggedSentences) -> tuple[list[Any], list[Any]]:
        sentences = check_tagged(gold, purpose="score")
        guessed = self.tag_sents(map(untag, sentences))
        return column(sentences, 1), column(check_tagged(guessed, purpose="score"), 1)

    def accuracy(self, gold: TaggedSentences) -> float:
        """Return the share of tokens that get their tag in `gold`."""
        return accuracy(*self._compared(gold))

    def evaluate(self, gold: TaggedSentences) -> float:
        """The older name of `accuracy`."""
        return self.accuracy(gold)

    def confusion(self, gold: TaggedSentences) -> ConfusionMatrix:
        return ConfusionMatrix(*self._compared(gold))

    def precision(self, gold: TaggedSentences) -> dict[Any, float]:
        return {tag: score.precision for tag, score in self.confusion(gold).scores().items()}

    def recall(self, gold: TaggedSentences) -> dict[Any, float]:
        return {tag: score.recall for tag, score in self.confusion(gold).scores().items()}

    def f_measure(self, gold: TaggedSentences, alpha: float = 0.5) -> dict[Any, float]:
        return {tag: score.f_measure(alpha) for tag, score in self.confusion(gold).scores().items()}

    def evaluate_per_tag(
        self,
        gold: TaggedSentences,
        alpha: float = 0.5,
        truncate: int | None = None,
        sort_by_count: bool = False,
    ) -> Table:
        """Return a table of each tag's precision, recall and F."""
        return self.confusion(gold).evaluate(alpha, truncate, sort_by_count)

    def _stored(self, shelf: Shelf) -> Any:
        """Return the tagger as JSON data. Its arrays go on `shelf`; for inner taggers, `stored`."""
        raise _cannot_save(self)

    @classmethod
    def _restored(cls, data: Any, shelf: Shelf) -> Self:
        """Undo `_stored`. Raise `ValueError` for what does not fit."""
        raise ValueError(f"a {cls.__name__} is never saved")

    def save(self, path: StrPath) -> None:
        shelf = Shelf()
        container.save(path, _KIND, _VERSION, stored(self, shelf), shelf)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        tagger = load_tagger(path)
        if not isinstance(tagger, cls):
            cause = f"this is a saved {type(tagger).__name__}, not a {cls.__name__}"
            raise ModelError(cause, at=path, fix="Open it with load_tagger")
        return tagger


def _cannot_save(tagger: object) -> ArgumentTypeError:
    cause = f"a {type(tagger).__name__} cannot be saved, since a model file holds no code"
    return ArgumentTypeError(cause, fix="Save one of Syntagma's own taggers, or use pickle")


def _class_named(name: str) -> type[TaggerI] | None:
    """A file can name only the taggers that this package exports."""
    package = import_module("syntagma.tag")
    found = getattr(package, name) if name in package.__all__ else None
    return found if isinstance(found, type) and issubclass(found, TaggerI) else None


def stored(tagger: TaggerI, shelf: Shelf) -> dict[str, Any]:
    """Return any tagger as JSON data that names its class."""
    name = type(tagger).__name__
    if _class_named(name) is not type(tagger):
        raise _cannot_save(tagger)
    return {"class": name, "data": tagger._stored(shelf)}


def restored(record: Any, shelf: Shelf) -> TaggerI:
    """Undo `stored`."""
    if (found := _class_named(record["class"])) is None:
        raise ValueError(f"there is no tagger called {record['class']}")
    return found._restored(record["data"], shelf)


def load_tagger(path: StrPath) -> TaggerI:
    """Open a saved tagger of any class."""
    with container.load(path, _KIND, _VERSION) as (data, arrays):
        return restored(data, Shelf(arrays))
