"""Local word grouping: nouns with their postpositions, and verbs with their auxiliaries."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from syntagma.parse.karaka.asides import live_words
from syntagma.parse.karaka.charts import ANY, NONE, Features
from syntagma.parse.karaka.grammar import KarakaGrammar
from syntagma.parse.karaka.lexicon import Reading
from syntagma.parse.karaka.verbs import Verb, being, chain
from syntagma.parse.karaka.words import NOMINALS, Word

MOST_GROUPINGS = 24

# What a less likely reading of a word costs.
_OTHER_READING, _UNLISTED_NOUN, _UNLISTED_VERB = 3, 6, 9
_CLEAR = 2  # Auxiliaries after it, or the end of a clause, speak for a verb.
_SHORT_STEM = 6  # Longer words with a verb's ending are mostly nouns.


class Unit(NamedTuple):
    """A group as the parser holds it. Its words are those from `start` to `end`."""

    kind: str  # noun, adjective, adverb, verb, conjunction, postposition or punctuation.
    start: int
    end: int
    head: int
    lemma: str
    vibhakti: str = NONE
    features: Features = frozenset()
    verbs: tuple[Verb, ...] = ()

    @property
    def is_finite(self) -> bool:
        return self.kind == "verb" and "finite" in self.features

    @property
    def is_nominal(self) -> bool:
        return self.kind in NOMINALS


def groupings(words: Sequence[Word], grammar: KarakaGrammar) -> Iterator[tuple[int, list[Unit]]]:
    """Yield the ways to read words that may or may not be verbs, with a cost, likeliest first."""
    live, negations = live_words(words, grammar)
    waiting: deque[tuple[int, ...]] = deque([()])
    for _ in range(MOST_GROUPINGS):
        if not waiting:
            return
        given = waiting.popleft()
        grouper = _Grouper(live, grammar, given)
        units = _negated([*grouper.units()], negations)
        yield grouper.cost, units
        for i, size in enumerate(grouper.sizes[len(given) :]):
            waiting += [(*given, *[0] * i, other) for other in range(1, size)]


def _negated(units: list[Unit], negations: list[int]) -> list[Unit]:
    """A negation belongs to the verb that it is in or that comes next, or else to the last."""
    verbs = [i for i, unit in enumerate(units) if unit.kind == "verb"]
    for place in negations[::-1] if verbs else ():
        i = next((i for i in verbs if units[i].end > place), verbs[-1])
        unit = units[i]
        units[i] = unit._replace(
            start=place if unit.start == place + 1 else unit.start,
            end=place + 1 if unit.end == place else unit.end,
            verbs=tuple(v._replace(features=v.features | {"negative"}) for v in unit.verbs),
        )
    return units


class _Grouper:
    """One pass over the words. At the nth doubt it takes the reading that `given` names."""

    def __init__(self, words: list[Word], grammar: KarakaGrammar, given: tuple[int, ...]) -> None:
        self.words, self.grammar, self.given = words, grammar, given
        self.sizes: list[int] = []
        self.cost = 0
        self._last_verb = max((i for i, word in enumerate(words) if word.of("verb")), default=-1)

    def units(self) -> Iterator[Unit]:
        i, held = 0, None
        while i < len(self.words):
            word = self.words[i]
            options = sorted(self._options(i, held), key=lambda option: option[0])
            _, size, unit = options[self._choice([cost for cost, _, _ in options])]
            conjunct = self._conjunct(i, held, unit) if held and unit.verbs else None
            if held and unit.kind == "postposition" and _takes_postposition(held):
                unit = _marked(held, word)
            elif conjunct and not self._choice([0, _OTHER_READING]):
                unit = conjunct
            elif held:
                yield held
            i, held = i + size, unit
        if held:
            yield held

    def _choice(self, costs: list[int]) -> int:
        taken = 0
        if len(costs) > 1:
            taken = self.given[len(self.sizes)] if len(self.sizes) < len(self.given) else 0
            self.sizes.append(len(costs))
        self.cost += costs[taken]
        return taken

    def _at(self, i: int, *categories: str) -> bool:
        return i < len(self.words) and bool(self.words[i].of(*categories))

    def _ends_clause(self, i: int) -> bool:
        if i == len(self.words) or self._at(i, "punctuation", "conjunction"):
            return True
        return any("relative" in reading.features for reading in self.words[i].readings)

    def _options(self, i: int, held: Unit | None) -> list[tuple[int, int, Unit]]:
        """Return the cost, the number of words and the unit of each reading of the word at i."""
        word = self.words[i]
        is_inside = held is not None and not held.is_finite and held.kind != "punctuation"
        if word.of("conjunction") and not (is_inside and word.of("postposition")):
            return [(0, 1, _unit(word, word.of("conjunction")))]
        options = []
        is_free = False
        if held and word.of("postposition") and _takes_postposition(held):
            # `pās` is a postposition in `mere pās`, but seldom in `rām pās āyā`.
            leans = modifies(held, self.grammar) or held.features & {"time", "verbal-noun"}
            is_free = bool(word.of("adverb", "noun")) and not leans
            options.append((_UNLISTED_NOUN * is_free, 1, _unit(word, word.of("postposition"))))
        if "guessed" in word.readings[0].features:
            options.append((0, 1, _unit(word, word.readings)))
            word = word._replace(readings=word.readings[1:])
        if nominal := word.of(*NOMINALS):
            cost = _OTHER_READING * (bool(options) and not is_free)
            if word.of("adverb") and word.of("adjective") and not word.of("pronoun", "noun"):
                options.append((cost, 1, _unit(word, word.of("adverb"))))
                cost += _CLEAR
            elif nominal[0].category == "noun" and (small := _small(word, nominal[0])):
                options.append((cost, 1, _unit(word, small)))
                cost += _CLEAR
            options.append((cost, 1, _unit(word, nominal)))
        if word.of("verb"):
            verbs = self._verbs(i, word.of("verb"), has_others=bool(options))
            is_described = held is not None and held.kind == "adjective" and word.of("noun")
            options += [v for v in verbs if not (is_described and v[1] == 1 and _is_bare(v[2]))]
        elif self._may_be_verb(i):
            guessed = self._verbs(
                i, self.grammar.lexicon.guesses(nominal[0].lemma), has_others=True
            )
            for _, size, unit in (each for each in guessed if each[2].is_finite):
                # Almost any noun looks like a stem or a perfective.
                form = self.grammar.lexicon.labels[unit.verbs[0].tam.partition("_")[0]]
                is_clear = size > 1 and form.isdisjoint(["bare", "perfective"])
                cost = _OTHER_READING if len(unit.lemma) > _SHORT_STEM else -_CLEAR
                options.append((cost if is_clear else _UNLISTED_VERB, size, unit))
        other = word.of("postposition", "punctuation") or [self._as_noun(word)]
        return options or [(0, 1, _unit(word, other))]

    def _may_be_verb(self, i: int) -> bool:
        """An unknown word may be a verb if none follows, or if auxiliaries do."""
        word = self.words[i]
        if word.tagged or "unknown" not in word.readings[0].features or not self.grammar.has(ANY):
            return False
        is_helped = self._at(i + 1, "verb") and self.words[i + 1].start == word.start + 1
        return is_helped or (self._last_verb < 0 and self._ends_clause(i + 1))

    def _verbs(
        self, i: int, readings: list[Reading], *, has_others: bool
    ) -> list[tuple[int, int, Unit]]:
        word = self.words[i]
        size, verbs = chain(readings, self.words[i + 1 :], self.grammar)
        after = i + size
        is_last, ends = after > self._last_verb, self._ends_clause(after)
        is_marked = self._at(after, "postposition")
        if size == 1 and not word.tagged:
            if not word.of("verb"):
                verbs = [v for v in verbs if self._last_verb < 0 and "bare" not in v.features]
            elif not ends and not (is_last and not is_marked):
                verbs = [verb for verb in verbs if "bare" not in verb.features]
        finite, nonfinite = being("finite", verbs), being("nonfinite", verbs)
        if is_marked:
            nonfinite = tuple(verb for verb in nonfinite if "verbal-noun" in verb.features)
            finite = finite if ends and not nonfinite else ()
        elif finite and (is_last or ends):
            nonfinite = tuple(v for v in nonfinite if is_last and "conjunctive" in v.features)
        rival = _OTHER_READING * (has_others and size == 1 and not ends)
        options = []
        early = _UNLISTED_VERB * (not ends and not is_last)
        if has_others and size == 1 and not (ends or is_last) and word.of("postposition"):
            return []
        if has_others and size == 2 and self._at(i + 1, "postposition"):  # As in `khel ke`.
            rival += _OTHER_READING
        for able, cost in (finite, rival + early), (nonfinite, rival):
            if able:
                features = frozenset().union(*(verb.features for verb in able))
                end = self.words[after - 1].end
                unit = Unit(
                    "verb", word.start, end, word.start, able[0].lemma, NONE, features, able
                )
                clear = _CLEAR * (size > 1 or (ends and able is finite)) + (size > 2)
                options.append((cost - clear, size, unit))
        is_inside = size == 1 and not (ends or is_last or word.tagged)
        is_verbal_noun = any("verbal-noun" in verb.features for verb in nonfinite)
        if is_inside and options and not (has_others or is_verbal_noun):
            options.append((_UNLISTED_NOUN, 1, _unit(word, [self._as_noun(word)])))
        return options

    def _as_noun(self, word: Word) -> Reading:
        return Reading("noun", word.readings[0].lemma, self.grammar.unknown)

    def _conjunct(self, i: int, held: Unit, unit: Unit) -> Unit | None:
        """Join a verb to the word before it, if the grammar lists the pair."""
        if not held.is_nominal or held.vibhakti != NONE:
            return None
        verbs = tuple(
            verb._replace(lemma=name)
            for partner in self.words[i - 1].of("partner")
            for verb in unit.verbs
            if self.grammar.has(name := f"{partner.lemma}_{verb.lemma}")
        )
        if not verbs:
            return None
        start, end = min(held.start, unit.start), max(held.end, unit.end)
        return unit._replace(start=start, end=end, lemma=verbs[0].lemma, verbs=verbs)


def modifies(unit: Unit, grammar: KarakaGrammar) -> bool:
    return any(rule.accepts(unit.kind, unit.vibhakti, unit.features) for rule in grammar.modifiers)


def _small(word: Word, noun: Reading) -> list[Reading]:
    """Return the adverbs and numbers that are spelt like a noun, as in ASCII `vahan` and `das`."""
    others = (r for r in word.of("adverb", "adjective") if r.lemma != noun.lemma)
    return [r for r in others if r.category == "adverb" or "number" in r.features]


def _is_bare(unit: Unit) -> bool:
    return all("bare" in verb.features for verb in unit.verbs)


def _unit(word: Word, readings: list[Reading]) -> Unit:
    """The features are those of all the readings that have the vibhakti of the first."""
    category, lemma, _, marker, _ = readings[0]
    alike = [r for r in readings if r.category == category and r.marker == marker]
    features = frozenset([category]).union(*(reading.features for reading in alike))
    if category in NOMINALS and marker != NONE:
        features |= {"marked"}
    kind = "noun" if category == "pronoun" else category
    return Unit(kind, word.start, word.end, word.start, lemma, marker, features)


def _takes_postposition(unit: Unit) -> bool:
    return unit.is_nominal or (
        unit.kind == "verb" and "verbal-noun" in unit.features and not unit.is_finite
    )


def _marked(unit: Unit, word: Word) -> Unit:
    """Add a postposition. After another, as in `mez par se` or `mere lie`, the last decides."""
    readings = word.of("postposition")
    kind = "noun" if unit.kind == "adjective" else unit.kind
    features = unit.features | readings[0].features - {"focus", "tagged"} | {"marked"}
    return unit._replace(kind=kind, end=word.end, vibhakti=readings[0].marker, features=features)
