"""What all methods of choosing senses have in common."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from operator import index as as_index
from typing import Any

import numpy as np

from syntagma.core.checks import check_tokens
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.rows import Rows
from syntagma.core.strings import Labels
from syntagma.doc.columns import Columns
from syntagma.metrics import Score
from syntagma.wordnet import Synset, WordNet, standard
from syntagma.wordnet.database import Database
from syntagma.wordnet.lookup import spelling, types_of
from syntagma.wsd.corpora import Tagged, cases_of
from syntagma.wsd.glosses import Glosses, glosses_of
from syntagma.wsd.passages import read_sentences, read_tokens
from syntagma.wsd.reading import Reading
from syntagma.wsd.storage import literal_entries
from syntagma.wsd.targets import Finder, Target

Scores = list[float]

_SENTENCES_AT_ONCE = 100


class Disambiguator(ABC):
    """A method of choosing senses. Threads can share one."""

    def __init__(self, wordnet: WordNet = standard) -> None:
        self.wordnet = wordnet

    @abstractmethod
    def _notes(self, columns: Columns) -> Any:
        """Return what the method needs to know of a text, whichever words are asked about."""

    @abstractmethod
    def _scores(self, notes: Any, targets: Sequence[Target]) -> Scores:
        """Return a score for each sense of each target, one target after another."""

    def _explained(self, notes: Any, target: Target) -> dict[str, Sequence[Any]]:
        """Return the columns of `steps`, with a row for each sense. The first orders them."""
        scores = np.array(self._scores(notes, [target]))
        weights = np.exp(scores - scores.max())
        return {"probability": (weights / weights.sum()).tolist()}

    def disambiguate(
        self, tokens: Iterable[str], index: int, *, lemma: str | None = None, pos: str | None = None
    ) -> Synset | None:
        """Return the sense of the token at `index`, or `None` if WordNet has none for it.

        Without `lemma`, a token that is part of an entry such as `traffic_jam` gets its sense.
        """
        notes, target = self._asked(tokens, index, lemma, pos)
        return self._best(notes, target)

    def steps(
        self, tokens: Iterable[str], index: int, *, lemma: str | None = None, pos: str | None = None
    ) -> Rows[tuple[Any, ...]]:
        """Return every sense that `disambiguate` weighs, best first, with its evidence."""
        return self._table(*self._asked(tokens, index, lemma, pos))

    def tag(self, tokens: Iterable[str]) -> list[tuple[str, Synset | None]]:
        """Return each token with its sense. Function words and unknown names have none."""
        listed = check_tokens(tokens)
        passage = read_tokens(listed)
        rows, database = self._rows(passage.columns), self._database
        own = (rows[passage.head(token)] for token in range(len(listed)))
        senses = (Synset(database, row) if row >= 0 else None for row in own)
        return list(zip(listed, senses, strict=True))

    def annotate(self, columns: Columns) -> None:
        """Add the column of senses to an analysed text."""
        distinct, codes = np.unique(np.array(self._rows(columns), int), return_inverse=True)
        names = [self._database.names[row] if row >= 0 else "" for row in distinct.tolist()]
        columns.labels["sense"] = Labels(codes.astype(np.int32), names)

    def evaluate(self, sentences: Iterable[Tagged]) -> Score:
        """Score the tagged words of a corpus, given their lemmas and parts of speech."""
        database, right, answered, asked = self._database, 0, 0, 0
        rest = iter(sentences)
        while some := list(islice(rest, _SENTENCES_AT_ONCE)):
            passage = read_sentences(tokens for tokens, _ in some)
            cases = list(cases_of(some, passage, database))
            reading = Reading(passage, self._finder, self._notes(passage.columns))
            known = [
                (self._narrowed(reading, target), gold) for target, gold in cases if target.senses
            ]
            chosen = self._choices(reading.notes, [target for target, _ in known])
            right += sum(
                database.owners[sense] in gold
                for sense, (_, gold) in zip(chosen, known, strict=True)
            )
            answered, asked = answered + len(known), asked + len(cases)
        return Score(right, answered, asked)

    @cached_property
    def _glosses(self) -> Glosses:
        return glosses_of(self._database)

    @cached_property
    def _database(self) -> Database:
        return self.wordnet.database

    @cached_property
    def _finder(self) -> Finder:
        database = self._database
        return database.once(Finder, lambda: Finder(database, literal_entries()))  # type: ignore[no-any-return]

    @cached_property
    def _reading(self) -> Any:
        """Callers ask about one word after another of the same sentence."""

        def read(*tokens: str) -> Reading:
            passage = read_tokens(tokens)
            return Reading(passage, self._finder, self._notes(passage.columns))

        return lru_cache(8)(read)

    def _asked(
        self, tokens: Iterable[str], index: int, lemma: str | None, pos: str | None
    ) -> tuple[Any, Target]:
        listed = check_tokens(tokens)
        try:
            token = range(len(listed))[as_index(index)]
        except IndexError:
            raise ArgumentError(f"there is no token {index} among these {len(listed)}") from None
        except TypeError:
            cause = f"expected a token's position, but got {index!r}"
            raise ArgumentTypeError(cause, fix="Pass tokens.index(word)") from None
        reading = self._reading(*listed)
        parts = None if pos is None else types_of(pos).replace("s", "a")
        if parts == "":
            return reading.notes, Target(0, (), ())
        entry = None if lemma is None else spelling(lemma)
        return reading.notes, self._narrowed(
            reading, reading.target(token, listed[token], entry, parts)
        )

    def _narrowed(self, reading: Reading, target: Target) -> Target:
        return reading.narrowed(target)

    def _best(self, notes: Any, target: Target) -> Synset | None:
        senses, database = target.senses, self._database
        if not senses:
            return None
        scores = self._scores(notes, [target]) if len(senses) > 1 else [0.0]
        return Synset(database, database.owners[senses[scores.index(max(scores))]])

    def _table(self, notes: Any, target: Target) -> Rows[tuple[Any, ...]]:
        database = self._database
        synsets = [Synset(database, database.owners[sense]) for sense in target.senses]
        evidence = self._explained(notes, target) if synsets else {}
        names, definitions = [s.name() for s in synsets], [s.definition() for s in synsets]
        rows = zip(names, *evidence.values(), definitions, strict=True)
        return Rows(("sense", *evidence, "definition"), sorted(rows, key=lambda row: -row[1]))

    def _choices(self, notes: Any, targets: Sequence[Target]) -> list[int]:
        doubtful = [target for target in targets if len(target.senses) > 1]
        scores = iter(self._scores(notes, doubtful) if doubtful else [])
        chosen = []
        for _, _, senses in targets:
            own = list(islice(scores, len(senses))) if len(senses) > 1 else [0.0]
            chosen.append(senses[own.index(max(own))])
        return chosen

    def _rows(self, columns: Columns) -> list[int]:
        """Return each word's synset, or -1."""
        rows, owners = [-1] * len(columns), self._database.owners
        if targets := self._finder.targets(columns):
            chosen = self._choices(self._notes(columns), targets)
            for target, sense in zip(targets, chosen, strict=True):
                for word in target.words:
                    rows[word] = owners[sense]
        return rows

    def __getstate__(self) -> dict[str, Any]:
        made = {
            name
            for kind in type(self).__mro__
            for name, value in vars(kind).items()
            if isinstance(value, cached_property)
        }
        return {name: value for name, value in vars(self).items() if name not in made}

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class FirstSense(Disambiguator):
    """The baseline: the sense that WordNet lists first."""

    def _narrowed(self, reading: Reading, target: Target) -> Target:
        return target

    def _notes(self, columns: Columns) -> None:
        return None

    def _scores(self, notes: None, targets: Sequence[Target]) -> Scores:
        return [-math.log(n + 1) for target in targets for n in range(len(target.senses))]
