"""The word lists, texts and misspellings that the English speller is made from."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from syntagma.core.reading import read_text
from syntagma.corpus import gutenberg, inaugural, state_union
from syntagma.data import find

LAST_LEVEL = 70  # SCOWL's lists past this one have other terms.
_OLD = ("bible", "shakespeare", "milton", "blake")  # Their spelling is not today's.
_UNEDITED = ("spam", "twitter", "email")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")


def scowl(folder: Path) -> dict[str, int]:
    """Return each word's level, from 10 for the commonest, in the spelling of any country."""
    levels: dict[str, int] = {}
    for path in sorted(folder.iterdir()):
        level = int(path.suffix[1:])
        variant = re.search(r"variant_(\d)", path.name)
        if level <= LAST_LEVEL and not (variant and variant[1] == "3"):
            if variant or "abbreviations" in path.name:
                level = max(level, 50 if variant and variant[1] == "1" else 60)
            for word in filter(_WORD.fullmatch, path.read_text("utf-8").split()):
                if not word.endswith("'s") or "contractions" in path.name:
                    levels[word] = min(levels.get(word, level), level)
    # English often drops the accents of borrowed words.
    bare = (unicodedata.normalize("NFD", word).encode("ascii", "ignore") for word in levels)
    return dict.fromkeys(filter(None, map(bytes.decode, bare)), 55) | levels


def intended(folder: Path) -> set[str]:
    """Return abbreviations, and the spellings that only some countries or writers use."""
    paths = (path for path in folder.glob("*-words.[1-6]?") if not path.name.startswith("english"))
    paths = [*paths, *folder.glob("*-abbreviations.[1-7]?")]
    return {word for path in paths for word in path.read_text("utf-8").split() if len(word) > 2}


def listed(name: str) -> list[list[str]]:
    """Return the words on each line of one of our own lists, which are model-labelled."""
    return [line.split() for line in read_text(Path(__file__).parent / name).splitlines()]


def _synsets() -> Iterator[tuple[list[str], str]]:
    for name in ("noun", "verb", "adj", "adv"):
        for line in read_text(find("corpora/wordnet") / f"data.{name}").splitlines():
            if not line.startswith(" "):
                head, _, gloss = line.partition("|")
                fields = head.split()
                yield fields[4 : 4 + 2 * int(fields[3], 16) : 2], gloss


def wordnet_words() -> set[str]:
    lemmas = (lemma.partition("(")[0] for lemmas, _ in _synsets() for lemma in lemmas)
    return {word for lemma in lemmas for word in _WORD.findall(lemma) if word.islower()}


def _semcor() -> Iterator[str]:
    for path in sorted(Path(str(find("corpora/semcor"))).glob("brown*/tagfiles/*.xml")):
        for sentence in read_text(path).split("</s>"):
            yield " ".join(re.findall(r">([^<]+)</(?:wf|punc)>", sentence)).replace("_", " ")


def _masc() -> Iterator[str]:
    root = Path(str(find("corpora/masc_tagged")))
    for name, genre in map(str.split, read_text(root / "categories.txt").strip().splitlines()):
        if genre not in _UNEDITED and "wsj" not in name.lower() and (root / name).exists():
            yield re.sub(r"_\S+", "", (root / name).read_text("utf-8", "replace"))


def _treebank(path: Path) -> Iterator[str]:
    """Yield the sentences in which no misspelling is marked."""
    for block in read_text(path).split("\n\n"):
        if "Typo=Yes" not in block:
            yield from re.findall(r"(?m)^# text = (.*)", block)


def texts(data: Path) -> Iterator[str]:
    for _, gloss in _synsets():
        yield from (part.strip(' "') for part in gloss.split(";"))
    for corpus in (gutenberg, inaugural, state_union):
        yield from (corpus.raw(name) for name in corpus.fileids() if not name.startswith(_OLD))
    for name in ("en_ewt", "en_gum"):
        yield from _treebank(data / f"ud/{name}-train.conllu.xz")
    for tokenized in (*_semcor(), *_masc()):
        yield re.sub(r" (?=(?:n['’]t|['’](?:s|m|d|re|ve|ll))\b)", "", tokenized)


def dev_pairs(data: Path) -> list[tuple[str, str]]:
    lines = read_text(data / "spelling/norvig-dev.txt.xz").splitlines()
    rows = (line.replace(":", " ").split() for line in lines)
    return [(wrong, right) for right, *wrongs in rows for wrong in wrongs]


def typos(levels: dict[str, int]) -> dict[tuple[str, str], float]:
    """Return codespell's misspellings of everyday words. A word with many weighs less for each."""
    listed = (files("codespell_lib") / "data/dictionary.txt").read_text("utf-8")
    pairs = re.findall(r"(?m)^([a-z']+)->([a-z']+)$", listed)
    pairs = [(wrong, right) for wrong, right in pairs if levels.get(right, 99) <= 50]
    counts = Counter(right for _, right in pairs)
    return {(wrong, right): counts[right] ** -0.3 for wrong, right in pairs}
