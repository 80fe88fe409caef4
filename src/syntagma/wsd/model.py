"""The supervised model, with the pipeline's analysis or with a pretrained encoder."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core import container
from syntagma.core.checks import require
from syntagma.core.errors import ArgumentError
from syntagma.core.writing import StrPath
from syntagma.doc.columns import Columns
from syntagma.wordnet import Synset, WordNet, standard
from syntagma.wsd import network
from syntagma.wsd._kernels.features import Senses
from syntagma.wsd._kernels.overlaps import Text
from syntagma.wsd.api import Disambiguator, Scores
from syntagma.wsd.context import SLOTS, Context, context_of
from syntagma.wsd.corpora import Tagged
from syntagma.wsd.storage import KIND, SHIPPED, VERSION, Description, Floats, Weights
from syntagma.wsd.targets import CLASSES, Target

if TYPE_CHECKING:
    from syntagma.pretrained import Encoder

_WORDS_AT_ONCE, _SHORT = 256, 100
_DOUBT = 10  # Against a sense that a later WordNet has added, of which the model knows nothing.


class _Notes:
    """A text, and the vectors of those of its words that have been asked about."""

    def __init__(self, columns: Columns, text: Text, width: int) -> None:
        self.columns, self.text = columns, text
        self.vectors = np.zeros((len(columns), width), np.float32)
        self.is_read = np.zeros(len(columns), bool)
        self.context: Context | None = None


class SenseModel(Disambiguator):
    """A network that compares a word's context with each sense. The shipped one is from SemCor.

    Lesk's overlap is added to its score, for the many senses that it has seldom or never seen.
    """

    def __init__(self, weights: Weights, wordnet: WordNet = standard) -> None:
        super().__init__(wordnet)
        self.weights = weights

    @classmethod
    def load(cls, path: StrPath | None = None, *, wordnet: WordNet = standard) -> Self:
        """Read a saved model, by default the one that ships."""
        with container.load(path or SHIPPED, KIND, VERSION) as (data, arrays):
            model = cls(Weights(Description(**data), arrays), wordnet)
            model._try_out()
            return model

    @classmethod
    def train(cls, data: Iterable[Tagged], *, epochs: int = 10, seed: int = 0) -> "SenseModel":
        """Adapt the shipped model to your own tagged sentences. This needs the `train` extra."""
        require("train", "torch")
        from syntagma.wsd.training import adapted

        return SenseModel(adapted(SenseModel.load().weights, list(data), epochs, seed))

    def save(self, path: StrPath) -> None:
        self.weights.save(path)

    _prefix = ""

    def _try_out(self) -> None:
        """Use the last row of each table, so that weights which do not fit fail at once."""
        about = self.weights.description
        sizes = (len(about.vocabulary), len(SLOTS)), (len(about.labels), 2 * len(SLOTS)), (0, 1)
        context = Context(*(np.full((1, width), last, np.int32) for last, width in sizes))
        self._senses[len(self.weights.arrays["keys"])] @ self._reader(context)[0]

    @cached_property
    def _reader(self) -> network.ContextReader:
        return network.ContextReader(self.weights)

    @cached_property
    def _tables(self) -> tuple[dict[str, int], dict[str, int]]:
        return numbered(self.weights.description)

    @cached_property
    def _senses(self) -> Floats:
        """The last row is for senses that the model lacks."""
        return np.pad(self.weights.real("senses"), [(0, 1), (0, 0)])

    @cached_property
    def _lemmas(self) -> Senses:
        database, arrays = self._database, self.weights.arrays
        rows = network.sense_rows(database, arrays["keys"])
        priors = network.prior_features(database, slice(None)) @ arrays[f"{self._prefix}prior"]
        priors = (priors - _DOUBT * (rows < 0)).astype(np.float32)
        return Senses(self._senses, (rows % len(self._senses)).astype(np.int32), priors)

    def _notes(self, columns: Columns) -> _Notes:
        return _Notes(columns, self._glosses.read(columns), self._senses.shape[1])

    def _read(self, notes: _Notes, words: NDArray[np.intp]) -> None:
        """Work out the vectors of at least these words."""
        if notes.context is None:
            notes.context = context_of(notes.columns, *self._tables)
        for first in range(0, len(words), _WORDS_AT_ONCE):
            some = words[first : first + _WORDS_AT_ONCE]
            notes.vectors[some] = self._reader(notes.context.of(some))
        notes.is_read[words] = True

    def _scores(self, notes: _Notes, targets: Sequence[Target]) -> Scores:
        if unread := [target.head for target in targets if not notes.is_read[target.head]]:
            if len(targets) == 1 and len(notes.columns) <= _SHORT:  # More calls will follow.
                tags = enumerate(notes.columns.strings("upos"))
                unread = [*{*unread, *(word for word, tag in tags if tag in CLASSES)}]
            self._read(notes, np.array(unread))
        scores: Scores = self._glosses.overlaps(notes.text, targets)
        self._lemmas.add_scores(notes.vectors, targets, scores)
        return scores

    def _explained(self, notes: _Notes, target: Target) -> dict[str, Sequence[Any]]:
        overlap = self._glosses.shared(notes.text, target)
        return {**super()._explained(notes, target), "overlap": overlap}


class EncoderSenseModel(SenseModel):
    """The same senses, with BERT to read the context. This needs the `pretrained` extra.

    It is more accurate than `SenseModel`, and over a hundred times slower.
    """

    _prefix = "encoder."
    _source: StrPath | None = None

    @classmethod
    def load(
        cls,
        path: StrPath | None = None,
        *,
        wordnet: WordNet = standard,
        encoder: StrPath | None = None,
    ) -> Self:
        """`encoder` is a folder with a copy of the model's encoder, in place of the hub's."""
        model = super().load(path, wordnet=wordnet)
        model._source = encoder
        if model._encoder.width != model.weights.arrays["encoder.hidden"].shape[1]:
            fix = f"Name a copy of {model.weights.description.encoder}"
            raise ArgumentError("the sense model was made for another encoder", at=encoder, fix=fix)
        return model

    @cached_property
    def _encoder(self) -> "Encoder":
        from syntagma.pretrained import Encoder

        return Encoder.load(self._source or self.weights.description.encoder, exact=True)

    @cached_property
    def _layers(self) -> network.Layers:
        return network.Layers(self.weights, self._prefix)

    def _read(self, notes: _Notes, words: NDArray[np.intp]) -> None:
        columns, layers = notes.columns, self.weights.description.encoder_layers
        numbers = np.unique(columns.sentence_starts.searchsorted(words, "right") - 1).tolist()
        for first in range(0, len(numbers), _WORDS_AT_ONCE):
            some = numbers[first : first + _WORDS_AT_ONCE]
            bounds = [columns.sentence_bounds(number, number + 1)[0] for number in some]
            sentences = [columns.words.forms.strings(*each) for each in bounds]
            read = zip(bounds, self._encoder.words(sentences, layers=layers), strict=True)
            for (start, stop), states in read:
                notes.vectors[start:stop] = self._layers(network.steps(states))
                notes.is_read[start:stop] = True


def numbered(description: Description) -> tuple[dict[str, int], dict[str, int]]:
    """Return the rows of the words and of the labels."""
    words, labels = (
        {name: row for row, name in enumerate(names, 1)}
        for names in (description.vocabulary, description.labels)
    )
    return words, labels


@lru_cache(1)
def shipped() -> SenseModel:
    return SenseModel.load()


def disambiguate(
    tokens: Iterable[str], index: int, *, lemma: str | None = None, pos: str | None = None
) -> Synset | None:
    """Return the sense of the token at `index`, by the shipped model, or `None` if it has none.

    `lemma` and `pos`, a WordNet, Penn or UD tag, override the tagger. Without `lemma`, a token that
    is part of an entry such as `traffic_jam` gets that entry's sense.
    """
    return shipped().disambiguate(tokens, index, lemma=lemma, pos=pos)
