"""Guesses about a word from how it ends."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Self

LONGEST = 9


class Endings(dict[str, str]):
    """The usual answer for the words with each ending. A space stands for a word's start.

    >>> endings = Endings.train([("refer", "double", 2), ("offer", "plain", 3)])
    >>> endings.guess("prefer"), endings.guess("proffer")
    ('double', 'plain')
    """

    @classmethod
    def train(cls, examples: Iterable[tuple[str, str, float]], *, support: float = 0) -> Self:
        """Learn from (word, answer, weight), keeping the endings that overrule a shorter one.

        To do so, an answer must lead by more than `support`.
        """
        votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for word, answer, weight in examples:
            longest = f" {word}"[-LONGEST:]
            for start in range(len(longest)):
                votes[longest[start:]][answer] += weight  # type: ignore[assignment]
        table = cls()
        for ending in sorted(votes, key=lambda ending: (len(ending), ending)):
            answer, weight = votes[ending].most_common(1)[0]
            if weight - votes[ending][table._longest(ending)] > support:
                table[ending] = answer
        return table

    def guess(self, word: str) -> str:
        return self._longest(f" {word}"[-LONGEST:])

    def _longest(self, ending: str) -> str:
        while ending and ending not in self:
            ending = ending[1:]
        return self.get(ending, "")
