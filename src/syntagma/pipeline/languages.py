"""Choosing a model by the language of a text, and saying so when there is none."""

import re
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from syntagma.classify.language import LanguageIdentifier
from syntagma.core.checks import warn
from syntagma.core.errors import LanguageError, LanguageWarning

SAMPLE = 10_000  # Characters. A document has one language, which its beginning decides.

# The odds, as logarithms, by which another language must lead. Of EWT's and GUM's
# sentences, 1 in 200 reaches the first, and 1 in 2,000 the second.
_LIKELY, CERTAIN = 5.0, 15.0
_TIED = 1.0
_ADDRESS = re.compile(r"[!-~]+")  # ASCII that the identifier passed over, such as a URL.
_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_ROW = re.compile(r":\d+$")
_identifier = cache(LanguageIdentifier)


class LanguagePolicy(NamedTuple):
    """Picks one of `models`. If none fits, it warns and takes the `usual` one, or else refuses."""

    models: Collection[str]
    usual: str | None = None

    def choose(self, text: str, source: str | None = None) -> str:
        sample, identifier = text[:SAMPLE], _identifier()
        best = identifier.identify(sample)
        if best is not None and best == self.usual:
            return best
        odds = identifier.log_odds(sample)
        if not odds and not any(map(str.isalpha, _ADDRESS.sub("", sample))):
            return self.usual or "en"
        if best == "zh" and odds["ja"] > -_LIKELY and _KANA.search(sample):
            best = "ja"
            del odds["zh"]
        if self.usual and odds.get(self.usual, -CERTAIN) > -CERTAIN:
            return self.usual
        nearest = max(self.models, key=lambda code: odds.get(code, -CERTAIN))
        if odds.get(nearest, -CERTAIN) > -_LIKELY:
            return nearest
        common = identifier.log_odds(" ".join(w for w in sample.split() if not w[0].isupper()))
        nearest = max(self.models, key=lambda code: common.get(code, -CERTAIN))
        if nearest in odds and common.get(nearest, -CERTAIN) > -_TIED:  # Names misled it.
            return nearest
        names = identifier.languages
        found = f"looks {names[best]}" if best else "is in a script that no model knows"
        fix = "Train a pipeline for it with `syntagma train pipeline`"
        if self.usual is None:
            cause = f"this text {found}, and models ship only for {', '.join(self.models)}"
            raise LanguageError(cause, at=source, fix=fix)
        cause = f"text that {found} is analysed as {names[self.usual]}"
        fix = f"Give another language or model, or {self.usual} if that is meant"
        warn(LanguageWarning(cause, at=source and _ROW.sub("", source), fix=fix))
        return self.usual
