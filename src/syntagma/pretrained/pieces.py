"""Word pieces, and the overlapping windows in which a model reads them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from syntagma.core.checks import check_text
from syntagma.core.drawing import printable
from syntagma.core.errors import ArgumentTypeError, LimitError

_MOST_PAIRINGS = 1000


class Window(NamedTuple):
    """What a model reads at once. It holds the pieces `part` of the last text, from `at`."""

    ids: list[int]
    types: list[int]
    at: int
    part: range


def check_texts(texts: Iterable[str]) -> list[str]:
    """Return the texts, each at its own length, in a form that a tokenizer takes."""
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        cause = f"expected a list of texts, but got {type(texts).__name__}"
        raise ArgumentTypeError(cause, fix="Put a single text in a list")
    return [printable(check_text(text).translate(_BREAKS)) for text in texts]


_BREAKS = str.maketrans("\v\f\x1c\x1d\x1e", "\n\n\n\n\n")


class Pieces:
    """A model's tokenizer, from its JSON. No call changes it, so threads can share it."""

    def __init__(self, saved: str) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_str(saved)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # A user's `[SEP]` is text.
        self._frames = [self._frame("a"), self._frame("a", "a")]

    def _frame(self, *texts: str) -> list[tuple[int | None, int, int]]:
        """Return the model's own marks, with a place for each text: (text, id, type)."""
        probe = self._tokenizer.encode(texts[0], texts[1] if texts[1:] else None)
        rows = zip(probe.special_tokens_mask, probe.ids, probe.type_ids, strict=True)
        sizes = [len(self._tokenizer.encode(text, add_special_tokens=False)) for text in texts]
        owners = iter([text for text, size in enumerate(sizes) for _ in range(size)])
        frame: list[tuple[int | None, int, int]] = []
        for is_mark, piece, kind in rows:
            text = None if is_mark else next(owners)
            if text is None or not frame or frame[-1][0] != text:
                frame.append((text, piece, kind))
        return frame

    def split(self, text: str) -> Any:
        """Return the `ids` and the `offsets` of a text's pieces."""
        return self._tokenizer.encode(text, add_special_tokens=False)

    def windows(
        self, size: int, *texts: Sequence[int], lead: Sequence[int] = ()
    ) -> Iterator[Window]:
        """Yield windows of one text or of a pair, in which each part of one meets all the other.

        `lead` goes before the first text in each.
        """
        frame = self._frames[len(texts) - 1]
        room = size - len(lead) - (len(frame) - len(texts))
        rooms = [room]
        if len(texts) == 2:
            first = min(len(texts[0]), max(room // 2, room - len(texts[1])))
            rooms = [first, room - first]
        parts = [_parts(len(text), own) for text, own in zip(texts, rooms, strict=True)]
        if min(map(len, parts)) > 1 < len(parts) and len(parts[0]) * len(parts[1]) > _MOST_PAIRINGS:
            cause = f"both texts are long, and would be read in over {_MOST_PAIRINGS:,} windows"
            raise LimitError(cause, fix="Shorten one of them")
        for chosen in product(*parts):
            ids: list[int] = []
            types: list[int] = []
            at = 0
            for text, mark, kind in frame:
                if text is None:
                    ids.append(mark)
                else:
                    ids += () if text else lead
                    at = len(ids)
                    ids += texts[text][chosen[text].start : chosen[text].stop]
                types += [kind] * (len(ids) - len(types))
            yield Window(ids, types, at, chosen[-1])


def _parts(length: int, room: int) -> list[range]:
    """Cover `length` pieces with runs of like size, which overlap by a fifth of `room`."""
    if length <= room:
        return [range(length)]
    overlap = room // 5
    count = -(-(length - overlap) // (room - overlap))
    starts = [(length - overlap) * i // count for i in range(count + 1)]
    return [range(starts[i], starts[i + 1] + overlap) for i in range(count)]
