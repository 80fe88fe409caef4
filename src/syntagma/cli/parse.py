"""`syntagma parse`."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from syntagma.cli import options
from syntagma.cli.output import write_all
from syntagma.cli.signatures import Argument, Option, as_text
from syntagma.core.errors import ArgumentError
from syntagma.core.reading import STANDARD_INPUT, read_text
from syntagma.core.writing import check_writable

_ALGORITHMS = """left-corner, top-down, bottom-up, earley, cky, recursive-descent, shift-reduce,
lr0, slr, lalr, glr or rtn; for a PCFG, also inside or viterbi."""


class Format(StrEnum):
    text = "text"
    jsonl = "jsonl"
    html = "html"
    svg = "svg"


def parse(
    grammar: Annotated[
        str,
        Argument(
            metavar="GRAMMAR",
            help="A .cfg, .pcfg, .fcfg, .dep, .rtn, .ccg, .mcfg or .tag file, or a trained parser.",
        ),
    ],
    sentences: Annotated[
        list[str] | None, Argument(metavar="SENTENCE...", help="In quotes; or one a line on stdin.")
    ] = None,
    algorithm: Annotated[str | None, Option(metavar="NAME", help=_ALGORITHMS)] = None,
    count: Annotated[bool, Option("--count", help="Print only the number of parses.")] = False,
    best: Annotated[
        int | None, Option(metavar="K", min=1, help="Print up to K trees. [default: 10]")
    ] = None,
    steps: Annotated[bool, Option("--steps", help="Show the algorithm's work first.")] = False,
    svg: Annotated[bool, Option("--svg", help="Draw the trees, as one SVG picture.")] = False,
    lint: Annotated[bool, Option("--lint", help="Check the grammar, and parse nothing.")] = False,
    normalize: Annotated[
        bool, Option("--normalize", help="Scale the weights to sum to one.")
    ] = False,
    form: Annotated[Format | None, options.TEXT_FORMAT] = None,
    encoding: options.Encoding = None,
    output: options.Output = None,
) -> None:
    """Parse sentences with your own grammar, or learn why they fail.

    \b
    Examples:
      syntagma parse english.cfg "I saw a bird on the roof"
      syntagma parse english.cfg "I saw a bird" --algorithm earley --steps
      syntagma parse english.cfg "I saw a bird" --svg -o tree.svg
    """
    from syntagma import data
    from syntagma.cli import saved
    from syntagma.cli.parses import Run
    from syntagma.parse import parser_for
    from syntagma.tree.tree import trees_svg

    texts = list(sentences or [])
    if svg and output is None and texts and texts[-1].endswith(".svg"):  # As in `--svg tree.svg`.
        output = texts.pop()
    texts = [*map(as_text, texts)]
    form = form or (Format.svg if svg else Format(options.format_of(output, Format, "text")))
    if form == Format.svg and (count or steps):
        raise ArgumentError("a picture shows only trees", fix="Leave out --count and --steps")
    if svg and options.format_of(output, Format, "svg") != "svg":
        raise ArgumentError("the picture is SVG", at=output, fix="End the name in .svg")
    path = data.find(grammar)
    if output is not None:
        check_writable(output, [str(path), *([] if texts else [STANDARD_INPUT])])
    if saved.is_model(str(path)):
        if algorithm or count or lint or normalize or (steps and form != Format.text):
            raise ArgumentError("a trained parser takes only --best and, for text, --steps")
        write_all(_by_model(str(path), _or_input(texts, encoding), best or 1, steps, form), output)
        return
    rules = _read(read_text(path, encoding), grammar, lint, normalize)
    if lint:
        findings = rules.lint() if hasattr(rules, "lint") else []
        write_all([f"{finding!r}\n" for finding in findings] or ["No faults found.\n"], output)
        sys.exit(bool(findings))
    run = Run(parser_for(rules, algorithm), best)
    texts = _or_input(texts, encoding)
    if form != Format.svg:
        write = {"text": run.as_text, "html": run.as_html, "jsonl": run.as_json_lines}[form]
        write_all(write(texts, count, steps), output)
    elif trees := [tree for text in texts for tree in run.trees(run.tokens(text))]:
        write_all([trees_svg(trees), "\n"], output)
    if run.failed and not count:
        sys.exit(1)


def _or_input(texts: list[str], encoding: str | None) -> list[str]:
    if not texts and sys.stdin.isatty():
        raise ArgumentError("there is no sentence", fix="Give one in quotes, or pipe some in")
    return texts or list(filter(str.strip, read_text(STANDARD_INPUT, encoding).split("\n")))


def _by_model(path: str, texts: list[str], best: int, steps: bool, form: str) -> Iterator[str]:
    from syntagma.cli import saved
    from syntagma.cli.parses import written_trees
    from syntagma.tokenize import word_tokenize
    from syntagma.tree.tree import trees_svg

    if (kind := saved.kind_of(path)) not in saved.CONSTITUENT_PARSERS:
        raise ArgumentError(f"this is a saved {kind}", at=path, fix="Use analyze --model")
    parser = saved.load(path)
    parses = []
    for text, tokens in zip(texts, map(word_tokenize, texts), strict=True):
        trees = parser.kbest(tokens, best)
        if form == Format.text:
            yield f"{parser.steps(tokens)}\n\n" if steps else ""
            yield from (f"{tree}\n\n" for tree in trees)
        else:
            parses += [(path, text, tree) for tree in trees]
    if form != Format.svg:
        yield from written_trees(parses, form)
    elif parses:
        yield trees_svg(tree for _, _, tree in parses) + "\n"


def _read(text: str, source: str, lint: bool, normalize: bool) -> Any:
    from syntagma.grammar import PCFG, read_grammar
    from syntagma.parse.util import READERS, grammar_from

    kind = Path(source).suffix[1:].lower()
    if kind in (*READERS, "fcfg") or not (lint or normalize):
        return grammar_from(text, source, kind)
    grammar = read_grammar(text, source=source, strict=False)
    return grammar.normalized() if normalize and isinstance(grammar, PCFG) else grammar
