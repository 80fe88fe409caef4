"""What can be asked of a language model."""

import math
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, takewhile
from random import Random
from typing import Any, NamedTuple

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.checks import check_count, check_tokens
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.rows import Rows
from syntagma.lm._kernels.scoring import Scorer
from syntagma.lm.generation import likeliest, sample
from syntagma.lm.preprocessing import Padded, check_sentences
from syntagma.lm.smoothing import Smoothing, penalty
from syntagma.lm.table import Table
from syntagma.lm.trie import END, END_MARK, START, START_MARK, UNKNOWN
from syntagma.lm.vocabulary import Vocabulary

Words = Iterable[str]

_TOKEN = re.compile(r"[^\x00-\x20]+")
_PAST_THE_END = 1e-17  # Too little to change a sum.


class Step(NamedTuple):
    word: str
    ngram: tuple[str, ...]  # The longest that the model has.
    order: int
    backoff: float  # The product of the weights of the longer contexts.
    probability: float
    surprisal: float


class Completion(NamedTuple):
    text: str
    probability: float


def _log2(probability: float) -> float:
    return math.log2(probability) if probability else -math.inf


def _bits_in(base: float) -> float:
    if not base > 1:
        raise ArgumentError(f"the base is {base}, but must be above 1")
    return math.log2(base)


class Queries:
    """Logarithms are to base 2. A context is the words before; it may open with `<s>`."""

    order: int
    unit: str
    vocab: Vocabulary
    _smoothing: Smoothing
    _table: Table

    def _table_after(self, words: int) -> Table:
        raise NotImplementedError

    @property
    def scorer(self) -> Scorer:
        """The compiled scorer, for decoders that number their words once."""
        return self._table.scorer

    def _words(self, words: Words | None) -> list[str]:
        if isinstance(words, str) and self.unit == "character":
            return list(words)
        return check_tokens(() if words is None else words)

    def _codes(self, words: Words | None) -> list[int]:
        ids = self._table.ids
        return [ids.get(word, UNKNOWN) for word in self._words(words)]

    def score(self, word: str, context: Words | None = None) -> float:
        """Return the probability of a word after a context."""
        probability: float | None = self._table.scorer.usual(word, context, self.order)
        if probability is not None:
            return probability
        before = (
            context if type(context) is list or type(context) is tuple else self._words(context)
        )
        if word == END_MARK and word not in self.vocab:
            word = self.vocab.unk_label
        table = self._table if len(before) + 1 >= self.order else self._table_after(len(before))
        probability = float(table.scorer.probability(word, before))
        if before and before[-1] == END_MARK and self.order > 2 and table.ends:
            # Padding repeats the end mark, which must not change a sentence's probability.
            return 1.0 if word == END_MARK else _PAST_THE_END * probability
        return probability

    unmasked_score = score

    def logscore(self, word: str, context: Words | None = None) -> float:
        return _log2(self.score(word, context))

    def distribution(self, context: Words | None = None) -> dict[str, float]:
        """Return the probability of each word after a context, the unknown word included."""
        codes = self._codes(context)
        table = self._table_after(len(codes))
        values = table.distribution(table.scorer.state(codes)).tolist()
        return dict(islice(zip(table.names, values, strict=True), END + (not table.ends), None))

    def logprob(self, sentence: Words, *, split: bool = False, base: float = 2) -> float:
        """Return the log probability of a whole sentence, with its end.

        With `split`, the sentence is a line that has spaces between its tokens.
        """
        bits: float = self._table.scorer.sentence(sentence, split)
        return bits if base == 2 else bits / _bits_in(base)

    def logprobs(
        self, sentences: Iterable[Words], *, split: bool = False, base: float = 2
    ) -> Numbers:
        """Return the `logprob` of each sentence, in an array."""
        bits, _ = self._table.scorer.sentences(check_sentences(sentences), split)
        scores: Numbers = np.fromiter(bits, float, len(bits)) / _bits_in(base)
        return scores

    def entropy(self, text_ngrams: Iterable[Any], *, split: bool = False) -> float:
        """Return the mean surprisal of n-grams as tuples, sentences as lists, or one's words.

        Start marks and repeated end marks are not predictions, and are left out.
        """
        items = self._test_items(text_ngrams, split)
        opening = list(islice(items, 2))
        if opening and isinstance(opening[0], tuple):
            scores = self._ngram_scores([*opening, *items])
            predictions = len(scores)
        else:
            if (
                len(opening) == 2
                and all(isinstance(each, list) and 1 < len(each) == self.order for each in opening)
                and opening[0][1:] == opening[1][:-1]
            ):
                fix = "Give n-grams as tuples, or call logprobs on sentences"
                raise ArgumentError("these lists could be n-grams or sentences", fix=fix)
            scores, predictions = self._table.scorer.sentences(chain(opening, items), split)
        if not predictions:
            raise ArgumentError(
                "there is nothing to score", fix="A generator can be read only once"
            )
        return -math.fsum(scores) / predictions + 0.0

    def perplexity(self, text_ngrams: Iterable[Any], *, split: bool = False) -> float:
        """Return 2 to the power of the `entropy`."""
        bits = self.entropy(text_ngrams, split=split)
        return math.inf if bits >= sys.float_info.max_exp else 2**bits

    def _test_items(self, text: Any, split: bool) -> Iterator[Any]:
        if isinstance(text, Padded) and text.fresh:
            return text.source.each()
        if isinstance(text, str) and (split or self.unit == "character"):
            return iter([text])
        items = iter(check_sentences(text))
        opening = list(islice(items, 1))
        if opening and isinstance(opening[0], str) and not split and self.unit == "word":
            words = check_tokens(chain(opening, items))
            for row, word in enumerate(words, 1):
                if " " in word.strip() and word not in self._table.ids:
                    cause = f"{word[:30]!r} is not one word"
                    fix = "Give each sentence as a list, or pass split=True for tokenized lines"
                    raise ArgumentTypeError(cause, at=f"item {row}", fix=fix)
            return iter([words])
        if opening and isinstance(opening[0], str) and len(opening[0]) == 1 and not split:
            opening += items
            if all(isinstance(each, str) and len(each) == 1 for each in opening):
                return iter([opening])
        return chain(opening, items)

    def _ngram_scores(self, grams: Sequence[Any]) -> list[float]:
        overlap = any(first[1:] == second[:-1] != () for first, second in pairwise(grams[:9]))
        for row, gram in enumerate(grams, 1):
            if not isinstance(gram, tuple) or not gram or (len(gram) > self.order and not overlap):
                cause = f"{gram!r:.40} is not an n-gram of up to {self.order} words"
                raise ArgumentError(cause, at=f"item {row}", fix="Give sentences as lists")
        padding = (END_MARK, END_MARK)
        return [
            self.logscore(gram[-1], gram[:-1])
            for gram in grams
            if gram[-1] != START_MARK and gram[-2:] != padding
        ]

    def steps(self, sentence: Words, *, split: bool = False, base: float = 2) -> Rows[Step]:
        """Return how each word gets its probability. The surprisals sum to minus `logprob`."""
        table, alpha, bits, steps = self._table, self._smoothing.alpha, _bits_in(base), []
        if split and isinstance(sentence, str) and self.unit == "word":
            sentence = _TOKEN.findall(sentence)
        words: Any = list(sentence) if isinstance(sentence, Iterator) else sentence
        codes = np.frombuffer(table.coder.encode([words], True), np.int32)[1:].tolist()
        shown = [getattr(w, "text", w) for w in words if w not in (START_MARK, END_MARK)]
        state = self.state()
        for word, code in zip([*shown, END_MARK], codes, strict=False):
            node, weight, probability, state = table.scorer.step(state, code)
            length = table.trie.length(node)
            gram = tuple(table.names[i] for i in table.trie.rows(length, np.array([node]))[0])
            if alpha and gram[0] != START_MARK:
                weight = penalty(alpha, self.order - length)
            surprisal = 0 - _log2(probability) / bits
            steps.append(Step(word, gram, length, weight, probability, surprisal))
        return Rows(Step._fields, steps)

    def state(self, context: Words = (START_MARK,)) -> int:
        """Return a small number for a context. Contexts with the same state predict alike."""
        state: int = self._table.scorer.state(self._codes(context))
        return state

    def advance(self, state: int, word: str) -> tuple[float, int]:
        """Return the log probability of a word in a state, and the state after it."""
        table = self._table
        found: tuple[float, int] = table.scorer.advance(state, table.ids.get(word, UNKNOWN))
        return found

    def score_candidates(self, candidates: Words, before: Words, after: Words = ()) -> list[float]:
        """Return the log probability of each candidate for a gap, with the words it affects."""
        scorer, following = self._table.scorer, self._codes(after)[: self.order - 1]
        state = scorer.state(self._codes(before)[-self.order :])
        scores: list[float] = scorer.candidates(state, self._codes(candidates), following)
        return scores

    def complete(
        self, context: Words = (), n: int = 10, *, length: int = 1, prefix: str = "", beam: int = 20
    ) -> Rows[Completion]:
        """Return the `n` likeliest next words, or phrases of `length` words by a beam search.

        The first word begins with `prefix`. With no context, the phrases open a sentence.
        """
        for name, number in ("n", n), ("length", length), ("beam", beam):
            check_count(name, number)
        codes = self._codes(context) or [START]
        table = self._table_after(len(codes)) if length == 1 else self._table
        found = likeliest(table, table.scorer.state(codes), n, length, beam, prefix)
        join = "".join if self.unit == "character" else " ".join
        return Rows(Completion._fields, (Completion(join(words), p) for words, p in found))

    def generate(
        self,
        num_words: int = 1,
        text_seed: Words | None = None,
        random_seed: int | Random | None = None,
    ) -> Any:
        """Draw one word, or a list of them, to follow `text_seed`. `</s>` ends each sentence."""
        check_count("num_words", num_words, 0)
        codes = self._codes(text_seed)
        if not codes or codes[-1] == END:
            codes = [START]
        words = list(islice(sample(self._table, self.scorer.state(codes), random_seed), num_words))
        return words[0] if num_words == 1 else words

    def generate_sentence(
        self, opening: Words = (), *, seed: int | Random | None = 0, max_length: int = 1000
    ) -> list[str]:
        """Draw a sentence that begins with `opening`, to its end or to `max_length` more words."""
        check_count("max_length", max_length, 0)
        words = self._words(opening)
        drawn = sample(self._table, self.state([START_MARK, *words]), seed)
        return [*words, *takewhile(END_MARK.__ne__, islice(drawn, max_length))]
