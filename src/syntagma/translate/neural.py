"""Translation by a pretrained model, such as T5 or Marian."""

import re
from itertools import islice
from typing import TYPE_CHECKING, Self

from syntagma.classify.language_names import code_of, known_code, name_of
from syntagma.core.checks import warn
from syntagma.core.errors import ArgumentError, LanguageError, LanguageWarning
from syntagma.core.writing import StrPath
from syntagma.translate.base import TranslatorI
from syntagma.translate.languages import check_language, is_surely_not, odds_of

if TYPE_CHECKING:
    from syntagma.pretrained import Generator

DEFAULT_MODEL = "google-t5/t5-small"

Pair = tuple[str | None, str | None]  # `None` is a group of languages that the model does not list.

_DEFAULT_PAIRS: list[Pair] = [("en", "de"), ("en", "fr"), ("en", "ro")]
_TASK = re.compile(r"translation_(\w+?)_to_(\w+)")
_WORD = re.compile(r"""[^\s.,;:!?()"]+""")
_LONGEST = 96  # Word pieces. A model that learned from sentences drops the end of a far longer one.
_CUTS = [re.compile(cut) for cut in (r"[;:]\s|[；：]", r",\s|[，、]", r"\s", r"(?s).")]
_SMALL_START = re.compile(r"^[a-z]+(?=[,']?\s|'\w)")  # Not that of iPhone or of an address.
_PLAIN = str.maketrans("‘’“”–—\xa0", "''\"\"-- ")


def _prefixes(generator: "Generator") -> dict[Pair, str]:
    """Return each pair of languages that a model says it has, and the words that ask for it."""
    tasks, tokenizer = generator.config.get("task_specific_params") or {}, generator.tokenizer
    if generator.config.get("model_type") != "marian":
        named = ((_TASK.fullmatch(name), task.get("prefix", "")) for name, task in tasks.items())
        return {(code_of(pair[1]), code_of(pair[2])): prefix for pair, prefix in named if pair}
    sources, own = (
        re.split(r"[+, ]", x or "") for x in (tokenizer.source_lang, tokenizer.target_lang)
    )
    marks = sorted(tokenizer.supported_language_codes, key=len, reverse=True)
    targets: dict[str | None, str] = {code_of(mark[2:-2]): f"{mark} " for mark in marks}
    targets = targets or {code_of(name) or None: "" for name in own}
    return {(known_code(a), b): prefix for a in sources for b, prefix in targets.items()}


def _pair(pairs: list[Pair], source: str | None, target: str | None, model: str) -> Pair:
    fitting = [
        (a, b) for a, b in pairs if source in (a or source, None) and target in (b or target, None)
    ]
    known = ", ".join(f"{a or 'several'} to {b or '?'}" for a, b in pairs)
    if not pairs:
        fix = "Name a translation model, or give the prefix that it was trained with"
        raise LanguageError("it does not say which languages it translates", at=model, fix=fix)
    if not fitting:
        asked = f" from {name_of(source)}" * bool(source) + f" to {name_of(target)}" * bool(target)
        fix = f"It has {known}. Name another model, or make one with `syntagma train translator`"
        raise LanguageError(f"it does not translate{asked}", at=model, fix=fix)
    if len({b for _, b in fitting}) > 1:
        fix = "Name the target with --to, or target= in Python"
        raise ArgumentError(f"it translates {known}", at=model, fix=fix)
    return fitting[0] if len(fitting) == 1 or source else (None, fitting[0][1])


class NeuralTranslator(TranslatorI):
    """A pretrained model with one of its pairs of languages. Make one with `load`."""

    def __init__(self, generator: "Generator", pair: Pair, prefix: str, beams: int | None) -> None:
        self.generator, self.prefix, self.beams = generator, prefix, beams
        self.source, self.target = pair

    @classmethod
    def load(
        cls,
        model: "StrPath | Generator | None" = None,
        *,
        source: str | None = None,
        target: str | None = None,
        beams: int | None = None,
        prefix: str | None = None,
    ) -> Self:
        """`model` is a name on the model hub or a folder. A pair that it lacks is an error.

        `prefix` is for a model that does not list its languages, such as one that you tuned.
        """
        from syntagma.pretrained import Generator, shared

        source, target = (name and code_of(name) for name in (source, target))
        if model is None:
            _pair(_DEFAULT_PAIRS, source, target, DEFAULT_MODEL)  # Before it is downloaded.
        generator = shared(Generator, model or DEFAULT_MODEL)
        if prefix is None:
            prefixes = _prefixes(generator)
            first, second = _pair([*prefixes], source, target, generator.name)
            prefix = next(words for (_, b), words in prefixes.items() if b == second)
            source, target = first or source, second or target
        return cls(generator, (source, target), prefix, beams)

    def check_language(self, text: str) -> None:
        check_language(text, self.source)

    def _sentences(self, sentences: list[str]) -> list[str]:
        """A word with a letter that the model lacks goes through under a stand-in."""
        lacking = self.generator.unspellable("".join({*"".join(sentences)}))
        plain = {code: mark for code, mark in _PLAIN.items() if chr(code) in lacking}
        hidden = [_hidden(sentence.translate(plain), lacking) for sentence in sentences]
        divided = [self._clauses(text) for text, _ in hidden]
        clauses = [clause for own in divided for clause in own]
        said = iter(self.generator.generate(clauses, prefix=self.prefix, beams=self.beams))
        found = [" ".join(islice(said, len(own))) for own in divided]
        return [
            _shown(text, words) if self._is_translated(text, given) else given
            for given, text, (_, words) in zip(sentences, found, hidden, strict=True)
        ]

    def _is_translated(self, text: str, given: str) -> bool:
        """To a hotel's review, T5 may answer with another review in English."""
        if self.source == self.target or not is_surely_not(self.target, text):
            return True
        if odds_of(self.source, text) < 0:
            return True
        cause = f"the model did not translate {given!r:.80}, so that stays as it was"
        warn(LanguageWarning(cause))
        return False

    def _clauses(self, text: str) -> list[str]:
        """Halve a long sentence, at the strongest mark near its middle, until it is short.

        Each part is written as a sentence: given a fragment, T5 makes things up.
        """
        size = len(text)
        if size <= _LONGEST or self.generator.count(text) <= _LONGEST:
            return [_SMALL_START.sub(lambda word: word[0].capitalize(), text)]
        ends = (
            [mark.end() for mark in cut.finditer(text, size // 4, 3 * size // 4)] for cut in _CUTS
        )
        middle = min(next(filter(None, ends)), key=lambda end: abs(2 * end - size))
        first, rest = text[:middle].rstrip(",;: "), text[middle:].lstrip()
        first += "." * text[middle - 1].isspace()
        return self._clauses(first) + self._clauses(rest)

    def __repr__(self) -> str:
        return f"<NeuralTranslator from {self.source} to {self.target}: {self.generator.name}>"


def _hidden(sentence: str, lacking: set[str]) -> tuple[str, dict[str, str]]:
    marks = (f"X{n}" for n in range(10, 20 + 2 * len(sentence)) if f"X{n}" not in sentence)
    words = {word: next(marks) for word in _WORD.findall(sentence) if not lacking.isdisjoint(word)}
    return _WORD.sub(lambda word: words.get(word[0], word[0]), sentence), words


def _shown(text: str, words: dict[str, str]) -> str:
    meant = {mark: word for word, mark in words.items()}
    if lost := [word for mark, word in meant.items() if mark not in text]:
        cause = f"the model cannot spell {', '.join(lost)}, so that follows its sentence as it was"
        warn(LanguageWarning(cause))
    return " ".join([re.sub(r"X\d+", lambda mark: meant.get(mark[0], mark[0]), text), *lost])
