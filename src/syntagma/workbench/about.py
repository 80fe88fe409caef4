"""What this server has to offer."""

from functools import cache

import syntagma
from syntagma.workbench import analysis, grammars, limits, words
from syntagma.workbench.messages import Record


class Limits(Record):
    characters: int
    body_bytes: int
    upload_bytes: int
    memory_bytes: int
    seconds: float


class Info(Record):
    version: str
    languages: dict[str, list[str]]
    """The layers of each shipped language."""
    wordnet: bool
    algorithms: dict[str, list[str]]
    """For each kind of grammar. The first is its default."""
    limits: Limits


@cache
def _languages() -> dict[str, list[str]]:
    return {lang: analysis.layers_of(lang) for lang in analysis.LANGUAGES}


def info(seconds: float, memory: int) -> Info:
    """List the languages, layers, algorithms and limits."""
    return Info(
        version=syntagma.__version__,
        languages=_languages(),
        wordnet=words.has_wordnet(),
        algorithms=grammars.ALGORITHMS_BY_KIND,
        limits=Limits(
            characters=limits.TEXT,
            body_bytes=limits.BODY,
            upload_bytes=limits.UPLOAD,
            memory_bytes=memory,
            seconds=seconds,
        ),
    )
