"""Chunking by regular expressions over tags."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from syntagma.chunk.api import ChunkParserI
from syntagma.chunk.notation import END
from syntagma.chunk.rules import (
    ChinkRule as ChinkRule,
    ChunkRule as ChunkRule,
    ChunkRuleWithContext as ChunkRuleWithContext,
    ExpandLeftRule as ExpandLeftRule,
    ExpandRightRule as ExpandRightRule,
    Expressions,
    MergeRule as MergeRule,
    RegexpChunkRule as RegexpChunkRule,
    Spans,
    SplitRule as SplitRule,
    StripRule as StripRule,
    UnChunkRule as UnChunkRule,
    read_rule,
)
from syntagma.chunk.util import tag_of
from syntagma.core.cursor import Cursor
from syntagma.core.errors import ArgumentError, ArgumentTypeError, GrammarError
from syntagma.core.rows import Rows
from syntagma.patterns.angles import FIRST, TOKEN, over_kinds
from syntagma.tag.util import check_sentence
from syntagma.tree import Tree

_MOST_TAGS = 100_000  # Kept in an alphabet, in case the tags are words.
_LINE = re.compile(r"[^\r\n]+")
_LABEL = re.compile(r"\s*((?:\\.|[^\s<>{}()#:])(?:\\.|[^<>{}()#:])*):")
_BLANK = re.compile(r"\s*(?:#.*)?\Z")
_SPACE = re.compile(r"\s*")


class Stage(NamedTuple):
    label: Any
    rules: Sequence[RegexpChunkRule]


class ChunkStep(NamedTuple):
    label: Any
    rule: str
    comment: str
    chunks: str  # The tags after the rule, with braces round the chunks of this stage.


class _Alphabet(NamedTuple):
    """The tags seen so far as characters, and the stages compiled for those. Threads share it."""

    characters: dict[Any, str]
    kinds: dict[tuple[bool, ...], str]
    stages: list[tuple[Any, list[tuple[RegexpChunkRule, Expressions]]]]


class _Cascade(ChunkParserI):
    def __init__(self, stages: list[Stage], root_label: Any, loop: int, trace: int) -> None:
        if not isinstance(loop, int) or loop < 0:
            raise ArgumentError(f"loop is {loop!r}", fix="Give the number of passes, such as 2")
        self._stages, self._root_label, self._loop, self._trace = stages, root_label, loop, trace
        searches = (search for _, rules in stages for rule in rules for search in rule.searches)
        self._tests = list(dict.fromkeys(TOKEN.findall("".join(searches))))
        self._expressions = [re.compile(test) for test in self._tests]
        self._alphabet = _Alphabet({}, {}, [])

    def parse(self, chunk_struct: Iterable[Any], trace: int | None = None) -> Tree:
        """Chunk (word, tag) pairs, or the children of a tree. `trace` prints the steps."""
        if not (self._trace if trace is None else trace):
            return self._parse(chunk_struct, None)
        steps: list[ChunkStep] = []
        tree = self._parse(chunk_struct, steps)
        print(Rows(ChunkStep._fields, steps))
        return tree

    def steps(self, chunk_struct: Iterable[Any]) -> Rows[ChunkStep]:
        """Return the brackets after each rule."""
        steps: list[ChunkStep] = []
        self._parse(chunk_struct, steps)
        return Rows(ChunkStep._fields, steps)

    def _parse(self, tokens: Iterable[Any], steps: list[ChunkStep] | None) -> Tree:
        nodes: list[Any] = tokens if type(tokens) is list else check_sentence(tokens)
        alphabet = self._alphabet
        known = alphabet.characters
        try:
            text = "".join([known[n[1] if type(n) is tuple else tag_of(n)] for n in nodes]) + END
        except (LookupError, TypeError):
            tags = [tag_of(node) for node in nodes]
            alphabet = self._alphabet = self._with(tags)
            text = "".join([alphabet.characters[tag] for tag in tags]) + END
        stages = alphabet.stages * self._loop
        left = len(stages)
        for label, rules in stages:
            left -= 1
            chunks: Spans = []
            for rule, searches in rules:
                chunks = rule.moved(searches, text, chunks)
                if steps is not None:
                    steps.append(ChunkStep(label, str(rule), rule.descr(), _shown(nodes, chunks)))
            if not chunks:
                continue
            grouped, done = [], 0
            for start, stop in chunks:
                grouped += nodes[done:start]
                grouped.append(Tree(label, nodes[start:stop]))
                done = stop
            nodes = grouped + nodes[done:]
            if left:
                text = _collapsed(text, chunks, alphabet.characters[label])
        return Tree(tokens.label() if isinstance(tokens, Tree) else self._root_label, nodes)

    def _with(self, tags: list[Any]) -> _Alphabet:
        """Return an alphabet that has these tags. Only a new kind of tag calls for compiling."""
        characters, kinds, stages = self._alphabet
        characters = characters if len(characters) < _MOST_TAGS else {}
        new = {}
        grown = dict(kinds)
        for tag in [*tags, *(stage.label for stage in self._stages)]:
            if tag not in characters and tag not in new:
                name = "" if tag is None else str(tag)
                kind = tuple([bool(test.fullmatch(name)) for test in self._expressions])
                new[tag] = grown.setdefault(kind, chr(FIRST + len(grown)))
        if len(grown) == len(kinds):
            characters.update(new)
            return _Alphabet(characters, kinds, stages)

        def compiled(rule: RegexpChunkRule) -> Expressions:
            return [re.compile(over_kinds(s, self._tests, list(grown))) for s in rule.searches]

        stages = [(label, [(r, compiled(r)) for r in rules]) for label, rules in self._stages]
        return _Alphabet(characters | new, grown, stages)

    def __str__(self) -> str:
        """Return the rules as a grammar."""
        lines = []
        for label, rules in self._stages:
            lines.append(f"{label}:")
            lines += [f"    {rule}" + f"  # {rule.descr()}" * bool(rule.descr()) for rule in rules]
        return "\n".join(lines)


class RegexpChunkParser(_Cascade):
    """One stage, from a list of rule objects."""

    def __init__(
        self,
        rules: Iterable[RegexpChunkRule],
        chunk_label: Any = "NP",
        root_label: Any = "S",
        trace: int = 0,
    ) -> None:
        listed = list(rules)
        if not all(isinstance(rule, RegexpChunkRule) for rule in listed):
            fix = "For a grammar that is text, use RegexpParser"
            raise ArgumentTypeError("expected rules such as ChunkRule", fix=fix)
        super().__init__([Stage(chunk_label, listed)], root_label, 1, trace)

    def rules(self) -> list[RegexpChunkRule]:
        return list(self._stages[0].rules)

    def __repr__(self) -> str:
        return f"<RegexpChunkParser with {len(self.rules())} rules>"


class RegexpParser(_Cascade):
    """Stages that each see earlier chunks as tags. The whole cascade runs `loop` times.

    >>> parser = RegexpParser("NP: {<DT>?<JJ>*<NN>}")
    >>> print(parser.parse([("the", "DT"), ("dog", "NN"), ("barked", "VBD")]))
    (S (NP the/DT dog/NN) barked/VBD)
    """

    def __init__(
        self,
        grammar: str | Iterable[RegexpChunkParser],
        root_label: Any = "S",
        loop: int = 1,
        trace: int = 0,
    ) -> None:
        if isinstance(grammar, str):
            stages = _read_stages(grammar)
        else:
            parsers = list(grammar) if isinstance(grammar, Iterable) else [grammar]
            if not all(isinstance(parser, _Cascade) for parser in parsers):
                fix = 'Pass text such as "NP: {<DT>?<NN>}", or a list of RegexpChunkParser'
                raise ArgumentTypeError("this is not a chunk grammar", fix=fix)
            stages = [stage for parser in parsers for stage in parser._stages * parser._loop]
        super().__init__(stages, root_label, loop, trace)

    def __repr__(self) -> str:
        return f"<chunk.RegexpParser with {len(self._stages)} stages>"


def _read_stages(grammar: str) -> list[Stage]:
    cursor = Cursor(grammar, "<grammar>", GrammarError)
    stages: list[tuple[str, list[RegexpChunkRule]]] = []
    for line in _LINE.finditer(grammar, cursor.position):
        cursor.position, cursor.end = line.span()
        if label := cursor.take(_LABEL):
            stages.append((label[1].strip(), []))
        if cursor.take(_BLANK):
            continue
        cursor.take(_SPACE)
        if not stages:
            raise cursor.error("expected a label and a colon", fix="Write as in NP: {<DT>?<NN>}")
        stages[-1][1].append(read_rule(cursor))
    return [Stage(label, rules) for label, rules in stages if rules]


def _collapsed(text: str, chunks: Spans, character: str) -> str:
    pieces, done = [], 0
    for start, stop in chunks:
        pieces.append(text[done:start])
        done = stop
    pieces.append(text[done:])
    return character.join(pieces)


def _shown(nodes: list[Any], chunks: Spans) -> str:
    tags = [f"<{tag_of(node)}>" for node in nodes]
    for start, stop in chunks:
        tags[start] = "{" + tags[start]
        tags[stop - 1] += "}"
    return " ".join(tags)
