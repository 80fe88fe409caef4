"""`syntagma train pipeline` and `dependency`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from syntagma.cli import options
from syntagma.cli.output import say
from syntagma.cli.reading import read_treebank, read_treebanks
from syntagma.cli.signatures import Option
from syntagma.cli.train.shared import Dev, Epochs, Files, Saved, Seed, Train, finish, sources
from syntagma.core.checks import require
from syntagma.core.reading import read_text


class System(StrEnum):
    arc_eager = "arc-eager"
    arc_standard = "arc-standard"
    swap = "swap"


def pipeline(
    output: Saved,
    files: Files = None,
    train: Train = None,
    dev: Annotated[
        str | None, Option(metavar="FILE", help="A treebank to score after each epoch.")
    ] = None,
    lang: Annotated[str | None, options.language("[default: by its common words]")] = None,
    epochs: Epochs = 30,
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
        read_treebanks(paths, encoding),
        dev=read_treebank(dev, encoding) if dev else None,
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
    system: Annotated[System, Option()] = System.arc_eager,
    features: Annotated[
        str | None, Option(metavar="FILE", help="Your own feature model, a feature a line.")
    ] = None,
    tag: Annotated[
        str | None, Option(metavar="COLUMN", help="upos or xpos. [default: upos, if there is one]")
    ] = None,
    epochs: Epochs = 10,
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

    paths = sources(files, train, output, dev, features)
    if dev and dev != "-":  # A fault in it should not wait for training.
        read_treebanks([dev], encoding)
    checkpoint = Path(f"{output}.checkpoint")
    parser = TransitionParser.train(
        read_treebanks(paths, encoding),
        system=system.value,
        features=read_text(features, encoding) if features else None,
        tag=tag and tag.lower(),
        epochs=epochs,
        seed=seed,
        checkpoint=checkpoint,
        report=say,
    )
    finish(parser, output, dev, encoding=encoding)
    checkpoint.unlink()
