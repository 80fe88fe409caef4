"""`syntagma train`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from syntagma.cli import options
from syntagma.core.checks import require
from syntagma.core.reading import find_files
from syntagma.core.writing import check_writable


def pipeline(
    train: Annotated[
        list[str], Option(metavar="FILE", help="A CoNLL-U treebank. Repeat it to add others.")
    ],
    output: Annotated[str, Option("--output", "-o", metavar="MODEL", help="The file to write.")],
    dev: Annotated[
        str | None, Option(metavar="FILE", help="A treebank to score after each epoch.")
    ] = None,
    lang: Annotated[
        str | None, Option(metavar="L", help="Its language. [default: by its common words]")
    ] = None,
    epochs: Annotated[int, Option(metavar="N", help="Passes over the data.")] = 30,
    seed: Annotated[int, Option(metavar="N", help="Chooses among equally good runs.")] = 0,
    encoding: options.Encoding = None,
) -> None:
    """Train a pipeline on a UD treebank. Run it again to go on after an interruption.

    \b
    Example:
      syntagma train pipeline --train fr-train.conllu --dev fr-dev.conllu -o fr.model
    """
    check_writable(output, find_files([*train, *filter(None, [dev])]))
    require("train", "torch", "onnx")
    from syntagma.pipeline import Pipeline

    checkpoint = Path(f"{output}.checkpoint")
    trained = Pipeline.train(
        options.read_treebanks(train, encoding),
        dev=options.read_treebank(dev, encoding) if dev else None,
        lang=lang,
        epochs=epochs,
        seed=seed,
        checkpoint=checkpoint,
        report=lambda report: print(report, file=sys.stderr),
    )
    trained.save(output)
    checkpoint.unlink()
    print(f"Wrote {output}. Use it with: syntagma analyze FILE --model {output}", file=sys.stderr)
