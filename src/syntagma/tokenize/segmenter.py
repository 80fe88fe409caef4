"""Words as a Universal Dependencies treebank splits them: the pipeline's first step."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any, Self

from syntagma.core.errors import ArgumentError
from syntagma.doc.columns import Columns
from syntagma.doc.words import JOINED, Words
from syntagma.tokenize._kernels.columns import collect_words, mark_starts
from syntagma.tokenize._kernels.sentences import Start, sentence_rows
from syntagma.tokenize._kernels.source import Lexicon, Source
from syntagma.tokenize._kernels.words import Style, word_rows
from syntagma.tokenize.languages import LANGUAGES, find_language

LONGEST_TEXT = 2**31 - 1

# Whether the parts are one surface token, and the parts in lower case.
Expansion = tuple[bool, list[str]]

_LINE = re.compile(r"[^\r\n]+")
_OPTIONS = (Style.CLITICS, Style.ELISIONS, Style.HYPHENS, Style.TREEBANK)


class Segmenter:
    """The scanner, set to a treebank's conventions, with that treebank's exceptions."""

    def __init__(
        self,
        language: str,
        style: int,
        abbreviations: Sequence[str] = (),
        expansions: Mapping[str, Expansion] | None = None,
    ) -> None:
        rules = find_language(language)
        self.language = rules.code
        self._style = int(style)
        self._abbreviations = list(abbreviations)
        self._expansions = {
            surface: (bool(joined), [str(part) for part in parts])
            for surface, (joined, parts) in (expansions or {}).items()
        }
        if not all(parts and all(parts) for _, parts in self._expansions.values()):
            raise ArgumentError("a multiword token has an empty word")
        self._lexicon = Lexicon(rules.roles(abbreviations), rules.dotted_ordinals)

    @classmethod
    def train(cls, treebanks: Sequence[Columns], *, language: str) -> Self:
        """Choose the conventions that fit the treebanks best, and learn their exceptions.

        A language that has no word lists of ours is read by its script alone.
        """
        if not any(language.lower() in (known.name, known.code) for known in LANGUAGES):
            language = "und"
        abbreviations = _abbreviations(treebanks, find_language(language).roles())
        styles = [sum(bits) for bits in product(*[(0, int(option)) for option in _OPTIONS])]
        gold = [_spans(treebank.words) for treebank in treebanks]

        def mistakes(style: int) -> int:
            split = cls(language, style, abbreviations).split
            return sum(len(_spans(split(t.text)) ^ g) for t, g in zip(treebanks, gold, strict=True))

        plain = cls(language, min(styles, key=mistakes), abbreviations)
        return cls(language, plain._style, abbreviations, _expansions(treebanks, plain))

    def settings(self) -> dict[str, Any]:
        """Return the constructor's arguments, as JSON data."""
        return {
            "language": self.language,
            "style": self._style,
            "abbreviations": self._abbreviations,
            "expansions": self._expansions,
        }

    def split(self, text: str) -> Words:
        """Return the words of a text, marked where the rules see a sentence start."""
        source = self._source(text)
        words = collect_words(text, word_rows(source, self._style), self._expansions)
        mark_starts(words, sentence_rows(source))
        return words

    def split_pretokenized(self, text: str) -> Words:
        """Return the words of a text that has a sentence a line, with spaces between words."""
        source = self._source(text)
        words = collect_words(text, word_rows(source, Style.SPACES), {})
        lines = array("q")
        for line in _LINE.finditer(text):
            if (first := words.starts.searchsorted(line.start())) < len(words.starts):
                lines.extend((words.starts[first], 0, Start.SURE))
        mark_starts(words, lines)
        return words

    def mark(self, text: str, words: Words) -> None:
        """Mark the sentence starts that the rules see among words that are already split."""
        mark_starts(words, sentence_rows(self._source(text)))

    def sure_starts(self, text: str) -> list[tuple[int, bool]]:
        """Return the offset of each certain sentence start, and whether a paragraph starts too."""
        rows = sentence_rows(self._source(text))
        pairs = zip(rows[::3], rows[2::3], strict=True)
        return [(start, kind == Start.PARAGRAPH) for start, kind in pairs if kind >= Start.SURE]

    def _source(self, text: str) -> Source:
        if len(text) > LONGEST_TEXT:
            cause = f"one document holds at most {LONGEST_TEXT:,} characters"
            raise ArgumentError(cause, fix="Use Pipeline.stream for a longer text")
        return Source(text, self._lexicon)


def _spans(words: Words) -> set[tuple[int, int, bool]]:
    joined = (words.marks & JOINED).astype(bool)
    return set(zip(words.starts.tolist(), words.ends.tolist(), joined.tolist(), strict=True))


def _abbreviations(treebanks: Iterable[Columns], listed: Mapping[str, int]) -> list[str]:
    """Find the words that a treebank nearly always writes with a period."""
    counts = Counter(form.lower() for each in treebanks for form in each.words.forms.strings())
    return sorted(
        form[:-1]
        for form, count in counts.items()
        if form.endswith(".") and form[:-1].isalpha() and len(form) > 2
        if count >= max(2, 4 * counts[form[:-1]]) and form[:-1] not in listed
    )


def _expansions(treebanks: Iterable[Columns], scanner: Segmenter) -> dict[str, Expansion]:
    """Find the scanned words that a treebank more often splits than leaves whole."""
    votes: defaultdict[str, Counter[tuple[bool, tuple[str, ...]]]] = defaultdict(Counter)
    for treebank in treebanks:
        gold, scanned = treebank.words, scanner.split(treebank.text)
        forms = [form.lower() for form in gold.forms.strings()]
        firsts = gold.starts.searchsorted(scanned.starts).tolist()
        stops = gold.ends.searchsorted(scanned.ends, "right").tolist()
        for surface, first, stop in zip(scanned.forms.strings(), firsts, stops, strict=True):
            whole = stop - first < 2 or treebank.text_between(first, stop) != surface
            parts = () if whole else tuple(forms[first:stop])
            joined = not whole and bool(gold.marks[stop - 1] & JOINED)
            if whole or joined or "".join(parts) == surface.lower():
                votes[surface.lower()][joined, parts] += 1
    listed = find_language(scanner.language).multiword_tokens.split()
    expansions = {token.replace("+", ""): (True, token.split("+")) for token in listed}
    for surface, counts in sorted(votes.items()):
        (joined, parts), count = counts.most_common(1)[0]
        # A few splits of a plain word (`mares` for `mare's`) are slips of the writers, not a rule.
        least = max(3, 0.8 * counts.total()) if "".join(parts) == surface else counts.total() / 2
        if parts and count >= least and surface[-1] != "." and not re.search(r"\d", surface):
            expansions[surface] = (joined, list(parts))
    return expansions
