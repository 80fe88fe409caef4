"""Part-of-speech tags for tokens, from the pipeline's model."""

from collections.abc import Iterable

from syntagma.core.checks import check_tokens
from syntagma.core.errors import ArgumentError
from syntagma.neural.annotator import shipped_annotator
from syntagma.tagsets import UNIVERSAL_OF_UPOS, penn_tag, universal_tag

Tagged = list[tuple[str, str]]


def pos_tag(tokens: Iterable[str], tagset: str | None = None, lang: str = "eng") -> Tagged:
    """Return each token with its tag: a Penn Treebank one, or as `tagset` says.

    `"universal"` gives NLTK's twelve coarse tags, and `"upos"` those of Universal Dependencies.
    In another language than English, the default tags are its treebank's own.

    >>> pos_tag(["Close", "the", "window", "."])
    [('Close', 'VB'), ('the', 'DT'), ('window', 'NN'), ('.', '.')]
    """
    return pos_tag_sents([tokens], tagset, lang)[0]


def pos_tag_sents(
    sentences: Iterable[Iterable[str]], tagset: str | None = None, lang: str = "eng"
) -> list[Tagged]:
    """Tag each of many sentences. This is faster than a call of `pos_tag` for each."""
    if tagset not in (None, "universal", "upos"):
        raise ArgumentError(f"there is no tagset {tagset!r}", fix="Use None, 'universal' or 'upos'")
    listed = [check_tokens(sentence) for sentence in sentences]
    annotator = shipped_annotator(lang)
    columns = annotator.annotate_tokens(listed, ["tags"])
    if tagset == "upos":
        tags = iter(columns.strings("upos"))
    elif annotator.model.description.language == "en":
        paired = _with_quotes_paired(listed, columns.strings("xpos"))
        tags = map(penn_tag, columns.words.forms.strings(), paired)
        tags = map(universal_tag, tags) if tagset else tags
    elif tagset:
        tags = map(UNIVERSAL_OF_UPOS.__getitem__, columns.strings("upos"))
    else:
        tags = iter(columns.strings("xpos"))
    return [list(zip(sentence, tags, strict=False)) for sentence in listed]


def _with_quotes_paired(sentences: list[list[str]], tags: list[str]) -> list[str]:
    """Tokens do not show which side of a straight quote had the space, but quotes come in pairs."""
    first = 0
    for sentence in sentences:
        if '"' in sentence and sentence.count('"') % 2 == 0:
            quotes = [first + i for i, token in enumerate(sentence) if token == '"']
            for number, position in enumerate(quotes):
                tags[position] = "''" if number % 2 else "``"
        first += len(sentence)
    return tags
