"""The words that a phrase-based translator sees, and the way back from them to text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from syntagma.core.errors import SyntagmaError
from syntagma.tokenize import TreebankWordTokenizer

GLUE = "\x1f"  # On a side of a token that has no space. It is white space, so no word holds it.
COMPOUNDING = frozenset("af da de et fi hu is nb nl nn no sv".split())

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_PIECE = re.compile(f"[{_UNSPACED}]|[^{_UNSPACED}]+")
_HAS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_NO_SPACE = re.compile(f"{GLUE} {GLUE}?| ?{GLUE}|(?<=[{_UNSPACED}]) (?=[{_UNSPACED}])")
_BESIDE_UNSPACED = re.compile(f" (?=[{_UNSPACED}])|(?<=[{_UNSPACED}]) ")
_JOINTS = ("", "s", "n", "en", "es", "e")
_SHORTEST_PART, _LONGEST_COMPOUND, _FAMILIAR = 3, 60, 3


@cache
def _tokenizer(language: str | None) -> TreebankWordTokenizer:
    try:
        return TreebankWordTokenizer(language or "und")
    except SyntagmaError:
        return TreebankWordTokenizer("und")


def tokens(text: str, language: str | None) -> list[str]:
    """Split text so that `joined` gives it back. Scripts without spaces go letter by letter.

    >>> joined(tokens("A boy's (red) hat, sir.", "en"))
    "A boy's (red) hat, sir."
    """
    found: list[str] = []
    last, text = -1, unicodedata.normalize("NFC", " ".join(text.split()))
    for start, end in _tokenizer(language).span_tokenize(text):
        token = text[start:end]
        if start == last and not _HAS_UNSPACED.search(text, start - 1, start + 1):
            if token[0].isalnum() and not text[start - 1].isalnum():
                found[-1] += GLUE
            else:
                token = GLUE + token
        found += _PIECE.findall(token) if _HAS_UNSPACED.search(token) else [token]
        last = end
    return found


def joined(words: Iterable[str]) -> str:
    """A Chinese name in English has spaces around it, but an English name in Chinese has none."""
    text = " ".join(words)
    is_unspaced = 2 * len(_HAS_UNSPACED.findall(text)) > text.count(" ") + 1
    text = _NO_SPACE.sub("", text)
    return _BESIDE_UNSPACED.sub("", text) if is_unspaced else text


def key(token: str) -> str:
    """Return a source token as the phrase table knows it."""
    return token.strip(GLUE).lower().replace("’", "'")


def _opening(words: list[str]) -> int:
    return next((i for i, word in enumerate(words) if any(map(str.isalnum, word))), 0)


def truecase(sentences: list[list[str]]) -> bool:
    """Give each first word the case that it has elsewhere. Say if most of them had a capital."""
    places = [_opening(words) for words in sentences]
    seen = Counter(w for words, at in zip(sentences, places, strict=True) for w in words[at + 1 :])
    openers = Counter(words[at] for words, at in zip(sentences, places, strict=True) if words)
    # A word that is seen only in first place is likelier to be a name if it is rare there.
    few = len(sentences) < 1000
    for words, at in zip(sentences, places, strict=True):
        if words and (word := words[at]) == word.capitalize():
            lower, own = seen[word.lower()], seen[word]
            if lower > own or (lower == own and (few or openers[word] > 2)):
                words[at] = word.lower()
    return 2 * sum(n for word, n in openers.items() if word[0].isupper()) > openers.total()


def capitalised(text: str) -> str:
    """A word such as `iPhone` stays as it is."""
    return re.sub(r"\w+", lambda x: x[0].capitalize() if x[0].islower() else x[0], text, count=1)


def parts(word: str, counts: Mapping[str, int], compounds: bool) -> list[str]:
    """Split a rare word into familiar ones, at hyphens or as a compound (Koehn and Knight).

    >>> parts("arbeitsplatz", {"arbeit": 9, "platz": 9}, True)
    ['arbeit', 'platz']
    """
    if counts.get(word, 0) >= _FAMILIAR or not compounds or len(word) > _LONGEST_COMPOUND:
        return [word]
    if "-" in word and all(map(str.isalpha, pieces := word.split("-"))):
        split = [part for piece in pieces for part in parts(piece, counts, compounds)]
        return split if all(part in counts for part in split) else [word]
    for size in (2, 3):  # The fewest parts that will do, and of those the commonest.
        if found := list(_splits(word, counts, size)):
            return max(found)[1]
    return [word]


def _splits(word: str, counts: Mapping[str, int], size: int) -> Iterator[tuple[int, list[str]]]:
    if size == 1:
        if counts.get(word, 0) >= _FAMILIAR:
            yield counts[word], [word]
        return
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART):
        if (count := counts.get(word[:cut], 0)) >= _FAMILIAR:
            for joint in _JOINTS:
                rest = word[cut + len(joint) :]
                if word.startswith(joint, cut) and len(rest) > _SHORTEST_PART:
                    for product, others in _splits(rest, counts, size - 1):
                        yield count * product, [word[:cut], *others]
