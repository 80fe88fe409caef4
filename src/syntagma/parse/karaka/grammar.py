"""A karaka grammar: words, charts and transformations, read from text."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError, GrammarError, choices
from syntagma.core.reading import read_text, source_name
from syntagma.core.writing import StrPath
from syntagma.parse.karaka import notation
from syntagma.parse.karaka.charts import ANY, Chart, Demand, Features, Transformation
from syntagma.parse.karaka.lexicon import CATEGORIES, Lexicon, Reading
from syntagma.parse.karaka.notation import Statement

# Statements are read in this order, so that they may be written in any.
_KEYWORDS = [
    *("spelling", "endings", *CATEGORIES, "class", "verbs", "forms", "auxiliary", "mark"),
    *("transform", "adjunct", "modifier", "agreement", "join", "tags", "unknown", "guess"),
]
_ALIKE = {"variant": "transform", "chart": "verbs"}


class Auxiliary(NamedTuple):
    after: tuple[str, ...]  # The labels of the forms that it may follow.
    features: Features


class Join(NamedTuple):
    """A word with the `left` features may modify a next word with the `right` ones."""

    left: Features
    right: Features
    cost: int | None  # None if it always does.


class KarakaGrammar:
    """Make one with `hindi`, `fromstring` or `load`. It never changes.

    >>> grammar = KarakaGrammar.hindi().extend("chart gaṭak: k1 ∅, k2 ∅|ko, k3 se optional")
    >>> grammar.charts("गटक")[0]
    karaka  vibhakti  presence
    k1      ∅         mandatory
    k2      ∅ or ko   mandatory
    k3      se        optional
    """

    def __init__(self, texts: Iterable[tuple[str, str]]) -> None:
        self._texts = tuple(texts)
        self._classes: dict[str, Chart] = {}
        self._verbs: dict[str, list[tuple[str | Chart, Features]]] = {}
        self._restated: set[str] = set()
        self._is_addition = False
        self.lexicon = Lexicon(indic=False)
        self.marks: dict[str, Features] = {}
        self.auxiliaries: dict[str, list[Auxiliary]] = {}
        self.transformations: dict[str, Transformation] = {}
        self.adjuncts: list[Demand] = []
        self.modifiers: list[Demand] = []
        self.agreeing: list[str] = []
        self.dimensions: list[Features] = []
        self.joins: list[Join] = []
        self.unknown: Features = frozenset(["unknown"])
        self.tags: dict[str, Reading] = {}
        self.suffixes: dict[str, Reading] = {}
        self._read([_sorted(*text) for text in self._texts])

    @classmethod
    def hindi(cls) -> "KarakaGrammar":
        """Return the Hindi grammar that comes with Syntagma."""
        return _hindi()

    @classmethod
    def fromstring(cls, text: str, *, base: "KarakaGrammar | None" = None) -> "KarakaGrammar":
        """Read a grammar, or additions to a `base`."""
        return cls([*_texts(base), (check_text(text), "<string>")])

    @classmethod
    def load(
        cls, path: StrPath, *, base: "KarakaGrammar | None" = None, encoding: str | None = None
    ) -> "KarakaGrammar":
        return cls([*_texts(base), (read_text(path, encoding), source_name(path))])

    def extend(self, text: str) -> "KarakaGrammar":
        """Return a grammar with more in it. A verb, class or transformation is replaced by name."""
        return self.fromstring(text, base=self)

    def verbs(self) -> list[str]:
        """Return the stems that have a chart. A conjunct verb is like `madad_kar`."""
        return [verb for verb in self._verbs if verb != ANY]

    def charts(self, verb: str) -> list[Chart]:
        """Return the default charts of a verb, given its stem or infinitive in any spelling."""
        *partner, stem = check_text(verb).replace("_", " ").split() or [""]
        for key in (k for each in self.lexicon.uncited(stem) for k in self.lexicon.keys(each)):
            name = self.lexicon.stems.get(key, stem)
            partners = (r.lemma for p in partner for r in self._partners(p))
            for each in (f"{p}_{name}" for p in partners) if partner else [name]:
                if each in self._verbs:
                    return self.charts_of(each)
        near = choices(verb, self.verbs())
        fix = near if near.endswith("?") else "Give a stem, as `verbs()` lists them"
        raise ArgumentError(f"the grammar has no verb {verb!r}", fix=fix)

    def _partners(self, word: str) -> list[Reading]:
        found = (r for key in self.lexicon.keys(word) for r in self.lexicon.entries.get(key, ()))
        return [reading for reading in found if reading.category == "partner"]

    def charts_of(self, verb: str) -> list[Chart]:
        """Return the charts, if any, under a name as the grammar spells it."""
        marks = self.marks.get(verb.rpartition("_")[2], frozenset())
        named = (
            (self._classes[c] if isinstance(c, str) else c, own)
            for c, own in self._verbs.get(verb, ())
        )
        return [chart._replace(features=chart.features | own | marks) for chart, own in named]

    def has(self, verb: str) -> bool:
        return verb in self._verbs

    def _read(self, texts: list[dict[str, list[Statement]]]) -> None:
        for keyword in _KEYWORDS:
            # The first rule that fits is taken, so those of a later text go in front.
            for text in texts[::-1] if keyword in ("adjunct", "modifier", "join") else texts:
                self._restated.clear()
                self._is_addition = text is not texts[0]
                for statement in text[keyword]:
                    if keyword in CATEGORIES:
                        self.lexicon.read_words(statement)
                    elif keyword in ("endings", "forms"):
                        getattr(self.lexicon, f"read_{keyword}")(statement)
                    else:
                        getattr(self, f"_read_{keyword}")(statement)
        if not self._verbs:
            fix = "Add a line like `chart khā: k1 ∅, k2 ∅`, or give base=KarakaGrammar.hindi()"
            raise GrammarError("the grammar has no verb", fix=fix)
        self.lexicon.inflect({stem for stem, marks in self.marks.items() if "defective" in marks})

    def _read_spelling(self, statement: Statement) -> None:
        name = statement.items[0][0]
        if name.text not in (valid := ("indic", "plain")):
            raise name.error(f"there is no spelling {name.text}", choices(name.text, valid))
        self.lexicon = Lexicon(indic=name.text == "indic")

    def _chart(self, statement: Statement) -> Chart:
        name, *features = statement.named("a name")
        return Chart(name, notation.demands(statement, self.lexicon.vibhakti), frozenset(features))

    def _read_class(self, statement: Statement) -> None:
        chart = self._chart(statement)
        self._classes[chart.name] = chart

    def _read_verbs(self, statement: Statement) -> None:
        name, *features = statement.named("a name")
        if statement.keyword.text == "chart":
            for verb in self._meant(name):
                self._enter(verb, self._chart(statement), frozenset())
        elif name in self._classes:
            for verb in (verb for word in statement.words() for verb in self._meant(word.text)):
                self._enter(verb, name, frozenset(features))
        else:
            fix = choices(name, self._classes) if self._classes else f"Add `class {name}: ...`"
            raise statement.head[0].error(f"there is no class {name}", fix)

    def _meant(self, name: str) -> list[str]:
        """An addition to a grammar may name a verb as a dictionary does."""
        partner, link, stem = name.rpartition("_")
        stems = self.lexicon.uncited(stem) if self._is_addition else [stem]
        return [partner + link + each for each in stems]

    def _enter(self, verb: str, chart: str | Chart, features: Features) -> None:
        partner, _, stem = verb.rpartition("_")
        verb = stem if stem == ANY else self.lexicon.stem(stem)
        if partner:
            known = self.lexicon.entries.get(self.lexicon.key(partner), ())
            partner = next((r.lemma for r in known if r.category == "partner"), partner)
            self.lexicon.add(partner, Reading("partner", partner))
            verb = f"{partner}_{verb}"
        if verb not in self._restated:
            self._restated.add(verb)
            self._verbs[verb] = []
        self._verbs[verb].append((chart, features))

    def _read_auxiliary(self, statement: Statement) -> None:
        statement, after = statement.clause("after")
        if not after:
            fix = "Write it like `auxiliary passive after yā: jā`"
            raise statement.keyword.error("the form that it follows is not named", fix)
        for word in after:
            for label in word.text.split("|"):
                if label not in (valid := self.lexicon.labels or ["0"]):
                    raise word.error(f"no form has the label {label}", choices(label, valid))
        labels = tuple(label for word in after for label in word.text.split("|"))
        rule = Auxiliary(labels, frozenset(statement.named()))
        for word in statement.words():
            self.auxiliaries.setdefault(self.lexicon.stem(word.text), []).append(rule)

    def _read_mark(self, statement: Statement) -> None:
        for stem in (self.lexicon.stem(word.text) for word in statement.words()):
            self.marks[stem] = self.marks.get(stem, frozenset()).union(statement.named("a feature"))

    def _read_transform(self, statement: Statement) -> None:
        statement, conditions = statement.clause("if")
        name, *more = statement.named("a name")
        if more:
            raise statement.head[1].error("expected `if` or a colon after the name")
        self.transformations[name] = Transformation(
            name,
            tuple(word.text for word in conditions) or (name,),
            tuple(notation.change(item, self.lexicon.vibhakti) for item in statement.items),
            statement.keyword.text == "variant",
        )

    def _read_adjunct(self, statement: Statement) -> None:
        self.adjuncts += [notation.demand(item, self.lexicon.vibhakti) for item in statement.items]

    def _read_modifier(self, statement: Statement) -> None:
        self.modifiers += [notation.demand(item, self.lexicon.vibhakti) for item in statement.items]

    def _read_agreement(self, statement: Statement) -> None:
        self.agreeing = statement.named("a karaka")
        self.dimensions = [frozenset(word.text.split("|")) for word in statement.words()]

    def _read_join(self, statement: Statement) -> None:
        cost = statement.named("a cost")[0]
        if cost != "always" and not (cost.removeprefix("-").isdecimal() and len(cost) < 4):
            raise statement.head[0].error("expected `always` or a small whole number")
        for item in statement.items:
            if len(item) != 2:
                raise item[0].error("expected two features", "Write it like `adjective noun`")
            left, right = (frozenset(word.text.split("+")) for word in item)
            self.joins.append(Join(left, right, None if cost == "always" else int(cost)))

    def _read_tags(self, statement: Statement) -> None:
        reading = _described(statement, ["verb", *CATEGORIES])
        self.tags |= {word.text: reading for word in statement.words()}

    def _read_guess(self, statement: Statement) -> None:
        reading = _described(statement, ["noun", "adjective", "adverb"])
        self.suffixes |= {self.lexicon.written(word.text): reading for word in statement.words()}

    def _read_unknown(self, statement: Statement) -> None:
        self.unknown |= {word.text for word in statement.words()}

    def __reduce__(self) -> tuple[Any, ...]:
        return KarakaGrammar, (self._texts,)

    def __repr__(self) -> str:
        counts = len(self.verbs()), len(self.transformations), len(self.lexicon.entries)
        return "<KarakaGrammar: {:,} verbs, {:,} transformations, {:,} word forms>".format(*counts)


def _described(statement: Statement, valid: list[str]) -> Reading:
    category, *features = statement.named("a category")
    if category not in valid:
        raise statement.head[0].error(f"{category} is no category", choices(category, valid))
    return Reading(category, "", frozenset(features))


def _sorted(text: str, source: str) -> dict[str, list[Statement]]:
    found = defaultdict(list)
    for statement in notation.statements(text, source):
        keyword = statement.keyword.text
        if keyword not in (valid := [*_KEYWORDS, *_ALIKE]):
            raise statement.keyword.error(f"{keyword} is no keyword", choices(keyword, valid))
        found[_ALIKE.get(keyword, keyword)].append(statement)
    return found


def _texts(base: KarakaGrammar | None) -> tuple[tuple[str, str], ...]:
    if base is not None and not isinstance(base, KarakaGrammar):
        raise ArgumentTypeError("base is not a KarakaGrammar", fix="Give KarakaGrammar.hindi()")
    return base._texts if base else ()


@cache
def _hindi() -> KarakaGrammar:
    text = (files("syntagma") / "models" / "hi.karaka").read_text("utf-8")
    return KarakaGrammar([(text, "hi.karaka")])
