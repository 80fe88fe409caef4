"""What the sources say: WordNet, SCOWL, two treebanks and our own lists."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from syntagma.core.reading import read_text
from syntagma.data import find
from syntagma.morphology.tags import OF_WORDNET

WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*(?<!'s)")
UNLISTED = 99  # The level of a word that SCOWL lacks.
FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

# How much less usual each spelling is, in SCOWL's levels. The lists past 70 have other terms.
_SPELLINGS = {"english": 0, "american": 0, "british": 3, "variant_1": 4, "variant_2": 25}
_SPELLINGS |= {"british_z": 3, "british_variant_1": 6}
_LAST_LEVEL = 70


class Token(NamedTuple):
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    morphemes: tuple[str, ...]


class Synset(NamedTuple):
    pos: str
    words: list[str]
    links: list[
        tuple[str, tuple[str, str], int, int]
    ]  # Symbol, target, and the two words' numbers.
    gloss: str


def treebank(data: Path, name: str) -> list[Token]:
    """Return the words of a treebank, less its misspelt, shortened and foreign ones."""
    tokens = []
    for line in read_text(data / f"ud/{name}.conllu.xz").splitlines():
        row = line.split("\t")
        if row[0].isdigit() and not re.search("Typo=|Abbr=|Foreign=|Style=", row[5]):
            marked = re.search(r"MSeg=([^|]*)", row[9])
            tokens.append(Token(*row[1:6], tuple(marked[1].split("-")) if marked else (row[1],)))
    return [token for token in tokens if token.lemma != "_"]


def scowl(folder: Path) -> dict[str, int]:
    """Return each word's level, from 10 for the commonest."""
    levels: dict[str, int] = {}
    for path in sorted(folder.iterdir()):
        spelling, _, kind = path.stem.partition("-")
        level = int(path.suffix[1:])
        if spelling in _SPELLINGS and level <= _LAST_LEVEL and kind != "abbreviations":
            for word in path.read_text("utf-8").split():
                levels[word] = min(levels.get(word, UNLISTED), level + _SPELLINGS[spelling])
    return levels


def listed() -> dict[str, list[list[str]]]:
    """Return the fields of each entry under each heading of listed.txt."""
    text = re.sub(r"(?m)^#.*", "", (Path(__file__).parent / "listed.txt").read_text("utf-8"))
    return {
        heading: [entry.split() for entry in re.split(r"[|\n]", body) if entry.strip()]
        for heading, body in re.findall(r"\[(.*)\]\n([^\[]*)", text)
    }


def wordnet_rows(name: str) -> Iterator[list[str]]:
    lines = find(f"corpora/wordnet/{name}").read_text("utf-8").splitlines()
    return (line.split() for line in lines if not line.startswith(" "))


def synsets() -> dict[tuple[str, str], Synset]:
    found = {}
    for pos, name in FILES.items():
        for row in wordnet_rows(f"data.{name}"):
            end = 4 + 2 * int(row[3], 16)
            words = [word.partition("(")[0] for word in row[4:end:2]]
            starts = range(end + 1, end + 1 + 4 * int(row[end]), 4)
            links = [
                (symbol, (part.replace("s", "a"), offset), int(ends[:2], 16), int(ends[2:], 16))
                for symbol, offset, part, ends in (row[start : start + 4] for start in starts)
            ]
            found[pos, row[0]] = Synset(pos, words, links, " ".join(row[row.index("|") + 1 :]))
    return found


@dataclass
class Evidence:
    levels: dict[str, int]
    lists: dict[str, list[list[str]]]
    synsets: dict[tuple[str, str], Synset]
    exceptions: dict[tuple[str, str], list[str]]  # WordNet's odd forms, by lemma and class.
    senses: Counter[tuple[str, str]]  # SemCor's counts, by lower-case lemma and class.
    tokens: list[Token]

    @classmethod
    def read(cls, data: Path, word_lists: Path) -> "Evidence":
        exceptions = defaultdict(list)
        for pos, name in FILES.items():
            for form, *lemmas in wordnet_rows(f"{name}.exc"):
                for lemma in lemmas:
                    if lemma != form and WORD.fullmatch(form):
                        exceptions[lemma, OF_WORDNET[pos]].append(form)
        senses: Counter[tuple[str, str]] = Counter()
        for key, _, _, count in wordnet_rows("index.sense"):
            lemma, _, sense = key.partition("%")
            senses[lemma, OF_WORDNET["nvars"[int(sense[0]) - 1]]] += int(count)
        tokens = [*treebank(data, "en_ewt-train"), *treebank(data, "en_gum-train")]
        return cls(scowl(word_lists), listed(), synsets(), dict(exceptions), senses, tokens)

    def level(self, word: str) -> int:
        return self.levels.get(word, UNLISTED)
