"""Tokenizing social media."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator

from syntagma.core.checks import check_text
from syntagma.tokenize._kernels.source import Source
from syntagma.tokenize._kernels.words import Style, word_rows, words
from syntagma.tokenize.api import Offsets, Tokenizer, offsets
from syntagma.tokenize.languages import rules

_LEXICON = rules("english")[0]
_ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});"
_ENTITIES = re.compile(_ENTITY)
# Numbers and URLs match so as to be left alone: 10000 is not an emphatic 1000.
_ENTITIES_AND_REPEATS = re.compile(
    rf"{_ENTITY}|(?P<url>://\S*|www\.\S*)|(?P<unit>\D)(?P=unit){{3,}}"
)


class TweetTokenizer(Tokenizer):
    """Keeps contractions, handles, hashtags, emoticons and phone numbers whole.

    HTML entities are decoded. The offsets of a token that was rewritten are those of its source.

    >>> TweetTokenizer(strip_handles=True, reduce_len=True).tokenize("@kim It's sooooo #good :-)")
    ["It's", 'sooo', '#good', ':-)']
    """

    def __init__(
        self,
        preserve_case: bool = True,
        reduce_len: bool = False,
        strip_handles: bool = False,
        match_phone_numbers: bool = True,
    ) -> None:
        self.preserve_case, self.reduce_len = preserve_case, reduce_len
        self.strip_handles, self.match_phone_numbers = strip_handles, match_phone_numbers
        self._style = int(Style.CASUAL) | (int(Style.PHONES) if match_phone_numbers else 0)
        self._rewrites = _ENTITIES_AND_REPEATS if reduce_len else _ENTITIES

    def tokenize(self, text: str) -> list[str]:
        if type(text) is not str:
            text = check_text(text)
        if self.reduce_len or "&" in text:
            text = self._rewrites.sub(_rewritten, text)
        tokens = words(text, _LEXICON, self._style)
        if self.strip_handles:
            tokens = [token for token in tokens if not _is_handle(token)]
        if self.preserve_case:
            return tokens
        # Emoticons and the paths of URLs mean something else in lower case.
        return [token if token[0] in ":;=" or "://" in token else token.lower() for token in tokens]

    def span_tokenize(self, text: str) -> Iterator[Offsets]:
        text, positions, shifts = check_text(text), [0], [0]
        for match in self._rewrites.finditer(text):
            shifts.append(shifts[-1] + len(match[0]) - len(_rewritten(match)))
            positions.append(match.end() - shifts[-1])
        plain = self._rewrites.sub(_rewritten, text)
        return (
            (
                start + shifts[bisect_right(positions, start) - 1],
                end + shifts[bisect_right(positions, end) - 1],
            )
            for start, end in offsets(word_rows(Source(plain, _LEXICON), self._style))
            if not (self.strip_handles and _is_handle(plain[start:end]))
        )


def _rewritten(match: re.Match[str]) -> str:
    if match.lastgroup == "unit":
        return match["unit"] * 3
    return match[0] if match.lastgroup == "url" else html.unescape(match[0])


def _is_handle(token: str) -> bool:
    return token[0] == "@" and len(token) > 1


def casual_tokenize(
    text: str,
    preserve_case: bool = True,
    reduce_len: bool = False,
    strip_handles: bool = False,
    match_phone_numbers: bool = True,
) -> list[str]:
    """Return the tokens that a `TweetTokenizer` with these settings finds."""
    return TweetTokenizer(preserve_case, reduce_len, strip_handles, match_phone_numbers).tokenize(
        text
    )
