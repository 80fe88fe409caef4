"""Reading an Indonesian word as affixes round a root, in each way that fits, with a cost."""

import re
import unicodedata
from array import array
from typing import Any

import cython

from syntagma.core.errors import LimitError
from syntagma.stem import confixes

# What it costs to spell out a root that the dictionary lacks: once, and for each letter.
UNKNOWN = cython.declare(cython.float, 5)
LETTER = cython.declare(cython.float, 2.5)
GUESS = cython.declare(cython.float, 5)  # For affixes on such a root, since most are names.
LISTED = cython.declare(cython.float, 2)  # For a confix that the root is known to take.
UNLISTED = cython.declare(cython.float, 3)  # For any other, beside the confix's own cost.
CHANCE = cython.declare(cython.float, 3)  # For a match that names and loans often make by chance.
IMPOSSIBLE = cython.declare(cython.float, confixes.IMPOSSIBLE)
SUFFIX_I = cython.declare(cython.int, confixes.SUFFIXES.index("i"))
PRONOUNCEABLE = cython.declare(
    object, re.compile("([^aeiou]|[bdfgkpt][lrhw]|s[kptwy]r?|ng|ny)?[aeiou][a-z]*").fullmatch
)
SHORTEST_GUESS = cython.declare(cython.int, 4)
MOST_ROOTS = 5_000_000
LONGEST_WORD = cython.declare(cython.int, 100)


@cython.final
@cython.cclass
class Entry:
    """What the dictionary knows of a root: how rare it is, and a byte for each confix."""

    cost: cython.float
    takes: bytes
    free: cython.bint  # It is a word without affixes.
    stem: str  # For a compound, which is looked up without its space.

    def __init__(self, cost: float, takes: bytes, stem: str = "") -> None:
        if len(takes) != len(confixes.CONFIXES):
            raise ValueError("a root has the wrong number of confixes")
        self.cost, self.takes, self.stem = cost, takes, stem
        self.free = bool(takes[0] or stem)

    def spelled(self, stem: str) -> Any:
        return Entry(self.cost, self.takes, stem)


@cython.final
@cython.cclass
class Affix:
    """A chain of prefixes as it is spelled, or a suffix with clitics."""

    source = cython.declare(object, visibility="readonly")
    confix: cython.Py_ssize_t  # A prefix's and a suffix's add up to an index of CONFIXES.
    size: cython.Py_ssize_t
    cost: cython.float
    clitics: str
    lost: str
    following: cython.uint  # A bit for each of a to z, and one for all else.
    shape: Any

    def __init__(self, source: Any, confix: int, size: int, cost: float) -> None:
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
def new_reading(like: Reading, half: str, least_cost: cython.float) -> Reading:
    made: Reading = Reading.__new__(Reading)
    made.cost, made.half = max(like.cost, least_cost), half
    made.stem, made.known = like.stem, like.known
    made.root, made.prefix, made.ending = like.root, like.prefix, like.ending
    return made


@cython.cfunc
def doubt(root: str, prefix: Affix, ending: Affix) -> cython.float:
    """Return the cost of a very short root, or of a lone -i or -an, that nothing vouches for."""
    lone: cython.bint = not prefix.size and ending.confix & 1
    return CHANCE * max(0, 4 - len(root)) / 2 + lone * CHANCE / (
        1 if ending.confix == SUFFIX_I else 2
    )


@cython.cfunc
def favour_roots(found: list[Reading]) -> None:
    """A clitic changes no stem: if the word without it is a root, that beats any deeper reading."""
    one: Reading
    other: Reading
    for one in found:
        if one.known and one.ending.size and not (one.prefix.size or one.ending.confix):
            for other in found:
                if other.cost < one.cost and other.ending.clitics == one.ending.clitics:
                    one.cost = other.cost - 1


@cython.cfunc
def best_first(found: list[Reading]) -> Reading:
    best: Reading = found[0]
    other: Reading
    for i in range(1, len(found)):
        other = found[i]
        if other.cost < best.cost:
            found[0], found[i], best = other, best, other
    return best


def _tries() -> tuple[Trie, Trie]:
    prefixes, endings = Trie(), Trie()
    for number, chain in enumerate(confixes.CHAINS):
        for each in confixes.spellings(chain):
            affix = Affix(each, number * len(confixes.SUFFIXES), len(each.written), each.cost)
            affix.lost, affix.shape = (
                each.lost,
                re.compile(each.shape).fullmatch if each.shape else None,
            )
            for letter in each.following:
                affix.following |= 1 << branch(letter)
            affix.following = affix.following or (1 << 27) - 1
            prefixes.add(each.written, affix)
    for parts, cost in confixes.endings():
        written = "".join(parts)
        affix = Affix(parts, confixes.SUFFIXES.index(parts[0]), len(written), cost)
        affix.clitics = "".join(parts[1:])
        endings.add(written[::-1], affix)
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
    address: cython.bint = False
    letter: cython.Py_UCS4
    for letter in chunk:
        if letter in "@/w":
            address = "@" in chunk or "://" in chunk or "www." in chunk
            break
    start: cython.Py_ssize_t = -1
    end: cython.Py_ssize_t = -1
    for i in range(size):
        letter = chunk[i]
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
        if letter > "\x7f" and letter in "‐‑’\xad\u200b\ufeff":
            return text.lower().translate(_PLAIN)
        plain &= (cython.cast(cython.uint, ord(letter) - ord("A")) >= 26) & (letter <= "\x7f")
    return text if plain else text.lower()


_PLAIN = str.maketrans("‐‑’", "--'", "\xad\u200b\ufeff")


@cython.cfunc
@cython.inline
def fingerprint(
    start: str, word: str, first: cython.Py_ssize_t, stop: cython.Py_ssize_t
) -> cython.ulonglong:
    """Return a hash of `start + word[first:stop]`, where `start` is a letter or none."""
    factor: cython.ulonglong = 0x2545F4914F6CDD1D
    code: cython.ulonglong = (1 ^ ord(start[0])) * factor if start else 1
    for i in range(first, stop):
        code = (code ^ (code >> 32) ^ ord(word[i])) * factor
    return code


@cython.final
@cython.cclass
class Roots:
    """Finds a part of a word with one read of memory, and without making a string of it.

    A slot has 40 bits of a root's fingerprint and the number of its entry. Other bits place it.
    """

    slots: cython.ulonglong[::1]
    entries: list[Any]

    def __init__(self, roots: dict[str, Entry]) -> None:
        if len(roots) > MOST_ROOTS:
            raise LimitError(f"there are over {MOST_ROOTS:,} roots", fix="Leave out derived words")
        self.slots = array("Q", [0]) * (2 << len(roots).bit_length())
        numbers = {entry: number for number, entry in enumerate(dict.fromkeys(roots.values()), 1)}
        self.entries = [None, *numbers]
        for root, entry in roots.items():
            code = fingerprint("", root, 0, len(root))
            self.slots[self.place(code)] = code << 24 | cython.cast(
                cython.Py_ssize_t, numbers[entry]
            )

    @cython.cfunc
    @cython.inline
    def place(self, code: cython.ulonglong) -> cython.Py_ssize_t:
        mask: cython.Py_ssize_t = self.slots.shape[0] - 1
        at: cython.Py_ssize_t = code >> 40 & mask
        while self.slots[at] and (self.slots[at] ^ code << 24) >> 24:
            at = (at + 1) & mask
        return at

    @cython.cfunc
    @cython.inline
    def find(
        self, start: str, word: str, first: cython.Py_ssize_t, stop: cython.Py_ssize_t
    ) -> Entry:
        at = self.place(fingerprint(start, word, first, stop))
        return self.entries[cython.cast(cython.Py_ssize_t, self.slots[at] & 0xFFFFFF)]


@cython.final
@cython.cclass
class Analyser:
    roots: Roots
    costs: cython.float[::1]  # Of each confix.
    recall = cython.declare(object, visibility="public")  # `stem`, with a memory in front.

    def __init__(self, roots: Roots, costs: Any) -> None:
        self.roots, self.costs, self.recall = roots, costs, self.stem
        if len(costs) != len(confixes.CONFIXES):
            raise ValueError("there is the wrong number of confixes")

    def stem(self, text: str) -> str:
        """Return the stem of each word of `text`, with spaces between."""
        text = fold(text)
        plain: cython.bint = True
        for letter in text:
            if not "a" <= letter <= "z":
                plain = False
                if letter.isspace():
                    return self.stem_text(text)
        if plain:
            return self.best(text)
        words = words_of(text)
        if len(words) == 1:
            return self.best(words[0])
        return " ".join([self.best(word) for word in words]) if words else text

    @cython.cfunc
    def stem_text(self, text: str) -> str:
        stems: list[str] = []
        size: cython.Py_ssize_t = len(text)
        kept: cython.Py_ssize_t = 0  # Where a run of roots with single spaces between them began.
        start: cython.Py_ssize_t = 0
        while start < size:
            stop = start
            while stop < size and not (text[stop] == " " or text[stop].isspace()):
                stop += 1
            entry: Entry = self.roots.find("", text, start, stop)
            is_own: cython.bint = entry is not None and entry.free and not entry.stem
            if not (is_own and stop < size and text[stop] == " " and is_in_word(text[start])):
                if kept < start:
                    stems.append(text[kept : start - 1])
                end = stop - (entry is None and stop > start + 1 and text[stop - 1] in ",.")
                chunk = text[start:end]
                stem: str = chunk and (self.as_root(chunk) or self.recall(chunk))
                if stem and (is_in_word(stem[0]) or words_of(stem)):
                    stems.append(stem)
                kept = stop + 1
            start = stop + 1
        if kept < start:
            stems.append(text[kept : start - 1])
        return " ".join(stems)

    @cython.cfunc
    def best(self, word: str) -> str:
        return self.as_root(word) or cython.cast(Reading, self.readings(word)[0]).stem

    @cython.cfunc
    def as_root(self, word: str) -> str:
        """Return the stem of a word that is in the dictionary, as most are, or else nothing."""
        entry: Entry = self.roots.find("", word, 0, len(word))
        return entry.stem or word if entry is not None and entry.free else ""

    @cython.ccall
    def readings(self, word: str) -> list[Reading]:
        """Return the readings of one lower-case word, the best first. There is always one."""
        found = self.affixed(word, False)
        if best_first(found).cost > UNKNOWN + LETTER * SHORTEST_GUESS + GUESS:  # No guess is less.
            found = self.affixed(word, True)
        if len(word) > LONGEST_WORD:
            return found
        if cython.cast(cython.Py_UCS4, "-") in word:
            found += self.hyphenated(word)
        elif len(word) > 4 and word[len(word) - 1] in "2²":  # The informal way to repeat a word.
            found += [each for each in self.through(word[: len(word) - 1]) if each.known]
        best_first(found)
        return found

    @cython.cfunc
    def through(self, half: str) -> list[Reading]:
        """Return the readings of a part of a word, as readings of the word."""
        return [new_reading(each, each.half or half, 0) for each in self.readings(half)]

    @cython.cfunc
    def affixed(self, word: str, guess: cython.bint) -> list[Reading]:
        """Return the word whole and its readings with known roots, or if `guess` with any."""
        size: cython.Py_ssize_t = len(word)
        whole: Reading = Reading.__new__(Reading)
        whole.root = whole.stem = word
        whole.prefix, whole.ending = PREFIXES.affixes[0], ENDINGS.affixes[0]
        whole.cost = UNKNOWN + LETTER * size
        entry = self.roots.find("", word, 0, len(word))
        if entry is not None:
            whole.stem = entry.stem or word
            if entry.free:  # A word in the dictionary is its own stem.
                whole.cost, whole.known = 0, True
        found: list[Reading] = [whole]
        if not 2 < size <= LONGEST_WORD:
            return found
        endings: list[Affix] = [whole.ending]
        node: Trie = ENDINGS
        prefix: Affix
        ending: Affix
        for i in range(size - 1, 1, -1):
            if (node := node.children[branch(word[i])]) is None:
                break
            for ending in node.affixes:
                endings.append(ending)
        node = PREFIXES
        for i in range(size - 1):
            following: cython.int = branch(word[i])
            for prefix in node.affixes:
                if prefix.following >> following & 1:
                    for ending in endings:
                        if prefix.size or ending.size:
                            self.read(word, prefix, ending, guess, found)
            if (node := node.children[following]) is None:
                break
        if len(found) > 2:
            favour_roots(found)
        return found

    @cython.cfunc
    def read(
        self, word: str, prefix: Affix, ending: Affix, guess: cython.bint, found: list[Reading]
    ) -> None:
        """Add the reading with these affixes, if there is one."""
        stop: cython.Py_ssize_t = len(word) - ending.size
        size: cython.Py_ssize_t = stop - prefix.size + len(prefix.lost)
        confix = prefix.confix + ending.confix
        cost: cython.float = prefix.cost + ending.cost
        guessed: cython.float = cost + UNKNOWN + LETTER * size + GUESS + self.costs[confix]
        guessed += CHANCE * (ending.confix == SUFFIX_I or (prefix.size < 4 and not ending.size))
        guess = guess and size >= SHORTEST_GUESS and guessed < UNKNOWN + LETTER * len(word)
        entry: Entry = self.roots.find(prefix.lost, word, prefix.size, stop)
        if size < 2 or (entry is None and not guess):
            return
        root = word[prefix.size : stop]
        if prefix.lost:
            root = prefix.lost + root
        known: cython.bint = entry is not None and (entry.free or confix > 0)
        if known and not confix:
            cost += entry.cost
        elif known and entry.takes[confix]:
            cost += entry.cost + LISTED + min(self.costs[confix], 10) / 8
        elif known:
            cost += entry.cost + UNLISTED + self.costs[confix] + doubt(root, prefix, ending)
        else:
            cost = guessed if guess and PRONOUNCEABLE(root) else IMPOSSIBLE
        if cost >= IMPOSSIBLE or (prefix.shape is not None and not prefix.shape(root)):
            return
        reading: Reading = Reading.__new__(Reading)
        reading.cost, reading.known, reading.root = cost, known, root
        reading.prefix, reading.ending = prefix, ending
        reading.stem = root if entry is None else entry.stem or root
        if not known and prefix.size and ending.confix:
            self.split_compound(reading)
        found.append(reading)

    @cython.cfunc
    def split_compound(self, reading: Reading) -> None:
        """Two roots are written as one only between a prefix and a suffix."""
        root = reading.root
        unsplit: cython.float = reading.cost
        for i in range(SHORTEST_GUESS, len(root) - SHORTEST_GUESS + 1):
            first: Entry = self.roots.find("", root, 0, i)
            second: Entry = self.roots.find("", root, i, len(root))
            if first is not None and second is not None:
                cost = unsplit - LETTER * len(root) + first.cost + second.cost - GUESS
                if cost < reading.cost:
                    reading.cost, reading.stem, reading.known = cost, f"{root[:i]} {root[i:]}", True

    @cython.cfunc
    def hyphenated(self, word: str) -> list[Reading]:
        """Read a word with a clitic or a prefix set off by a hyphen, or a repeated root."""
        one: Reading
        other: Reading
        left, _, right = word.rpartition("-")
        if left and (right in CLITICS or (left == right and left.isalpha())):
            return self.through(left)
        if left in LOOSE_PREFIXES and right.isalpha():
            return self.through(right)
        if not left.isalpha() or not right:
            return []
        if right.startswith(left) and right[len(left) :] in CLITICS:
            return self.through(left)
        echoes = self.affixed(right, True)
        if left.startswith(("me", "pe")):  # The second half has only the nasal: menari-nari.
            echoes += self.affixed(left[:2] + right, True)
        found: list[Reading] = []
        for one in self.affixed(left, True):
            for other in echoes:
                if one.stem == other.stem:
                    found.append(new_reading(one, left, other.cost))
        return found
