"""The time that a question about a state names: `Where was Ann on Monday?`"""

from collections.abc import Sequence
from typing import TypeVar

from syntagma.understand import vocabulary as en
from syntagma.understand.amounts import is_time, time_parts
from syntagma.understand.facts import Fact
from syntagma.understand.questions import Question
from syntagma.understand.words import Word

T = TypeVar("T")


def at_occasion(question: Question, states: Sequence[tuple[Fact, T]]) -> list[tuple[Fact, T]]:
    """Return those of some states, in the text's order, that held when the question asks about.

    That is all of them if it names no time, and none if the text does not show which.
    """
    words = question.words
    if times := [word for word in words if _is_circumstance(word, past=question.past)]:
        wanted = _parts(times[0])
        return [each for each in states if any(wanted <= told for told in _times(each[0]))]
    mark = next((word for word in words if word.lower in en.OCCASIONS | {"when", "while"}), None)
    if not mark:
        return list(states)
    # In "before the cafe", the noun stands for the last time that it was the place.
    named = [word.lemma for word in words[words.index(mark) :] if word.upos in ("NOUN", "PROPN")]
    places = [at for at, (fact, _) in enumerate(states) if [fact.atom.word.lemma] == named]
    if not places or mark.lower not in ("before", "after"):
        return []
    at = places[-1]
    return list(states[:at] if mark.lower == "before" else states[at + 1 : at + 2])


def _is_circumstance(word: Word, *, past: bool) -> bool:
    if word.lower == "today" and not past:
        return False
    is_placed = word.marker() or word.role in ("obl", "root") or word.lower in en.TIME_ADVERBS
    return bool(is_placed) and is_time(word)


def _parts(time: Word) -> frozenset[str]:
    return time_parts(time.subtree("nsubj", "cop"))


def _times(state: Fact) -> list[frozenset[str]]:
    word = state.atom.word
    modifiers = [*word.clause.all("obl", "advmod"), *word.all("nmod")]
    return [_parts(each) for each in modifiers if is_time(each)]
