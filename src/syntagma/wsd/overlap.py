"""Lesk's method: the sense whose glosses share most with the context."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from operator import add
from typing import Any

from syntagma.core.checks import check_tokens
from syntagma.core.errors import ArgumentError
from syntagma.core.rows import Rows
from syntagma.doc.columns import Columns
from syntagma.tag import PerceptronTagger
from syntagma.tokenize import word_tokenize
from syntagma.wordnet import Synset
from syntagma.wordnet.lookup import position_of, spelling, types_of
from syntagma.wordnet.names import PARTS
from syntagma.wordnet.senses import row_in
from syntagma.wordnet.translations import ENGLISH, language_code
from syntagma.wsd._kernels.overlaps import Text
from syntagma.wsd.api import Disambiguator, Scores
from syntagma.wsd.targets import Target

_CLASSES = {"NN": "NOUN", "VB": "VERB", "MD": "VERB", "JJ": "ADJ", "RB": "ADV"}


class Lesk(Disambiguator):
    """Words count by their rarity and nearness, in a sense's own gloss or in a related one's.

    The sum is added to the logarithm of the sense's probability. Call it as NLTK's `lesk`.
    """

    def __call__(
        self,
        context_sentence: Iterable[str],
        ambiguous_word: str,
        pos: str | None = None,
        synsets: Iterable[Synset] | None = None,
        lang: str = ENGLISH,
    ) -> Synset | None:
        """Return the sense of a word, in any form, or the best of `synsets`."""
        return self._best(*self._located(context_sentence, ambiguous_word, pos, synsets, lang))

    def steps(self, *arguments: Any, **named: Any) -> Rows[tuple[Any, ...]]:
        """Return each sense with its overlaps. This takes the arguments of either kind of call."""
        word = arguments[1] if len(arguments) > 1 else named.get("ambiguous_word")
        if isinstance(word, str):
            return self._table(*self._located(*arguments, **named))
        return super().steps(*arguments, **named)

    def _located(
        self,
        context_sentence: Iterable[str],
        ambiguous_word: str,
        pos: str | None = None,
        synsets: Iterable[Synset] | None = None,
        lang: str = ENGLISH,
    ) -> tuple[Text, Target]:
        if lang != ENGLISH and language_code(lang) != ENGLISH:
            raise ArgumentError("the glosses are in English, so the text must be too")
        database, word = self._database, spelling(ambiguous_word)
        tokens = _listed(context_sentence)
        parts = None if pos is None else types_of(pos).replace("s", "a")
        index = tokens.index(word) if word in tokens else position_of(database, word, tokens)
        if index is None:  # With no place in the sentence, the tagger cannot tell its class.
            index, parts = len(tokens), PARTS if parts is None else parts
            tokens.append(word)
        own = _places(word, index, tokens) if "_" in word else (index,)
        notes, tags = self._sentence(*tokens)
        if parts is None:  # A phrase has the class of its verb, or else of its last word.
            tag = tags[index if tags[index] == "VERB" else own[-1]]
            senses = self._finder.in_likeliest(word, tag)
        else:
            senses = self._finder.of_lemma(word, parts)
        target = self._finder.narrowed(
            Target(index, own, senses), tokens[index - 1] if index else ""
        )
        if synsets is not None:
            rows = [row_in(database, synset) for synset in synsets]
            known = {database.owners[sense]: sense for sense in self._finder.of_lemma(word, PARTS)}
            senses = tuple(known.get(row, database.firsts[row]) for row in rows)
            target = target._replace(senses=self._finder.only(senses, pos))
        return notes, target

    @cached_property
    def _sentence(self) -> Callable[..., tuple[Text, list[str]]]:
        """This call needs no tree, so the perceptron's tags do. It is thirty times as fast."""
        tagger = PerceptronTagger()

        def read(*tokens: str) -> tuple[Text, list[str]]:
            tags = [_CLASSES.get(tag[:2], "") for _, tag in tagger.tag(tokens)]
            return self._glosses.text(tokens, [0] * len(tokens)), tags

        return lru_cache(8)(read)

    def _notes(self, columns: Columns) -> Text:
        return self._glosses.read(columns)

    def _scores(self, notes: Text, targets: Sequence[Target]) -> Scores:
        priors: list[float] = []
        for target in targets:
            priors += self._finder.prior(target.senses)
        return [*map(add, priors, self._glosses.overlaps(notes, targets))]

    def _explained(self, notes: Text, target: Target) -> dict[str, Sequence[Any]]:
        return {
            "score": self._scores(notes, [target]),
            "prior": [*map(math.exp, self._finder.prior(target.senses))],
            "overlap": self._glosses.shared(notes, target),
        }


def _listed(context: Iterable[str]) -> list[str]:
    if isinstance(context, str):
        return word_tokenize(context)
    tokens = check_tokens(context)
    return sorted(tokens) if isinstance(context, (set, frozenset)) else tokens  # For a fixed order.


def _places(phrase: str, first: int, tokens: list[str]) -> tuple[int, ...]:
    """Return the tokens of a phrase, of which the first may hold several words."""
    size = 1 + phrase.count("_") - spelling(tokens[first]).count("_")
    return tuple(range(first, min(first + max(size, 1), len(tokens))))


lesk = Lesk()
