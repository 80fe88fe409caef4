"""Brill's tagger, and the stock templates."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self

from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.core.rows import Printed, Rows
from syntagma.core.strings import StringTable
from syntagma.core.values import from_json, to_json
from syntagma.tag._kernels.transformations import Program
from syntagma.tag.api import Shelf, TaggerI, restored, stored
from syntagma.tag.brill_rules import (
    Feature as Feature,
    Layout,
    Pos as Pos,
    Rule,
    Template as Template,
    Word as Word,
    properties,
)
from syntagma.tag.inner import check_tagger
from syntagma.tag.util import Tagged, TaggedSentences, check_sentence, check_tagged, untag

_FEATURES: dict[str, type[Feature]] = {"Pos": Pos, "Word": Word}


class BrillStep(NamedTuple):
    rule: Rule
    position: int
    token: Any
    before: Any
    after: Any


class BrillTagger(TaggerI):
    """Tags with `initial_tagger`, then lets each rule in turn change all the tags that it fits.

    >>> from syntagma.tag import DefaultTagger
    >>> rule = Rule("000", "NN", "VB", [(Word([-1]), "to")])
    >>> BrillTagger(DefaultTagger("NN"), [rule]).tag(["to", "race"])
    [('to', 'NN'), ('race', 'VB')]
    """

    def __init__(
        self,
        initial_tagger: TaggerI,
        rules: Iterable[Rule],
        training_stats: Mapping[str, Any] | None = None,
    ) -> None:
        self._initial = check_tagger(initial_tagger, "initial_tagger")
        self._rules, self._stats = tuple(rules), dict(training_stats or {})
        if not all(isinstance(rule, Rule) for rule in self._rules):
            raise ArgumentTypeError("expected rules", fix="Learn them with BrillTaggerTrainer")
        self._layout = Layout([f for f, _ in rule.conditions] for rule in self._rules)

    @cached_property
    def _program(self) -> Program:
        layout = self._layout
        codes = [StringTable() for _ in layout.kinds]
        numbers: list[int] = []
        for rule, place in zip(self._rules, layout.places, strict=True):
            values = [codes[layout.row(feature)][value] for feature, value in rule.conditions]
            old, new = codes[0][rule.original_tag], codes[0][rule.replacement_tag]
            numbers += [4 + len(values), new, place, old, *values]
        return Program(layout.shapes, numbers, [*map(dict, codes)], layout.reach)

    def _changes(self, tokens: Iterable[Any]) -> tuple[Tagged, list[tuple[int, int]]]:
        tagged = list(self._initial.tag(check_sentence(tokens)))
        rows = [properties(kind, tagged) for kind in self._layout.kinds]
        return tagged, self._program.changes(rows)

    def tag(self, tokens: Iterable[Any]) -> Tagged:
        tagged, changes = self._changes(tokens)
        for number, i in changes:
            tagged[i] = tagged[i][0], self._rules[number].replacement_tag
        return tagged

    def steps(self, tokens: Iterable[Any]) -> Rows[BrillStep]:
        """Return each change that the rules make to the initial tags, in order."""
        tagged, changes = self._changes(tokens)
        fired = ((self._rules[number], i) for number, i in changes)
        rows = (BrillStep(r, i, tagged[i][0], r.original_tag, r.replacement_tag) for r, i in fired)
        return Rows(BrillStep._fields, rows)

    def rules(self) -> tuple[Rule, ...]:
        return self._rules

    def train_stats(self, statistic: str | None = None) -> Any:
        """Return the figures of training, or one of them, such as `"rulescores"`."""
        if statistic is not None and statistic not in self._stats:
            fix = choices(statistic, self._stats) if self._stats else "Train the tagger"
            raise ArgumentError(f"there is no statistic {statistic!r}", fix=fix)
        return dict(self._stats) if statistic is None else self._stats[statistic]

    def batch_tag_incremental(
        self, sequences: Iterable[Iterable[Any]], gold: TaggedSentences
    ) -> tuple[list[Tagged], dict[str, Any]]:
        """Return the tagged sentences, and figures like `train_stats` for them against `gold`."""
        right, sentences = check_tagged(gold, purpose="score"), [*map(check_sentence, sequences)]
        if [*map(untag, right)] != sentences:
            raise ArgumentError("the sentences are not those of the gold data")
        scores, errors = [0] * len(self._rules), 0
        for tokens, pairs in zip(sentences, right, strict=True):
            tagged, changes = self._changes(tokens)
            errors += sum(a[1] != b[1] for a, b in zip(tagged, pairs, strict=True))
            for number, i in changes:
                rule, tag = self._rules[number], pairs[i][1]
                scores[number] += (rule.replacement_tag == tag) - (rule.original_tag == tag)
        return self.tag_sents(sentences), statistics(right, errors, scores)

    def print_template_statistics(
        self, test_stats: Mapping[str, Any] | None = None, printunused: bool = True
    ) -> list[Any]:
        """Print each used template's rules and score, and with `test_stats` its score there."""
        names = [repr(Template(*(f for f, _ in rule.conditions))) for rule in self._rules]
        columns = [Counter(names)]
        for scores in [
            self.train_stats("rulescores"),
            *([test_stats["rulescores"]] if test_stats else []),
        ]:
            columns.append(Counter())
            for name, score in zip(names, scores, strict=True):
                columns[-1][name] += score
        rows = Rows(
            ["template", "rules", "score", "test score"][: 1 + len(columns)],
            ((name, *(each[name] for each in columns)) for name, _ in columns[1].most_common()),
        )
        return Printed(rows, rows)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_program"}

    def _stored(self, shelf: Shelf) -> Any:
        for kind in set(self._layout.kinds) - set(_FEATURES.values()):
            cause = f"the feature {kind.__name__} cannot be saved, since a model file holds no code"
            raise ArgumentTypeError(cause, fix="Use only Pos and Word, or use pickle")
        rules = [
            (
                rule.templateid,
                rule.original_tag,
                rule.replacement_tag,
                tuple((type(f).__name__, f.positions, value) for f, value in rule.conditions),
            )
            for rule in self._rules
        ]
        return {
            "initial": stored(self._initial, shelf),
            "rules": to_json(tuple(rules)),
            "stats": self._stats,
        }

    @classmethod
    def _restored(cls, data: Any, shelf: Shelf) -> Self:
        rules = [
            Rule(name, old, new, [(_FEATURES[kind](at), value) for kind, at, value in conditions])
            for name, old, new, conditions in from_json(data["rules"])
        ]
        return cls(restored(data["initial"], shelf), rules, data["stats"])

    def __repr__(self) -> str:
        return f"<BrillTagger: {len(self._rules):,} rules after {self._initial!r}>"


def statistics(sentences: list[Tagged], errors: int, scores: list[int]) -> dict[str, Any]:
    """Return NLTK's figures for rules with these scores, on text that had so many errors."""
    tokens, left = sum(map(len, sentences)), errors - sum(scores)
    return {
        "tokencount": tokens,
        "sequencecount": len(sentences),
        "rulescores": scores,
        "initialerrors": errors,
        "initialacc": 1 - errors / tokens,
        "finalerrors": left,
        "finalacc": 1 - left / tokens,
    }


def _templates(text: str) -> list[Template]:
    """Read templates such as `P-2,-1&W0`, which is `Template(Pos([-2, -1]), Word([0]))`."""

    def feature(code: str) -> Feature:
        return (Pos if code[0] == "P" else Word)(map(int, code[1:].split(",")))

    return [Template(*map(feature, each.split("&"))) for each in text.split()]


def nltkdemo18() -> list[Template]:
    """Return the 18 templates of NLTK's demonstration."""
    tags = "P-1 P1 P-2 P2 P-2,-1 P1,2 P-3,-2,-1 P1,2,3 P-1&P1 "
    return _templates(tags + tags.replace("P", "W"))


def nltkdemo18plus() -> list[Template]:
    """Return those 18 templates, and five that test both words and tags."""
    return nltkdemo18() + _templates("W-1&P1 P-1&W1 W-1&W0&P1 P-1&W0&W1 P-1&W0&P1")


def fntbl37() -> list[Template]:
    """Return the 37 templates of the fnTBL toolkit."""
    return _templates(
        "W0&W1&W2 W-1&W0&W1 W0&W-1 W0&W1 W0&W2 W0&W-2 W1,2 W-2,-1 W1,2,3 W-3,-2,-1 "
        "W0&P2 W0&P-2 W0&P1 W0&P-1 W0 W-2 W2 W1 W-1 P-1&P1 P1&P2 P-1&P-2 P1 P-1 P-2 P2 "
        "P1,2,3 P1,2 P-3,-2,-1 P-2,-1 P1&W0&W1 P1&W0&W-1 P-1&W-1&W0 P-1&W0&W1 P-2&P-1 P1&P2 "
        "P1&P2&W1"
    )


def brill24() -> list[Template]:
    """Return the 24 templates of Brill's tagger."""
    return _templates(
        "P-1 P1 P-2 P2 P-2,-1 P1,2 P-3,-2,-1 P1,2,3 P-1&P1 P-2&P-1 P1&P2 W-1 W1 W-2 W2 "
        "W-2,-1 W1,2 W-1,0 W0,1 W0 W-1&P-1 W1&P1 W0&W-1&P-1 W0&W1&P1"
    )
