"""Words with several senses, with all that the teacher and the student read of them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from states import word_states

from syntagma.core.arrays import packed
from syntagma.doc.columns import Columns
from syntagma.wordnet import Synset, standard
from syntagma.wordnet.names import PARTS
from syntagma.wsd import Tagged
from syntagma.wsd.context import Context, context_of
from syntagma.wsd.corpora import cases_of
from syntagma.wsd.network import prior_features
from syntagma.wsd.passages import Passage
from syntagma.wsd.targets import Finder, Target
from syntagma.wsd.training import Choices

Case = tuple[Target, set[int]]


class Cases(NamedTuple):
    choices: Choices
    context: Context
    states: np.ndarray

    @classmethod
    def of(cls, cases: list[Case], columns: Columns, keys: np.ndarray, tables: tuple) -> "Cases":
        heads = [target.head for target, _ in cases]
        states = word_states([columns.words.forms.strings(*s) for s in columns.sentence_bounds()])
        choices = Choices.of(cases, standard.database, keys)
        return cls(choices, context_of(columns, *tables).of(heads), states[heads])

    def with_choices(self, **columns: np.ndarray) -> "Cases":
        return self._replace(choices=self.choices._replace(**columns))


def joined(*parts: Cases) -> Cases:
    choices, contexts, states = zip(*parts, strict=True)
    return Cases(
        Choices(*map(np.concatenate, zip(*choices, strict=True))),
        Context(*map(np.concatenate, zip(*contexts, strict=True))),
        np.concatenate(states),
    )


def tagged_cases(sentences: list[Tagged], passage: Passage, finder: Finder) -> list[Case]:
    """In raw text no lemma is given, so the senses of `arms` compete with those of `arm`."""
    database, forms, found = standard.database, passage.columns.words.forms, []
    for target, gold in cases_of(sentences, passage, database):
        if len(target.words) == 1:
            first = target.senses[0]
            part = PARTS[database.parts[database.owners[first]]]
            senses = finder.of_word(forms.at(target.head), database.lemmas[first], part)
            target = target._replace(senses=senses)
        found.append((target, gold))
    return found


def with_synonyms(cases: list[Case], finder: Finder) -> Iterator[tuple[Case, str]]:
    """An example of one lemma of a synset serves for the others too. Yield each with its word."""
    database = standard.database
    for target, gold in cases:
        synset = Synset(database, min(gold))
        for word in dict.fromkeys(map(str.lower, synset.lemma_names())):
            senses = finder.of_lemma(word, synset.pos().replace("s", "a"))
            if word.isalpha() and senses[0] not in target.senses and len(target.words) == 1:
                yield (target._replace(senses=senses), gold), word


def unseen_priors(cases: list[Case], choices: Choices, documents: np.ndarray) -> np.ndarray:
    """WordNet's counts come from SemCor. Take each document's own share out, as for a new one."""
    lemmas = np.array([sense for target, _ in cases for sense in target.senses])
    own = documents[[target.head for target, _ in cases]].repeat(choices.sizes)
    _, group = np.unique(packed(own, lemmas), return_inverse=True)
    counts = standard.database.arrays["counts"][lemmas] - np.bincount(group, choices.shares)[group]
    return prior_features(standard.database, lemmas, counts.clip(0))
