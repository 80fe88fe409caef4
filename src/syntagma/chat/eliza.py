"""ELIZA, by the method of Weizenbaum (1966), on a script that is data."""

import copy
import random
import re
from collections import deque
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

Steps = list[tuple[str, str]] | None  # They are noted only when they are asked for.

_SCRIPT = Path(__file__).parent / "data" / "eliza.toml"
_CLAUSE_END = re.compile(
    r"""[.,;:!?bB] (?:  # With a set first, a search skips to where a match can start.
        (?<=\b[bB]) (?i:ut) \b
        | (?<![bB]) (?<!\b(?i:dr|mr|ms|st).) (?<!\b(?i:mrs).) [.,;:!?]* (?:\s|$)
    )""",
    re.VERBOSE,
)
_REMEMBERED = 20


@cache
def _shipped() -> Script:
    return Script(read_text(_SCRIPT), "eliza")


def _filled(template: str, parts: dict[int, str]) -> str:
    reply = GROUP.sub(lambda group: parts[int(group[1])], template)
    return reply[:1].upper() + reply[1:]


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
        self._uses: dict[str, int] = {}
        self.memory: deque[str] = deque(maxlen=_REMEMBERED)
        self.finished = False

    def respond(self, text: str) -> str:
        return self._answer(text, None)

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
        clauses = [*filter(None, map(str.strip, _CLAUSE_END.split(respelled)))]
        self.finished = bool(clauses) and clauses[-1].lower() in script.quit
        if self.finished:
            return self.farewell(text)
        stack, reply = script.keystack(clauses), None
        if steps is not None:
            ranks = dict.fromkeys(f"{keyword.name} ({keyword.rank})" for keyword, _ in stack)
            steps.append(("keywords", ", ".join(ranks)))
        for keyword, clause in stack:
            if (reply := self._reply(keyword.rules, clause, steps)) is not None:
                break
        if reply is None and self.memory:
            reply = self.memory.popleft()
            if steps is not None:
                steps.append(("recall", reply))
        if (note := self._note(stack)) and note not in self.memory:
            self.memory.append(note)
            if steps is not None:
                steps.append(("remember", note))
        return reply or self._next("", script.none)

    def _note(self, stack: list[tuple[Keyword, str]]) -> str | None:
        for keyword, clause in stack:
            if keyword.memory and (note := self._reply(keyword.memory, clause, None)):
                return note
        return None

    def _reply(
        self, rules: list[Rule], clause: str, steps: Steps, tried: tuple[str, ...] = ()
    ) -> str | None:
        """Answer by the first rule that can. A reply of `=name` goes on to that keyword's rules."""
        for rule in rules:
            if not (match := rule.regex.match(clause)):
                continue
            parts = {n: self._script.reflected(match[n]) for n in rule.used}
            if not all(parts.values()):
                continue  # A reply would have a hole in it.
            template = self._next(f"{rule.pattern} {rule.replies[0]}", rule.replies)
            if steps is not None:
                shown = " | ".join(each.strip() or "∅" for each in match.groups())
                steps += ("decompose", f"{rule.pattern}  →  {shown}"), ("reassemble", template)
            if not template.startswith("="):
                return _filled(template, parts)
            if (name := template[1:]) not in tried:
                other = self._script.keywords[name].rules
                if (reply := self._reply(other, clause, steps, (*tried, name))) is not None:
                    return reply
        return None

    def _next(self, key: str, replies: list[str]) -> str:
        first = 0 if self._seed is None else random.Random(f"{self._seed} {key}").getrandbits(32)
        uses = self._uses.get(key, 0)
        self._uses[key] = uses + 1
        return replies[(first + uses) % len(replies)]

    def __repr__(self) -> str:
        return f"<Eliza of {len(self._script.keywords):,} keywords>"


eliza_chatbot = Eliza()


def eliza_chat() -> None:
    Eliza().converse()


demo = eliza_chat
