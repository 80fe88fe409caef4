"""ELIZA's scripts: keywords with ranks, and their rules of decomposition and reassembly."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from syntagma.chat.bots import check_table, read_toml
from syntagma.chat.util import GROUP, substitution
from syntagma.core.errors import FormatError, choices

_TEXTS = {"greeting": str, "farewell": str, "quit": list, "none": list, "before_subject": list}
_TABLES = dict.fromkeys(["spellings", "reflections", "classes", "keywords"], dict)
_WORD = re.compile(r"[\w']+")
_KEYWORD = {"rank": int, "words": list, "rules": dict, "memory": dict}


class Rule(NamedTuple):
    pattern: str
    regex: re.Pattern[str]
    replies: list[str]
    used: frozenset[int]  # The groups that the replies have.


class Keyword(NamedTuple):
    name: str
    rank: int
    regex: re.Pattern[str]
    rules: list[Rule]
    memory: list[Rule]


class Script:
    def __init__(self, text: str, source: str) -> None:
        self.source = source
        top = check_table(read_toml(text, source), _TEXTS | _TABLES, source, ["keywords", "none"])
        self.greeting, self.farewell = top.get("greeting", ""), top.get("farewell", "Goodbye.")
        self.quit = {each.lower() for each in top.get("quit", [])}
        self.none: list[str] = top["none"]
        self.respell, self._reflect = (
            substitution(self._table(top.get(name, {}), str))
            for name in ("spellings", "reflections")
        )
        openers = "|".join(["^", *(rf"\b{re.escape(w)} " for w in top.get("before_subject", []))])
        self._subject = re.compile(rf"({openers})me(?= \w)")
        self._classes = self._table(top.get("classes", {}), list)
        self.keywords = {name: self._keyword(name, own) for name, own in top["keywords"].items()}
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for name, own in top["keywords"].items():
            for phrase in own.get("words", [name]):
                for word in self._listed(next(iter(phrase.split()), "")):
                    self._by_word[next(iter(_WORD.findall(word.casefold())), "")].add(name)
        for keyword in self.keywords.values():
            for reply in (x for rule in keyword.rules + keyword.memory for x in rule.replies):
                if reply.startswith("=") and reply[1:] not in self.keywords:
                    fix = choices(reply[1:], self.keywords)
                    raise FormatError(f"there is no keyword {reply[1:]!r}", at=source, fix=fix)

    def keystack(self, clauses: list[str]) -> list[tuple[Keyword, str]]:
        """Return each keyword with each clause that has it: by rank, and then the earliest."""
        found = set()
        for number, clause in enumerate(clauses):
            for word in self._by_word.keys() & ["", *_WORD.findall(clause.casefold())]:
                for name in self._by_word[word]:
                    keyword = self.keywords[name]
                    if match := keyword.regex.search(clause):
                        found.add((-keyword.rank, number, match.start(), name))
        return [(self.keywords[name], clauses[number]) for _, number, _, name in sorted(found)]

    def reflected(self, words: str) -> str:
        """Swap the speakers. `you` becomes `I` where it opens a clause, and otherwise `me`."""
        return self._subject.sub(r"\1I", self._reflect(words.strip()))

    def _table(self, table: dict[str, Any], kind: type) -> dict[str, Any]:
        return check_table(table, dict.fromkeys(table, kind), self.source)

    def _keyword(self, name: str, settings: Any) -> Keyword:
        own = check_table(settings, _KEYWORD, f"{self.source}: keyword {name}", ["rules"])
        rules, memory = (
            [self._rule(*each) for each in self._table(own.get(key, {}), list).items()]
            for key in ("rules", "memory")
        )
        words = "|".join(map(self._words, own.get("words", [name])))
        return Keyword(name, own.get("rank", 0), re.compile(f"(?i){words}"), rules, memory)

    def _listed(self, word: str) -> list[str]:
        if word.startswith("@") and word[1:] not in self._classes:
            fix = choices(word[1:], self._classes)
            raise FormatError(f"there is no class {word}", at=self.source, fix=fix)
        return list(self._classes[word[1:]] if word.startswith("@") else word.split("|"))

    def _words(self, phrase: str) -> str:
        parts = []
        for word in phrase.split():
            either = "|".join(map(re.escape, sorted(self._listed(word), key=len, reverse=True)))
            parts.append(f"({either})" if word.startswith("@") else f"(?:{either})")
        return r"(?<![\w'])" + r"\s+".join(parts) + r"(?![\w'])"

    def _rule(self, pattern: str, replies: list[str]) -> Rule:
        """Each `*` takes as little as it can and never gives it back, so matching is linear."""
        first, *others = (self._words(p) if p.strip() else "" for p in pattern.split("*"))
        middle = "".join(f"(?>(.*?){words})" for words in others[:-1])
        regex = re.compile(f"(?i){first}{middle}{f'(.*?){others[-1]}' if others else ''}$")
        numbers = [*map(int, GROUP.findall(" ".join(replies)))]
        if not replies or max(numbers, default=0) > regex.groups:
            fix = "Give it replies, in which %1, %2 and so on count its stars and classes"
            raise FormatError(f"the replies do not fit {pattern!r}", at=self.source, fix=fix)
        return Rule(pattern, regex, replies, frozenset(numbers))
