"""Reading an Indonesian word as affixes round a root, in each way that fits, with a cost."""

import re
import unicodedata
from typing import Any

import cython

from syntagma.stem import confixes

# What it costs to spell out a root that the dictionary lacks: once, and for each letter.
UNKNOWN = cython.declare(cython.float, 5)
LETTER = cython.declare(cython.float, 2.5)
GUESS = cython.declare(cython.float, 5)  # For affixes on such a root, since most are names.
LISTED = cython.declare(cython.float, 2)  # For a confix that the root is known to take.
UNLISTED = cython.declare(cython.float, 3)  # For any other, beside the confix's own cost.
CHANCE = cython.declare(cython.float, 3)  # For a match that names and loans often make by chance.
IMPOSSIBLE = cython.declare(cython.float, confixes.IMPOSSIBLE)
SUFFIX_I = cython.declare(cython.Py_ssize_t, confixes.SUFFIXES.index("i"))
PRONOUNCEABLE = cython.declare(
    object, re.compile("([^aeiou]|[bdfgkpt][lrhw]|s[kptwy]r?|ng|ny)?[aeiou][a-z]*").fullmatch
)
SHORTEST_GUESS = cython.declare(cython.Py_ssize_t, 4)
LONGEST_WORD = cython.declare(cython.Py_ssize_t, 100)


@cython.final
@cython.cclass
class Entry:
    """What the dictionary knows of a root: how rare it is, and a byte for each confix."""

    cost: cython.float
    takes: bytes
    free: cython.bint  # It is a word without affixes.

    def __cinit__(self, cost: float, takes: bytes) -> None:
        if len(takes) != len(confixes.CONFIXES):
            raise ValueError("a root has the wrong number of confixes")
        self.cost, self.takes, self.free = cost, takes, takes[0]


@cython.final
@cython.cclass
class Affix:
    """A chain of prefixes as it is spelled, or a suffix with clitics."""

    source = cython.declare(object, visibility="readonly")
    confix: cython.Py_ssize_t  # A prefix's and a suffix's add up to an index of CONFIXES.
    size: cython.Py_ssize_t
    cost: cython.float
    lost: str
    following: cython.uint  # A bit for each of a to z, and one for all else.
    shape: Any

    def __cinit__(self, source: Any, confix: int, size: int, cost: float) -> None:
        self.source, self.confix, self.size, self.cost = source, confix, size, cost
        self.lost = ""


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def branch(letter: cython.Py_UCS4) -> cython.int:
    return cython.cast(cython.int, letter) - ord("a") if "a" <= letter <= "z" else 26


@cython.final
@cython.cclass
class Trie:
    children: list[Any]
    affixes: list[Affix]

    def __cinit__(self) -> None:
        self.children, self.affixes = [None] * 27, []

    @cython.cfunc
    def add(self, letters: str, affix: Affix) -> None:
        node: Trie = self
        for letter in letters:
            if node.children[branch(letter)] is None:
                node.children[branch(letter)] = Trie()
            node = node.children[branch(letter)]
        node.affixes.append(affix)


@cython.final
@cython.no_gc
@cython.freelist(16)
@cython.cclass
class Reading:
    """`stem` is `root` as it is given out: a compound has its space."""

    cost = cython.declare(cython.float, visibility="readonly")
    known = cython.declare(cython.bint, visibility="readonly")
    root = cython.declare(str, visibility="readonly")
    stem = cython.declare(str, visibility="readonly")
    prefix = cython.declare(Affix, visibility="readonly")
    ending = cython.declare(Affix, visibility="readonly")
    half = cython.declare(str, visibility="readonly")  # What was read, if not the whole word.


@cython.cfunc
def new_reading(cost: cython.float, stem: str, like: Reading, half: str | None) -> Reading:
    made: Reading = Reading.__new__(Reading)
    made.cost, made.stem, made.half, made.known = cost, stem, half, like.known
    made.root, made.prefix, made.ending = like.root, like.prefix, like.ending
    return made


@cython.cfunc
def doubt(root: str, prefix: Affix, ending: Affix) -> cython.float:
    """Return the cost of a very short root, or of a lone -i or -an, that nothing vouches for."""
    lone: cython.bint = not prefix.size and ending.confix & 1
    return CHANCE * max(0, 4 - len(root)) / 2 + lone * CHANCE / (1 if ending.confix == SUFFIX_I else 2)


@cython.cfunc
def favour_roots(found: list[Reading]) -> None:
    """A clitic changes no stem: if the word without it is a root, that beats any deeper reading."""
    one: Reading
    other: Reading
    for one in found:
        if one.known and one.ending.size and not (one.prefix.size or one.ending.confix):
            for other in found:
                if other.cost < one.cost and other.ending.source[1:] == one.ending.source[1:]:
                    one.cost = other.cost - 1


def _tries() -> tuple[Trie, Trie]:
    prefixes, endings = Trie(), Trie()
    for number, chain in enumerate(confixes.CHAINS):
        for each in confixes.spellings(chain):
            affix = Affix(each, number * len(confixes.SUFFIXES), len(each.written), each.cost)
            affix.lost, affix.shape = each.lost, each.shape and re.compile(each.shape).fullmatch
            for letter in each.following:
                affix.following |= 1 << branch(letter)
            affix.following = affix.following or (1 << 27) - 1
            prefixes.add(each.written, affix)
    for parts, cost in confixes.endings():
        written = "".join(parts)
        endings.add(written[::-1], Affix(parts, confixes.SUFFIXES.index(parts[0]), len(written), cost))
    return prefixes, endings


PREFIXES = cython.declare(Trie)
ENDINGS = cython.declare(Trie)
PREFIXES, ENDINGS = _tries()
CLITICS = cython.declare(frozenset, confixes.CLITICS)
LOOSE_PREFIXES = cython.declare(frozenset, frozenset("di se ber ter me mem men meng".split()))


@cython.cfunc
@cython.inline
def is_in_word(letter: cython.Py_UCS4) -> cython.bint:
    if letter < 128:
        return "a" <= letter <= "z" or "0" <= letter <= "9"
    return letter.isalnum() or unicodedata.category(letter)[0] == "M"


@cython.ccall
def words_of(chunk: str) -> list[str]:
    """Return the words in lower-case text that has no spaces. Numbers keep their signs."""
    words: list[str] = []
    size: cython.Py_ssize_t = len(chunk)
    address: cython.bint = "@" in chunk or "://" in chunk or "www." in chunk
    start: cython.Py_ssize_t = -1
    end: cython.Py_ssize_t = -1
    for i in range(size):
        letter: cython.Py_UCS4 = chunk[i]
        before: cython.Py_UCS4 = chunk[i - 1] if i else " "
        after: cython.Py_UCS4 = chunk[i + 1] if i + 1 < size else " "
        if is_in_word(letter) or (before.isdigit() and letter in "%°"):
            inside = True
        elif start >= 0:
            inside = is_in_word(after) and letter in "-'"
            inside = inside or (before.isdigit() and after.isdigit())
        else:
            inside = after.isdigit() and letter in "-+−$€£¥"
        if inside:
            start, end = start if start >= 0 else i, i + 1
        elif start >= 0 and not address:
            words.append(chunk[start:end])
            start = -1
    if start >= 0:
        words.append(chunk[start:end])
    return words


@cython.ccall
def fold(text: str) -> str:
    """Return text in lower case, with plain hyphens and apostrophes, and no invisible breaks."""
    plain: cython.bint = True
    for letter in text:
        if letter > "\x7f":
            return text.lower().translate(_PLAIN)
        plain &= not "A" <= letter <= "Z"
    return text if plain else text.lower()


_PLAIN = str.maketrans("‐‑’", "--'", "\xad\u200b\ufeff")


@cython.final
@cython.cclass
class Analyser:
    roots: dict[str, Entry]
    stems: dict[str, str]  # For the entries that are not their own stems.
    costs: cython.float[::1]  # Of each confix.
    recall = cython.declare(object, visibility="public")  # `stem`, with a memory in front.

    def __cinit__(self, roots: dict[str, Entry], stems: dict[str, str], costs: Any) -> None:
        self.roots, self.stems, self.costs, self.recall = roots, stems, costs, self.stem
        if len(costs) != len(confixes.CONFIXES):
            raise ValueError("there is the wrong number of confixes")

    def stem(self, text: str) -> str:
        """Return the stem of each word of `text`, with spaces between."""
        text = fold(text)
        for letter in text:
            if not "a" <= letter <= "z":
                break
        else:
            return self.best(text)
        chunks: list[str] = text.split()
        if len(chunks) == 1:
            words = words_of(chunks[0])
            return " ".join([self.best(word) for word in words]) if words else chunks[0]
        stems: list[str] = []
        for chunk in chunks:
            stem: str = self.recall(chunk)
            if stem and (is_in_word(stem[0]) or words_of(stem)):
                stems.append(stem)
        return " ".join(stems)

    @cython.cfunc
    def best(self, word: str) -> str:
        entry: Entry = self.roots.get(word)
        if entry is not None and entry.free:  # The same as below, but sooner.
            return self.stems.get(word, word)
        first: Reading = self.readings(word)[0]
        return first.stem

    @cython.ccall
    def readings(self, word: str) -> list[Reading]:
        """Return the readings of one lower-case word, the best first. There is always one."""
        found = self.affixed(word)
        if "-" in word and len(word) <= LONGEST_WORD:
            found += self.hyphenated(word)
        elif len(word) > 4 and word[len(word) - 1] in "2²":  # The informal way to repeat a word.
            found += self.known(word[: len(word) - 1])
        first: Reading = found[0]
        other: Reading
        at: cython.Py_ssize_t = 0
        for i in range(1, len(found)):
            other = found[i]
            if other.cost < first.cost:
                first, at = other, i
        found[at], found[0] = found[0], first
        return found

    @cython.cfunc
    def known(self, half: str) -> list[Reading]:
        each: Reading
        return [new_reading(each.cost, each.stem, each, half) for each in self.readings(half) if each.known]

    @cython.cfunc
    def affixed(self, word: str) -> list[Reading]:
        size: cython.Py_ssize_t = len(word)
        endings: list[Affix] = [ENDINGS.affixes[0]]
        node: Trie = ENDINGS
        for i in range(size - 1, 1 if size <= LONGEST_WORD else size, -1):
            node = node.children[branch(word[i])]
            if node is None:
                break
            if node.affixes:
                endings.extend(node.affixes)
        found: list[Reading] = []
        prefix: Affix
        ending: Affix
        node = PREFIXES
        for i in range(max(size - 1, 1) if size <= LONGEST_WORD else 1):
            following: cython.int = branch(word[i]) if size else 26
            for prefix in node.affixes:
                if prefix.following >> following & 1:
                    for ending in endings:
                        self.read(word, prefix, ending, found)
            node = node.children[following]
            if node is None:
                break
        favour_roots(found)
        return found

    @cython.cfunc
    def read(self, word: str, prefix: Affix, ending: Affix, found: list[Reading]) -> None:
        """Add the reading with these affixes, if there is one."""
        bare: cython.bint = not (prefix.size or ending.size)
        stop: cython.Py_ssize_t = len(word) - ending.size
        if stop - prefix.size + len(prefix.lost) < 2 and not bare:
            return
        root = word[prefix.size : stop]
        if prefix.lost:
            root = prefix.lost + root
        confix = prefix.confix + ending.confix
        cost: cython.float = prefix.cost + ending.cost
        entry: Entry = self.roots.get(root)
        known: cython.bint = entry is not None and (entry.free or confix > 0)
        if known and bare:
            cost = 0  # A word in the dictionary is its own stem.
        elif known and (entry.takes[confix] or not confix):
            cost += entry.cost + (LISTED + min(self.costs[confix], 10) / 8 if confix else 0)
        elif known:
            cost += entry.cost + UNLISTED + self.costs[confix] + doubt(root, prefix, ending)
        elif bare:
            cost = UNKNOWN + LETTER * len(root)
        else:
            cost += UNKNOWN + LETTER * len(root) + GUESS + self.costs[confix]
            cost += CHANCE * (ending.confix == SUFFIX_I)
            if len(root) < SHORTEST_GUESS or cost >= UNKNOWN + LETTER * len(word):
                return
            if not PRONOUNCEABLE(root):
                return
        if not bare and (cost >= IMPOSSIBLE or (prefix.shape and not prefix.shape(root))):
            return
        reading: Reading = Reading.__new__(Reading)
        reading.cost, reading.known, reading.root = cost, known, root
        reading.prefix, reading.ending = prefix, ending
        reading.stem = self.stems.get(root, root)
        if not known and prefix.size and ending.confix:
            self.split_compound(reading)
        found.append(reading)

    @cython.cfunc
    def split_compound(self, reading: Reading) -> None:
        """Two roots are written as one only between a prefix and a suffix."""
        root = reading.root
        unsplit: cython.float = reading.cost
        second: Entry
        for i in range(SHORTEST_GUESS, len(root) - SHORTEST_GUESS + 1):
            first: Entry = self.roots.get(root[:i])
            if first is not None and (second := self.roots.get(root[i:])) is not None:
                cost = unsplit - LETTER * len(root) + first.cost + second.cost - GUESS
                if cost < reading.cost:
                    reading.cost, reading.stem, reading.known = cost, f"{root[:i]} {root[i:]}", True

    @cython.cfunc
    def hyphenated(self, word: str) -> list[Reading]:
        """Read a word with a clitic or a prefix set off by a hyphen, or a repeated root."""
        one: Reading
        other: Reading
        left, _, right = word.rpartition("-")
        if right in CLITICS and left:
            return [new_reading(one.cost, one.stem, one, one.half or left) for one in self.readings(left)]
        if left in LOOSE_PREFIXES and right.isalpha():
            return [new_reading(one.cost, one.stem, one, right) for one in self.readings(right)]
        if "-" in left or not left.isalpha() or not right:
            return []
        echoes = self.affixed(right)
        if left.startswith(("me", "pe")):  # The second half has only the nasal: menari-nari.
            echoes += self.affixed(left[:2] + right)
        found: list[Reading] = []
        for one in self.affixed(left):
            for other in echoes:
                if one.stem == other.stem:
                    found.append(new_reading(max(one.cost, other.cost), one.stem, one, left))
                elif not one.known and right.startswith(one.stem) and right[len(one.stem) :] in CLITICS:
                    found.append(new_reading(one.cost, one.stem, one, left))
        return found
