"""`syntagma train tagger` and `chunker`."""

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Any

from syntagma.cli import options
from syntagma.cli.output import say
from syntagma.cli.signatures import Option
from syntagma.cli.train.shared import Dev, Files, Saved, Seed, Train, finish, sources


class Tagger(StrEnum):
    perceptron = "perceptron"
    crf = "crf"
    maxent = "maxent"
    hmm = "hmm"
    tnt = "tnt"
    brill = "brill"
    trigram = "trigram"
    bigram = "bigram"
    unigram = "unigram"


TaggerMethod = Annotated[Tagger, Option()]


def _maker(method: Tagger) -> Callable[..., Any]:
    from syntagma import tag
    from syntagma.tag import recipes

    makers: dict[str, Callable[..., Any]] = {
        "perceptron": tag.PerceptronTagger,
        "crf": tag.CRFTagger,
        "maxent": tag.MaxentTagger,
        "hmm": tag.HiddenMarkovModelTagger,
        "tnt": tag.TnT,
    }
    return makers.get(method) or getattr(recipes, method)


def tagger(
    output: Saved,
    files: Files = None,
    train: Train = None,
    dev: Dev = None,
    method: TaggerMethod = Tagger.perceptron,
    tag: options.Tag = None,
    seed: Seed = 0,
    encoding: options.Encoding = None,
) -> None:
    """Train a tagger on CoNLL-U, on a word and its tag a line, or on sentences of word/TAG.

    \b
    Example:
      syntagma train tagger train.conllu --tag xpos --dev dev.conllu -o my.tagger
    """
    paths = sources(files, train, output, dev)
    from syntagma.corpus import read_tagged
    from syntagma.tag.inner import trained

    sentences = read_tagged(*paths, tag=tag, encoding=encoding)
    say(f"Read {sum(map(len, sentences)):,} words in {len(sentences):,} sentences")
    finish(trained(_maker(method), sentences, seed, say), output, dev, tag=tag, encoding=encoding)


def chunker(
    output: Saved,
    files: Files = None,
    train: Train = None,
    dev: Dev = None,
    method: TaggerMethod = Tagger.perceptron,
    tag: options.Tag = None,
    seed: Seed = 0,
    encoding: options.Encoding = None,
) -> None:
    """Train a chunker or an entity recogniser on columns with IOB tags.

    \b
    Example:
      syntagma train chunker entities.conll -o my.chunker
    """
    paths = sources(files, train, output, dev)
    from syntagma.chunk import EntityRecognizer, TaggerChunker
    from syntagma.corpus import read_chunked

    sentences = read_chunked(*paths, tag=tag, encoding=encoding)
    say(f"Read {sum(map(len, sentences)):,} words in {len(sentences):,} sentences")
    settings: Any = {"tagger": _maker(method), "seed": seed, "report": say}
    if all(pos for sentence in sentences for _, pos, _ in sentence):
        model = TaggerChunker.train(sentences, tag_words=True, **settings)
    else:
        model = EntityRecognizer.train(([row[::2] for row in s] for s in sentences), **settings)
    finish(model, output, dev, tag=tag, encoding=encoding)
