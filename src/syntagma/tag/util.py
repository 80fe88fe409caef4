"""Tagged tokens: writing them, stripping them and checking them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.tag._kernels.pairs import are_pairs, column, tuple2str as tuple2str
from syntagma.tagsets import str2tuple as str2tuple

Tagged = list[tuple[Any, Any]]
TaggedSentences = Iterable[Iterable[Sequence[Any]]]

_SHAPE = "Pass sentences such as [[('the', 'DT'), ('dog', 'NN')], ...]"


def untag(tagged_sentence: Iterable[Sequence[Any]]) -> list[Any]:
    """Return the tokens without their tags.

    >>> untag([("John", "NNP"), ("saw", "VBD")])
    ['John', 'saw']
    """
    tokens: list[Any] = column([tagged_sentence], 0) or column([_pairs(tagged_sentence, None)], 0)
    return tokens


def check_sentence(tokens: Iterable[Any]) -> list[Any]:
    """Return tokens of any type as a list. A lone string is refused, not spelled out."""
    if type(tokens) is list:
        return tokens
    if isinstance(tokens, str | bytes):
        cause = "expected a list of tokens, but got one string"
        raise ArgumentTypeError(cause, fix="Call word_tokenize on it first")
    if not isinstance(tokens, Iterable):
        raise ArgumentTypeError(f"expected a list of tokens, but got {type(tokens).__name__}")
    return list(tokens)


def check_tagged(
    sentences: TaggedSentences, *, purpose: str = "train on", least_tags: int = 1
) -> list[Tagged]:
    """Return the sentences as lists of (token, tag) tuples, with empty ones in their places.

    The lists may be the caller's own, so they must not be changed.
    """
    if type(sentences) is not list and (
        isinstance(sentences, str | bytes | Mapping) or not isinstance(sentences, Iterable)
    ):
        cause = f"expected tagged sentences, but got {type(sentences).__name__}"
        raise ArgumentTypeError(cause, fix=_SHAPE)
    listed: list[Any] = list(sentences)
    if not are_pairs(listed):
        listed = [_pairs(sentence, number) for number, sentence in enumerate(listed, 1)]
    if not any(listed):
        raise ArgumentError(f"there are no tagged tokens to {purpose}", fix=_SHAPE)
    if least_tags > 1:
        first = next(filter(None, listed))[0][1]
        if all(tag == first for sentence in listed for _, tag in sentence):
            cause = f"every token has the tag {first!r}, so there is nothing to learn"
            fix = "Give examples of two tags or more, or use DefaultTagger"
            raise ArgumentError(cause, fix=fix)
    return listed


def _pairs(sentence: Any, number: int | None) -> Tagged:
    if are_pairs([sentence]):
        return sentence  # type: ignore[no-any-return]
    place = "the sentence" if number is None else f"sentence {number:,}"
    if isinstance(sentence, str | bytes) or not isinstance(sentence, Iterable):
        cause = f"expected (token, tag) pairs, but got {sentence!r:.40}"
        raise ArgumentTypeError(cause, at=place, fix=_SHAPE)
    if are_pairs([sentence := list(sentence)]):
        return sentence  # type: ignore[no-any-return]
    for position, pair in enumerate(sentence, 1):
        is_row = isinstance(pair, tuple | list)
        if not is_row or len(pair) != 2:
            error = ArgumentError if is_row else ArgumentTypeError
            cause = f"expected a (token, tag) pair, but got {pair!r:.40}"
            raise error(cause, at=f"{place}, token {position:,}", fix=_SHAPE)
    return [(token, tag) for token, tag in sentence]
