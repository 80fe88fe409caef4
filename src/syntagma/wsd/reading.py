"""A passage about whose words a caller asks, one at a time."""

from functools import cached_property
from typing import Any

from syntagma.wsd.passages import Passage
from syntagma.wsd.targets import Finder, Target


class Reading:
    """A passage, with what is worked out for it as its words are asked about."""

    def __init__(self, passage: Passage, finder: Finder, notes: Any) -> None:
        self.passage, self._finder, self.notes = passage, finder, notes

    @cached_property
    def targets(self) -> dict[int, Target]:
        found = self._finder.targets(self.passage.columns)
        return {word: target for target in found for word in target.words}

    def target(self, token: int, text: str, lemma: str | None, parts: str | None) -> Target:
        """What the caller gives overrides what the tagger finds."""
        finder, columns = self._finder, self.passage.columns
        head, words = self.passage.head(token), self.passage.words(token)
        found = None if lemma is not None else self.targets.get(head)
        if found and set(found.words) >= set(words) and finder.only(found.senses, parts):
            return found
        tag = columns.label("upos", head) or ""
        if lemma is None and len(words) == 1:
            senses = finder.of_word(
                text, columns.label("lemma", head) or text, parts or finder.likely(tag)
            )
        else:
            entry = text if lemma is None else lemma
            senses = finder.of_lemma(entry, parts) if parts else finder.in_likeliest(entry, tag)
        return Target(head, words, senses)

    def narrowed(self, target: Target) -> Target:
        if len(target.senses) < 2 or not target.words[0]:
            return target
        return self._finder.narrowed(
            target, self.passage.columns.words.forms.at(target.words[0] - 1)
        )
