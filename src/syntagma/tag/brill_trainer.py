"""Transformation-based learning."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.strings import Labels
from syntagma.tag._kernels.transformations import Learner
from syntagma.tag.api import Report, TaggerI
from syntagma.tag.brill import BrillTagger, statistics
from syntagma.tag.brill_rules import Feature, Layout, Pos, Rule, Template, Word, properties
from syntagma.tag.inner import check_tagger
from syntagma.tag.util import Tagged, TaggedSentences, check_tagged


class BrillTaggerTrainer:
    """Learns rules that mend the errors of `initial_tagger`, the best first.

    `trace` prints them in `ruleformat`. Ties go to the earlier template, and then by the spelling
    of the rule, so training is always `deterministic`.

    >>> from syntagma.tag import UnigramTagger
    >>> data = [[("the", "DT"), ("race", "NN")]] * 3 + [[("to", "TO"), ("race", "VB")]] * 2
    >>> BrillTaggerTrainer(UnigramTagger(data), [Template(Pos([-1]))]).train(data).rules()
    (Rule('000', 'NN', 'VB', [(Pos([-1]),'TO')]),)
    """

    def __init__(
        self,
        initial_tagger: TaggerI,
        templates: Iterable[Template],
        trace: int = 0,
        deterministic: bool | None = None,
        ruleformat: str = "str",
    ) -> None:
        self._initial = check_tagger(initial_tagger, "initial_tagger")
        self._templates = list(templates) if isinstance(templates, Iterable) else []
        if not self._templates or not all(isinstance(t, Template) for t in self._templates):
            fix = "Pass a list such as brill24() or [Template(Pos([-1]))]"
            raise ArgumentTypeError("expected templates", fix=fix)
        self._trace, self._ruleformat = trace, ruleformat

    def train(
        self,
        train_sents: TaggedSentences,
        max_rules: int = 200,
        min_score: int = 2,
        min_acc: float | None = None,
        *,
        report: Report = None,
    ) -> BrillTagger:
        """Learn rules that each fix `min_score` more tags than they break.

        Of the tags that a rule fixes or breaks, the share `min_acc` must be fixed.
        """
        if min_score < 1 or max_rules < 0:
            cause = f"min_score is {min_score} and max_rules is {max_rules}"
            raise ArgumentError(cause, fix="Give a score from 1 up, and a count from 0 up")
        if not 0 <= (min_acc or 0) <= 1:
            raise ArgumentError(f"min_acc is {min_acc}", fix="Give a share from 0 to 1")
        sentences = check_tagged(train_sents)
        text = _Text(sentences, self._initial, self._templates)
        errors = int((text.table[0] != text.gold).sum())
        rules, scores = [], []
        if self._trace:
            print(f"Score  Fixed  Broken  Other  Rule, for {errors:,} errors")
        for rule, fixed, broken, moved in islice(text.rules(min_score, min_acc or 0), max_rules):
            rules.append(rule)
            scores.append(fixed - broken)
            if self._trace > 1:
                figures = f"{fixed - broken:5}  {fixed:5}  {broken:6}  {moved - fixed - broken:5}"
                print(f"{figures}  {rule.format(self._ruleformat)}")
            if report:
                report(f"rule {len(rules)}: {rule}, score {fixed - broken}")
        settings = {"min_acc": min_acc, "min_score": min_score}
        stats = statistics(sentences, errors, scores) | {"templatecount": len(self._templates)}
        return BrillTagger(self._initial, rules, settings | stats)

    def __repr__(self) -> str:
        return f"<BrillTaggerTrainer: {len(self._templates)} templates after {self._initial!r}>"


class _Text:
    """The training data as the kernel's table."""

    def __init__(self, sentences: list[Tagged], initial: TaggerI, templates: list[Template]):
        self.templates = templates
        self.layout = layout = Layout(template.features for template in templates)
        guessed = [initial.tag(properties(Word, sentence)) for sentence in sentences]
        sizes = [*map(len, sentences)]
        if sizes != [*map(len, guessed)]:
            raise ArgumentError("the initial tagger did not give one tag for each token")
        count = sum(sizes)
        places = np.arange(count) + layout.reach * np.repeat(np.arange(len(sizes)) + 1, sizes)
        width = count + layout.reach * (len(sizes) + 1)
        self.table = np.full((len(layout.kinds), width), -1, np.int32)
        self.gold = np.full(width, -1, np.int32)
        codes, tags = _numbered(properties(Pos, [*chain(*guessed, *sentences)]))
        self.table[0, places], self.gold[places] = codes[:count], codes[count:]
        self.names = [tags]
        for row, kind in enumerate(layout.kinds[1:], 1):
            self.table[row, places], names = _numbered(_fixed_properties(kind, guessed))
            self.names.append(names)

    def rules(self, least: int, accuracy: float) -> Iterator[tuple[Rule, int, int, int]]:
        """Yield each rule with the numbers of tags that it fixes, breaks and changes."""
        layout, tags = self.layout, self.names[0]
        order = np.argsort(self.gold, kind="stable").astype(np.int32)
        bounds = np.searchsorted(self.gold[order], np.arange(len(tags) + 1)).astype(np.int32)
        features = (f for template in self.templates for f in template.features if type(f) is Pos)
        offsets = sorted({0, *(offset for feature in features for offset in feature.positions)})
        least = int(np.ceil(min(least, len(order) + 1)))
        learner = Learner(
            self.table, self.gold, order, bounds, layout.shapes, layout.places, offsets, least
        )
        while found := learner.learn(accuracy):
            (place, old, *values), new, fixed, broken, moved = found
            number = layout.places.index(place)
            pairs = zip(self.templates[number].features, values, strict=True)
            conditions = [(f, self.names[layout.row(f)][value]) for f, value in pairs]
            yield Rule(f"{number:03}", tags[old], tags[new], conditions), fixed, broken, moved


def _numbered(values: list[Any]) -> tuple[Numbers, list[Any]]:
    """Number values in the order of their spelling, which settles ties between rules."""
    codes, names = Labels.of(values)
    order = sorted(range(len(names)), key=[*map(repr, names)].__getitem__)
    return np.argsort(order)[codes], [names[i] for i in order]


def _fixed_properties(kind: type[Feature], sentences: list[Tagged]) -> list[Any]:
    """A property is read once, so one that changes with the tags is refused."""
    values = [value for sentence in sentences for value in properties(kind, sentence)]
    if kind is not Word:
        blanked = ([(token, "?") for token, _ in sentence] for sentence in sentences)
        if values != [value for sentence in blanked for value in properties(kind, sentence)]:
            fix = "Test tags with Pos, and only the tokens with a feature of your own"
            raise ArgumentError(f"the feature {kind.__name__} reads tags", fix=fix)
    return values
