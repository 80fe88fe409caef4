"""The entries that we wrote, with their alternatives and inflections spelled out."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from string import Template

from syntagma.morphology import inflect
from syntagma.sentiment._kernels.opinions import Role

HERE = Path(__file__).parent


def _forms(word: str) -> list[str]:
    if word == "~":
        return [""]
    if len(word) > 1 and word.endswith("+"):
        return [word[:-1], *(inflect(word[:-1], tag) for tag in ("VBZ", "VBD", "VBN", "VBG"))]
    return [word]


def _spellings(pattern: str) -> Iterator[str]:
    """Contractions also come without their apostrophe, and split as in a treebank."""
    slots = [
        [form for word in slot.split("|") for form in _forms(word)] for slot in pattern.split()
    ]
    for words in product(*slots):
        yield (entry := " ".join(filter(None, words)))
        if "n't" in entry and entry != "n't":
            yield entry.replace("n't", "nt")
            yield entry.replace("n't", " n't")


def entries() -> dict[str, tuple[int, float]]:
    found = {",": (int(Role.PAUSE), 0.0)}
    sets: dict[str, str] = {}
    for name in "opinions.txt", "events.txt", "grammar.txt":
        for line in (HERE / name).read_text("utf-8").splitlines():
            if not line.startswith("#"):
                heading, patterns = line.split(": ", 1)
                role, value = heading.split()
                if role == "set":
                    sets[value] = patterns
                    continue
                for pattern in Template(patterns).substitute(sets).split(", "):
                    meaning = int(Role[role.upper()]), float(value)
                    found |= dict.fromkeys(_spellings(pattern), meaning)
    return found
