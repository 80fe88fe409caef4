"""`syntagma train classifier`, `lm`, `vectors` and `topics`."""

from enum import StrEnum
from typing import Annotated, Any

from syntagma.cli import options
from syntagma.cli.inputs import Inputs
from syntagma.cli.output import say, write_all
from syntagma.cli.reading import Reading
from syntagma.cli.signatures import Option
from syntagma.cli.train.shared import Dev, Files, Language, Saved, Seed, Train, finish, sources
from syntagma.core.errors import ArgumentError
from syntagma.core.reading import ending_of

_Language = Annotated[str, options.language("The language of the texts.")]


class Classifier(StrEnum):
    logistic = "logistic"
    svm = "svm"
    naive_bayes = "naive-bayes"
    network = "network"


class Vectors(StrEnum):
    skipgram = "skipgram"
    cbow = "cbow"
    ppmi = "ppmi"


def classifier(
    output: Saved,
    files: Files = None,
    train: Train = None,
    dev: Dev = None,
    method: Annotated[Classifier, Option()] = Classifier.svm,
    column: options.Column = None,
    label: options.Label = None,
    lang: _Language = "en",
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
    lang: Language = None,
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

    reading = Reading(encoding, lang, column, lines, pretokenized)
    unit = "character" if characters else "word"
    with inputs.reading() as watching:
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
    method: Annotated[Vectors, Option()] = Vectors.skipgram,
    dimensions: Annotated[int, Option(metavar="N")] = 100,
    window: Annotated[int, Option(metavar="N", help="Words on each side.")] = 5,
    min_count: Annotated[int | None, Option(metavar="N", help="Leave out rarer words.")] = None,
    epochs: Annotated[int | None, Option(metavar="N", help="Passes over the text.")] = None,
    threads: options.Threads = 1,
    seed: Seed = 0,
    lang: Language = None,
    pretokenized: options.Pretokenized = False,
    column: options.Column = None,
    encoding: options.Encoding = None,
) -> None:
    """Train word vectors on text. A name that ends in .vec, .txt or .bin gets word2vec's format.

    \b
    Example:
      syntagma train vectors corpus/ --dimensions 200 -o my.vectors
    """
    inputs = Inputs(sources(files, train, output), output)
    from syntagma.vectors import WordVectors

    reading = Reading(encoding, lang, column, pretokenized=pretokenized)
    sizes: Any = {"dimensions": dimensions, "window": window, "min_count": min_count}
    with inputs.reading() as watching:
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
    lang: _Language = "en",
    lines: options.Lines = False,
    column: options.Column = None,
    encoding: options.Encoding = None,
) -> None:
    """Find the topics of some documents: files, the rows of a table, or lines.

    \b
    Example:
      syntagma train topics articles/ --topics 20 -o my.topics
    """
    inputs = Inputs(sources(files, train, output), output)
    from syntagma.vectors import LDA

    with inputs.reading() as watching:
        reading = Reading(encoding, lang, column, lines)
        texts = [text for _, text in reading.texts(inputs.paths, progress=watching["progress"])]
    if len(texts) == 1:
        fix = "Name more files or, if each line is a document, add --lines"
        raise ArgumentError("topics are found by comparing documents, and there is one", fix=fix)
    model = LDA.train(texts, topics=count, seed=seed, language=lang, report=say)
    finish(model, output)
    write_all([f"{model.topics()!r}\n"], None)
