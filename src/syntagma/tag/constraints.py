"""Tagging in two stages: a lexicon gives each word's candidates, and constraints prune them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

from syntagma.core.checks import check_text, check_tokens
from syntagma.core.errors import ArgumentTypeError, LimitError
from syntagma.core.reading import read_text
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.tag.api import Shelf, TaggerI
from syntagma.tag.constraint_rules import END, START, Constraint, Context, Grammar, Marks, word_mark
from syntagma.tag.readings import Checker, Choice, Paths
from syntagma.tag.util import Tagged, TaggedSentences, check_tagged

Tags = str | Iterable[str]
_Cohort = dict[str | None, Marks]  # A word's candidates.

_BEFORE: _Cohort = {None: frozenset([START])}


class ConstraintStep(NamedTuple):
    line: int
    rule: str
    position: int
    token: str
    removed: tuple[str, ...]
    left: tuple[str, ...]


class ConstraintTagger(TaggerI):
    """A constraint grammar, whose `rules` may hold the lexicon too. Put likelier tags first.

    A word is looked up as it is, then in any case, and otherwise gets the `unknown` tags.

    >>> tagger = ConstraintTagger("SELECT VB IF (-1 TO) ;", {"to": "TO", "race": "NN VB"})
    >>> tagger.tag(["to", "race"])
    [('to', 'TO'), ('race', 'VB')]
    """

    def __init__(
        self,
        rules: str,
        lexicon: Mapping[str, Tags] | None = None,
        *,
        unknown: Tags = (),
        source: str = "<rules>",
    ) -> None:
        if not isinstance(lexicon, Mapping | None):
            fix = "For tagged sentences, use ConstraintTagger.train"
            raise ArgumentTypeError("expected a dict from words to tags as the lexicon", fix=fix)
        self._text, self._given_unknown = check_text(rules), _listed(unknown)
        self._given = {check_text(word): _listed(tags) for word, tags in (lexicon or {}).items()}
        tags = {tag for each in [self._given_unknown, *self._given.values()] for tag in each}
        grammar = Grammar(self._text, source, tags)
        self._lexicon = self._given | grammar.lexicon
        in_order = sorted(self._lexicon, key=str.islower)  # Of several spellings, the last wins.
        self._folded = {word.casefold(): self._lexicon[word] for word in in_order}
        self._unknown = self._given_unknown or grammar.unknown
        self._rules, self._checker = grammar.rules, Checker(grammar.rules)

    @classmethod
    def fromfile(
        cls, path: StrPath, lexicon: Mapping[str, Tags] | None = None, *, unknown: Tags = ()
    ) -> Self:
        return cls(read_text(path), lexicon, unknown=unknown, source=str(path))

    @classmethod
    def train(cls, data: TaggedSentences, *, rules: str = "", unknown: Tags | None = None) -> Self:
        """Take the lexicon from tagged sentences, with each word's commonest tags first.

        Unless told otherwise, an unknown word gets the five commonest tags of the rarest words.
        """
        lexicon: dict[str, list[str]] = {}
        counts = Counter(pair for sentence in check_tagged(data) for pair in sentence)
        for (word, tag), _ in counts.most_common():
            lexicon.setdefault(word, []).append(tag)
        if unknown is None and not Grammar(rules, "<rules>", {tag for _, tag in counts}).unknown:
            least = min(counts.values())
            rare = Counter(tag for (_, tag), count in counts.items() if count == least)
            unknown = [tag for tag, _ in rare.most_common(5)]
        return cls(rules, lexicon, unknown=unknown or ())

    def rules(self) -> list[Constraint]:
        return list(self._rules)

    def _looked_up(self, words: list[str]) -> list[_Cohort]:
        cohorts: list[_Cohort] = []
        for number, word in enumerate(words, 1):
            tags = self._lexicon.get(word) or self._folded.get(word.casefold()) or self._unknown
            marks = frozenset([word_mark(word), *[END] * (number == len(words))])
            cohorts.append({tag: marks | {tag} for tag in tags} if tags else {None: marks})
        return cohorts

    def _pruned(self, words: list[str], steps: list[ConstraintStep]) -> list[_Cohort]:
        """Run the rules in order, until none applies. No rule takes a word's last candidate."""
        cohorts = self._looked_up(words)
        done = -1
        while done < len(steps):
            done = len(steps)
            ambiguous = [i for i, cohort in enumerate(cohorts) if len(cohort) > 1]
            for rule in self._rules:
                for i in ambiguous:
                    cohort = cohorts[i]
                    kept = {
                        tag: marks
                        for tag, marks in cohort.items()
                        if rule.target.isdisjoint(marks) != rule.selects
                    }
                    if 0 < len(kept) < len(cohort) and all(
                        _is_met(context, cohorts, i) != context.is_negated
                        for context in rule.contexts
                    ):
                        cohorts[i] = kept
                        removed = tuple(str(tag) for tag in cohort if tag not in kept)
                        left = tuple(map(str, kept))
                        steps.append(
                            ConstraintStep(rule.line, rule.text, i, words[i], removed, left)
                        )
        return cohorts

    def _paths(self, words: list[str]) -> tuple[list[list[str | None]], Paths]:
        cohorts = self._pruned(words, [])
        choices: list[list[Choice]] = []
        for cohort, entry in zip(cohorts, self._looked_up(words), strict=True):
            possible = frozenset().union(*entry.values())
            choices.append([self._checker.choice(marks, possible) for marks in cohort.values()])
        return [*map(list, cohorts)], self._checker.paths(choices)

    def candidates(self, tokens: Iterable[str]) -> list[tuple[str, list[str | None]]]:
        """Return each word with the tags that the rules leave it."""
        words = check_tokens(tokens)
        return list(zip(words, map(list, self._pruned(words, [])), strict=True))

    def readings(self, tokens: Iterable[str], *, limit: int = 10_000) -> list[Tagged]:
        """Return the ways to choose among the candidates that no rule forbids.

        If every way is forbidden, return those that break the fewest rules.
        """
        words = check_tokens(tokens)
        tags, paths = self._paths(words)
        if paths.number > limit:
            fix = "Add rules, raise the limit, or call candidates"
            raise LimitError(f"the sentence has over {limit:,} readings", fix=fix)
        return [_chosen(words, tags, path) for path in paths.listed()]

    def tag(self, tokens: Iterable[str]) -> Tagged:
        """Return the first of the readings."""
        words = check_tokens(tokens)
        tags, paths = self._paths(words)
        return _chosen(words, tags, next(paths.listed()))

    def steps(self, tokens: Iterable[str]) -> Rows[ConstraintStep]:
        """Return each use of a rule that removes candidates."""
        steps: list[ConstraintStep] = []
        self._pruned(check_tokens(tokens), steps)
        return Rows(ConstraintStep._fields, steps)

    def _stored(self, shelf: Shelf) -> Any:
        return {"rules": self._text, "lexicon": self._given, "unknown": self._given_unknown}

    @classmethod
    def _restored(cls, data: Any, shelf: Shelf) -> Self:
        return cls(data["rules"], data["lexicon"], unknown=data["unknown"])

    def __repr__(self) -> str:
        return f"<ConstraintTagger: {len(self._lexicon):,} words, {len(self._rules):,} rules>"


def _listed(tags: Tags) -> list[str]:
    """A set has no order of its own, and the first tag must be the same on every run."""
    if isinstance(tags, str):
        return tags.split()
    return sorted(check_tokens(tags)) if isinstance(tags, set | frozenset) else check_tokens(tags)


def _chosen(words: list[str], tags: list[list[str | None]], path: list[int]) -> Tagged:
    return [(word, each[k]) for word, each, k in zip(words, tags, path, strict=True)]


def _is_met(context: Context, cohorts: list[_Cohort], target: int) -> bool:
    i = target + context.offset
    while -1 <= i < len(cohorts):
        candidates = (cohorts[i] if i >= 0 else _BEFORE).values()
        if not all(map(context.marks.isdisjoint, candidates)):
            return not (context.is_careful and any(map(context.marks.isdisjoint, candidates)))
        if not context.scans or not all(map(context.barrier.isdisjoint, candidates)):
            break
        i += 1 if context.offset > 0 else -1
    return False
