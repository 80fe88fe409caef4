"""A list of tokens, with the tools for exploring it."""

import math
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple
from unicodedata import category

import numpy as np

from syntagma.collocations import BigramAssocMeasures, BigramCollocationFinder
from syntagma.core import plots
from syntagma.core._kernels.sequences import count_of
from syntagma.core.arrays import Numbers
from syntagma.core.checks import check_tokens
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.rows import Printed, Rows
from syntagma.core.strings import Labels
from syntagma.core.tables import cells
from syntagma.lm import MLE, LanguageModel
from syntagma.patterns.angles import spans
from syntagma.probability import FreqDist
from syntagma.text.contexts import Contexts
from syntagma.text.words import folded, lowered, numbered, only
from syntagma.tokenize import sent_tokenize
from syntagma.tokenize.stopwords import ENGLISH

_STOPWORDS = frozenset(ENGLISH)


class ConcordanceLine(NamedTuple):
    left: list[str]
    query: str
    right: list[str]
    offset: int
    left_print: str
    right_print: str
    line: str


def _printed(
    items: Sequence[Any], shown: Iterable[str], total: int, separator: str = " "
) -> Printed[Any]:
    """Print some of `total` results, and say if that is not all."""
    text = separator.join(each.replace(" ", "\0") for each in shown) or "No matches"
    more = f" (and {total - len(items):,} more)" if total > len(items) else ""
    return Printed(items, textwrap.fill(text + more, 79, break_on_hyphens=False).replace("\0", " "))


class Text(Sequence[Any]):
    """What prints in NLTK prints here too, and also returns its data.

    >>> text = Text("A rose is a rose is a rose".split())
    >>> [line.offset for line in text.concordance_list(["a", "rose"])]
    [0, 3, 6]
    """

    def __init__(self, tokens: Iterable[Any], name: str | None = None) -> None:
        if isinstance(tokens, str):
            raise ArgumentTypeError(
                "expected tokens, but got one string", fix="Call word_tokenize on it first"
            )
        self.tokens = list(tokens)
        if self.tokens and hasattr(self.tokens[0], "text"):  # A Doc's.
            self.tokens = [token.text for token in self.tokens]
        if name:
            self.name = name

    @cached_property
    def name(self) -> str:
        """The title in brackets at the start, or else the first words."""
        opening = [*map(str, self.tokens[:20])]
        title = " ".join(opening[1 : opening.index("]")]) if "]" in opening else ""
        return title or " ".join(opening[:8]) + "..."

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, key: Any) -> Any:
        return self.tokens[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.tokens)

    def __contains__(self, word: object) -> bool:
        return word in self.vocab()

    def count(self, word: Any) -> int:
        return count_of(self.tokens, word)

    def index(self, word: Any, *bounds: Any) -> int:
        return self.tokens.index(word, *bounds)

    def vocab(self) -> FreqDist:
        return self._vocab

    @cached_property
    def _vocab(self) -> FreqDist:
        return FreqDist(self.tokens)

    @cached_property
    def _words(self) -> Labels:
        return numbered(self.tokens)

    @cached_property
    def _lower(self) -> Labels:
        return lowered(self._words)

    @cached_property
    def _contexts(self) -> Contexts:
        return Contexts(only(self._lower, _is_alphabetic))

    def offsets(self, word: str | Sequence[str], *, ignore_case: bool = False) -> list[int]:
        """Return where a word, or a list of words in a row, occurs."""
        codes, names = self._lower if ignore_case else self._words
        phrase = [folded(each) if ignore_case else each for each in _phrase(word, self)]
        if not phrase or not all(each in names for each in phrase):
            return []
        places: Numbers = np.flatnonzero(
            codes[: max(len(codes) + 1 - len(phrase), 0)] == names.index(phrase[0])
        )
        for step, each in enumerate(phrase[1:], 1):
            places = places[codes[places + step] == names.index(each)]
        return places.tolist()  # type: ignore[no-any-return]

    def concordance_list(
        self, word: str | Sequence[str], width: int = 79, lines: int | None = None
    ) -> list[ConcordanceLine]:
        """Return every use of a word or a phrase in any case, or the first `lines` of them."""
        size = len(_phrase(word, self))
        return [
            self._line(start, start + size, width)
            for start in self.offsets(word, ignore_case=True)[:lines]
        ]

    def _line(self, start: int, stop: int, width: int) -> ConcordanceLine:
        query, context = " ".join(self.tokens[start:stop]), width // 4
        half = max((width - len(query) - 2) // 2, 1)
        left, right = (
            self.tokens[max(0, start - context) : start],
            self.tokens[stop : start + context],
        )
        before, after = " ".join(left)[-half:], " ".join(right)[:half]
        while cells(before) > half:
            before = before[1:]
        before = " " * (half - cells(before)) + before
        return ConcordanceLine(
            left, query, right, start, before, after, f"{before} {query} {after}"
        )

    def concordance(
        self, word: str | Sequence[str], width: int = 79, lines: int | None = 25
    ) -> list[ConcordanceLine]:
        found, total = (
            self.concordance_list(word, width, lines),
            len(self.offsets(word, ignore_case=True)),
        )
        heading = f"Displaying {len(found)} of {total} matches:" if total else "No matches"
        return Printed(found, "\n".join([heading, *(each.line for each in found)]))

    def similar(self, word: str, num: int | None = 20) -> list[tuple[str, int]]:
        """Show the words that share most contexts with this one, and how many."""
        found = self._contexts.similar(folded(word))
        return _printed(
            found[:num], (f"{other} ({score})" for other, score in found[:num]), len(found)
        )

    def neighbours(
        self, word: str, n: int | None = 20, *, min_count: int = 5
    ) -> Rows[tuple[str, float]]:
        """Return the nearest words by cosine over their weighted contexts.

        Unlike `similar`, this does not favour words for being frequent.
        """
        return Rows(("word", "cosine"), self._contexts.neighbours(folded(word), min_count)[:n])

    def common_contexts(
        self, words: Iterable[str], num: int | None = 20
    ) -> list[tuple[tuple[str, str], int]]:
        """Show the pairs of neighbours that all the words have."""
        wanted = [folded(word) for word in ([words] if isinstance(words, str) else words)]
        if others := [word for word in wanted if not _is_alphabetic(word)]:
            cause = f"contexts are kept only for words of letters, unlike {others[0]!r}"
            raise ArgumentError(cause, fix="See where it stands with concordance")
        found = self._contexts.common(wanted)
        return _printed(found[:num], ("_".join(pair) for pair, _ in found[:num]), len(found))

    def collocation_list(self, num: int = 20, window_size: int = 2) -> list[tuple[str, str]]:
        """Return the best pairs by likelihood ratio, without stop words or short words."""
        finder = BigramCollocationFinder.from_labels(self._words, window_size)
        finder.apply_freq_filter(2)
        finder.apply_word_filter(lambda word: len(word) < 3 or word.lower() in _STOPWORDS)
        return finder.nbest(BigramAssocMeasures.likelihood_ratio, num)

    def collocations(self, num: int = 20, window_size: int = 2) -> list[tuple[str, str]]:
        found = self.collocation_list(num, window_size)
        return _printed(found, map(" ".join, found), len(found), "; ")

    def findall(self, regexp: str) -> list[list[str]]:
        """Show the matches of a pattern such as `<a> (<.*>) <man>`: its first group, if any."""
        found = [self.tokens[start:stop] for start, stop in spans(regexp, self._words)]
        return _printed(found, map(" ".join, found), len(found), "; ")

    @cached_property
    def _trigrams(self) -> LanguageModel:
        words = (word for word in map(str, self.tokens) if word not in ("<s>", "</s>"))
        return MLE.train(sentence.split() for sentence in sent_tokenize(" ".join(words)))

    def generate(
        self,
        length: int = 100,
        text_seed: Iterable[str] | None = None,
        random_seed: int | Random | None = 42,
    ) -> str:
        """Show `length` words drawn from the text's trigrams, the first of them `text_seed`."""
        rng = random_seed if isinstance(random_seed, Random) else Random(random_seed)
        opening = check_tokens(text_seed or ())
        words = self._trigrams.generate_sentence(opening, seed=rng, max_length=length)
        while len(words) < length:
            words += self._trigrams.generate_sentence(seed=rng, max_length=length)
        text = textwrap.fill(
            " ".join(words[:length]), break_long_words=False, break_on_hyphens=False
        )
        print(text)
        return text

    def dispersion_plot(
        self,
        words: Iterable[str],
        ignore_case: bool = False,
        title: str = "Lexical dispersion",
        *,
        show: bool = True,
    ) -> Any:
        """Plot where each word occurs, and return Matplotlib's axes."""
        listed = [words] if isinstance(words, str) else words
        axes = plots.current_axes("dispersion")
        plots.dispersion(
            axes, {w: self.offsets(w, ignore_case=ignore_case) for w in listed}, len(self), title
        )
        if show:
            plots.show(axes)
        return axes

    def plot(self, *arguments: Any, **options: Any) -> Any:
        return self.vocab().plot(*arguments, **options)

    def __repr__(self) -> str:
        return f"<Text: {self.name}>"


def _is_alphabetic(word: str) -> bool:
    """Unlike `isalpha`, this allows the combining marks of scripts such as Devanagari."""
    return word.isalpha() or (not word.isascii() and all(category(c)[0] in "LM" for c in word))


def _phrase(word: str | Sequence[str], text: Text) -> Sequence[str]:
    if not isinstance(word, str):
        return word
    return word.split() if " " in word and word not in text else [word]


class TextCollection(Text):
    """Several texts as one, with the weights of terms. It also takes a corpus reader."""

    def __init__(self, source: Any) -> None:
        texts = map(source.words, source.fileids()) if hasattr(source, "words") else source
        self._texts = [text.split() if isinstance(text, str) else list(text) for text in texts]
        super().__init__(token for text in self._texts for token in text)

    @cached_property
    def _having(self) -> FreqDist:
        return FreqDist(word for text in self._texts for word in set(text))

    def tf(self, term: str, text: Sequence[str]) -> float:
        tokens = text.split() if isinstance(text, str) else text
        return tokens.count(term) / (len(tokens) or 1)

    def idf(self, term: str) -> float:
        return math.log(len(self._texts) / self._having[term]) if self._having[term] else 0.0

    def tf_idf(self, term: str, text: Sequence[str]) -> float:
        return self.tf(term, text) * self.idf(term)
