"""Lesk's method: the sense whose glosses share most with the context."""

from collections.abc import Iterable, Sequence, Set
from typing import Any

import numpy as np

from syntagma.core.checks import check_tokens
from syntagma.core.errors import ArgumentError
from syntagma.core.rows import Rows
from syntagma.doc.columns import Columns
from syntagma.tokenize import word_tokenize
from syntagma.wordnet import Synset
from syntagma.wordnet.lookup import position_of, spelling
from syntagma.wordnet.names import PARTS
from syntagma.wordnet.senses import row_in
from syntagma.wordnet.translations import ENGLISH, language_code
from syntagma.wsd.api import Disambiguator, Scores
from syntagma.wsd.glosses import Text, glosses_of
from syntagma.wsd.targets import Target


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
        if language_code(lang) != ENGLISH:
            raise ArgumentError("the glosses are in English, so the text must be too")
        database, word = self._database, spelling(ambiguous_word)
        is_text = isinstance(context_sentence, str)
        tokens = check_tokens(word_tokenize(str(context_sentence)) if is_text else context_sentence)
        if isinstance(context_sentence, Set):  # Its order would change from run to run.
            tokens.sort()
        index = position_of(database, word, tokens)
        if index is None:  # With no place in the sentence, the tagger cannot tell its class.
            notes, target = self._asked([*tokens, word], -1, word, pos or PARTS)
        else:
            stop = index + 1 + word.count("_") - spelling(tokens[index]).count("_")
            tokens[index:stop] = [" ".join(tokens[index:stop])] if stop > index else []
            notes, target = self._asked(tokens, index, word, pos)
        if synsets is not None:
            rows = [row_in(database, synset) for synset in synsets]
            own = {database.owners[sense]: sense for sense in self._finder.of_lemma(word, PARTS)}
            senses = tuple(own.get(row, database.firsts[row]) for row in rows)
            target = target._replace(senses=self._finder.only(senses, pos))
        return notes, target

    def _notes(self, columns: Columns) -> Text:
        return glosses_of(self._database).read(columns)

    def _scores(self, notes: Text, targets: Sequence[Target]) -> Scores:
        shared = glosses_of(self._database).overlaps(notes, targets).sum(axis=1)
        return np.concatenate([self._prior(target.senses) for target in targets]) + shared  # type: ignore[no-any-return]

    def _explained(self, notes: Text, target: Target) -> dict[str, Sequence[Any]]:
        return {
            "score": self._scores(notes, [target]).tolist(),
            "prior": np.exp(self._prior(target.senses)).tolist(),
            "overlap": glosses_of(self._database).shared(notes, target),
        }


lesk = Lesk()
