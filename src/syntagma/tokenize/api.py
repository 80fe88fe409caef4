"""What all tokenizers have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence

Offsets = tuple[int, int]


def offsets(rows: Sequence[int]) -> Iterator[Offsets]:
    """Return the start and the end from each of a scanner's rows of three."""
    return zip(rows[::3], rows[1::3], strict=True)


class Tokenizer(ABC):
    """Splits a text, and says where each piece came from."""

    @abstractmethod
    def tokenize(self, text: str) -> list[str]:
        """Return the tokens of `text`."""

    @abstractmethod
    def span_tokenize(self, text: str) -> Iterator[Offsets]:
        """Return the start and the end of each token that `tokenize` gives."""

    def tokenize_sents(self, texts: Iterable[str]) -> list[list[str]]:
        return [self.tokenize(text) for text in texts]

    def span_tokenize_sents(self, texts: Iterable[str]) -> Iterator[list[Offsets]]:
        return (list(self.span_tokenize(text)) for text in texts)

    def __repr__(self) -> str:
        settings = (f"{k}={v!r}" for k, v in vars(self).items() if not k.startswith("_"))
        return f"{type(self).__name__}({', '.join(settings)})"
