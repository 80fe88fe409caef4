"""The Words view: WordNet, and transducers."""

from contextlib import suppress
from functools import lru_cache
from typing import Literal

from pydantic import Field

from syntagma import wordnet
from syntagma.core.errors import LimitError, SyntagmaError
from syntagma.fst.files import compile_sealed
from syntagma.wordnet import database, entries
from syntagma.workbench.messages import Answer, Line, Markup, Name, Record, Request, Text, example

_MOST_OUTPUTS = 50


def has_wordnet() -> bool:
    try:
        database.find_root(database.STANDARD)
    except SyntagmaError:
        return False
    return True


def compile_wordnet() -> None:
    """The first use on a machine takes seconds, which no request should be charged for."""
    with suppress(SyntagmaError):  # A request that needs it will say what is wrong.
        wordnet.standard.ensure_loaded()


class WordRequest(Request):
    model_config = example(word="bank", pos="noun")

    word: Name
    """A word in any form, a phrase, or a name such as dog.n.01."""
    pos: Literal["noun", "verb", "adj", "adv"] | None = None
    lang: str = Field("eng", pattern=r"^[A-Za-z_]{2,10}$")


class Synset(Record):
    name: str
    pos: str
    lemmas: list[str]
    definition: str
    examples: list[str]
    relations: dict[str, list[str]]


class Senses(Answer):
    synsets: list[Synset]


def senses(request: WordRequest) -> Senses:
    """Look a word up in WordNet."""
    found = entries.look_up(wordnet.standard, request.word.strip(), request.pos, request.lang)
    return Senses(synsets=[Synset(**entries.record(each, request.lang)) for each in found])


class GraphRequest(Request):
    model_config = example(synsets=["dog.n.01", "cat.n.01"])

    synsets: list[Name] = Field(min_length=1, max_length=12)


class Node(Record):
    name: str
    definition: str


class Graph(Answer):
    svg: Markup
    nodes: list[Node]
    edges: list[tuple[str, str]]
    """Each is a synset and its hypernym."""
    meeting: list[str]
    """The lowest hypernyms that all the synsets share."""


def graph(request: GraphRequest) -> Graph:
    """Draw the hypernyms of some synsets."""
    first, *others = map(wordnet.synset, request.synsets)
    found = first.hypernym_graph(*others)
    return Graph(
        svg=found.to_svg(),
        nodes=[Node(name=each.name(), definition=each.definition()) for each in found.nodes],
        edges=[(lower.name(), upper.name()) for lower, upper in found.edges],
        meeting=[each.name() for each in found.meeting],
    )


class TransducerRequest(Request):
    model_config = example(
        rules='[{cat} | {fox}] ["+SG":0 | "+PL":s] .o. [..] -> e || x _ s', text="foxes"
    )

    rules: Text
    """They may not read files."""
    notation: Literal["auto", "regex", "script", "lexc", "att", "twolc"] = "auto"
    lexicon: Text = ""
    """A lexicon in lexc. It is joined to two-level rules, and other rules know it as `Lexicon`."""
    text: Line = ""
    direction: Literal["analyze", "generate"] | None = None
    """By default it is `analyze`, unless only `generate` accepts the text."""
    output: Line | None = None
    """The output whose path is wanted. By default it is the best."""


class Output(Record):
    text: str
    weight: float


class Arc(Record):
    source: int
    upper: str
    lower: str
    target: int
    weight: float


class Transduction(Answer):
    states: int
    arcs: int
    svg: Markup | None
    """The machine with the path picked out, unless it is too large to draw."""
    direction: str
    outputs: list[Output]
    path: list[Arc]


_compiled = lru_cache(2)(compile_sealed)


def transduce(request: TransducerRequest) -> Transduction:
    """Compile a transducer, apply it to a text, and show the path."""
    notation = None if request.notation == "auto" else request.notation
    machine = _compiled(request.rules, notation, request.lexicon)
    ways = {"analyze": machine.analyze_weighted, "generate": machine.generate_weighted}
    tried = [request.direction] if request.direction else [*ways]
    found = ((way, ways[way](request.text, best=_MOST_OUTPUTS)) for way in tried)
    direction, outputs = next((pair for pair in found if pair[1]), (tried[0], []))
    path = machine.steps(request.text, request.output, direction=direction) if outputs else []
    svg, warned = None, []
    try:
        svg = machine.to_svg(path)
    except LimitError as error:
        warned.append(error.cause)
    return Transduction(
        states=machine.num_states,
        arcs=machine.num_arcs,
        svg=svg,
        direction=direction,
        outputs=[Output(text=text, weight=weight) for text, weight in outputs],
        path=[Arc(**step._asdict()) for step in path],
        warnings=warned,
    )
