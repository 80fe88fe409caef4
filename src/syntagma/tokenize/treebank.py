"""Joining tokens back into text."""

from collections.abc import Iterable

from syntagma.core.checks import check_tokens

_OPENING = frozenset("([{“‘«„$£€¥₹#¿¡") | {"``"}
_CLOSING = frozenset(")]}”’»,;:%、，") | {"''"}
_STOPS = ".!?…。！？।॥؟"
_CLITICS = frozenset({"'s", "'m", "'d", "'ll", "'re", "'ve", "n't"})
_FUSED = frozenset({"cannot", "gonna", "gotta", "wanna", "gimme", "lemme", "outta"})
_PENN_QUOTES = {"``": '"', "''": '"'}
_PENN_BRACKETS = {
    f"-{side}{shape}B-": bracket
    for shape, pair in {"R": "()", "S": "[]", "C": "{}"}.items()
    for side, bracket in zip("LR", pair, strict=True)
}


class TreebankWordDetokenizer:
    """Undoes `word_tokenize`, as far as tokens without their offsets allow.

    >>> TreebankWordDetokenizer().detokenize(['"', "It", "is", "n't", "$", "5", ".", '"'])
    '"It isn\\'t $5."'
    """

    def detokenize(self, tokens: Iterable[str], convert_parentheses: bool = False) -> str:
        """Join `tokens`. With `convert_parentheses`, `-LRB-` and the like become brackets."""
        pieces: list[str] = []
        open_quotes: set[str] = set()
        previous, opened = "", True
        for token in filter(None, check_tokens(tokens)):
            if convert_parentheses:
                token = _PENN_BRACKETS.get(token, token)
            if token in ('"', "'"):
                possessive = token == "'" and previous[-1:] in ("s", "S") and not opened
                closes = token in open_quotes or possessive
                opens = not closes
                (open_quotes.add if opens else open_quotes.discard)(token)
            else:
                opens = token in _OPENING and not (token in "€£¥" and previous[-1:].isdigit())
                closes = _leans_left(token, previous)
            dash = token == "--"
            pieces.append(
                ("" if opened or closes or dash else " ") + _PENN_QUOTES.get(token, token)
            )
            previous, opened = token, opens or dash
        return "".join(pieces)

    tokenize = detokenize


def _leans_left(token: str, previous: str) -> bool:
    if token.isalpha():
        return len(previous) == 3 and (previous + token).lower() in _FUSED
    return (
        token in _CLOSING or not token.strip(_STOPS) or token.lower().replace("’", "'") in _CLITICS
    )
