"""`syntagma parse`."""

import json
import math
import sys
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from syntagma.cli import options
from syntagma.cli.output import say, write_all
from syntagma.cli.signatures import Argument, Option, as_text
from syntagma.core.drawing import PAGE_END, element, escape, page_start, scrolling
from syntagma.core.errors import ArgumentError
from syntagma.core.reading import STANDARD_INPUT, read_text
from syntagma.core.writing import check_writable

if TYPE_CHECKING:
    from syntagma.logic import Expression
    from syntagma.parse import Parser
    from syntagma.tree import Tree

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
    run = _Run(parser_for(rules, algorithm), best)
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
    from syntagma.cli.applying import written_trees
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


def _meanings(tree: "Tree") -> "list[Expression]":
    if not isinstance(tree.label(), dict):
        return []
    from syntagma.sem.scope import meanings_of

    return meanings_of(tree)


class _Run:
    def __init__(self, parser: "Parser", best: int | None) -> None:
        self._parser, self._best = parser, best
        self.failed = False

    def tokens(self, text: str) -> list[str]:
        from syntagma.parse.util import tokens_for

        return tokens_for(self._parser, text)

    def _covers(self, tokens: list[str]) -> bool:
        return all(token in self._parser.words for token in tokens)

    def _fail(self, tokens: list[str]) -> None:
        self.failed = True
        say(self._parser.explain(tokens))

    def trees(self, tokens: list[str]) -> "list[Tree]":
        from syntagma.parse import ViterbiParser
        from syntagma.parse.forest import describe_count

        best, trees = self._best or 10, []
        if self._covers(tokens):
            # Viterbi's own answer is one tree, and the forest has the runners-up.
            wants_more = isinstance(self._parser, ViterbiParser) and (self._best or 1) > 1
            found = self._parser.forest(tokens) if wants_more else self._parser.parse(tokens)
            trees = list(islice(found, best + 1))
        if not trees:
            self._fail(tokens)
        elif len(trees) > best:
            total = describe_count(self._parser.forest(tokens).count())
            say(f"Showing {best} of {total}. --best K shows more.")
        return trees[:best]

    def count(self, tokens: list[str]) -> int | str:
        total = self._parser.forest(tokens).count() if self._covers(tokens) else 0
        return "infinite" if isinstance(total, float) else total

    def as_text(self, texts: list[str], count: bool, steps: bool) -> Iterator[str]:
        for number, tokens in enumerate(map(self.tokens, texts)):
            if number and not count:
                yield "\n"
            if steps and self._covers(tokens):
                yield f"{self._parser.steps(tokens)}\n\n"
            if not count:
                for tree in self.trees(tokens):
                    yield f"{tree}\n"
                    yield from (f"Meaning: {meaning}\n" for meaning in _meanings(tree))
                continue
            if not (total := self.count(tokens)):
                self._fail(tokens)
            yield f"{total}\n"

    def as_html(self, texts: list[str], count: bool, steps: bool) -> Iterator[str]:
        yield page_start("Parses")
        for tokens in map(self.tokens, texts):
            yield element("h2", escape(" ".join(tokens)))
            yield self._parser.explain(tokens)._repr_html_()
            for tree in [] if count else self.trees(tokens):
                yield scrolling(tree.to_svg())
                yield from (scrolling(meaning.to_svg()) for meaning in _meanings(tree))
            if steps and self._covers(tokens):
                yield self._parser.steps(tokens).to_html()
        yield PAGE_END

    def as_json_lines(self, texts: list[str], count: bool, steps: bool) -> Iterator[str]:
        for tokens in map(self.tokens, texts):
            record: dict[str, Any] = {"tokens": tokens, "count": self.count(tokens)}
            if not count:
                trees = self.trees(tokens)
                record["trees"] = [tree.pformat(sys.maxsize) for tree in trees]
                if any(meanings := [[*map(str, _meanings(tree))] for tree in trees]):
                    record["meanings"] = meanings
                if logprobs := [tree.logprob() for tree in trees if hasattr(tree, "logprob")]:
                    record["logprobs"] = [x if math.isfinite(x) else None for x in logprobs]
            if not record["count"]:
                record["explanation"] = str(self._parser.explain(tokens))
            if steps and self._covers(tokens):
                record["steps"] = [step._asdict() for step in self._parser.steps(tokens)]
            yield json.dumps(record, ensure_ascii=False, default=str) + "\n"
