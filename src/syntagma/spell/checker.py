"""Weighing the doubtful words of a text against what they may stand for."""

import math
from collections import Counter
from typing import NamedTuple

from syntagma.spell._kernels.prose import CLIPPED, JOINED, STOP, Sieve
from syntagma.spell.confusions import Confusions
from syntagma.spell.context import Context
from syntagma.spell.guesses import Doubt, Guess, guess
from syntagma.spell.lexicon import Candidate
from syntagma.spell.tokens import folded, tokens_of, without_clitic

_SHOUTED = 6  # A shorter word in capitals is taken for an acronym.
_NAMELIKE = 10.0  # A word that costs more than this may be a name when it starts a sentence.
_BROKEN = 12.0  # A word that costs more than this may be a piece of a broken word.
_OBSCURE = 16.5  # The cost of a word that few people know.
_HABIT = 4.0  # An unknown word that keeps coming is likelier meant, by up to this.
_FOREIGN = 10.0  # The cost of turning to another language.
_SPLIT = 6.0  # The cost of a space typed inside a word.
_FITS = 0.5  # A known word is looked into unless its context makes it this much likelier.
_CLOSE = 1.0  # A real word's rivals are reported if one comes this close to winning.


class Option(NamedTuple):
    candidate: Candidate
    context: float  # The cost of the candidate and of the two words after it.

    @property
    def cost(self) -> float:
        return self.candidate.channel + self.context


class Verdict(NamedTuple):
    at: int  # The token.
    size: int  # 2 for the pieces of a broken word.
    typed: Option
    others: list[Option]  # The best first.

    @property
    def gain(self) -> float:
        return self.typed.cost - self.others[0].cost


class Reading:
    """A text's tokens, with their numbers in the lexicon and in the language model."""

    def __init__(self, text: str, context: Context, sieve: Sieve) -> None:
        self.text, self.context, self.sieve = text, context, sieve
        self.lexicon = lexicon = context.lexicon
        self.tokens = tokens = tokens_of(text)
        self.is_one_word = len(tokens) == 2
        # A number is -1 for an unknown word, and less for a mark.
        found = sieve.look_up(tokens, lexicon.find, lexicon.number)
        self.numbers, self.line, self.unknown = found

    def weigh(self, at: int, candidates: list[Candidate]) -> list[Option]:
        if self.is_one_word:
            return [Option(each, self.context.alone(each)) for each in candidates]
        return list(map(Option, candidates, self.context.costs(self.line, at, candidates)))

    def typed(self, verdict: Verdict) -> tuple[int, str]:
        """Return the offset and the text of what a verdict is on."""
        start, word = self.tokens.start(verdict.at), self.tokens.word(verdict.at)
        if verdict.size > 1:
            return start, f"{word} {self.tokens.word(verdict.at + 1)}"
        return start, word if verdict.typed.candidate.word >= 0 else without_clitic(word)

    def _verdict(self, at: int, typed: Candidate, others: list[Candidate]) -> Verdict:
        own, *options = self.weigh(at, [typed, *others])
        return Verdict(at, 1, own, sorted(options, key=lambda option: option.cost))

    def verdicts(self, confusions: Confusions) -> list[Verdict]:
        """Return all that was weighed, in the order of the text."""
        verdicts = self._unknown_words() if self.unknown else []
        if self.is_one_word:
            return verdicts or self._obscure_word(confusions)
        suspects = self.sieve.suspects(self.numbers, self.line, _FITS, _CLOSE)
        if not suspects and len(verdicts) < 2:
            return verdicts
        real = [self._real_word(at, confusions) for at in suspects if self._is_plain(at)]
        # One wrong word makes its neighbours look wrong too. The plainest fault is the cause.
        taken = {v.at + i for v in verdicts if v.gain > 0 for i in range(v.size)}
        for verdict in sorted(real, key=lambda verdict: -verdict.gain):
            near = {verdict.at - 1, verdict.at, verdict.at + 1}
            if verdict.gain <= 0 or not near & taken:
                verdicts.append(verdict)
                if verdict.gain > 0:
                    taken.add(verdict.at)
        return sorted(verdicts, key=lambda verdict: verdict.at)

    def _starts_sentence(self, at: int) -> bool:
        """A full stop after a short word with a capital is more likely that of Mr. or Dr."""
        before = self.tokens.word(at - 2) if at > 1 else ""
        is_title = len(before) < 5 and before.istitle()
        return self.tokens.word(at - 1) == STOP and not is_title

    def _doubt(self, at: int, names: set[str]) -> Doubt | None:
        """Return what else an unknown word may be, or None if it is to be left alone."""
        tokens = self.tokens
        word, flags = tokens.word(at), tokens.flags(at)
        if flags & CLIPPED or word.strip("'’") != word:
            return None
        if word.islower() or not any(map(str.isupper, word)):
            if self.is_one_word:
                return Doubt.ALONE
            return Doubt.COMPOUND if flags & JOINED else Doubt.NONE
        if word.isupper():
            return Doubt.NAME if len(word) >= _SHOUTED and self._is_shouted(at) else None
        following = tokens.word(at + 1)
        is_name = (
            word in names
            or word.endswith(("'s", "’s"))
            or (following[1:2].islower() and following.istitle())
        )
        return Doubt.NAME if word[1:].islower() and not is_name else None

    def _is_shouted(self, at: int) -> bool:
        near = map(self.tokens.word, range(max(at - 2, 0), at + 3))
        return not any(word != word.upper() for word in near)

    def _unknown_words(self) -> list[Verdict]:
        tokens = self.tokens
        names = {tokens.word(at) for at in self.unknown if not self._starts_sentence(at)}
        verdicts: list[Verdict] = []
        guesses: dict[int, Guess] = {}
        remembered: dict[tuple[str, Doubt], Guess] = {}
        for at in self.unknown:
            if (verdicts and verdicts[-1].at == at - 1) or not (doubt := self._doubt(at, names)):
                continue
            broken = self._broken(at)
            if not verdicts or verdicts[-1].at < at - 2:
                broken = broken or (None if at - 1 in guesses else self._broken(at - 1))
            if broken:
                verdicts.append(broken)
                continue
            key = folded(without_clitic(tokens.word(at)))
            if (key, doubt) not in remembered:
                remembered[key, doubt] = guess(self.lexicon, key, doubt)
            guesses[at] = remembered[key, doubt]
        places = [at for at in guesses if guesses[at].candidates]
        if not places:
            return verdicts
        line = tokens, self.numbers, guesses
        places = [at for at in places if self.sieve.excess(*line, at) <= _FOREIGN]
        for at in places:  # The context of one misspelling may be another.
            if guesses[at].is_wrong:
                self.line[at] = self.context.ids.item(guesses[at].candidates[0].word)
        repeats = Counter(map(tokens.word, places))
        for at in places:
            own, candidates = guesses[at]
            own -= min(math.log(repeats[tokens.word(at)]), _HABIT)
            verdicts.append(self._verdict(at, Candidate(-1, -1, 0, own), candidates))
        return verdicts

    def _broken(self, at: int) -> Verdict | None:
        """Return the verdict on two tokens if they are the pieces of a word, as in "bec ause"."""
        tokens, lexicon = self.tokens, self.lexicon
        first, second = tokens.word(at), tokens.word(at + 1)
        whole = lexicon.find(folded(first + second)) if first and second.islower() else -1
        if whole < 0 or not self.text.startswith(f"{first} {second}", tokens.start(at)):
            return None
        numbers = self.numbers[at : at + 2]
        pieces = [lexicon.cost(n) if n >= 0 else 2 * _BROKEN for n in numbers]
        if (
            min(pieces) < _BROKEN
            or lexicon.cost(whole) > _BROKEN
            or (max(numbers) >= 0 and min(map(len, (first, second))) < 2)
        ):
            return None
        typed = Option(Candidate(-1, -1, 0, sum(pieces)), sum(pieces))
        joined = Candidate(whole, -1, _SPLIT, lexicon.cost(whole))
        return Verdict(at, 2, typed, [Option(joined, joined.prior)])

    def _obscure_word(self, confusions: Confusions) -> list[Verdict]:
        """Weigh a text of one very rare word, which is as likely a misspelling of another."""
        number = self.numbers[1]
        if number < 0 or self.lexicon.cost(number) < _OBSCURE or not self._is_plain(1):
            return []
        if not confusions.of(number, self.lexicon):  # It may be a user's own, or regional.
            return []
        typed = Candidate(number, -1, 0, self.lexicon.cost(number))
        near = self.lexicon.sources(folded(self.tokens.word(1)), 5, typed.prior, typed.prior)
        others = [each for each in near if each.word != number]
        return [self._verdict(1, typed, others)] if others else []

    def _real_word(self, at: int, confusions: Confusions) -> Verdict:
        number = self.numbers[at]
        typed = Candidate(number, -1, 0, self.lexicon.cost(number))
        return self._verdict(at, typed, confusions.of(number, self.lexicon))

    def _is_plain(self, at: int) -> bool:
        """Tell whether a known word is in prose as the lexicon has it, and no part of a name."""
        tokens, number = self.tokens, self.numbers[at]
        word = tokens.word(at)
        if tokens.flags(at) or self.lexicon.find(folded(word)) != number:
            return False
        if -1 in self.numbers[at - 1 : at + 2]:  # An unknown word is no evidence.
            return False
        if word.islower():
            return True
        is_common = self.lexicon.words[number].islower() and self.lexicon.cost(number) < _NAMELIKE
        is_name = tokens.word(at + 1)[:1].isupper()
        return word[1:].islower() and is_common and self._starts_sentence(at) and not is_name
