"""A corpus at a glance."""

from collections.abc import Iterable
from typing import Any
from unicodedata import normalize

import numpy as np

from syntagma.collocations import discover
from syntagma.core import plots
from syntagma.core.drawing import PAGE_END, element, escape, page_start
from syntagma.core.errors import ArgumentError
from syntagma.core.rows import Rows
from syntagma.core.strings import Labels, StringTable
from syntagma.doc import Doc
from syntagma.text.measures import lexical_diversity, readability_of
from syntagma.text.words import counts_of, is_word, lowered
from syntagma.tokenize.stopwords import ENGLISH

_LONGEST_SENTENCE = 81  # In the plot, where longer ones are counted together.
_MOST_MARKS = 1000  # In a row of the dispersion plot.


class Profile:
    """The sizes, the measures and the `top` words of documents, such as a pipeline gives."""

    def __init__(self, docs: Iterable[Doc], *, top: int = 20, is_english: bool = True) -> None:
        table, parts, lengths, documents = (
            StringTable(),
            [np.zeros(0, np.int32)],
            [np.zeros(0, int)],
            0,
        )
        for doc in docs:
            parts.append(table.renumbered(lowered(doc.columns.words.forms)))
            lengths.append(np.diff(doc.columns.sentence_starts, append=len(doc)))
            documents += not doc.offset
        self._tokens, self._lengths = (
            Labels(np.concatenate(parts), list(table)),
            np.concatenate(lengths),
        )
        del parts
        pairs = zip(table, counts_of(self._tokens).tolist(), strict=True)
        self._ranked = sorted(
            (p for p in pairs if is_word(p[0])), key=lambda pair: (-pair[1], pair[0])
        )
        if not self._ranked:
            raise ArgumentError("there are no words to profile")
        words, stopwords = (
            sum(times for _, times in self._ranked),
            set(ENGLISH if is_english else ()),
        )
        diversity = lexical_diversity(self._tokens)
        self.figures: dict[str, float] = {
            "Documents": documents,
            "Sentences": len(self._lengths),
            "Tokens": len(self._tokens.codes),
            "Words": words,
            "Distinct words": len(self._ranked),
            "Words used once": sum(times == 1 for _, times in self._ranked),
            "Tokens per sentence": float(self._lengths.mean()),
            "Letters per word": sum(len(normalize("NFC", w)) * n for w, n in self._ranked) / words,
            "Type-token ratio": diversity.ttr,
            "Moving type-token ratio (100 words)": diversity.mattr,
            "MTLD": min(diversity.mtld, words),
        }
        if is_english:
            ease, grade, *_ = readability_of(self._tokens, len(self._lengths))
            self.figures |= {"Flesch reading ease": ease, "Flesch-Kincaid grade": grade}
        content = [pair for pair in self._ranked if pair[0] not in stopwords]
        self.tables: dict[str, Rows[Any]] = {
            "Commonest words": Rows(("word", "count"), self._ranked[:top]),
            "Commonest content words": Rows(("word", "count"), content[:top]),
            "Collocations": discover(self._tokens, n=top, stopwords=stopwords),
        }

    def _sections(self) -> dict[str, Rows[Any]]:
        rows = [(name, f"{v:,}" if isinstance(v, int) else v) for name, v in self.figures.items()]
        return {
            "Overview": Rows(("measure", "value"), rows, right=[1]),
            **{k: v for k, v in self.tables.items() if v},
        }

    def to_dict(self) -> dict[str, Any]:
        return {**self.figures, **{name: list(rows) for name, rows in self.tables.items()}}

    def __repr__(self) -> str:
        return "\n\n".join(f"{name}\n{rows!r}" for name, rows in self._sections().items())

    def _plots(self) -> list[str]:
        content = self.tables["Commonest content words"] or self.tables["Commonest words"]
        frequent, zipf, lengths, spread = axes = [plots.new_axes() for _ in range(4)]
        words, counts = zip(*content, strict=True)
        plots.lines(frequent, words, {None: counts}, "Commonest content words", "Count")
        plots.zipf(zipf, (times for _, times in self._ranked), "Frequency by rank")
        sizes = np.bincount(self._lengths.clip(0, _LONGEST_SENTENCE))[1:].tolist()
        labels = [f"{n}{'+' * (n == _LONGEST_SENTENCE)}" for n in range(1, len(sizes) + 1)]
        plots.lines(lengths, labels, {None: sizes}, "Tokens in a sentence", "Sentences")
        codes, names = self._tokens
        step = len(codes) // _MOST_MARKS + 1
        offsets = {
            w: np.unique(np.flatnonzero(codes == names.index(w)) // step) * step for w in words[:10]
        }
        plots.dispersion(spread, offsets, len(codes), "Where they occur")
        return [plots.to_svg(each, inline=True) for each in axes]

    def _repr_html_(self) -> str:
        tables = (
            element("div", element("h2", escape(name)) + rows._repr_html_())
            for name, rows in self._sections().items()
        )
        fitted = (
            svg.replace("<svg", '<svg style="max-width:100%;height:auto"', 1)
            for svg in self._plots()
        )
        row = element("div", "".join(tables), style="display:flex;flex-wrap:wrap;gap:0 2rem")
        return row + "".join(element("p", svg) for svg in fitted)

    def to_html(self) -> str:
        """Return one self-contained page, with plots."""
        return (
            page_start("Corpus profile")
            + element("h1", "Corpus profile")
            + self._repr_html_()
            + PAGE_END
        )
