"""A phrase-based translator, which learns from pairs of sentences."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import chain, islice
from typing import Any, NamedTuple, Self

import numpy as np

from syntagma.classify.language_names import code_of, identifier, name_of
from syntagma.core import container
from syntagma.core.arrays import Numbers, offsets_of
from syntagma.core.checks import check_count, check_text, check_tokens
from syntagma.core.errors import ArgumentError, LimitError
from syntagma.core.garbage import collector_paused
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.corpus.aligned import AlignedSent
from syntagma.lm import LanguageModel
from syntagma.lm.trie import UNKNOWN
from syntagma.translate import languages
from syntagma.translate.base import TranslatorI, check_pairs
from syntagma.translate.decoder import FARTHEST_JUMP, Lattice, Weights
from syntagma.translate.links import align
from syntagma.translate.phrases import CHANNEL, DIRECT, LONGEST_PHRASE, RARITY, PhraseTable
from syntagma.translate.tuning import Candidates, tuned
from syntagma.translate.words import COMPOUNDING, capitalised, joined, key, parts, tokens, truecase

KIND, VERSION = "translator", 1
LONGEST = 250  # Words that are aligned, or searched, together.

Report = Callable[[str], object]

_HELD_OUT, _ENOUGH_TO_TUNE = 800, 5000
_TUNING_ROUNDS, _TUNING_BEAM, _TUNING_PATHS = 3, 20, 100
_PATHS_FOR_EACH = 200  # Many derivations spell one translation.


class Translation(NamedTuple):
    text: str
    score: float


class Step(NamedTuple):
    source: str
    target: str
    start: int  # Among the source words.
    jump: int
    channel: float  # P(source | target)
    lm: float  # P(target | the words before), and of the end after the last phrase.
    score: float  # So far.


class Phrase(NamedTuple):
    target: str
    direct: float  # P(target | source)
    channel: float  # P(source | target)
    seen: int


class Translator(TranslatorI):
    """Make one with `train` or `load`. `beams` and `reach`, the longest jump, bound the search.

    >>> pairs = [("das Haus", "the house"), ("das Buch", "the book"), ("ein Buch", "a book")]
    >>> Translator.train(pairs).translate("ein Haus")
    'a house'
    """

    def __init__(self, data: Mapping[str, Any], table: PhraseTable, lm: LanguageModel) -> None:
        self.source, self.target, self.lm = data["source"], data["target"], lm
        self.weights = Weights(**data.get("weights", {}))
        self.beams, self.reach = data.get("beams", 50), data.get("reach", 6)
        self._data, self._table = dict(data), table
        self._ids = {word: i for i, word in enumerate(data["words"])}

    @classmethod
    def train(
        cls,
        pairs: Iterable[Any],
        *,
        source: str | None = None,
        target: str | None = None,
        monolingual: Iterable[str] = (),
        order: int = 4,
        max_phrase: int = 5,
        tune: bool = True,
        seed: int = 0,
        report: Report | None = None,
    ) -> Self:
        """Learn from pairs of a sentence and its translation. The languages are found if not given.

        `monolingual` has more sentences for the language model. From 5,000 pairs up, some are held
        out to tune the weights, and then put back.
        """
        say: Report = report or (lambda _: None)
        check_count("max_phrase", max_phrase, 1, LONGEST_PHRASE)
        check_count("order", order, 1)
        given, more = check_pairs(pairs), check_tokens(monolingual)
        source = _language(source, [each for each, _ in given])
        target = _language(target, [each for _, each in given])
        with collector_paused():
            split = [([*map(key, tokens(a, source))], tokens(b, target)) for a, b in given]
            kept = [(a, b) for a, b in split if 0 < len(a) <= LONGEST and 0 < len(b) <= LONGEST]
            if not kept:
                fix = f"Pass pairs of sentences, each with from 1 to {LONGEST} words"
                raise ArgumentError("there is nothing to learn from", fix=fix)
            if skipped := len(split) - len(kept):
                say(f"Left out {skipped:,} pairs with a side that is empty or over {LONGEST} words")
            texts = [b for _, b in kept] + [tokens(each, target) for each in more]
            counts = Counter(chain.from_iterable(a for a, _ in kept))
            data: dict[str, Any] = {"source": source, "target": target, "counts": dict(counts)}
            data["capitals"] = truecase(texts)
            divided = cache(lambda word: parts(word, counts, source in COMPOUNDING))
            names = " to ".join(map(name_of, (source, target)))
            say(f"Aligning {len(kept):,} pairs" + f", {names}" * bool(source and target))
            aligned = align(([p for word in a for p in divided(word)], b) for a, b in kept)

        def built(
            sentences: list[AlignedSent],
        ) -> tuple[dict[str, Any], PhraseTable, LanguageModel]:
            fluent = [each.mots for each in sentences] + texts[len(kept) :]
            lm = LanguageModel.train(fluent, order=order)
            table, words = PhraseTable.of(sentences, lm, max_phrase)
            return data | {"words": words}, table, lm

        weights = Weights()
        if tune and len(aligned) >= _ENOUGH_TO_TUNE:
            held = random.Random(seed).sample(aligned, min(_HELD_OUT, len(aligned) // 10))
            apart = {tuple(each.words) for each in held}  # Their copies must go too.
            if rest := [each for each in aligned if tuple(each.words) not in apart]:
                weights = cls(*built(rest))._tuned([(s.words, s.mots) for s in held], say)
        self = cls(*built(aligned))
        self.weights = weights
        say(f"Kept {len(self._table.places):,} phrase pairs")
        return self

    def _tuned(self, pairs: list[tuple[list[str], list[str]]], report: Report) -> Weights:
        def candidates(words: list[str], weights: Weights) -> Candidates:
            lattice = self._search(words, words, weights, _TUNING_BEAM)
            paths = list(islice(lattice.paths(), _TUNING_PATHS))
            starts = offsets_of(map(len, paths[:-1]))
            sums = np.add.reduceat(lattice.features([*chain(*paths)]), starts)
            said = cache(lambda arc: self._said(lattice, arc, words))
            return zip((tuple(chain(*map(said, path))) for path in paths), sums, strict=True)

        def decode(weights: Weights) -> Iterator[Candidates]:
            return (candidates(words, weights) for words, _ in pairs)

        return tuned(self.weights, decode, [each for _, each in pairs], _TUNING_ROUNDS, report)

    @cached_property
    def _names(self) -> list[str]:
        return list(self.lm.scorer.ids)

    def _words(self, sentence: str) -> tuple[list[str], list[str]]:
        """Return the words to look up, and each as it should be copied if it is unknown."""
        words, forms = [], []
        for token in tokens(check_text(sentence), self.source):
            words += (own := parts(key(token), self._data["counts"], self.source in COMPOUNDING))
            forms += own if own[1:] else [token]
        return words, forms

    def _codes(self, words: list[str]) -> Numbers:
        return np.array([self._ids.get(word, -1) for word in words], np.int64)

    def _search(self, words: list[str], forms: list[str], weights: Weights, beams: int) -> Lattice:
        bounds = (
            check_count("beams", beams, 1, 10_000),
            check_count("reach", self.reach, 0, FARTHEST_JUMP),
        )
        if not all(abs(weight) < 1e6 for weight in weights):
            raise ArgumentError(f"these weights are out of range: {weights}")
        copies = np.array([self.lm.scorer.ids.get(form, UNKNOWN) for form in forms], np.int32)
        return Lattice(self._codes(words), copies, self._table, self.lm, weights, *bounds)

    def _said(self, lattice: Lattice, arc: int, forms: list[str]) -> list[str]:
        option = lattice.arcs["option"].item(arc)
        if lattice.copied[option]:
            return [forms[lattice.starts[option]]]
        return [self._names[word] for word in lattice.words[option].tolist() if word >= 0]

    def _written(self, words: Iterable[str], sentence: str) -> str:
        """The translation opens with a capital, or is all in capitals, if the source does."""
        text, letters = joined(words), [*filter(str.isalpha, sentence)] or ["a"]
        if sentence.isupper() and len(letters) > 3 and all(map(str.isupper, letters)):
            return text.upper()
        capital = letters[0].isupper() or (self._data["capitals"] and not letters[0].islower())
        return capitalised(text) if capital else text

    def _sentences(self, sentences: list[str]) -> list[str]:
        return [*map(self._sentence, sentences)]

    def _sentence(self, sentence: str) -> str:
        (words, forms), said = self._words(sentence), list[str]()
        for start in range(0, len(words), LONGEST):
            own = slice(start, start + LONGEST)
            lattice = self._search(words[own], forms[own], self.weights, self.beams)
            said += chain(*(self._said(lattice, arc, forms[own]) for arc in next(lattice.paths())))
        return self._written(said, sentence)

    def check_language(self, text: str) -> None:
        counts = self._data["counts"]
        words = [w for w in self._words(text[: languages.SAMPLE])[0] if w.isalpha()]
        common = max(sum(counts.values()) // 20_000, 1)  # Any corpus has a few foreign words.
        if 2 * sum(counts.get(word, 0) >= common for word in words) < len(words):
            languages.check_language(text, self.source)

    def _one(self, sentence: str) -> tuple[Lattice, list[str]]:
        words, forms = self._words(sentence)
        if not words:
            raise ArgumentError("the sentence has no words")
        if len(words) > LONGEST:
            cause = f"the sentence has {len(words):,} words, and the limit is {LONGEST}"
            raise LimitError(cause, fix="Pass one sentence, or call translate")
        return self._search(words, forms, self.weights, self.beams), forms

    def nbest(self, sentence: str, k: int = 10) -> Rows[Translation]:
        """Return up to `k` different translations of one sentence, best first."""
        (lattice, forms), found = self._one(sentence), dict[str, float]()
        said, weights = cache(lambda arc: self._said(lattice, arc, forms)), np.array(self.weights)
        for path in islice(lattice.paths(), _PATHS_FOR_EACH * check_count("k", k, 1)):
            if (text := self._written(chain(*map(said, path)), sentence)) not in found:
                found[text] = float((lattice.features(path) @ weights).sum())
            if len(found) == k:
                break
        return Rows(Translation._fields, map(Translation._make, found.items()))

    def steps(self, text: str, *, lines: bool = False) -> Rows[Step]:
        """Return how the best translation of each sentence was built, phrase by phrase."""
        sentences = self._each_sentence(text, lines) or [text]
        return Rows(Step._fields, chain.from_iterable(map(self._steps, sentences)))

    def _steps(self, sentence: str) -> Iterator[Step]:
        lattice, forms = self._one(sentence)
        for arc in next(lattice.paths()):
            score, bits, _, _, option, _, jump, _ = lattice.arcs[arc].tolist()
            start, end = lattice.starts.item(option), lattice.ends.item(option)
            phrases = joined(forms[start:end]), joined(self._said(lattice, arc, forms))
            channel = 2 ** lattice.values.item(option, CHANNEL)
            yield Step(*phrases, start, jump, channel, 2**bits, score)

    def phrases(self, source: str) -> Rows[Phrase]:
        """Return the translations that the table has for a phrase, the likeliest first."""
        table, codes = self._table, self._codes(self._words(source)[0])
        nodes = table.nodes(codes)
        node = nodes[0, len(codes) - 1] if 0 < len(codes) <= nodes.shape[1] else 0
        entries, rows = np.arange(*table.starts[node : node + 2]), []
        for words, own in zip(table.words(entries), table.scores[entries].tolist(), strict=True):
            text = joined(self._names[word] for word in words if word >= 0)
            rows.append(Phrase(text, 2 ** own[DIRECT], 2 ** own[CHANNEL], round(1 / own[RARITY])))
        return Rows(Phrase._fields, sorted(rows, key=lambda row: -row.direct))

    def save(self, path: StrPath) -> None:
        lm, arrays = self.lm.to_arrays(prefix="lm.")
        settings = {"weights": self.weights._asdict(), "beams": self.beams, "reach": self.reach}
        data = self._data | settings | {"lm": lm}
        container.save(path, KIND, VERSION, data, arrays | self._table._asdict())

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, KIND, VERSION) as (data, arrays):
            lm = LanguageModel.from_arrays(data.pop("lm"), arrays, prefix="lm.")
            if not all(map(math.isfinite, [*data["weights"].values(), *data["counts"].values()])):
                raise ValueError("its weights are out of range")
            return cls(data, PhraseTable.checked(arrays, len(lm.scorer.ids)), lm)

    def __repr__(self) -> str:
        pair = f" from {self.source} to {self.target}" * bool(self.source and self.target)
        return f"<Translator{pair}: {len(self._table.places):,} phrase pairs>"


def _language(name: str | None, texts: list[str]) -> str | None:
    """A few words are too little to go by."""
    if name is not None:
        return code_of(name)
    sample = "\n".join(texts[:: len(texts) // 200 + 1])[: languages.SAMPLE]
    return identifier().identify(sample) if len(sample) > 100 else None
