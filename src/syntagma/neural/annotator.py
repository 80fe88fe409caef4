"""Runs a trained network over words and returns their columns."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core import container
from syntagma.core.errors import ModelError
from syntagma.core.strings import Labels
from syntagma.core.writing import StrPath
from syntagma.data import shipped_model
from syntagma.doc.columns import Columns
from syntagma.doc.words import ROOT, SURE_START, Words, given_sentences
from syntagma.morphology._kernels.lemmas import choose_lemmas
from syntagma.morphology.lemmas import LemmaTables
from syntagma.neural._kernels import readout
from syntagma.neural.batching import RunAll, Windows, run_passages
from syntagma.neural.decoding import decoding_tables, iob_tag
from syntagma.neural.layout import score_columns
from syntagma.neural.model import KIND, VERSION, Model
from syntagma.neural.runtime import PairedScorer, QuantisedScorer, Scorer
from syntagma.tokenize.segmenter import Segmenter

if TYPE_CHECKING:
    from syntagma.neural.constituents import SpanScorer


class Batch(NamedTuple):
    """What a later head reads: the encoder's states for some windows, and all that is found."""

    windows: Windows
    states: NDArray[np.uint8]
    integers: NDArray[np.int32]
    confidences: NDArray[np.float32]
    forms: list[str]
    codes: NDArray[np.int32]
    lemmas: list[str]


class Annotator:
    """A model, ready to run. It holds no state between calls, so threads can share it.

    The network reads passages: the words between two certain sentence starts. Nothing outside a
    passage can change its analysis, not even the passages that share its batch. A `scorer`
    stands in for the model's own network, as a teacher does.
    """

    def __init__(self, model: Model, scorer: Scorer | None = None) -> None:
        self.model = model
        about = model.description
        self.segmenter = Segmenter(**about.segmenter, arrays=model.arrays)
        self._scorer = self._with_entities = scorer or QuantisedScorer(model)
        self._partner = partner = Annotator(model.partner) if model.partner else None
        if partner:
            theirs = partner.model.description.labels
            self._with_entities = PairedScorer(self._scorer, partner._scorer, about.labels, theirs)
        columns = score_columns(about.labels)
        self.entity_tags = sorted({iob_tag(label) for label in about.labels["entity"]})
        self._relations = [*about.relations, "root"]
        self._tables = decoding_tables(model, columns, self.entity_tags)
        self._casing_column = columns["casing"].start
        self._lemmas = LemmaTables(**about.lemmas).compile(
            [
                (about.labels["upos"][upos], about.labels["xpos"][xpos])
                for upos, xpos, _ in about.tags
            ],
            dict(zip(about.labels["edit"], columns["edit"], strict=True)),
        )
        self._try_out()

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, KIND, VERSION) as (data, arrays):
            model = Model.from_stored(data, arrays)
            if main := model.description.partner_of:
                model = shipped_annotator(main).model._replace(partner=model)
            return cls(model)

    def __reduce__(self) -> tuple[type[Self], tuple[Model]]:
        return type(self), (self.model,)

    def _try_out(self) -> None:
        try:
            layers = {*self.model.description.layers} - {"constituents"}
            self.annotate([("a", self.segmenter.split("a"))], layers)
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise ValueError("its network does not run") from error

    @cached_property
    def _span_scorer(self) -> "SpanScorer":
        """It is opened on first use, so that the other layers do not wait for it."""
        from syntagma.neural.constituents import SpanScorer

        try:
            scorer = SpanScorer(self.model)
            self.annotate([given_sentences([["a"]])], (), heads=[scorer.check])
        except Exception as error:
            raise ModelError(
                "the model's constituents are damaged", fix="Train it again"
            ) from error
        return scorer

    def annotate(
        self,
        texts: Sequence[tuple[str, Words]],
        layers: Collection[str],
        *,
        find_sentences: bool = True,
        run_all: RunAll = map,
        heads: Sequence[Callable[[Batch], object]] = (),
    ) -> list[Columns]:
        """Return the `layers` of each text. Without `find_sentences`, the words' marks are final.

        `run_all` maps a function over the batches, as a pool of threads can. Each of the later
        `heads` is given each batch.
        """
        if self._partner and {*layers} == {"entities"} and not (find_sentences or heads):
            return self._partner.annotate(texts, layers, find_sentences=False, run_all=run_all)
        firsts, marks, forms, codes = _joined([words for _, words in texts])
        size = len(marks)
        integers = np.zeros((len(readout.ROWS), size), np.int32)
        confidences = np.empty((2, size), np.float32)
        lemmas = [""] * size
        np.bitwise_and(marks, SURE_START, out=integers[readout.START])
        integers[readout.START, [first for first in firsts if first < size]] = 1
        scorer = self._with_entities if "entities" in layers else self._scorer
        score = scorer(self.segmenter.standard(forms), codes, marks)
        tagged = "tags" in layers or "morphology" in layers or "lemmas" in layers
        wanted = (find_sentences, tagged, "dependencies" in layers, "entities" in layers)
        bits = ["*"] * size if "constituents" in layers else []
        if bits:
            heads = [*heads, partial(self._span_scorer.read, bits)]

        def run(windows: Windows) -> None:
            outputs = score(windows, bool(heads))
            reader = readout.Reader(self._tables, marks, integers, confidences, wanted)
            reader.read(windows, outputs[:4])
            if "lemmas" in layers:
                tags, casing = integers[readout.TAG], self._casing_column
                choose_lemmas(self._lemmas, forms, codes, tags, windows, outputs[0], casing, lemmas)
            for head in heads:
                head(Batch(windows, outputs[4], integers, confidences, forms, codes, lemmas))

        run_passages(integers[readout.START].nonzero()[0].tolist(), size, run, run_all)
        results = []
        for (text, words), first, stop in zip(texts, firsts, firsts[1:], strict=False):
            own = integers[:, first:stop]
            columns = Columns(text, words, own[readout.START].nonzero()[0].astype(np.int32))
            if "lemmas" in layers:
                columns.labels["lemma"] = Labels.of(lemmas[first:stop])
            if "constituents" in layers:
                columns.labels["brackets"] = Labels.of(bits[first:stop])
            if first:
                own[readout.HEAD] = np.maximum(own[readout.HEAD] - first, ROOT)
            self._add_columns(columns, layers, own, confidences[:, first:stop])
            results.append(columns)
        return results

    def annotate_tokens(
        self, sentences: Iterable[Sequence[str]], layers: Collection[str]
    ) -> Columns:
        """Return the `layers` of sentences that are already split into words."""
        return self.annotate([given_sentences(sentences)], layers, find_sentences=False)[0]

    def _add_columns(
        self,
        columns: Columns,
        layers: Collection[str],
        integers: NDArray[np.int32],
        confidences: NDArray[np.float32],
    ) -> None:
        names = self.model.description.labels
        if "tags" in layers:
            columns.labels["upos"] = Labels(integers[readout.UPOS], names["upos"])
            columns.labels["xpos"] = Labels(integers[readout.XPOS], names["xpos"])
            columns.numbers["tag_confidence"] = confidences[0]
        if "morphology" in layers:
            columns.labels["feats"] = Labels(integers[readout.FEATS], names["feats"])
        if "dependencies" in layers:
            columns.labels["deprel"] = Labels(integers[readout.RELATION], self._relations)
            columns.numbers["head"] = integers[readout.HEAD]
            columns.numbers["head_confidence"] = confidences[1]
        if "entities" in layers:
            columns.labels["entity"] = Labels(integers[readout.ENTITY], self.entity_tags)


def _joined(
    texts: Sequence[Words],
) -> tuple[list[int], NDArray[np.uint8], list[str], NDArray[np.int32]]:
    """Return the bounds of the texts in one run of words, and its marks, forms and form codes."""
    firsts = [0, *accumulate(len(words.marks) for words in texts)]
    if len(texts) == 1:
        return firsts, texts[0].marks, list(texts[0].forms.names), texts[0].forms.codes
    forms = Labels.of([name for words in texts for name in words.forms.names])
    offsets = [0, *accumulate(len(words.forms.names) for words in texts[:-1])]
    codes = np.concatenate([words.forms.codes for words in texts]) + np.repeat(
        offsets, np.diff(firsts)
    )
    marks = np.concatenate([words.marks for words in texts])
    return firsts, marks, list(forms.names), forms.codes[codes]


@lru_cache(32)
def shipped_annotator(language: str) -> Annotator:
    """Return the annotator of a shipped model, which is loaded once in a process."""
    return _load_once(shipped_model(language))


@cache
def _load_once(path: Path) -> Annotator:
    return Annotator.load(path)
