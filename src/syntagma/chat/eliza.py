"""ELIZA, by the method of Weizenbaum (1966), on a script that is data."""

import copy
import random
import re
from collections import Counter, deque
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Self

from syntagma.chat.bots import Bot, check_turn
from syntagma.chat.scripts import Keyword, Rule, Script
from syntagma.chat.util import GROUP, Chat as Chat, reflections as reflections
from syntagma.core.errors import ArgumentTypeError
from syntagma.core.reading import read_text, source_name
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath

Steps = list[tuple[str, str]]

_SCRIPT = Path(__file__).parent / "data" / "eliza.toml"
_CLAUSE_END = re.compile(
    r"(?i)(?=[.,;:!?])(?<!\b(?:dr|mr|ms|st))(?<!\bmrs)[.,;:!?]+(?:\s|$)|\bbut\b"
)
_REMEMBERED = 20


@cache
def _shipped() -> Script:
    return Script(read_text(_SCRIPT), "eliza")


class Eliza(Bot):
    """Answers by the keyword of highest rank. A rule's replies take turns; `seed` picks the first.

    >>> Eliza().respond("You are like my father")
    'In what way am I like your father?'
    """

    def __init__(self, script: Script | None = None, *, seed: int | None = None) -> None:
        if not isinstance(script, Script | None):
            fix = "Open a script with Eliza.load, or read one with Eliza.fromstring"
            raise ArgumentTypeError(f"expected a Script, but got {type(script).__name__}", fix=fix)
        self._script = script or _shipped()
        self._seed, self.greeting = seed, self._script.greeting
        self.reset()

    @classmethod
    def fromstring(cls, text: str, source: str = "<string>", *, seed: int | None = None) -> Self:
        return cls(Script(text, source), seed=seed)

    @classmethod
    def load(cls, path: StrPath, *, seed: int | None = None) -> Self:
        return cls.fromstring(read_text(path), source_name(path), seed=seed)

    def reset(self) -> None:
        """Start a new conversation."""
        self._uses: Counter[str] = Counter()
        self.memory: deque[str] = deque(maxlen=_REMEMBERED)
        self.finished = False

    def respond(self, text: str) -> str:
        return self._answer(text, [])

    def steps(self, text: str) -> Rows[tuple[str, str]]:
        """Return how `respond` would answer now. The conversation does not move on."""
        twin, steps = copy.copy(self), Rows[tuple[str, str]](["step", "result"])
        twin._uses, twin.memory = self._uses.copy(), self.memory.copy()
        steps.append(("reply", twin._answer(text, steps)))
        return steps

    def farewell(self, text: str) -> str:
        return str(self._script.farewell)

    def _answer(self, text: str, steps: Steps) -> str:
        script = self._script
        respelled = script.respell(check_turn(text))
        clauses = [each.strip() for each in _CLAUSE_END.split(respelled) if each.strip()]
        self.finished = bool(clauses) and clauses[-1].lower() in script.quit
        if self.finished:
            return self.farewell(text)
        # Of equal ranks, the earliest in the text comes first.
        found = sorted(
            (-keyword.rank, number, start, keyword.name)
            for number, clause in enumerate(clauses)
            for start, keyword in script.keywords_in(clause)
        )
        ranks = dict.fromkeys(f"{name} ({-rank})" for rank, *_, name in found)
        steps.append(("keywords", ", ".join(ranks)))
        stack = [(script.keywords[name], clauses[number]) for _, number, _, name in found]
        reply = next((r for each in stack for r in self._replies(*each, steps, ())), None)
        if reply is None and self.memory:
            steps.append(("recall", reply := self.memory.popleft()))
        notes = (r for own, clause in stack for r in self._reassembled(own.memory, clause, []))
        if (note := next(notes, None)) and note not in self.memory:
            steps.append(("remember", note))
            self.memory.append(note)
        return reply or self._next("", script.none)

    def _replies(
        self, keyword: Keyword, clause: str, steps: Steps, tried: tuple[str, ...]
    ) -> Iterator[str]:
        for reply in self._reassembled(keyword.rules, clause, steps):
            if not reply.startswith("="):
                yield reply
            elif reply[1:] not in tried:
                other = self._script.keywords[reply[1:]]
                yield from self._replies(other, clause, steps, (*tried, other.name))

    def _reassembled(self, rules: list[Rule], clause: str, steps: Steps) -> Iterator[str]:
        for rule in rules:
            if not (match := rule.regex.match(clause)):
                continue
            parts = {n: self._script.reflected(match[n + 1]) for n in rule.used}
            if not all(parts.values()):
                continue  # A reply would have a hole in it.
            template = self._next(f"{rule.pattern} {rule.replies[0]}", rule.replies)
            shown = " | ".join(each.strip() or "∅" for each in match.groups())
            steps += ("decompose", f"{rule.pattern}  →  {shown}"), ("reassemble", template)
            pieces = GROUP.split(template)
            pieces[1::2] = [parts[int(number) - 1] for number in pieces[1::2]]
            reply = "".join(pieces)
            yield reply[:1].upper() + reply[1:]

    def _next(self, key: str, replies: list[str]) -> str:
        first = 0 if self._seed is None else random.Random(f"{self._seed} {key}").getrandbits(32)
        self._uses[key] += 1
        return replies[(first + self._uses[key] - 1) % len(replies)]

    def __repr__(self) -> str:
        return f"<Eliza of {len(self._script.keywords):,} keywords>"


eliza_chatbot = Eliza()


def eliza_chat() -> None:
    Eliza().converse()


demo = eliza_chat
