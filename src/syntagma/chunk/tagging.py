"""Any tagger as a chunker: it learns each token's place in its chunk."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self

from syntagma.chunk.api import ChunkParserI
from syntagma.chunk.examples import Example, read_examples
from syntagma.chunk.util import read_chunks, tree_of
from syntagma.core import container
from syntagma.core.checks import check_tokens
from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.core.writing import StrPath
from syntagma.tag.api import Report, Shelf, TaggerI, restored, stored
from syntagma.tag.inner import check_tagger, trained
from syntagma.tag.linear import FeatureTagger
from syntagma.tag.perceptron import PerceptronTagger
from syntagma.tag.util import Tagged, check_sentence
from syntagma.tagsets import Chunk, chunks_to_iob
from syntagma.tree import Tree

_READS = ("tokens", "words", "tags")
_MANY = 5_000  # Chunks. With fewer, the further tags of BIOES are too rare to learn.


class OnTagger:
    """A model that is a tagger and a few settings, which are its other attributes."""

    _KIND: ClassVar[str]

    def __init__(self, tagger: TaggerI) -> None:
        self.tagger = check_tagger(tagger, "tagger")

    def save(self, path: StrPath) -> None:
        shelf = Shelf()
        settings = {
            name: stored(value, shelf) if name.endswith("tagger") else value
            for name, value in vars(self).items()
            if name[0] != "_" and value is not None
        }
        container.save(path, self._KIND, 1, settings, shelf)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, cls._KIND, 1) as (data, arrays):
            inner = (name for name in data if name.endswith("tagger"))
            return cls(**data | {name: restored(data[name], Shelf(arrays)) for name in inner})

    def __repr__(self) -> str:
        return f"<{type(self).__name__} on {self.tagger!r}>"


def weighs_features(maker: Any) -> bool:
    owner = getattr(maker, "__self__", maker)
    return issubclass(owner if isinstance(owner, type) else type(owner), FeatureTagger)


def labelled(examples: Sequence[Example], marks_ends: bool) -> list[Tagged]:
    """Give the tokens IOB tags, or BIOES tags, which suit taggers that weigh features."""
    marks_ends = marks_ends and sum(len(chunks) for _, chunks in examples) >= _MANY
    sentences = []
    for tokens, chunks in examples:
        tags = chunks_to_iob(chunks, len(tokens))
        for start, stop, label in chunks if marks_ends else ():
            tags[stop - 1] = f"{'E' if stop - start > 1 else 'S'}-{label}"
        sentences.append(list(zip(tokens, tags, strict=True)))
    return sentences


def check_has_chunks(examples: Sequence[Example], what: str) -> None:
    if not any(chunks for _, chunks in examples):
        raise ArgumentError(f"the data has no {what}, so there is nothing to learn")


class TaggerChunker(OnTagger, ChunkParserI):
    """Chunks with a tagger that gives IOB tags. It `reads` whole `tokens`, `words` or `tags`.

    >>> rows = [("a", "DT", "B-NP"), ("dog", "NN", "I-NP"), ("ran", "VBD", "O")]
    >>> print(TaggerChunker.train([rows]).parse([("a", "DT"), ("cat", "NN"), ("sat", "VBD")]))
    (S (NP a/DT cat/NN) sat/VBD)
    """

    _KIND = "chunker"

    def __init__(
        self, tagger: TaggerI, *, reads: str = "tokens", word_tagger: TaggerI | None = None
    ) -> None:
        super().__init__(tagger)
        self.reads, self.word_tagger = _check_reads(reads), word_tagger

    @classmethod
    def train(
        cls,
        data: Iterable[Any],
        *,
        tagger: Any = PerceptronTagger,
        reads: str | None = None,
        tag_words: bool = False,
        seed: int = 0,
        report: Report = None,
    ) -> Self:
        """Learn from chunk trees, or from sentences of (word, tag, IOB tag) or (word, IOB tag).

        `tagger` is a class, or a function from tagged sentences to a tagger. By default a tagger
        that weighs features reads whole tokens, and any other reads their tags. With `tag_words`,
        a `word_tagger` learns the data's parts of speech, so that plain words can be chunked too.
        """
        examples = read_examples(data)
        check_has_chunks(examples, "chunks")

        def fitted(reads: str, marks_ends: bool) -> TaggerI:
            seen = [
                Example(columns(tokens, reads, f"sentence {number}, "), chunks)
                for number, (tokens, chunks) in enumerate(examples, 1)
            ]
            return trained(tagger, labelled(seen, marks_ends), seed, report)

        if reads is None and isinstance(next(e for e in examples if e.tokens).tokens[0], str):
            reads = "words"
        if reads is not None or weighs_features(tagger):
            reads = _check_reads(reads or "tokens")
            model = cls(fitted(reads, weighs_features(tagger)), reads=reads)
        else:
            first = fitted("tags", False)  # Only this shows what kind of tagger a function makes.
            model = (
                cls(fitted("tokens", True)) if weighs_features(first) else cls(first, reads="tags")
            )
        if tag_words and model.reads != "words":
            pairs = [[token[:2] for token in tokens] for tokens, _ in examples]
            model.word_tagger = trained(PerceptronTagger, pairs, seed, report)
        return model

    def chunks(self, tokens: Iterable[Any]) -> list[Chunk]:
        """Return the start, the stop and the label of each chunk."""
        listed = check_sentence(tokens)
        if self.word_tagger and listed and isinstance(listed[0], str):
            listed = self.word_tagger.tag(listed)
        tagged = self.tagger.tag(columns(listed, self.reads))
        return read_chunks([tag for _, tag in tagged])

    def parse(self, tokens: Iterable[Any]) -> Tree:
        listed = check_sentence(tokens)
        return tree_of("S", listed, self.chunks(listed))


def _check_reads(reads: str) -> str:
    if reads not in _READS:
        raise ArgumentError(f"a chunker cannot read {reads!r}", fix=choices(str(reads), _READS))
    return reads


def columns(tokens: list[Any], reads: str, place: str = "") -> list[Any]:
    """Return what the tagger reads of each token."""
    if reads == "words":
        return check_tokens(token[0] if isinstance(token, tuple) else token for token in tokens)
    for number, token in enumerate(tokens, 1):
        if type(token) is not tuple or len(token) < 2:
            if isinstance(token, list) and not isinstance(token, Tree) and len(token) > 1:
                continue
            cause, at = f"expected (word, tag), but got {token!r:.60}", f"{place}token {number}"
            raise ArgumentTypeError(cause, at=at, fix="Call pos_tag on the tokens first")
    return [token[1] for token in tokens] if reads == "tags" else [*map(tuple, tokens)]
