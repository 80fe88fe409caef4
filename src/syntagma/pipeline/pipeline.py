"""The pipeline: from raw text to analysed documents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from functools import lru_cache, partial
from itertools import groupby, repeat
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from syntagma.core.checks import check_text, require
from syntagma.core.documents import Document, reporting
from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.core.writing import StrPath
from syntagma.data.resources import is_model_name, shipped_languages
from syntagma.doc import Doc
from syntagma.doc.columns import Columns
from syntagma.doc.document import with_treebanks
from syntagma.doc.words import GLUED_AFTER, LIKELY_START, NEW_PARAGRAPH, SURE_START, Words
from syntagma.metrics.treebank import raw_text, score_treebank
from syntagma.neural.annotator import Annotator, shipped_annotator
from syntagma.neural.batching import RunAll
from syntagma.pipeline.layers import LAYERS, Layers, choose_layers, settled
from syntagma.pipeline.pieces import PIECE, Analysed, Piece, cut, line_starts
from syntagma.pipeline.quantities import add_quantities
from syntagma.pipeline.threads import ordered_map, usable_threads

if TYPE_CHECKING:
    from syntagma.metrics import Scores
    from syntagma.metrics.coreference import CorefScores
    from syntagma.metrics.parses import Parseval
    from syntagma.neural.training.settings import Report
    from syntagma.tree import Tree
    from syntagma.wsd import Disambiguator

_MOST_TEXTS = 512  # In one group, however short they are.
_WORTH_THREADS = 1 << 13  # Characters.


class Pipeline:
    """A model with a choice of layers. Call it on a text, or pass it many.

    The analysis of a text never depends on the texts around it or on the number of threads.

    >>> pipeline = Pipeline.load("en", layers=["lemmas"])
    >>> [[token.lemma for token in doc] for doc in pipeline.pipe(["Dogs ran", "She was here"])]
    [['dog', 'run'], ['she', 'be', 'here']]
    """

    def __init__(
        self,
        annotator: Annotator,
        layers: Layers = None,
        threads: int = 1,
        senses: "Disambiguator | None" = None,
    ) -> None:
        self._annotator = annotator
        self.lang = annotator.model.description.language
        self.layers = choose_layers(layers, annotator.model.description.layers, self.lang)
        self.threads = usable_threads(threads)
        self._senses = None
        if "senses" in self.layers:
            from syntagma.wsd.model import shipped

            self._senses = senses or shipped()
            if self._senses.wordnet.get_version() != "3.0":
                raise ArgumentError("a document's senses are those of WordNet 3.0")
        elif senses:
            raise ArgumentError("a method for senses is given", fix="Add senses to the layers")
        self._meaning = None
        if "roles" in self.layers or "coref" in self.layers:
            from syntagma.pipeline.meaning import Meaning

            self._meaning = Meaning(annotator, self.layers)

    @staticmethod
    def load(
        name_or_path: StrPath | None = None,
        *,
        layers: Layers = None,
        threads: int = 1,
        senses: "Disambiguator | None" = None,
    ) -> "Pipeline":
        """Load a shipped model by its language, or a saved one by its path.

        `auto` picks a model for each document. With no name the model is English, and text that
        is clearly in another language gives a `LanguageWarning`.

        `layers` is any of tags, morphology, lemmas, dependencies, entities, constituents,
        senses, roles and coref. `default` is the first five. `senses` is a method other than the
        shipped one.
        """
        if name_or_path is None or (
            isinstance(name_or_path, str) and name_or_path.lower() == "auto"
        ):
            from syntagma.pipeline.choosing import ChoosingPipeline
            from syntagma.pipeline.languages import LanguagePolicy

            english = LanguagePolicy(["en"], "en")
            policy = LanguagePolicy(shipped_languages()) if name_or_path else english
            return ChoosingPipeline(policy, layers, threads, senses)
        if is_model_name(name_or_path):
            return Pipeline(shipped_annotator(str(name_or_path)), layers, threads, senses)
        return Pipeline(Annotator.load(name_or_path), layers, threads, senses)

    @classmethod
    def train(
        cls,
        data: Doc | Iterable[Doc],
        *,
        dev: Doc | None = None,
        lang: str | None = None,
        checkpoint: StrPath | None = None,
        report: "Callable[[Report], object] | None" = None,
        **settings: Any,
    ) -> Self:
        """Train on treebanks, as `read_conllu` gives them. This needs the `train` extra.

        `settings` are those of `neural.training.settings.Settings`, such as `epochs` and `seed`.
        `report` is called after each epoch, with the scores on `dev`. A run with the same data
        and settings goes on from its `checkpoint` file.
        """
        docs = [data] if isinstance(data, Doc | str) else list(data)
        if not all(isinstance(doc, Doc) for doc in [*docs, *filter(None, [dev])]):
            raise ArgumentTypeError("expected documents", fix="Read each file with read_conllu")
        require("train", "torch", "onnx")
        from syntagma.neural.training.settings import Corpus, Settings
        from syntagma.neural.training.trainer import train

        known = [field.name for field in fields(Settings)]
        for name in settings.keys() - known:
            raise ArgumentError(f"there is no setting {name!r}", fix=choices(name, known))
        model = train(
            [Corpus(doc.columns) for doc in docs if doc],
            language=lang,
            settings=Settings(**settings),
            dev=dev.columns if dev else None,
            checkpoint=checkpoint,
            report=report,
        )
        return cls(Annotator(model))

    def train_constituents(
        self,
        trees: "Iterable[Tree]",
        *,
        epochs: int = 12,
        seed: int = 0,
        checkpoint: StrPath | None = None,
        report: Callable[[str], object] | None = None,
    ) -> "Pipeline":
        """Return a pipeline that also has these trees' constituents. It needs the `train` extra."""
        from syntagma.pipeline.phrases import with_constituents

        annotator = with_constituents(
            self._annotator, trees, epochs=epochs, seed=seed, checkpoint=checkpoint, report=report
        )
        return Pipeline(annotator, [*self.layers, "constituents"], self.threads, self._senses)

    def save(self, path: StrPath) -> None:
        """Write the model, with all its layers, as one file."""
        self._annotator.model.save(path)

    def __call__(self, text: str, *, pretokenized: bool = False) -> Doc:
        """Analyse a text. If `pretokenized`, each line is a sentence, and spaces part its words."""
        piece = self._whole(text)
        is_small = self.threads == 1 or len(text) < _WORTH_THREADS
        run_all: RunAll = map if is_small else partial(ordered_map, threads=self.threads)
        (doc,) = self._finished(self._analyze([piece], pretokenized, run_all))
        return doc

    def pipe(self, texts: Iterable[str], *, pretokenized: bool = False) -> Iterator[Doc]:
        """Analyse texts as they come, and return their documents in the same order."""
        if isinstance(texts, str):
            raise ArgumentTypeError(
                "expected many texts, but got one", fix="Call the pipeline on it"
            )
        return self._analyze_all(map(self._whole, texts), pretokenized)

    def stream(self, chunks: Iterable[str], *, pretokenized: bool = False) -> Iterator[Doc]:
        """Analyse one text of any length, given in `chunks` such as the lines of an open file.

        Each document holds some whole sentences, and their texts add up to the input.
        """
        chunks = [chunks] if isinstance(chunks, str) else chunks
        return self._analyze_all(self._cut(chunks, pretokenized, None), pretokenized)

    def read(self, *paths: StrPath, pretokenized: bool = False, **options: Any) -> Iterator[Doc]:
        """Stream files of any format, folders and URLs. `options` are those of `read_documents`."""
        found = with_treebanks(*paths, **options)
        documents = (
            Document(each.source or "", [raw_text(each.columns)]) if isinstance(each, Doc) else each
            for each in found
        )
        return self._analyze_all(self._pieces(documents, pretokenized, options), pretokenized)

    def read_corpus(self, *paths: StrPath, **options: Any) -> Iterator[Doc]:
        """As `read`, but do no more than counting and indexing need.

        CoNLL-U keeps its own annotation. If no layer needs the network, rules find the sentences.
        """
        documents: Any
        for kind, documents in groupby(with_treebanks(*paths, **options), type):
            if kind is Doc:
                yield from documents
            elif self.layers == LAYERS[:2]:
                yield from map(self._by_rule, self._pieces(documents, False, options))
            else:
                yield from self._analyze_all(self._pieces(documents, False, options), False)

    def cut(self, document: Document, *, pretokenized: bool = False) -> Iterator[Piece]:
        """Cut a document as `read` does, into pieces that other processes can analyse."""
        for piece in self._cut(document.chunks, pretokenized, document.source):
            yield piece._replace(metadata=dict(document.metadata))

    def pipe_pieces(self, pieces: Iterable[Piece], *, pretokenized: bool = False) -> Iterator[Doc]:
        """Return a `Doc` for each piece from `cut`. Coreference needs a document's pieces whole."""
        return self._analyze_all(pieces, pretokenized)

    def _whole(self, text: str) -> Piece:
        return Piece(check_text(text))

    def _pieces(
        self, documents: Iterable[Document], pretokenized: bool, options: dict[str, Any]
    ) -> Iterator[Piece]:
        for each in documents:
            with reporting(options.get("on_error")):
                yield from self.cut(each, pretokenized=pretokenized)

    def _by_rule(self, piece: Piece) -> Doc:
        words = self._annotator.segmenter.split(piece.text)
        words.marks[:1] |= SURE_START
        starts = np.flatnonzero(words.marks & (LIKELY_START | SURE_START)).astype(np.int32)
        return Doc(_placed(Columns(piece.text, words, starts), piece, self.lang))

    def evaluate(self, gold: Doc, *, pretokenized: bool = False) -> "Scores":
        """Score the analysis of a treebank's raw text or, if `pretokenized`, of its own words."""
        _check_gold(gold)
        if not pretokenized:
            return score_treebank(gold.columns, self(raw_text(gold.columns)).columns)
        return score_treebank(gold.columns, self._on_own_words(gold.columns))

    def evaluate_roles(self, gold: Doc) -> "Scores":
        """Score the roles found for the words that `corpus.read_roles` gives, as in CoNLL-2005."""
        from syntagma.pipeline.meaning_scores import score_roles

        _check_gold(gold)
        given = [*map(bool, gold.columns.strings("roleset"))]
        if not any(given):
            raise ArgumentError(
                "there are no predicates to score", fix="Pass what read_roles gives"
            )
        analyse = partial(Pipeline(self._annotator, "roles")._on_own_words, gold.columns)
        return score_roles(gold.columns, analyse(given), analyse())

    def evaluate_coref(self, *gold: Doc, pretokenized: bool = False) -> "CorefScores":
        """Score the chains found for each document of treebanks, leaving out singletons."""
        from syntagma.pipeline.meaning_scores import documents, score_chains

        if not sum(len(_check_gold(doc).chains) for doc in gold):
            raise ArgumentError(
                "there are no chains to score", fix="Give CoNLL-U with Entity= in MISC"
            )
        own = Pipeline(self._annotator, "coref", self.threads)
        return score_chains(
            (text, own._on_own_words(text) if pretokenized else own(raw_text(text)).columns)
            for doc in gold
            for text in documents(doc.columns)
        )

    def evaluate_constituents(
        self, trees: "Iterable[Tree]", *, longest: int | None = None
    ) -> "Parseval":
        """Score the constituents found for a treebank's own words, by PARSEVAL."""
        from syntagma.pipeline.phrases import scored

        return scored(self._annotator, trees, longest)

    def _cut(
        self, chunks: Iterable[str], pretokenized: bool, source: str | None
    ) -> Iterator[Piece]:
        return cut(
            chunks, line_starts if pretokenized else self._annotator.segmenter.sure_starts, source
        )

    def _analyze_all(self, pieces: Iterable[Piece], pretokenized: bool) -> Iterator[Doc]:
        analyze = partial(self._analyze, pretokenized=pretokenized)
        groups = ordered_map(analyze, _grouped(pieces), self.threads)
        return self._finished(each for group in groups for each in group)

    def _finished(self, analysed: Iterable[Analysed]) -> Iterator[Doc]:
        if self._meaning:
            return (Doc(columns) for columns in self._meaning.linked(analysed))
        return (Doc(columns) for _, columns, _ in analysed)

    def _annotate(
        self,
        texts: Sequence[tuple[str, Words]],
        layers: Sequence[str],
        predicates: Sequence[bool] | None = None,
        **options: Any,
    ) -> Iterable[tuple[Columns, Any]]:
        if not self._meaning:
            return zip(self._annotator.annotate(texts, layers, **options), repeat(None))
        annotate = partial(self._annotator.annotate, texts, layers, **options)
        return self._meaning.annotate(annotate, sum(len(x.marks) for _, x in texts), predicates)

    def _on_own_words(self, gold: Columns, predicates: Sequence[bool] | None = None) -> Columns:
        texts = [(gold.text, gold.given_words())]
        (found,) = self._annotate(texts, self.layers, predicates, find_sentences=False)
        (doc,) = self._finished([(Piece(gold.text), *found)])
        return doc.columns

    def _analyze(
        self, pieces: Sequence[Piece], pretokenized: bool, run_all: RunAll = map
    ) -> list[Analysed]:
        segmenter = self._annotator.segmenter
        split = segmenter.split_pretokenized if pretokenized else segmenter.split
        texts = [(piece.text, split(piece.text)) for piece in pieces]
        quantities = self.lang == "en" and "entities" in self.layers
        layers = (*self.layers, "tags") if quantities else self.layers
        found = self._annotate(texts, layers, find_sentences=not pretokenized, run_all=run_all)
        results = [(piece, *each) for piece, each in zip(pieces, found, strict=True)]
        for piece, columns, _ in results:
            _placed(columns, piece, self.lang)
            if self._senses:
                self._senses.annotate(columns)
            if quantities:
                add_quantities(columns)
                if "tags" not in self.layers:
                    del columns.labels["upos"], columns.labels["xpos"]
                    del columns.numbers["tag_confidence"]
        return results

    def __repr__(self) -> str:
        return f"Pipeline(lang={self.lang!r}, layers={self.layers!r}, threads={self.threads})"


def _check_gold(gold: Doc) -> Doc:
    if not isinstance(gold, Doc) or not gold:
        raise ArgumentError("there are no sentences to score", fix="Pass what read_conllu gives")
    return gold


def _placed(columns: Columns, piece: Piece, lang: str) -> Columns:
    columns.metadata = dict(piece.metadata or {})
    columns.source, columns.offset, columns.lang = piece.source, piece.offset, lang
    marks = columns.words.marks
    if not piece.opens_paragraph:
        marks[:1] &= ~np.uint8(NEW_PARAGRAPH)
    if not piece.is_last and len(marks) and columns.words.ends[-1] == len(piece.text):
        marks[-1] |= GLUED_AFTER
    return columns


def _grouped(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    """Put short texts together, so that their sentences can share batches."""
    group: list[Piece] = []
    size = 0
    for piece in pieces:
        group.append(piece)
        size += len(piece.text)
        if 2 * size >= PIECE or len(group) == _MOST_TEXTS:
            yield group
            group, size = [], 0
    if group:
        yield group


def analyze(
    text: str, lang: str | None = None, layers: Layers = None, *, pretokenized: bool = False
) -> Doc:
    """Return a text's sentences, tokens, lemmas, tags, morphology, trees and entities.

    `lang` is a shipped language, or `auto`. Without it the model is English, and text that is
    clearly in another language gives a `LanguageWarning`.

    >>> doc = analyze("Asha Verma joined Google in 2007.")
    >>> [(entity.text, entity.label) for entity in doc.entities]
    [('Asha Verma', 'PERSON'), ('Google', 'ORG'), ('2007', 'DATE')]
    """
    return _shipped(lang, settled(layers))(text, pretokenized=pretokenized)


@lru_cache(32)
def _shipped(lang: str | None, layers: str | tuple[str, ...] | None) -> Pipeline:
    if lang is None or str(lang).lower() == "auto":
        return Pipeline.load(lang, layers=layers)
    return Pipeline(shipped_annotator(lang), layers)
