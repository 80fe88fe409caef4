"""A pipeline that looks at each document's language before it picks a model."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import TYPE_CHECKING

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, LanguageError
from syntagma.data import shipped_languages
from syntagma.doc import Doc
from syntagma.neural.annotator import shipped_annotator
from syntagma.neural.batching import RunAll
from syntagma.pipeline.languages import SAMPLE, LanguagePolicy
from syntagma.pipeline.layers import Layers, settled
from syntagma.pipeline.pieces import Analysed, Piece
from syntagma.pipeline.pipeline import Pipeline

if TYPE_CHECKING:
    from syntagma.metrics import Scores
    from syntagma.wsd import Disambiguator


class ChoosingPipeline(Pipeline):
    """Its `lang` and `layers` are those of its usual model. Each `Doc` has its own `lang`."""

    def __init__(
        self,
        policy: LanguagePolicy,
        layers: Layers = None,
        threads: int = 1,
        senses: "Disambiguator | None" = None,
    ) -> None:
        self._policy, self._asked = policy, settled(layers)
        super().__init__(shipped_annotator(policy.usual or "en"), self._asked, threads, senses)
        self._pipelines = {self.lang: Pipeline(self._annotator, self._asked, threads, self._senses)}

    def _for(self, lang: str | None, source: str | None = None) -> Pipeline:
        code = lang or self.lang
        if code not in self._pipelines:
            try:
                self._pipelines[code] = Pipeline(shipped_annotator(code), self._asked, self.threads)
            except ArgumentError as error:  # It lacks a layer, which concerns this document only.
                raise LanguageError(str(error), at=source) from None
        return self._pipelines[code]

    def _whole(self, text: str) -> Piece:
        return Piece(text, lang=self._policy.choose(check_text(text)))

    def _cut(
        self, chunks: Iterable[str], pretokenized: bool, source: str | None
    ) -> Iterator[Piece]:
        rest, opening, size = iter(chunks), [], 0
        while size < SAMPLE and (chunk := next(rest, None)) is not None:
            opening.append(check_text(chunk))
            size += len(chunk)
        lang = self._policy.choose("".join(chunk[:SAMPLE] for chunk in opening), source)
        for piece in self._for(lang, source)._cut(chain(opening, rest), pretokenized, source):
            yield piece._replace(lang=lang)

    def _analyze(
        self, pieces: Sequence[Piece], pretokenized: bool, run_all: RunAll = map
    ) -> list[Analysed]:
        runs = groupby(pieces, lambda piece: piece.lang)
        return [
            each
            for lang, run in runs
            for each in self._for(lang)._analyze([*run], pretokenized, run_all)
        ]

    def _by_rule(self, piece: Piece) -> Doc:
        return self._for(piece.lang)._by_rule(piece)

    def evaluate(self, gold: Doc, *, pretokenized: bool = False) -> "Scores":
        lang = self._policy.choose(gold.text, gold.source) if isinstance(gold, Doc) else None
        return self._for(lang).evaluate(gold, pretokenized=pretokenized)

    def __repr__(self) -> str:
        return super().__repr__().replace(repr(self.lang), repr(self._policy.usual or "auto"), 1)


def by_language(layers: Layers = None, threads: int = 1) -> Pipeline:
    """Return a pipeline for English, and for text that is clearly in another shipped language."""
    return ChoosingPipeline(LanguagePolicy(shipped_languages(), "en"), layers, threads)
