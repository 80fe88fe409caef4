"""The karaka parser: group the words, transform the charts, solve the constraints."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from syntagma.core.errors import LimitError
from syntagma.core.rows import Rows
from syntagma.parse.api import check_grammar
from syntagma.parse.explanation import Explanation
from syntagma.parse.interface import ParserI
from syntagma.parse.karaka import reports
from syntagma.parse.karaka.candidates import JOIN, Problem, Settings
from syntagma.parse.karaka.compounds import certain, merged
from syntagma.parse.karaka.grammar import KarakaGrammar
from syntagma.parse.karaka.groups import Unit, groupings
from syntagma.parse.karaka.reports import KarakaStep
from syntagma.parse.karaka.solutions import KarakaSolution, WordGroup
from syntagma.parse.karaka.solver import Solver
from syntagma.parse.karaka.words import Input, look_up, tokens_of

MOST_LISTED = 10_000


class _Sentence(NamedTuple):
    words: list[str]
    units: list[Unit]
    solver: Solver


class KarakaParser(ParserI[Input, KarakaSolution]):
    """Paninian parsing, after Bharati, Chaitanya and Sangal. The default grammar is Hindi.

    A sentence is text, words, or tuples of a word, a tag and perhaps a lemma. Without `transform`
    every verb keeps its default chart. With `dropped`, a mandatory karaka may be left out.

    >>> parser = KarakaParser()
    >>> parser.parse_one("laṛke ne seb khāyā").karakas
    {'k1': 'laṛke', 'k2': 'seb'}
    >>> parser.parse_all("ladka seb khata hai")
    [<khata hai(k1=ladka, k2=seb)>, <khata hai(k2=ladka, k1=seb)>]
    """

    def __init__(
        self, grammar: KarakaGrammar | None = None, *, transform: bool = True, dropped: bool = False
    ) -> None:
        grammar = KarakaGrammar.hindi() if grammar is None else grammar
        check_grammar(self, grammar, KarakaGrammar)
        self._settings = Settings(grammar, transform, dropped)

    def grammar(self) -> KarakaGrammar:
        return self._settings.grammar

    def parse(self, sentence: Input) -> Iterator[KarakaSolution]:
        """Return every solution, lazily, best first. If there is none, `explain` says why."""
        return self._solve(self._grouped(sentence))[1]

    def parse_all(self, sentence: Input) -> list[KarakaSolution]:
        """Return the solutions as a list, unless there are over 10,000."""
        words, units, solver = self._grouped(sentence)
        problem = Problem(units, self._settings, joining=False, failing=False)
        answers = [*islice(solver.solve(problem.clauses, problem.frames), MOST_LISTED + 1)]
        if len(answers) > MOST_LISTED:
            cause = f"the sentence has more than {MOST_LISTED:,} solutions"
            raise LimitError(cause, fix="Use parse, which gives them one at a time, best first")
        return [KarakaSolution(words, problem, answer) for answer in answers]

    def groups(self, sentence: Input) -> Rows[WordGroup]:
        """Return the local word groups."""
        grouped = self._grouped(sentence)
        best = next(self._solve(grouped, failing=True)[1], None)
        plain = (WordGroup.of(unit, grouped.words) for unit in grouped.units)
        return Rows(WordGroup._fields, best.groups if best else plain)

    def steps(self, sentence: Input) -> Rows[KarakaStep]:
        """Return the groups, the charts, the candidate arcs, and the first ten solutions."""
        grouped = self._grouped(sentence)
        problem, solutions = self._solve(grouped)
        found = [*islice(solutions, 10)]
        failure = None if found else self._explain(grouped)
        return Rows(KarakaStep._fields, reports.steps(grouped.words, problem, found, failure))

    def explain(self, sentence: Input) -> Explanation:
        """Say which demand is unmet or which group is left over, or else how solutions rank."""
        return self._explain(self._grouped(sentence))

    def _explain(self, grouped: _Sentence) -> Explanation:
        if found := [*islice(self._solve(grouped)[1], reports.MOST_COUNTED + 1)]:
            return reports.success(found)
        return reports.failure(grouped.words, next(self._solve(grouped, failing=True)[1], None))

    def _solve(
        self, grouped: _Sentence, *, failing: bool = False
    ) -> tuple[Problem, Iterator[KarakaSolution]]:
        problem = Problem(grouped.units, self._settings, joining=False, failing=failing)
        answers = grouped.solver.solve(problem.clauses, problem.frames)
        return problem, (KarakaSolution(grouped.words, problem, answer) for answer in answers)

    def _grouped(self, sentence: Input) -> _Sentence:
        """Take the grouping that has the best solution, or else the one that comes nearest."""
        tokens, grammar, solver = tokens_of(sentence), self.grammar(), Solver()
        words = [token.text for token in tokens]
        ways = [(c, certain(u, grammar)) for c, u in groupings(look_up(tokens, grammar), grammar)]
        for failing in False, True:
            solved = []
            for cost, units in ways:
                problem = Problem(units, self._settings, joining=True, failing=failing)
                if best := next(solver.solve(problem.clauses, problem.frames), None):
                    joining = {arc.group for arc in best.arcs if arc.label == JOIN}
                    solved.append((cost + best.cost, units, joining))
            if solved:
                _, units, joining = min(solved, key=lambda each: each[0])
                return _Sentence(words, merged(units, joining, grammar), Solver())
        return _Sentence(words, merged(ways[0][1], (), grammar), solver)

    def __repr__(self) -> str:
        return f"<KarakaParser for {self.grammar()!r}>"
