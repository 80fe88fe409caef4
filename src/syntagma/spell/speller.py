"""The speller: a lexicon, an error model and a language model."""

import math
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from syntagma.core.checks import check_text, check_tokens
from syntagma.core.errors import ArgumentError
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.spell import storage, training
from syntagma.spell.checker import Reading, Verdict
from syntagma.spell.confusions import Confusions
from syntagma.spell.context import Context
from syntagma.spell.guesses import run_together, total
from syntagma.spell.lexicon import Candidate, Lexicon
from syntagma.spell.tokens import cased, folded, tokens_of, without_clitic

_SUGGESTED = 5
_MARGIN = 10.0  # A suggestion is at most this many nats behind the best,
_REACH = 20.0, 4.0  # and costs at most this, and this for each letter.


class Mistake(NamedTuple):
    """`text[start:end]` is `word`, and `correct` puts the first suggestion in its place."""

    start: int
    end: int
    word: str
    suggestions: tuple[str, ...]


class Step(NamedTuple):
    """A candidate for the word at `start`. The posterior is the product's share in the sum."""

    start: int
    word: str
    candidate: str
    channel: float  # P(word | candidate)
    language_model: float  # P(candidate and the next two words | the two before)
    posterior: float


class Speller:
    """Corrects spelling by the noisy channel. Make one with `load` or `train`.

    >>> speller = Speller.train(["Die Katze schläft.", "Der Hund schläft nicht."])
    >>> speller.correct("Der Hund schlaft nihct.")
    'Der Hund schläft nicht.'
    """

    def __init__(self, lexicon: Lexicon, context: Context, confusions: Confusions) -> None:
        self._lexicon, self._context, self._confusions = lexicon, context, confusions
        self._sieve = context.sieve(confusions)

    def __reduce__(self) -> tuple[object, ...]:
        return Speller, (self._lexicon, self._context, self._confusions)

    @staticmethod
    def load(path: StrPath | None = None) -> "Speller":
        """Return a saved speller, or the English one."""
        return _english() if path is None else Speller(*storage.load(path))

    def save(self, path: StrPath) -> None:
        storage.save(path, self._lexicon, self._context, self._confusions)

    @classmethod
    def train(
        cls,
        data: Iterable[str | Sequence[str]],
        *,
        words: Iterable[str] = (),
        errors: Iterable[tuple[str, str]] = (),
        confusions: Iterable[Sequence[str]] | None = None,
        min_count: int = 1,
        report: Callable[[str], object] | None = None,
    ) -> "Speller":
        """Learn the words, and their contexts, of texts or of tokenized sentences.

        A word must be seen `min_count` times, or be among `words`, which are never changed.
        `errors` are pairs of a misspelling and its word, which adjust the English error model.
        `confusions` are sets of real words that writers mix up, in place of the English sets.
        """
        return cls(*training.train(data, words, errors, confusions, min_count, report))

    def accepting(self, words: Iterable[str]) -> "Speller":
        """Return a speller that also knows `words`: it never changes them, and suggests them.

        >>> Speller.load().accepting(["Syntagma"]).suggest("syntagmma", 1)
        ['Syntagma']
        """
        parts = self._lexicon, self._context, self._confusions
        return Speller(*training.extend(*parts, check_tokens(words)))

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._lexicon.number(word) >= 0

    def __len__(self) -> int:
        return len(self._lexicon.words)

    def __repr__(self) -> str:
        return f"<Speller of {len(self):,} words>"

    def correct(self, text: str) -> str:
        """Return `text` with its misspelt words changed, and nothing else."""
        reading, verdicts = self._weigh(text)
        if not verdicts:
            return reading.text
        pieces, done = [], 0
        for verdict in verdicts:
            if verdict.gain > 0:
                start, word = reading.typed(verdict)
                pieces += [text[done:start], self._written(verdict.others[0].candidate, word)]
                done = start + len(word)
        return "".join([*pieces, text[done:]])

    def check(self, text: str) -> Rows[Mistake]:
        """Return the words that `correct` would change, with their offsets and suggestions."""
        reading, verdicts = self._weigh(text)
        mistakes = []
        for verdict in verdicts:
            if verdict.gain > 0:
                start, word = reading.typed(verdict)
                best = (self._written(each.candidate, word) for each in verdict.others[:_SUGGESTED])
                mistakes.append(Mistake(start, start + len(word), word, tuple(best)))
        return Rows(Mistake._fields, mistakes)

    def steps(self, text: str) -> Rows[Step]:
        """Return each candidate that `correct` weighs, the word as typed among them."""
        reading, verdicts = self._weigh(text)
        steps = []
        for verdict in verdicts:
            start, word = reading.typed(verdict)
            options = sorted([verdict.typed, *verdict.others], key=lambda option: option.cost)
            shares = [math.exp(options[0].cost - option.cost) for option in options]
            for option, share in zip(options, shares, strict=True):
                meant = word if option is verdict.typed else self._written(option.candidate, word)
                chances = math.exp(-option.candidate.channel), math.exp(-option.context)
                steps.append(Step(start, word, meant, *chances, share / sum(shares)))
        return Rows([field.replace("_", " ") for field in Step._fields], steps)

    def suggest(
        self, word: str, limit: int = _SUGGESTED, *, before: str = "", after: str = ""
    ) -> list[str]:
        """Return what `word` may stand for, likeliest first. A known word may stand for itself.

        `before` and `after` are the text on each side of it.
        """
        word = check_text(word).strip()
        if not isinstance(limit, int) or limit < 1:
            raise ArgumentError(f"limit is {limit!r}", fix="Ask for 1 or more suggestions")
        lexicon, key = self._lexicon, folded(word)
        if lexicon.letters.isdisjoint(key):
            return []
        if not key.isalpha() and lexicon.find(key) < 0:
            if (stem := without_clitic(word)) != word:
                stems = self.suggest(stem, limit, before=before)
                return [each + word[len(stem) :] for each in stems]
            if tokens_of(word).word(1) != word:  # Several words, or one with its punctuation.
                return [self.correct(word)]
        in_context = bool(before or after)
        reach = _REACH[0] + _REACH[1] * len(key)
        candidates = lexicon.sources(key, limit + 10 * in_context, _MARGIN, reach)
        pairs = run_together(lexicon, key)[0] if lexicon.find(key) < 0 else []
        if in_context:
            candidates = self._in_context(candidates + pairs, key, before, after)
        elif pairs:
            pairs = [pair._replace(prior=self._context.alone(pair)) for pair in pairs]
            candidates = sorted(candidates + pairs, key=total)
        return [self._written(candidate, word) for candidate in candidates[:limit]]

    def _in_context(
        self, candidates: list[Candidate], key: str, before: str, after: str
    ) -> list[Candidate]:
        lexicon, confusions = self._lexicon, self._confusions
        before, after = check_text(before)[-200:], check_text(after)[:200]
        if (number := lexicon.find(key)) >= 0:
            candidates += confusions.of(number, lexicon)
        reading = Reading(f"{before} x {after}", self._context, self._sieve)
        tokens = reading.tokens
        at = bisect(range(len(tokens)), len(before) + 1, key=tokens.start) - 1
        best: dict[tuple[int, int], Candidate] = {}
        for option in sorted(reading.weigh(at, candidates), key=lambda option: option.cost):
            best.setdefault(option.candidate[:2], option.candidate)
        return list(best.values())

    def _weigh(self, text: str) -> tuple[Reading, list[Verdict]]:
        reading = Reading(check_text(text), self._context, self._sieve)
        return reading, reading.verdicts(self._confusions)

    def _written(self, candidate: Candidate, typed: str) -> str:
        words = self._lexicon.words
        second = f" {words[candidate.second]}" if candidate.second >= 0 else ""
        return cased(words[candidate.word] + second, typed)


@cache
def _english() -> Speller:
    return Speller.load(storage.ENGLISH)
