"""Abstractive summaries, by a pretrained model."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from syntagma.core.errors import LanguageError, ModelError
from syntagma.pretrained import Generator, shared
from syntagma.summarize.reading import Language, count_words, sentence_bounds
from syntagma.summarize.results import Writing, joined

MODEL = "facebook/bart-large-cnn"

_MOST_UNSPELLED = 0.02  # Of a text's letters. A few foreign names do no harm.
_USUAL_PIECES, _PIECES_A_WORD = 150, 1.5
_SETTINGS = {"num_beams": "beams"} | {
    key: key for key in ("length_penalty", "no_repeat_ngram_size")
}


def check_spelling(generator: Generator, text: str) -> None:
    """Refuse a text that the model would see as a row of unknown pieces."""
    letters = Counter(filter(str.isalpha, text))
    lacking = Counter({each: letters[each] for each in generator.unspellable("".join(letters))})
    if (share := lacking.total() / (letters.total() or 1)) > _MOST_UNSPELLED:
        shown = " ".join(letter for letter, _ in sorted(lacking.items(), key=_commonest)[:8])
        cause = f"its tokenizer cannot spell {share:.0%} of this text's letters, such as {shown}"
        fix = "Use a model that was made for this language, or one that reads bytes, as BART does"
        raise LanguageError(cause, at=generator.name, fix=fix)


def _commonest(entry: tuple[str, int]) -> tuple[int, str]:
    return -entry[1], entry[0]


def own_settings(generator: Generator) -> dict[str, Any]:
    """Return how the model is asked to summarise, with its `prefix`."""
    usual = {"prefix": "summarize: " if generator.config.get("model_type") == "t5" else ""}
    own = (generator.config.get("task_specific_params") or {}).get("summarization", {})
    return generator.settings | usual | {k: v for k, v in own.items() if v is not None}


def write(
    text: str, language: Language, model: Any, sentences: int | None, words: int | None
) -> tuple[str, list[Writing]]:
    """Summarise each chunk, and then the summaries, until one call or the `words` hold them all."""
    if model is None and language.code not in ("en", "und"):
        cause = f"this text is {language.name}, and the usual model knows only English"
        raise LanguageError(cause, fix="Name a model for it, or use textrank")
    generator = shared(Generator, MODEL if model is None else model)
    if generator.config.get("model_type") == "marian":
        raise ModelError("it only translates", at=generator.name, fix=f"Name one such as {MODEL}")
    check_spelling(generator, text)
    steps: list[Writing] = []
    while text.strip():
        written = list(
            _round(generator, text, language, words, steps[-1].round + 1 if steps else 1)
        )
        steps += written
        before, text = text, joined([each.text for each in written])
        if len(written) == 1 or (words is not None and count_words(text) <= words):
            break
        if len(text) > 0.9 * len(before):
            raise ModelError("it does not shorten this text", at=generator.name)
    parts = _sentences(text, language)[:sentences]
    while words is not None and len(parts) > 1 and sum(map(count_words, parts)) > words:
        parts.pop()
    return joined(parts), steps


def _round(
    generator: Generator, text: str, language: Language, words: int | None, number: int
) -> Iterator[Writing]:
    own = own_settings(generator)
    chunks = generator.chunks(text, prefix=own["prefix"])
    sizes = [*map(generator.count, chunks)]
    most = max(own.get("max_length") or 0, _USUAL_PIECES)
    least = min(own.get("min_length") or 0, min(sizes) // 4)  # Made to say more, it would invent.
    if words is not None:
        share = round(words * max(_PIECES_A_WORD, sum(sizes) / (count_words(text) or 1)))
        least = min(share // (2 * len(chunks)), min(sizes) // 4)
    if len(chunks) > 1:
        most = min(most, generator.window // 4)
    settings = {ours: own[theirs] for theirs, ours in _SETTINGS.items() if theirs in own}
    outputs = generator.generate(
        chunks, prefix=own["prefix"], min_pieces=min(least, most // 2), max_pieces=most, **settings
    )
    for size, output in zip(sizes, outputs, strict=True):
        parts = _sentences(output, language)
        if len(parts) > 1 and generator.count(output) >= most - 3 and parts[-1][-1] not in ".!?。।":
            output = joined(parts[:-1])  # The limit fell within its last sentence.
        yield Writing(number, size, output)


def _sentences(text: str, language: Language) -> list[str]:
    # T5 writes a space before a stop, and no capital after it.
    parts = text.replace(" . ", ".\n\n").removesuffix(" .") + "." * text.endswith(" .")
    found = (parts[start:end] for start, end in sentence_bounds(parts, language))
    return [part[0].upper() + part[1:] if part.split()[0].islower() else part for part in found]
