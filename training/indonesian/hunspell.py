"""The words that a Hunspell dictionary with two-letter flags lists, and those that it derives."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CIRCUMFIX, NEEDS_AFFIX = "A1", "A2"


class Affix(NamedTuple):
    stripped: str
    added: str
    flags: list[str]
    condition: str


def _flags(text: str) -> list[str]:
    return re.findall("..", text.strip())


class Hunspell:
    def __init__(self, stem: Path) -> None:
        self.prefixes, self.suffixes, self.words = (defaultdict(list) for _ in range(3))
        for line in stem.with_suffix(".aff").read_text("latin-1").splitlines():
            fields = line.partition("#")[0].split()
            if fields[:1] in (["PFX"], ["SFX"]) and fields[2] not in "YN":
                kind, flag, stripped, added, condition = [*fields, "."][:5]
                added, _, flags = added.partition("/")
                table = self.prefixes if kind == "PFX" else self.suffixes
                table[flag].append(Affix(stripped.strip("0"), added, _flags(flags), condition))
        for line in stem.with_suffix(".dic").read_text("latin-1").splitlines()[1:]:
            word, _, flags = line.partition("/")
            self.words[word.strip().lower()].append(_flags(flags))

    def _prefixed(self, word: str, flags: list[str]) -> Iterator[str]:
        for flag in flags:
            for affix in self.prefixes.get(flag, ()):
                if re.match(affix.condition, word):
                    yield affix.added + word.removeprefix(affix.stripped)

    def forms(self, word: str) -> Iterator[str]:
        """Return the word with each prefix, suffix and circumfix that its flags name."""
        for flags in self.words[word]:
            yield from self._prefixed(word, flags)
            for flag in flags:
                for affix in self.suffixes.get(flag, ())[:1]:  # The rest add clitics.
                    if CIRCUMFIX in affix.flags:
                        yield from self._prefixed(word + affix.added, affix.flags)
                    else:
                        yield word + affix.added

    def is_free(self, word: str) -> bool:
        return any(NEEDS_AFFIX not in flags for flags in self.words[word])
