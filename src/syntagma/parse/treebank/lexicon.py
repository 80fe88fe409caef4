"""The words of a treebank grammar, and classes that stand for those it never saw."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from syntagma.core.arrays import offsets_of
from syntagma.core.container import Arrays
from syntagma.core.errors import ArgumentError
from syntagma.parse.treebank.binary import Floats, Ints, Lexical
from syntagma.parse.treebank.cleaning import spelling

_RARE = 2  # Words seen so few times show what unknown words are like.
_SMOOTHED = 20  # Words seen so few times may have tags that they were not seen with.
_LEAST_MEMBERS = 3.5  # Of a class.
_BACKOFF = 4.0  # The weight of the wider class, in words.
_LEAST_SHARE = 0.002  # Of a tag that a word was not seen with.
_GIVEN = 1e-9  # The probability of a word under a tag that only the user gave it.


def _classes(word: str, usual: Mapping[str, str]) -> list[str]:
    """Return a word's classes, from wide to narrow. `usual` gives known words' commonest tags."""
    lower = word.lower()
    case = "a" if word == lower else "A" if word.isupper() else "Aa"
    shape = (
        case * any(map(str.isalpha, word))
        + "0" * any(map(str.isdigit, word))
        + "".join(sign for sign in "-.@" if sign in word)
    ) or "*"
    names = ["<unk>", f"<unk {shape}>"]
    if lower != word and lower in usual:
        return [*names, f"<unk {shape} as {usual[lower]}>"]
    return names + [f"<unk {shape} -{lower[-n:]}>" for n in range(1, min(len(word), 5))]


def _mixed(
    counts: Mapping[int, float], wider: Mapping[int, float], weight: float
) -> dict[int, float]:
    """Return each tag's share, as if `weight` more words had been seen with the `wider` shares."""
    total = sum(counts.values()) + weight
    extra = {tag: weight * share for tag, share in wider.items()}
    shares = {tag: count / total for tag, count in extra.items() if count >= _LEAST_SHARE * total}
    return shares | {tag: (count + extra.get(tag, 0)) / total for tag, count in counts.items()}


class Lexicon:
    """The probability of each word, and each class of unknown words, under each tag.

    A class is a shape and either an ending, as in `<unk Aa -ing>`, or the usual tag of the same
    word in lower case. The endings are learned, so they serve any language.
    """

    def __init__(self, terminals: list[str], arrays: Arrays, names: Sequence[str]) -> None:
        self.terminals, self._names = terminals, names
        self.entries = firsts, tags, probabilities = Lexical(
            arrays["firsts"].astype(np.int32),
            arrays["tags"].astype(np.int32),
            arrays["emissions"].astype(np.float64),
        )
        is_whole = len(firsts) == len(terminals) + 1 and firsts[0] == 0 < np.diff(firsts).min()
        if not (is_whole and (firsts[-1],) == tags.shape == probabilities.shape):
            raise ValueError("its words do not fit their tags")
        is_probable = 0 < probabilities.min() <= probabilities.max() < 2
        if tags.min() < 0 or tags.max() >= len(names) or not is_probable:
            raise ValueError("a word has a tag that does not exist")
        self._usual_tags = arrays["usual"]  # For the words, which come before the classes.
        size = len(self._usual_tags)
        self._usual = {terminals[i]: names[tag] for i, tag in enumerate(self._usual_tags.tolist())}
        self._words = dict(zip(terminals, range(size), strict=False))
        self._classes = {name: i for i, name in enumerate(terminals[size:], size)}
        self._unknown = self._classes["<unk>"]
        self._symbols = {names[tag]: tag for tag in np.unique(tags).tolist()}

    @classmethod
    def train(
        cls,
        counts: Mapping[tuple[str, int], Any],
        names: Sequence[str],
        sums: Floats,
        smoothing: float,
    ) -> Self:
        """Learn from counts of (word, tag). `sums` are what each tag's probabilities add up to.

        Without `smoothing`, the known words have exactly their relative frequencies.
        """
        seen: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for (word, tag), count in counts.items():
            seen[word][tag] += count
        if (
            smoothing
            and '"' not in seen
            and (quotes := [seen[q] for q in ("``", "''") if q in seen])
        ):
            seen['"'] = Counter(dict.fromkeys((tag for tags in quotes for tag in tags), 1))
        usual = {word: tags.most_common(1)[0][0] for word, tags in seen.items()}
        named = {word: names[tag] for word, tag in usual.items()}
        totals = {word: tags.total() for word, tags in seen.items()}
        rare = max(_RARE, min(totals.values()))
        classes = {w: _classes(w, named) for w in seen if totals[w] <= max(rare, _SMOOTHED)}
        members: defaultdict[str, Counter[int]] = defaultdict(Counter)
        wider: dict[str, str] = {}
        for word, chain in classes.items():
            if totals[word] <= rare:
                wider.update(zip(chain[1:], chain, strict=False))
                own: Any = {tag: count / totals[word] for tag, count in seen[word].items()}
                for name in chain:
                    members[name].update(own)
        shares = {"<unk>": _mixed(members["<unk>"], {}, 0)}
        for name, parent in wider.items():
            if members[name].total() >= _LEAST_MEMBERS:
                shares[name] = _mixed(members[name], shares[parent], _BACKOFF)
        sizes: Counter[str] = Counter(shares.keys())
        rows: list[tuple[float, Mapping[int, float]]] = []
        for word, tags in seen.items():
            name = next((name for name in classes.get(word, ())[::-1] if name in shares), "")
            sizes[name] += totals[word] == 1
            rows.append((totals[word], _mixed(tags, shares.get(name, {}), smoothing * bool(name))))
        weight = min(smoothing, 0.5) or _GIVEN**2
        rows += [(weight * sizes[name], own) for name, own in shares.items()]
        entries = np.array([tag for _, own in rows for tag in own], np.int32)
        masses = np.array([total * share for total, own in rows for share in own.values()])
        arrays = {
            "firsts": offsets_of(len(own) for _, own in rows),
            "tags": entries,
            "emissions": masses * sums[entries] / np.bincount(entries, masses)[entries],
            "usual": np.array([*usual.values()], np.int32),
        }
        return cls([*seen, *shares], arrays, names)

    def arrays(self) -> dict[str, Any]:
        names = ("firsts", "tags", "emissions", "usual")
        return dict(zip(names, (*self.entries, self._usual_tags), strict=True))

    def __contains__(self, word: str) -> bool:
        return spelling(word) in self._words

    def number(self, word: str) -> int:
        """Return the index in `terminals` of a word, or of its narrowest class."""
        word = spelling(word)
        if word in self._words:
            return self._words[word]
        names = reversed(_classes(word, self._usual))
        return next((self._classes[name] for name in names if name in self._classes), self._unknown)

    def terminal(self, word: str) -> str:
        """Return what stands for a word in the grammar: its spelling, or its class."""
        return self.terminals[self.number(word)]

    def _row(self, word: str) -> tuple[Ints, Floats]:
        firsts, tags, probabilities = self.entries
        number = self.number(word)
        own = slice(firsts[number], firsts[number + 1])
        return tags[own], probabilities[own]

    def tags(self, word: str) -> dict[str, float]:
        """Return the word's probability under each tag that it may have."""
        tags, probabilities = (column.tolist() for column in self._row(word))
        return {self._names[tag]: p for tag, p in zip(tags, probabilities, strict=True)}

    def check_tags(self, tags: Sequence[str | None]) -> None:
        given = {tag for tag in tags if tag is not None}
        unknown = given.difference(self._symbols)
        if len(unknown) > 1 and 2 * len(unknown) > len(given):
            theirs, ours = (", ".join(sorted(each)[:5]) for each in (unknown, self._symbols))
            fix = f"Give the words alone, or tag them as the treebank did: {ours}"
            raise ArgumentError(f"the parser never saw tags such as {theirs}", fix=fix)

    def lexical(self, words: Sequence[str], tags: Sequence[str | None]) -> Lexical:
        """Return the words' entries. A tag that the treebank lacks is left to the parser."""
        rows = [*map(self._row, words)]
        for i, tag in enumerate(tags):
            if tag in self._symbols:
                symbol, (own, probabilities) = self._symbols[tag], rows[i]
                probability = probabilities[own == symbol].sum() or _GIVEN
                rows[i] = np.array([symbol], np.int32), np.array([probability])
        firsts = offsets_of((len(own) for own, _ in rows), np.int32)
        return Lexical(firsts, *map(np.concatenate, zip(*rows, strict=True)))

    def size(self) -> str:
        return f"{len(self._words):,} words"

    def __repr__(self) -> str:
        return f"<Lexicon of {self.size()} and {len(self._classes):,} classes>"
