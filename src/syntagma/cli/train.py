"""`syntagma train`."""

import sys
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from syntagma.cli import options
from syntagma.cli.inputs import Inputs
from syntagma.cli.output import write_all
from syntagma.core.checks import require
from syntagma.core.errors import ArgumentError
from syntagma.core.reading import ending_of, find_files, read_text
from syntagma.core.writing import check_writable

Files = Annotated[list[str] | None, Argument(metavar="FILE...", help="What to learn from.")]
Train = Annotated[list[str] | None, Option(metavar="FILE", help="The same. It may be repeated.")]
Saved = Annotated[str, Option("--output", "-o", metavar="MODEL", help="The file to write.")]
Dev = Annotated[str | None, Option(metavar="FILE", help="Data to score the model on.")]
Seed = Annotated[int, Option(metavar="N", help="Chooses among equally good runs.")]
Language = Annotated[str, Option("--lang", metavar="L", help="Whose rules split the text.")]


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


class Classifier(StrEnum):
    logistic = "logistic"
    svm = "svm"
    naive_bayes = "naive-bayes"
    network = "network"


class Vectors(StrEnum):
    skipgram = "skipgram"
    cbow = "cbow"
    ppmi = "ppmi"


class System(StrEnum):
    arc_eager = "arc-eager"
    arc_standard = "arc-standard"
    swap = "swap"


TaggerMethod = Annotated[Tagger, Option(case_sensitive=False)]


def say(line: object) -> None:
    print(line, file=sys.stderr, flush=True)


def sources(
    files: list[str] | None, train: list[str] | None, output: str, dev: str | None
) -> list[str]:
    """Check all the paths before any work is done."""
    if not (paths := [*(files or ()), *(train or ())]):
        raise ArgumentError("there is nothing to learn from", fix="Name a file, or - for stdin")
    check_writable(output, find_files([*paths, *filter(None, [dev])]))
    return paths


def finish(model: Any, output: str, dev: str | None = None, **reading: Any) -> None:
    model.save(output)
    say(f"Wrote {output}. Use it with: syntagma analyze FILE --model {output}")
    if dev:
        from syntagma.cli import scoring

        write_all([scoring.of_saved(output, [dev], options.Reading(**reading)).text()], None)


def pipeline(
    output: Saved,
    files: Files = None,
    train: Train = None,
    dev: Annotated[
        str | None, Option(metavar="FILE", help="A treebank to score after each epoch.")
    ] = None,
    lang: Annotated[
        str | None, Option(metavar="L", help="Its language. [default: by its common words]")
    ] = None,
    epochs: Annotated[int, Option(metavar="N", help="Passes over the data.")] = 30,
    seed: Seed = 0,
    encoding: options.Encoding = None,
) -> None:
    """Train a pipeline on a UD treebank. Run it again to go on after an interruption.

    \b
    Example:
      syntagma train pipeline fr-train.conllu --dev fr-dev.conllu -o fr.model
    """
    paths = sources(files, train, output, dev)
    require("train", "torch", "onnx")
    from syntagma.pipeline import Pipeline

    checkpoint = Path(f"{output}.checkpoint")
    trained = Pipeline.train(
        options.read_treebanks(paths, encoding),
        dev=options.read_treebank(dev, encoding) if dev else None,
        lang=lang,
        epochs=epochs,
        seed=seed,
        checkpoint=checkpoint,
        report=say,
    )
    finish(trained, output)
    checkpoint.unlink()


def dependency(
    output: Saved,
    files: Files = None,
    train: Train = None,
    dev: Dev = None,
    system: Annotated[System, Option(case_sensitive=False)] = System.arc_eager,
    features: Annotated[
        str | None, Option(metavar="FILE", help="Your own feature model, a feature a line.")
    ] = None,
    tag: Annotated[
        str | None, Option(metavar="COLUMN", help="upos or xpos. [default: upos, if there is one]")
    ] = None,
    epochs: Annotated[int, Option(metavar="N", help="Passes over the data.")] = 10,
    seed: Seed = 0,
    encoding: options.Encoding = None,
) -> None:
    """Train a transition-based dependency parser on a treebank in CoNLL-U or Malt-TAB.

    Run it again to go on after an interruption.

    \b
    Example:
      syntagma train dependency train.conllu --dev dev.conllu -o my.parser
    """
    from syntagma.parse import TransitionParser

    paths = sources(files, train, output, dev)
    check_writable(output, find_files([features] if features else []))
    if dev and dev != "-":  # A fault in it should not wait for training.
        options.read_treebanks([dev], encoding)
    checkpoint = Path(f"{output}.checkpoint")
    parser = TransitionParser.train(
        options.read_treebanks(paths, encoding),
        system=system.value,
        features=read_text(features) if features else None,
        tag=tag and tag.lower(),
        epochs=epochs,
        seed=seed,
        checkpoint=checkpoint,
        report=say,
    )
    finish(parser, output, dev, encoding=encoding)
    checkpoint.unlink()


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


def classifier(
    output: Saved,
    files: Files = None,
    train: Train = None,
    dev: Dev = None,
    method: Annotated[Classifier, Option(case_sensitive=False)] = Classifier.svm,
    column: options.Column = None,
    label: options.Label = None,
    lang: Language = "en",
    seed: Seed = 0,
    encoding: options.Encoding = None,
) -> None:
    """Train a text classifier on a table of texts and labels, or on a folder for each class.

    \b
    Example:
      syntagma train classifier reviews.csv --label stars -o my.classifier
    """
    paths = sources(files, train, output, dev)
    from syntagma.classify import TextClassifier
    from syntagma.corpus import read_labelled

    reading: Any = {"column": column, "label": label, "encoding": encoding}
    pairs = read_labelled(*paths, **reading)
    model = TextClassifier.train(pairs, model=method.name, language=lang, seed=seed, report=say)
    finish(model, output, dev, **reading)


def lm(
    output: Saved,
    files: Files = None,
    train: Train = None,
    dev: Dev = None,
    order: Annotated[int, Option(metavar="N", help="The length of the n-grams.")] = 3,
    smoothing: Annotated[
        str, Option(metavar="NAME", help="Such as kneser-ney, witten-bell, laplace or mle.")
    ] = "modified-kneser-ney",
    characters: Annotated[bool, Option("--characters", help="Model them, not words.")] = False,
    min_count: Annotated[int, Option(metavar="N", help="Rarer words are unknown.")] = 1,
    lang: Language = "en",
    lines: options.Lines = False,
    pretokenized: options.Pretokenized = False,
    column: options.Column = None,
    encoding: options.Encoding = None,
) -> None:
    """Train an n-gram language model on text. A name that ends in .arpa gets that format.

    \b
    Example:
      syntagma train lm corpus/ --order 4 --dev held-out.txt -o my.lm
    """
    inputs = Inputs(sources(files, train, output, dev), output)
    from syntagma.lm import LanguageModel

    reading = options.Reading(column, encoding, lang, lines, pretokenized)
    unit = "character" if characters else "word"
    with inputs.reading(hidden=False) as watching:
        sentences = reading.sentences(inputs.paths, unit, progress=watching["progress"])
        model = LanguageModel.train(
            sentences, order=order, smoothing=smoothing, unit=unit, min_count=min_count, report=say
        )
    if ending_of(output) == "arpa":
        model.to_arpa(output)
        say(f"Wrote {output}.")
    else:
        finish(model, output)
    if dev:
        from syntagma.cli import scoring

        write_all([scoring.of_language_model(model, [dev], reading).text()], None)


def vectors(
    output: Saved,
    files: Files = None,
    train: Train = None,
    method: Annotated[Vectors, Option(case_sensitive=False)] = Vectors.skipgram,
    dimensions: Annotated[int, Option(metavar="N")] = 100,
    window: Annotated[int, Option(metavar="N", help="Words on each side.")] = 5,
    min_count: Annotated[int | None, Option(metavar="N", help="Leave out rarer words.")] = None,
    epochs: Annotated[int | None, Option(metavar="N", help="Passes over the text.")] = None,
    threads: options.Threads = 1,
    seed: Seed = 0,
    lang: Language = "en",
    pretokenized: options.Pretokenized = False,
    column: options.Column = None,
    encoding: options.Encoding = None,
) -> None:
    """Train word vectors on text. A name that ends in .vec, .txt or .bin gets word2vec's format.

    \b
    Example:
      syntagma train vectors corpus/ --dimensions 200 -o my.vectors
    """
    inputs = Inputs(sources(files, train, output, None), output)
    from syntagma.vectors import WordVectors

    reading = options.Reading(column, encoding, lang, pretokenized=pretokenized)
    sizes: Any = {"dimensions": dimensions, "window": window, "min_count": min_count}
    with inputs.reading(hidden=False) as watching:
        sentences = reading.sentences(inputs.paths, progress=watching["progress"])
        model = WordVectors.train(
            sentences,
            method=method.value,
            epochs=epochs,
            threads=threads,
            seed=seed,
            report=say,
            **sizes,
        )
    (model.write if ending_of(output) in options.VECTOR_ENDINGS else model.save)(output)
    say(f"Wrote {output}: {len(model):,} words.")


def topics(
    output: Saved,
    files: Files = None,
    train: Train = None,
    count: Annotated[int, Option("--topics", "-k", metavar="N", help="How many to find.")] = 10,
    seed: Seed = 0,
    lang: Language = "en",
    lines: options.Lines = False,
    column: options.Column = None,
    encoding: options.Encoding = None,
) -> None:
    """Find the topics of some documents: files, the rows of a table, or lines.

    \b
    Example:
      syntagma train topics articles/ --topics 20 -o my.topics
    """
    inputs = Inputs(sources(files, train, output, None), output)
    from syntagma.vectors import LDA

    with inputs.reading(hidden=False) as watching:
        reading = options.Reading(column, encoding, lang, lines)
        texts = [text for _, text in reading.texts(inputs.paths, progress=watching["progress"])]
    if len(texts) == 1:
        fix = "Name more files or, if each line is a document, add --lines"
        raise ArgumentError("topics are found by comparing documents, and there is one", fix=fix)
    model = LDA.train(texts, topics=count, seed=seed, language=lang, report=say)
    finish(model, output)
    write_all([f"{model.topics()!r}\n"], None)
