"""Words as a Universal Dependencies treebank splits them: the pipeline's first step."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any, Self

from syntagma.core.errors import ArgumentError
from syntagma.doc.columns import Columns
from syntagma.doc.words import GLUED_BEFORE, JOINED, Words
from syntagma.tokenize._kernels.columns import collect_words, mark_starts
from syntagma.tokenize._kernels.letters import scripts_of
from syntagma.tokenize._kernels.sentences import Start, sentence_rows
from syntagma.tokenize._kernels.source import Lexicon, Source
from syntagma.tokenize._kernels.words import Style, word_rows
from syntagma.tokenize.languages import LANGUAGES, find_language
from syntagma.tokenize.multiword import Expansion, learn_multiword_tokens, listed_expansions
from syntagma.tokenize.unspaced import Arrays, Sentence, WordCutter, WordList

LONGEST_TEXT = 2**31 - 1

_LINE = re.compile(r"[^\r\n]+")
_OPTIONS = (Style.CLITICS, Style.ELISIONS, Style.HYPHENS, Style.TREEBANK)


class Segmenter:
    """The scanner, set to a treebank's conventions, with that treebank's exceptions.

    Where the script has no spaces, a `WordCutter` stands in for the scanner. It is in `arrays`.
    """

    def __init__(
        self,
        language: str,
        style: int,
        abbreviations: Sequence[str] = (),
        expansions: Mapping[str, Expansion] | None = None,
        endings: Mapping[str, Sequence[str]] | None = None,
        arrays: Arrays | None = None,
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
        self._endings = {ending: list(clitics) for ending, clitics in (endings or {}).items()}
        if not all(end.endswith("".join(x)) and all(x) for end, x in self._endings.items()):
            raise ArgumentError("an ending does not hold its clitics")
        self._cutter = WordCutter.found_in(arrays or {})
        self.arrays = self._cutter.arrays if self._cutter else {}
        self._lexicon = Lexicon(rules.roles(abbreviations), rules.dotted_ordinals)

    @classmethod
    def train(
        cls, treebanks: Sequence[Columns], *, language: str, words: WordList | None = None
    ) -> Self:
        """Choose the conventions that fit the treebanks best, and learn their exceptions.

        A language that has no word lists of ours is read by its script alone.
        """
        if not any(language.lower() in (known.name, known.code) for known in LANGUAGES):
            language = "und"
        abbreviations = _abbreviations(treebanks, find_language(language).roles())
        words = words or WordList()
        if _is_unspaced(treebanks):
            cutter = WordCutter.train(_sentences(treebanks), words)
            return cls(language, 0, abbreviations, arrays=cutter.arrays)
        styles = [sum(bits) for bits in product(*[(0, int(option)) for option in _OPTIONS])]
        gold = [_spans(treebank.words) for treebank in treebanks]

        def mistakes(style: int) -> float:
            split = cls(language, style, abbreviations).split
            pairs = zip(treebanks, gold, strict=True)
            count = sum(len(_spans(split(treebank.text)) ^ spans) for treebank, spans in pairs)
            return count * 1.03 ** style.bit_count()  # A convention must help more than by chance.

        plain = cls(language, min(styles, key=mistakes), abbreviations)
        learned, endings = learn_multiword_tokens(treebanks, plain.split, words.multiword)
        expansions = listed_expansions(find_language(language).multiword_tokens)
        return cls(language, plain._style, abbreviations, expansions | learned, endings)

    def settings(self) -> dict[str, Any]:
        """Return the constructor's arguments but for `arrays`, as JSON data."""
        return {
            "language": self.language,
            "style": self._style,
            "abbreviations": self._abbreviations,
            "expansions": self._expansions,
            "endings": self._endings,
        }

    def standard(self, forms: list[str]) -> list[str]:
        """Return words in the letters that the treebank has, such as simplified Chinese."""
        if not (self._cutter and self._cutter.variants):
            return forms
        return [form.translate(self._cutter.variants) for form in forms]

    def split(self, text: str) -> Words:
        """Return the words of a text, marked where the rules see a sentence start."""
        source = self._source(text)
        rows = self._cutter.word_rows(text) if self._cutter else word_rows(source, self._style)
        words = collect_words(text, rows, self._expansions, self._endings)
        mark_starts(words, sentence_rows(source))
        return words

    def split_pretokenized(self, text: str) -> Words:
        """Return the words of a text that has a sentence a line, with spaces between words."""
        source = self._source(text)
        words = collect_words(text, word_rows(source, Style.SPACES), {}, {})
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


def _sentences(treebanks: Iterable[Columns]) -> list[Sentence]:
    return [
        (each.text_between(a, b), (each.words.starts[a:b] - each.words.starts[a]).tolist())
        for each in treebanks
        for a, b in each.sentence_bounds()
    ]


def _is_unspaced(treebanks: Iterable[Columns]) -> bool:
    """Say whether many words follow one another in an unspaced script with nothing between."""
    glued = total = 0
    for each in treebanks:
        starts = each.words.starts[each.words.marks & (GLUED_BEFORE | JOINED) == GLUED_BEFORE]
        pairs = [each.text[start - 1 : start + 1] for start in starts.tolist()]
        glued += sum(len(scripts_of(pair)) == 2 and pair[1].isalpha() for pair in pairs)
        total += len(each)
    return 10 * glued > total
