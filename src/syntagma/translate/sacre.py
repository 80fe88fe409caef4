"""BLEU and chrF of detokenised text, from 0 to 100, as sacreBLEU computes them."""

import math
import re
import string
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, choices
from syntagma.translate._kernels.counting import shared_ngrams

ORDER = 4

_MARKUP = {"<skipped>": "", "-\n": "", "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">"}
_SYMBOL = re.compile(r"""[!"#$%&()*+/:;<=>?@\[\\\]^_`{|}~]|-(?<=[0-9]-)""")
_BY_DIGIT = re.compile(r"[.,][0-9]")
_AFTER_OTHER, _BEFORE_OTHER = re.compile(r"([^0-9])([.,])"), re.compile(r"([.,])([^0-9])")
_CHINESE = re.compile(
    "[\u2001-\u2a6d\u2e80-\u2fdf\u2ff0-\u303f\u3100-\u312f\u31a0-\u31ef\u3200-\u4db5\u4e00-\u9fbb"
    "\uf900-\ufa2d\ufa30-\ufa6a\ufa70-\ufad9\ufe10-\ufe1f\ufe30-\ufe4f\uff00-\uffef]"
)
_HAN, _KANA_OR_THAI = re.compile("[\u4e00-\u9fff]"), re.compile("[\u3040-\u30ff\u0e00-\u0e7f]")
_PUNCTUATION = frozenset(string.punctuation)


def _split(text: str) -> list[str]:
    text = _SYMBOL.sub(r" \g<0> ", text)
    if _BY_DIGIT.search(text) or text[-2:-1].isdigit():
        return _BEFORE_OTHER.sub(r" \1 \2", _AFTER_OTHER.sub(r"\1 \2 ", text)).split()
    return text.replace(".", " . ").replace(",", " , ").split()


def _mteval(text: str) -> list[str]:
    if "&" in text or "<" in text or "\n" in text:
        for written, meant in _MARKUP.items():
            text = text.replace(written, meant)
    return _split(f" {text} ")


TOKENIZERS: dict[str, Callable[[str], list[str]]] = {
    "13a": _mteval,
    "zh": lambda text: _split(_CHINESE.sub(r" \g<0> ", text.strip())),
    "char": lambda text: [*"".join(text.split())],
    "none": str.split,
}


class Score(float):
    """A number that prints with its name. `score` is the plain number."""

    name: str

    @property
    def score(self) -> float:
        return float(self)

    def __repr__(self) -> str:
        return f"{self.name} = {self.score:.2f}"


class BLEUScore(Score):
    name = "BLEU"
    counts: list[int]
    totals: list[int]
    precisions: list[float]
    bp: float
    sys_len: int
    ref_len: int

    @classmethod
    def of(cls, statistics: Sequence[int], effective_order: bool = False) -> Self:
        """An order with no match gets half a match, the next a quarter, and so on."""
        counts, totals = [*statistics[:ORDER]], [*statistics[ORDER:-1]]
        length, wanted = totals[0], statistics[-1]
        precisions, share = [], 1.0
        for count, total in zip(counts, totals, strict=True):
            if total and counts[0]:
                share /= 1 if count else 2
                precisions.append(100 * (count or share) / total)
        penalty = brevity_penalty(wanted, length) if wanted else 1.0
        scored = len(precisions) >= (1 if effective_order else ORDER)
        self = cls(penalty * math.prod(precisions) ** (1 / len(precisions)) if scored else 0)
        self.precisions = precisions + [0.0] * (ORDER - len(precisions))
        self.counts, self.totals, self.bp = counts, totals, penalty
        self.sys_len, self.ref_len = length, wanted
        return self

    def __repr__(self) -> str:
        ratio = self.sys_len / self.ref_len if self.ref_len else 0
        return (
            f"{super().__repr__()} {'/'.join(f'{p:.1f}' for p in self.precisions)} (BP = "
            f"{self.bp:.3f} ratio = {ratio:.3f} hyp_len = {self.sys_len} ref_len = {self.ref_len})"
        )


def brevity_penalty(closest_ref_len: int, hyp_len: int) -> float:
    return math.exp(min(0, 1 - closest_ref_len / hyp_len)) if hyp_len else 0.0


def closest_ref_length(references: Sequence[Sequence[Any]], hyp_len: int) -> int:
    """Of two that are as close, the shorter."""
    if len(references) == 1:
        return len(references[0])
    return min(map(len, references), key=lambda length: (abs(length - hyp_len), length))


def statistics(
    hypothesis: Sequence[Any], references: Sequence[Any], order: int = ORDER
) -> list[int]:
    """Return the matches of each order, the n-grams of each order, and the reference's length."""
    size = len(hypothesis)
    found: list[int] = shared_ngrams(hypothesis, references, order)
    found += range(size, size - order, -1) if size >= order else [*range(size, 0, -1)]
    found += [0] * (2 * order - len(found))
    found.append(closest_ref_length(references, size))
    return found


def _segments(hypotheses: Any, references: Any, lowercase: bool) -> list[list[str]]:
    """Return each hypothesis, followed by its references."""
    if isinstance(hypotheses, str):
        rows = [(hypotheses, *([references] if isinstance(references, str) else references))]
    else:
        hypotheses = list(hypotheses)
        streams = [references] if isinstance(references, str) else list(references)
        streams = [streams] if not streams or isinstance(streams[0], str) else [*map(list, streams)]
        for stream in streams:
            if len(stream) != len(hypotheses):
                cause = f"there are {len(hypotheses):,} hypotheses, but {len(stream):,} references"
                fix = "Pass a list with a reference for each hypothesis, or several such lists"
                raise ArgumentError(cause, fix=fix)
        rows = list(zip(hypotheses, *streams, strict=True))
    texts = [[check_text(h), *(check_text(r) for r in rest if r is not None)] for h, *rest in rows]
    if not texts or min(map(len, texts)) < 2:
        raise ArgumentError("there is nothing to compare", fix="Give each hypothesis a reference")
    return [[text.lower() for text in row] for row in texts] if lowercase else texts


def _tokenizer_for(sample: str) -> str:
    """Where words have no spaces, `13a` would take each clause for one word, and match none."""
    if sample.isascii():
        return "13a"
    han, others = len(_HAN.findall(sample)), len(_KANA_OR_THAI.findall(sample))
    return "13a" if han + others <= len(sample.split()) else "char" if others > han / 10 else "zh"


def bleu(
    hypotheses: str | Iterable[str],
    references: str | Iterable[Any],
    *,
    lowercase: bool = False,
    tokenize: str | None = None,
) -> BLEUScore:
    """Score a list of translations against one list of references, or a list of such lists.

    One string is scored as a sentence: the orders that it is too short for are left out. `tokenize`
    is by default `13a`, but `zh` if the references are Chinese, and `char` if Japanese or Thai.

    >>> round(bleu("the cat sat on a mat", "the cat sat on the mat"), 2)
    53.73
    """
    rows = _segments(hypotheses, references, lowercase)
    tokenize = tokenize or _tokenizer_for("".join(row[1] for row in rows[:: len(rows) // 200 + 1]))
    if tokenize not in TOKENIZERS:
        fix = choices(str(tokenize), TOKENIZERS)
        raise ArgumentError(f"there is no tokenizer {tokenize!r}", fix=fix)
    split, each = TOKENIZERS[tokenize], []
    for row in rows:
        hypothesis, *others = [split(text.rstrip()) for text in row]
        each.append(statistics(hypothesis, others))
    return BLEUScore.of([*map(sum, zip(*each, strict=True))], isinstance(hypotheses, str))


def _words(text: str) -> list[str]:
    """Part one mark from the end of each word, or else from its start."""
    words: list[str] = []
    for word in text.split():
        if word[-1] in _PUNCTUATION and len(word) > 1:
            words += word[:-1], word[-1]
        elif word[0] in _PUNCTUATION and len(word) > 1:
            words += word[0], word[1:]
        else:
            words.append(word)
    return words


def _overlaps(ours: Sequence[str], theirs: Sequence[str], order: int) -> list[int]:
    found: list[int] = []
    for n, shared in enumerate(shared_ngrams(ours, (theirs,), order)):
        found += (shared, max(len(ours) - n, 0), len(theirs) - n) if len(theirs) > n else (0, 0, 0)
    return found


def _f_score(counts: Sequence[int], beta: float) -> float:
    triples = zip(counts[::3], counts[1::3], counts[2::3], strict=True)
    rates = [(shared / ours, shared / theirs) for shared, ours, theirs in triples if ours]
    if not any(counts[::3]):
        return 0.0
    precision, recall = (sum(column) / len(rates) for column in zip(*rates, strict=True))
    return 100 * ((1 + beta**2) * precision * recall / (beta**2 * precision + recall))


def chrf(
    hypotheses: str | Iterable[str],
    references: str | Iterable[Any],
    *,
    char_order: int = 6,
    word_order: int = 0,
    beta: float = 2,
    lowercase: bool = False,
) -> Score:
    """The F-score of character n-grams, with the arguments of `bleu`. `word_order=2` is chrF++.

    >>> chrf("the cat sat on a mat", "the cat sat on the mat", word_order=2)
    chrF2++ = 67.44
    """
    if min(char_order, word_order, beta) < 0 or not char_order + word_order:
        raise ArgumentError("the orders and beta cannot be negative, nor both orders 0")
    each = []
    for hypothesis, *others in _segments(hypotheses, references, lowercase):
        letters, words = "".join(hypothesis.split()), _words(hypothesis) if word_order else []
        found = [
            _overlaps(letters, "".join(other.split()), char_order)
            + (_overlaps(words, _words(other), word_order) if word_order else [])
            for other in others
        ]
        each.append(max(found, key=lambda x: _f_score(x, beta)) if others[1:] else found[0])
    score = Score(_f_score([*map(sum, zip(*each, strict=True))], beta))
    score.name = f"chrF{beta:g}{'+' * word_order}"
    return score
