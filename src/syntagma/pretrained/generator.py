"""Text from text: translations and summaries, by models such as T5, Marian and BART."""

import re
import threading
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, LanguageError
from syntagma.pretrained.base import TaskModel
from syntagma.pretrained.decoding import Decoding, QuickDecoder, decode_exactly
from syntagma.pretrained.pieces import check_texts
from syntagma.tokenize import SentenceTokenizer

_WINDOW = 1024  # Word pieces.
_USUAL_WINDOW = 512
_FIRST_T5 = re.compile(r"(?:google-t5/)?t5-(?:small|base|large|3b|11b)")  # Not tuned since.
_UNTAUGHT = re.compile(r"(?i)translate (?!English to (?:German|French|Romanian):)(\w+ to \w+):")


class Generator(TaskModel):
    """An encoder and a decoder. A text longer than its `window` is read in chunks."""

    task = "text-to-text"

    def _prepare(self) -> None:
        self.tokenizer = self._source.tokenizer()
        self._tokenizing = threading.Lock()  # A call changes the tokenizer's settings.
        config = self.config
        positions = config.get("max_position_embeddings") or config.get("n_positions")
        self.window: int = min(_WINDOW, positions or _USUAL_WINDOW, self.tokenizer.model_max_length)
        self._longest: int = config.get("max_position_embeddings", 4 * _WINDOW) - 2
        self.settings: dict[str, Any] = config | self._source.settings("generation_config.json")
        self._quick = None if self._exact else QuickDecoder.make(self, self._source, self._threads)
        if self._quick is None:
            _ = self.model  # So that a model of the wrong kind is refused now.
        else:
            self.is_exact = False
            vars(self).pop("model", None)

    def generate(
        self,
        texts: Iterable[str],
        *,
        prefix: str = "",
        beams: int | None = None,
        min_pieces: int | None = None,
        max_pieces: int | None = None,
        length_penalty: float | None = None,
        no_repeat_ngram_size: int | None = None,
    ) -> list[str]:
        """Return the output for each text. Settings that are not given are the model's own.

        Each of a long text's `chunks` gets the `prefix`, and their outputs are joined.
        Without `max_pieces`, an output may be three times as long as its input.
        """

        def setting(given: Any, name: str, usual: Any) -> Any:
            return (self.settings.get(name) or usual) if given is None else given

        decoding = Decoding(
            setting(beams, "num_beams", 1),
            setting(min_pieces, "min_length", 0),
            setting(length_penalty, "length_penalty", 1.0),
            setting(no_repeat_ngram_size, "no_repeat_ngram_size", 0),
        )
        if decoding.beams < 1 or decoding.least < 0 or (max_pieces is not None and max_pieces < 1):
            raise ArgumentError("beams and max_pieces must be 1 or more, and min_pieces 0 or more")
        texts = check_texts(texts)
        for text in texts if _FIRST_T5.fullmatch(self.name) else ():
            if asked := _UNTAUGHT.match(check_text(prefix) + text):  # It would answer in German.
                fix = "It has English to German, French and Romanian. Name another model"
                raise LanguageError(f"it does not translate {asked[1]}", at=self.name, fix=fix)
        chunked = [self.chunks(text, prefix=prefix) for text in texts]
        inputs = [self._ids(prefix + chunk, marks=True) for chunks in chunked for chunk in chunks]
        limits = [
            min(max_pieces or 3 * len(ids) + 32 + decoding.least, self._longest) for ids in inputs
        ]
        if self._quick:
            outputs = self._quick.decode(inputs, limits, decoding)
        else:
            unknown = self.tokenizer.unk_token_id
            outputs = decode_exactly(self.model, inputs, limits, decoding, unknown)
        with self._tokenizing:
            written = iter(
                [self.tokenizer.decode(ids, skip_special_tokens=True) for ids in outputs]
            )
        return [" ".join(next(written).strip() for _ in chunks).strip() for chunks in chunked]

    def chunks(self, text: str, *, prefix: str = "") -> list[str]:
        """Divide a text into parts of like size that fit the window, at sentences if it can."""
        room = self.window - len(self._ids(check_text(prefix), marks=True))
        if room < 4:
            raise ArgumentError("the prefix fills the model's window", fix="Shorten it")
        (text,) = check_texts([text])
        if not (text := text.strip()) or (total := self.count(text)) <= room:
            return [text] if text else []
        aim = total / -(-total // (0.9 * room))
        chunks, size = [""], 0
        for part in _sentences(text):
            if size + (own := self.count(part)) > room or size >= aim:
                chunks, size = [*chunks, ""], 0
            chunks[-1] += part
            size += own
        return [fit for chunk in chunks for fit in self._fitted(chunk.strip(), room)]

    def _fitted(self, text: str, room: int) -> Iterator[str]:
        """Halve a text, at a space if there is one near, until its parts fit."""
        if len(text) > 1 and self.count(text) > room:
            middle = len(text) // 2
            middle = max(text.rfind(" ", middle // 2, middle + 1), 0) or middle
            yield from self._fitted(text[:middle].strip(), room)
            yield from self._fitted(text[middle:].strip(), room)
        elif text:
            yield text

    def count(self, text: str) -> int:
        """Return the number of word pieces in a text."""
        return len(self._ids(text))

    def unspellable(self, text: str) -> set[str]:
        """Return the characters of a text that the model can neither read nor write."""
        unknown = self.tokenizer.unk_token_id
        (text,) = check_texts([text])
        return {each for each in set(text) if not each.isspace() and unknown in self._ids(each)}

    @cached_property
    def _marks(self) -> re.Pattern[str]:
        marks = sorted(self.tokenizer.all_special_tokens, key=len, reverse=True)
        return re.compile("|".join(re.escape(mark) for mark in marks if mark[0] in "<[") or "\0")

    def _ids(self, text: str, *, marks: bool = False) -> list[int]:
        # A user's `</s>` is text. Some vocabularies have it as a piece, so it is broken up.
        text = self._marks.sub(lambda mark: f"{mark[0][0]} {mark[0][1:]}", text)
        with self._tokenizing:
            return list(self.tokenizer.encode(text, add_special_tokens=marks, verbose=False))


def _sentences(text: str) -> Iterator[str]:
    """Yield stretches that end where sentences do, and together are the text."""
    starts = [start for start, _ in SentenceTokenizer().span_tokenize(text)][1:]
    for start, end in zip([0, *starts], [*starts, len(text)], strict=True):
        yield text[start:end]
