"""From a row of words to written text: a or an, contractions, spaces, capitals and stops."""

import re

from syntagma.nlg.articles import article


class Own(str):
    """A word that the realiser chose, and so may still change. Users' text is never changed."""

    __slots__ = ()


class British(str):
    """A form that Americans spell otherwise."""

    american: str


A, COMMA, NOT, HYPHEN = Own("a"), Own(","), Own("not"), Own("-")

_CLOSING = frozenset([*",;:)]}%”’…", "'s", "n't", "''"])
_OPENING = frozenset("([{“‘$£€#")
_NEGATIVES = {"will": "won't", "can": "can't", "shall": "shan't"} | {
    verb: verb + "n't"
    for verb in "is are was were do does did has have had could should would must".split()
}
_CLITICS = {"am": "'m", "is": "'s", "are": "'re", "will": "'ll", "would": "'d", "have": "'ve"}
_HOSTS = frozenset("I you he she it we they".split())
_ENDED = re.compile(r"[.!?…。！？][\"'”’]?$")
_FIRST = re.compile(r"[\"'“‘(\[]*([^\W\d_][^\s]*)")


def negative(auxiliary: str) -> str | None:
    """Return the contraction of an auxiliary with `not`, if it has one."""
    return _NEGATIVES.get(auxiliary)


def contracted(words: list[str]) -> list[str]:
    result: list[str] = []
    for word, following in zip(words, [*words[1:], COMMA], strict=False):
        last = result[-1] if result else ""
        if word is NOT and type(last) is Own and last in _NEGATIVES:
            result[-1] = _NEGATIVES[last]
        elif type(word) is Own and word in _CLITICS and last in _HOSTS and following is not COMMA:
            keeps = following is NOT and word != "am"
            result[-1:] = [last, word] if keeps else [last + _CLITICS[word]]
        else:
            result.append(word)
    return result


def spaced(words: list[str]) -> str:
    pieces: list[str] = []
    joined, quoting = True, False
    for index, word in enumerate(words):
        if word is A:
            word = article(" ".join(words[index + 1 : index + 3]))
        elif word is COMMA and (not index or "".join(words[index + 1 : index + 2]) in ",.;:!?)"):
            continue
        closes, opens = word in _CLOSING or not word.strip("!?."), word in _OPENING
        if word in ('"', "'"):
            # The quotation may have opened in an earlier sentence.
            quoting = quoting or not "".join(words[index + 1 : index + 3]).strip(".!?)")
            closes, opens, quoting = quoting, not quoting, not quoting
        elif word is HYPHEN or word == "/":
            closes = opens = True
        elif word is NOT and pieces and pieces[-1] == "can":
            closes = True
        pieces += (word,) if joined or closes else (" ", word)
        joined = opens
    return "".join(pieces)


def capitalised(text: str) -> str:
    """Names such as iPhone, and addresses, keep their case."""
    found = _FIRST.match(text)
    if (
        not found
        or not found[1].partition("-")[0].islower()
        or re.search(r"[@/_]|\.\w\w", found[1])
    ):
        return text
    start = found.start(1)
    return text[:start] + text[start].title() + text[start + 1 :]


def as_sentence(text: str, stop: str = ".") -> str:
    ended = _ENDED.search(text[-2:]) and (stop == "." or not text.endswith("."))
    return capitalised(text) + ("" if ended or not text else stop)
