"""A bot made of regular expressions and replies, as in NLTK."""

import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from syntagma.chat.bots import Bot, pairs_of
from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError

reflections = {
    "i am": "you are",
    "i was": "you were",
    "i": "you",
    "i'm": "you are",
    "i'd": "you would",
    "i've": "you have",
    "i'll": "you will",
    "my": "your",
    "you are": "I am",
    "you were": "I was",
    "you've": "I have",
    "you'll": "I will",
    "your": "my",
    "yours": "mine",
    "you": "me",
    "me": "you",
}

GROUP = re.compile(r"%([1-9])")


def substitution(table: Mapping[str, str]) -> Callable[[str], str]:
    """Return what replaces whole phrases in any case, the longest first, in one pass."""
    lowered = {key.lower(): value for key, value in table.items()}
    keys = "|".join(map(re.escape, sorted(lowered, key=len, reverse=True))) or "(?!)"
    initials = re.escape("".join(sorted({key[:1] for key in lowered}))) or " "  # To fail early.
    pattern = re.compile(rf"(?i)(?=[{initials}])(?<![\w'])(?:{keys})(?![\w'])")
    return partial(pattern.sub, partial(_found, lowered))


def _found(table: Mapping[str, str], match: re.Match[str]) -> str:
    return table.get(match[0].lower(), match[0])


class Chat(Bot):
    """Answers by the first of `pairs` whose pattern matches the start of a text, in any case.

    In a reply, `%1` is the first group, in lower case and with `reflections` applied.

    >>> Chat([(r"I need (.*)", ["Why do you need %1?"])], reflections).respond("I need my hat")
    'Why do you need your hat?'
    """

    def __init__(
        self,
        pairs: Iterable[Sequence[Any]] | Mapping[Any, Any],
        reflections: Mapping[str, str] | None = None,
        *,
        seed: int | None = 0,
    ) -> None:
        self._pairs = [_checked(*pair) for pair in pairs_of(pairs, "(pattern, replies)")]
        self._reflect = substitution(dict(pairs_of(reflections or (), "(word, reflection)")))
        self._random = random.Random(seed)

    def respond(self, text: str) -> str | None:
        """Return one of the replies, or `None` if no pattern matches."""
        text = check_text(text).lstrip().replace("’", "'")
        for pattern, replies in self._pairs:
            if match := pattern.match(text):
                pieces = list(self._random.choice(replies))
                for at in range(1, len(pieces), 2):
                    pieces[at] = self._reflect((match[int(pieces[at])] or "").lower())
                reply = "".join(pieces)
                return reply[:-2] + reply[-1] if reply.endswith(("?.", "??")) else reply
        return None

    def farewell(self, text: str) -> str | None:
        return self.respond(text)

    def __repr__(self) -> str:
        return f"<Chat of {len(self._pairs):,} patterns>"


def _checked(
    pattern: str | re.Pattern[str], replies: str | Sequence[str]
) -> tuple[re.Pattern[str], list[list[str]]]:
    """Return a pattern, and each reply as texts with the numbers of groups between them."""
    flags: int = re.IGNORECASE
    if isinstance(pattern, re.Pattern):
        flags |= pattern.flags
        pattern = pattern.pattern
    try:
        compiled = re.compile(check_text(pattern).replace("’", "'"), flags)
    except re.error as error:
        raise ArgumentError(f"this is no regular expression: {error}", at=pattern) from None
    listed = [replies] if isinstance(replies, str) else [*map(check_text, replies)]
    if not listed:
        raise ArgumentError("this pattern has no replies", at=pattern, fix="Give it one")
    for number in GROUP.findall(" ".join(listed)):
        if int(number) > compiled.groups:
            fix = "Put what it stands for in brackets"
            raise ArgumentError(
                f"a reply has %{number}, but there is no such group", at=pattern, fix=fix
            )
    return compiled, [*map(GROUP.split, listed)]
