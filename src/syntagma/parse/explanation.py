"""Why a sentence has no parse."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from syntagma.core.drawing import preformatted
from syntagma.core.tables import cells
from syntagma.grammar.words import describe_unknown, nearest

_SHOWN = 10


class Explanation(NamedTuple):
    """Prints as a message. `kind` is parsed, unknown word, grammar, stuck or clash."""

    kind: str
    message: str
    position: int | None = None  # The index of the token at fault, or the number of tokens.
    expected: tuple[Any, ...] = ()  # The categories and words that could have come there.
    suggestions: tuple[str, ...] = ()  # Known words like an unknown one.
    clashes: tuple[Any, ...] = ()

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        return preformatted(self.message)


def pointing(tokens: Sequence[Any], start: int, end: int) -> str:
    """Return the tokens near a span, with carets under it."""
    before = "".join(f"{token} " for token in tokens[max(0, start - _SHOWN) : start])
    own = " ".join(map(str, tokens[start:end]))
    line = f"{before}{own} {' '.join(map(str, tokens[end : end + _SHOWN]))}".rstrip()
    return f"    {line}\n    {' ' * cells(before)}{'^' * max(1, cells(own))}"


def alternatives(symbols: Sequence[Any]) -> str:
    names = [repr(symbol) for symbol in symbols[:_SHOWN]]
    if len(symbols) > _SHOWN:
        names.append(f"{len(symbols) - _SHOWN} others")
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def unknown_word(tokens: Sequence[Any], known: Collection[Any]) -> Explanation | None:
    for position, token in enumerate(tokens):
        if token not in known:
            cause, fix = describe_unknown(tokens, known)
            lines = [f"{cause[0].upper()}{cause[1:]}.", pointing(tokens, position, position + 1)]
            message = "\n".join([*lines, fix if fix.endswith("?") else f"{fix}."])
            return Explanation(
                "unknown word", message, position, suggestions=tuple(nearest(token, known))
            )
    return None


def stuck(
    tokens: Sequence[Any], position: int, categories: list[Any], words: list[Any], complete: bool
) -> Explanation:
    """Describe the furthest point that a parse reached. `complete` if it could have ended there."""
    at_end = position == len(tokens)
    where = (
        "The sentence ends too soon."
        if at_end
        else f"No parse gets past token {position + 1}, {tokens[position]!r}."
    )
    wanted = [alternatives(categories or words)] if words else []
    lines = [where, pointing(tokens, position, position + 1)]
    lines.append(f"Expected {' or '.join(wanted + ['the end'] * complete)}.")
    if categories and words:
        lines.append(f"The next word could be {alternatives(words)}.")
    return Explanation("stuck", "\n".join(lines), position, (*categories, *words))
