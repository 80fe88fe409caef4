"""`syntagma train translator`."""

from typing import Annotated, Any

from syntagma.cli import options
from syntagma.cli.output import say, write_all
from syntagma.cli.signatures import Option
from syntagma.cli.train.shared import Dev, Files, Saved, Seed, Train, sources
from syntagma.core.reading import find_files, read_text

_SIDE = "language, or its column's heading or number."


def translator(
    output: Saved,
    files: Files = None,
    train: Train = None,
    source: Annotated[str | None, options.source(f"The source's {_SIDE}")] = None,
    target: Annotated[str | None, options.target(f"The target's {_SIDE}")] = None,
    dev: Dev = None,
    monolingual: Annotated[
        list[str] | None, Option(metavar="FILE", help="More target text, a sentence a line.")
    ] = None,
    order: Annotated[int, Option(metavar="N", min=1, help="That of the language model.")] = 4,
    tune: Annotated[bool, Option(help="Tune the weights, if there are 5,000 pairs.")] = True,
    seed: Seed = 0,
    encoding: options.Encoding = None,
) -> None:
    """Train a phrase-based translator on two files with matching lines, or on a table.

    \b
    Examples:
      syntagma train translator train.de train.en -o de-en.model
      syntagma train translator captions.tsv --from de --to en --dev dev.tsv -o de-en.model
    """
    extra = monolingual or []
    paths = sources(files, train, output, dev, *extra)
    from syntagma.classify.language_names import known_code
    from syntagma.cli.scoring import of_translations
    from syntagma.translate import Translator, read_parallel

    reading: Any = {"source": source, "target": target, "encoding": encoding}
    pairs, held_out = read_parallel(*paths, **reading), dev and read_parallel(dev, **reading)
    texts = (read_text(path, encoding) for path in find_files(extra))
    model = Translator.train(
        pairs,
        source=known_code(source or ""),
        target=known_code(target or ""),
        monolingual=[line for text in texts for line in text.split("\n")],
        order=order,
        tune=tune,
        seed=seed,
        report=say,
    )
    model.save(output)
    say(f"Wrote {output}. Use it with: syntagma translate FILE --model {output}")
    if held_out:
        write_all([of_translations(model, held_out).text()], None)
