"""`syntagma parse`."""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from syntagma.cli import options
from syntagma.cli.output import write_all
from syntagma.core.errors import ArgumentError
from syntagma.core.reading import STANDARD_INPUT, read_text
from syntagma.core.writing import check_writable

if TYPE_CHECKING:
    from syntagma.parse import Parser
    from syntagma.tree import Tree

_ALGORITHMS = """left-corner, top-down, bottom-up, earley, cky, recursive-descent, shift-reduce,
lr0, slr, lalr, glr or rtn; for a PCFG, also inside or viterbi."""


def parse(
    grammar: Annotated[
        str,
        Argument(
            metavar="GRAMMAR", help="A .cfg, .pcfg, .fcfg, .dep, .rtn, .ccg, .mcfg or .tag file."
        ),
    ],
    sentences: Annotated[
        list[str] | None, Argument(metavar="SENTENCE...", help="In quotes; or one a line on stdin.")
    ] = None,
    algorithm: Annotated[str | None, Option(metavar="NAME", help=_ALGORITHMS)] = None,
    count: Annotated[bool, Option("--count", help="Print only the number of parses.")] = False,
    best: Annotated[int, Option(metavar="K", min=1, help="Print up to this many trees.")] = 10,
    steps: Annotated[bool, Option("--steps", help="Show the algorithm's work first.")] = False,
    svg: Annotated[bool, Option("--svg", help="Draw the trees, as one SVG picture.")] = False,
    lint: Annotated[bool, Option("--lint", help="Check the grammar, and parse nothing.")] = False,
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
    from syntagma.parse import parser_for
    from syntagma.tree.tree import trees_svg

    texts = list(sentences or [])
    if svg and output is None and texts and texts[-1].endswith(".svg"):  # As in `--svg tree.svg`.
        output = texts.pop()
    svg = svg or (output or "").lower().endswith(".svg")
    if svg and (count or steps):
        raise ArgumentError("a picture shows only trees", fix="Leave out --count and --steps")
    path = data.find(grammar)
    if output is not None:
        check_writable(output, [path, *([] if texts else [STANDARD_INPUT])])
    if lint:
        raise typer.Exit(_lint(read_text(path, encoding), grammar))
    parser = parser_for(data.load(grammar, encoding=encoding), algorithm)
    if not texts and sys.stdin.isatty():
        raise ArgumentError("there is no sentence", fix="Give one in quotes, or pipe some in")
    texts = texts or [
        line for line in read_text(STANDARD_INPUT, encoding).split("\n") if line.strip()
    ]
    run = _Run(parser, best)
    if not svg:
        write_all(run.as_text(texts, count, steps), output)
    elif trees := [tree for text in texts for tree in run.trees(run.tokens(text))]:
        write_all([trees_svg(trees), "\n"], output)
    if run.failed and not count:
        raise typer.Exit(1)


def _lint(text: str, source: str) -> int:
    from syntagma.grammar import lint

    findings = lint(text, source=source)
    write_all([f"{finding!r}\n" for finding in findings] or ["No faults found.\n"], None)
    return 1 if findings else 0


class _Run:
    def __init__(self, parser: "Parser", best: int) -> None:
        self._parser, self._best = parser, best
        self.failed = False

    def tokens(self, text: str) -> list[str]:
        """Split at spaces or, if that leaves fewer unknown words, as `word_tokenize` does."""
        from syntagma.tokenize import word_tokenize, wordpunct_tokenize

        ways = (text.split(), word_tokenize(text), wordpunct_tokenize(text))
        return min(
            ways, key=lambda tokens: sum(token not in self._parser.words for token in tokens)
        )

    def _covers(self, tokens: list[str]) -> bool:
        return all(token in self._parser.words for token in tokens)

    def _fail(self, tokens: list[str]) -> None:
        self.failed = True
        print(self._parser.explain(tokens), file=sys.stderr)

    def trees(self, tokens: list[str]) -> "list[Tree]":
        from syntagma.parse.forest import describe_count

        trees = (
            list(islice(self._parser.parse(tokens), self._best + 1)) if self._covers(tokens) else []
        )
        if not trees:
            self._fail(tokens)
        elif len(trees) > self._best:
            total = describe_count(self._parser.forest(tokens).count())
            print(f"Showing {self._best} of {total}. --best K shows more.", file=sys.stderr)
        return trees[: self._best]

    def as_text(self, texts: list[str], count: bool, steps: bool) -> Iterator[str]:
        for number, tokens in enumerate(map(self.tokens, texts)):
            if number and not count:
                yield "\n"
            if steps and self._covers(tokens):
                yield f"{self._parser.steps(tokens)}\n\n"
            if not count:
                yield from (f"{tree}\n" for tree in self.trees(tokens))
                continue
            total = self._parser.forest(tokens).count() if self._covers(tokens) else 0
            if not total:
                self._fail(tokens)
            yield f"{'infinite' if isinstance(total, float) else total}\n"
