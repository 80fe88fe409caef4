"""A discourse of sentences, each of which may have several readings."""

from collections.abc import Iterable
from functools import cached_property
from itertools import product
from math import prod
from typing import Any

from syntagma import logic
from syntagma.core.errors import ArgumentError, LimitError, choices
from syntagma.core.rows import Printed
from syntagma.inference.discourse import consistent, informative
from syntagma.inference.problem import Statement, Statements
from syntagma.inference.verdicts import UNKNOWN, Answer
from syntagma.logic import Expression
from syntagma.logic.terms import listed
from syntagma.sem.util import parser_of, readings

MOST_THREADS = 1000

_BOOK_GRAMMAR = "grammars/book_grammars/discourse.fcfg"


class DiscourseTester:
    """Sentences, read with a feature grammar. A thread is a choice of one reading for each.

    `grammar` is a grammar, a parser or a file's name, by default that of NLTK's book. An expression
    may stand in place of a sentence. `settings` are those of `prove`.
    """

    def __init__(
        self, input: Statements, grammar: Any = None, background: Statements = None, **settings: Any
    ) -> None:
        self._grammar, self._settings = grammar, settings
        self._sentences = [(each, self._readings_of(each)) for each in listed(input)]
        self._background = [*map(logic.as_expression, listed(background))]

    def _readings_of(self, sentence: Statement) -> list[Expression]:
        if isinstance(sentence, Expression):
            return [sentence]
        return sorted(readings(sentence, self._parser), key=str)

    @cached_property
    def _parser(self) -> Any:
        return parser_of(_BOOK_GRAMMAR if self._grammar is None else self._grammar)

    def grammar(self) -> list[Any]:
        """Show the rules by which sentences are read."""
        rules = self._parser.grammar().productions()
        return Printed(rules, "\n".join(map(str, rules)))

    def _threads(self) -> dict[str, dict[str, Expression]]:
        named = [
            [(f"s{i}-r{j}", reading) for j, reading in enumerate(own)]
            for i, (_, own) in enumerate(self._sentences)
        ]
        if prod(map(len, named)) > MOST_THREADS:
            cause = f"this discourse has over {MOST_THREADS:,} threads"
            raise LimitError(cause, fix="Give the intended readings in place of some sentences")
        return {f"d{i}": dict(thread) for i, thread in enumerate(product(*named))}

    def _checked(self, thread: dict[str, Expression]) -> Answer:
        return consistent(thread.values(), self._background, **self._settings)

    def consistent(self) -> Answer:
        """Answer consistent if some thread is, and inconsistent if every thread is."""
        return _any_of(map(self._checked, self._threads().values()))

    def informative(self, sentence: Statement) -> Answer:
        """Answer informative if some reading is so in some thread, and uninformative if none is."""
        pairs = product(self._readings_of(sentence), self._threads().values())
        return _any_of(
            informative(new, thread.values(), self._background, **self._settings)
            for new, thread in pairs
        )

    def add_sentence(
        self, sentence: Statement, informchk: bool = False, consistchk: bool = False
    ) -> None:
        """Add a sentence. Each check that is asked for prints a line unless it passes."""
        if informchk and not (answer := self.informative(sentence)):
            doubt = "may not be" if answer == UNKNOWN else "is not"
            print(f"Sentence '{sentence}' {doubt} informative{_evidence(answer)}")
        self._sentences.append((sentence, self._readings_of(sentence)))
        if consistchk and not (answer := self.consistent()):
            opening = "Possibly inconsistent" if answer == UNKNOWN else "Inconsistent"
            print(f"{opening} discourse{_evidence(answer)}")

    def retract_sentence(self, sentence: Statement, verbose: bool = True) -> None:
        texts = [str(each) for each, _ in self._sentences]
        if str(sentence) not in texts:
            cause = f"'{sentence}' is not in the discourse"
            raise ArgumentError(cause, fix=choices(str(sentence), texts) if texts else None)
        del self._sentences[texts.index(str(sentence))]
        if verbose:
            print("Current sentences are")
            self.sentences()

    def add_background(self, background: Statements, verbose: bool = False) -> None:
        self._background += [*map(logic.as_expression, listed(background))]
        if verbose:
            self.background()

    def background(self) -> list[Expression]:
        return Printed(self._background, "\n".join(map(str, self._background)))

    def sentences(self) -> list[Statement]:
        own = [sentence for sentence, _ in self._sentences]
        return Printed(own, "\n".join(f"s{i}: {each}" for i, each in enumerate(own)))

    def readings(
        self,
        sentence: Statement | None = None,
        threaded: bool = False,
        *,
        filter: bool = False,
        show_thread_readings: bool = False,
    ) -> list[list[Expression]]:
        """Show each sentence's readings, or each thread's. `filter` drops inconsistent threads."""
        if sentence is not None:
            own = self._readings_of(sentence)
            return Printed([own], "\n".join(map(str, own)))
        lines = []
        if not (threaded or filter or show_thread_readings):
            for i, (_, own) in enumerate(self._sentences):
                lines += ["", f"s{i} readings:", ""]
                lines += [f"s{i}-r{j}: {reading}" for j, reading in enumerate(own)]
            return Printed([own for _, own in self._sentences], "\n".join(lines))
        kept = []
        for name, thread in self._threads().items():
            if not filter or self._checked(thread) != "inconsistent":
                kept.append(list(thread.values()))
                shown = f" : {', '.join(map(str, kept[-1]))}" * show_thread_readings
                lines.append(f"{name}: {list(thread)}{shown}")
        return Printed(kept, "\n".join(lines))

    def _thread(self, name: str) -> dict[str, Expression]:
        if name not in (threads := self._threads()):
            raise ArgumentError(f"there is no thread {name!r}", fix=choices(str(name), threads))
        return threads[name]

    def expand_threads(self, thread_id: str) -> list[tuple[str, Expression]]:
        return list(self._thread(thread_id).items())

    def models(self, thread_id: str | None = None) -> list[Answer]:
        """Show a model of each thread, or the formulas that rule one out."""
        threads = self._threads() if thread_id is None else {thread_id: self._thread(thread_id)}
        answers = {name: self._checked(thread) for name, thread in threads.items()}
        text = "\n".join(f"{name}: {answer.explain()}" for name, answer in answers.items())
        return Printed(answers.values(), text)

    def __repr__(self) -> str:
        return f"<DiscourseTester of {len(self._sentences)} sentences>"


def _evidence(answer: Answer) -> str:
    return answer.explain().removeprefix(answer.status)


def _any_of(answers: Iterable[Answer]) -> Answer:
    """Return the first yes, or else the first unknown, or else the first no."""
    others = []
    for answer in answers:
        if answer:
            return answer
        others.append(answer)
    return min(others, key=lambda answer: answer != UNKNOWN)
