"""Writing parses, for `syntagma parse` and `syntagma analyze`."""

import json
import math
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from syntagma.cli.output import say, written_rows
from syntagma.core.drawing import PAGE_END, element, escape, page_start, scrolling
from syntagma.doc.brackets import spelt
from syntagma.doc.conllu_writer import one_line
from syntagma.parse import Parser, ViterbiParser
from syntagma.parse.forest import describe_count
from syntagma.parse.util import tokens_for
from syntagma.tree import Tree
from syntagma.tree._kernels.walks import fold

if TYPE_CHECKING:
    from syntagma.logic import Expression


def written_trees(parses: Iterable[tuple[str, str, Any]], form: str) -> Iterator[str]:
    """Write a trained parser's results: a source, a text and a tree for each."""
    if form in ("csv", "jsonl"):
        rows = (
            [source, text, tree.pformat(sys.maxsize), _finite(tree.logprob()), tree.fallback]
            for source, text, tree in parses
        )
        yield from written_rows(
            ["source", "text", "tree", "log2_probability", "fallback"], rows, form
        )
        return
    if form == "html":
        yield page_start("Parses")
    for _, text, tree in parses:
        heading = one_line(text) + " (fallback)" * tree.fallback
        if form == "html":
            yield (
                element("section", element("p", escape(heading)) + scrolling(tree.to_svg())) + "\n"
            )
        elif form == "table":
            yield f"# {heading}\n{tree.pformat()}\n\n"
        else:
            yield fold(tree, Tree, _in_brackets, spelt) + "\n"
    if form == "html":
        yield PAGE_END


def _in_brackets(tree: Tree, children: list[str]) -> str:
    return f"({' '.join([spelt(tree.label()), *children])})"


def _finite(logprob: float) -> float | None:
    return round(logprob, 4) if math.isfinite(logprob) else None


def _meanings(tree: Tree) -> "list[Expression]":
    if not isinstance(tree.label(), dict):
        return []
    from syntagma.sem.scope import meanings_of

    return meanings_of(tree)


class Run:
    """A grammar's parser at work on sentences. It notes whether any of them failed."""

    def __init__(self, parser: Parser, best: int | None) -> None:
        self._parser, self._best = parser, best
        self.failed = False

    def tokens(self, text: str) -> list[str]:
        return tokens_for(self._parser, text)

    def _covers(self, tokens: list[str]) -> bool:
        return all(token in self._parser.words for token in tokens)

    def _fail(self, tokens: list[str]) -> None:
        self.failed = True
        say(self._parser.explain(tokens))

    def trees(self, tokens: list[str]) -> list[Tree]:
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
