"""Systemic networks: a clause as the sum of choices."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple

from syntagma.core.errors import ArgumentError, choices
from syntagma.core.rows import Rows
from syntagma.nlg.checks import check_all, check_setting
from syntagma.nlg.grammars import Grammar
from syntagma.nlg.phrases import Clause
from syntagma.nlg.realiser import realise

_SETTINGS = [each.name for each in fields(Clause)]


class Feature(NamedTuple):
    when: Mapping[str, Any] = {}
    set: Mapping[str, Any] = {}
    needs: Iterable[str] = ()
    omits: Iterable[str] = ()


class System(NamedTuple):
    name: str
    entry: list[list[str]]  # It is entered if all features of any one group are chosen.
    features: dict[str, Feature]

    def is_entered(self, chosen: Iterable[str]) -> bool:
        return any(map(set(chosen).issuperset, self.entry))


class Selection(NamedTuple):
    system: str
    feature: str
    why: str
    sets: str


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _names(features: str | Iterable[str]) -> list[str]:
    if isinstance(features, str):
        return features.replace(",", " ").split()
    return check_all("features", features, str, "their names")


def _slots(feature: Feature) -> list[str]:
    values = (each for value in feature.set.values() for each in _listed(value))
    return [each[1:] for each in values if isinstance(each, str) and each.startswith("$")]


class SystemNetwork(Grammar):
    """Systems of features, each with what it sets in the realiser. The default is English.

    >>> meaning = {"process": "kick", "actor": "the man", "goal": "a ball"}
    >>> SystemNetwork().realise(meaning, "past passive")
    'A ball was kicked by the man.'
    """

    _ENGLISH = "systemic.toml"

    def _read(self, tables: dict[str, dict[str, Any]]) -> None:
        self.systems: list[System] = []
        self.root = str(next(iter(tables.values())).get("entry", "clause"))
        self._system_of: dict[str, System] = {}
        for name, table in tables.items():
            groups = str(table.pop("entry", self.root)).split(" or ")
            entry = [[each.strip() for each in group.split(" and ")] for group in groups]
            known = [self.root, *self._system_of]
            for each in (each for group in entry for each in group if each not in known):
                cause = f"{name} is entered by {each!r}, which no earlier system has"
                raise self._fault(cause, choices(each, known))
            system = System(name, entry, {x: self._feature(x, table[x]) for x in table})
            for each in (each for each in table if each in known):
                raise self._fault(f"the feature {each!r} is defined twice", "Rename one")
            if not table:
                raise self._fault(f"{name} has no features", "Add some")
            self.systems.append(system)
            self._system_of |= dict.fromkeys(table, system)

    def _feature(self, name: str, table: Any) -> Feature:
        kinds = {"when": dict, "set": dict, "needs": list, "omits": list}
        if not isinstance(table, dict) or any(type(table[x]) is not kinds.get(x) for x in table):
            fix = "Write { when = {...}, set = {...}, needs = [...], omits = [...] }, or a part"
            raise self._fault(f"the feature {name!r} is badly written", fix)
        for setting in (each for each in table.get("set", ()) if each not in _SETTINGS):
            raise self._fault(
                f"{name} sets {setting!r}, which a Clause lacks", choices(setting, _SETTINGS)
            )
        return Feature(**table)

    def selections(self) -> Iterator[tuple[str, ...]]:
        """Yield every complete set of features that the network allows."""
        stack: list[tuple[int, tuple[str, ...]]] = [(0, ())]
        while stack:
            index, chosen = stack.pop()
            if index == len(self.systems):
                yield chosen
            elif (system := self.systems[index]).is_entered([self.root, *chosen]):
                stack += [(index + 1, (*chosen, each)) for each in reversed(system.features)]
            else:
                stack.append((index + 1, chosen))

    def _asked(self, features: str | Iterable[str]) -> dict[str, str]:
        """Return the feature for each system that was asked for, or that those imply."""
        asked: dict[str, str] = {}
        queue = _names(features)
        for name in (each for each in queue if each != self.root):
            check_setting("feature", name, self._system_of)
            system = self._system_of[name]
            if asked.setdefault(system.name, name) != name:
                cause = f"{system.name} cannot be both {asked[system.name]} and {name}"
                raise ArgumentError(cause, fix="Ask for features that go together")
            queue += [x for x in system.entry[0] if all(x in group for group in system.entry)]
        return asked

    def _traverse(
        self, meaning: Mapping[str, Any], features: str | Iterable[str]
    ) -> Iterator[tuple[System, str, str]]:
        asked, chosen = self._asked(features), [self.root]
        for system in self.systems:
            if not system.is_entered(chosen):
                if system.name in asked:
                    cause = f"{asked[system.name]} is in {system.name}, which is not entered"
                    raise ArgumentError(cause, fix=f"Ask for {' and '.join(system.entry[0])} too")
                continue
            fitting = [
                name
                for name, each in system.features.items()
                if each.when
                and all(
                    meaning.get(x) and wanted in ("*", meaning[x])
                    for x, wanted in each.when.items()
                )
            ]
            name = asked.get(system.name) or [*fitting, *system.features][0]
            chosen.append(name)
            yield (
                system,
                name,
                "asked" if system.name in asked else "meaning" if fitting else "default",
            )

    def clause(self, meaning: Mapping[str, Any], features: str | Iterable[str] = ()) -> Clause:
        """Return the clause for a meaning. `features` are chosen whatever the meaning says."""
        self._check(meaning)
        settings: dict[str, Any] = {"subject": None, "verb": None, "modifiers": [], "front": []}
        chosen = {name: each.features[name] for each, name, _ in self._traverse(meaning, features)}
        omitted = {slot for feature in chosen.values() for slot in feature.omits}
        said = {slot: value for slot, value in meaning.items() if slot not in omitted}
        for name, feature in chosen.items():
            for slot in (each for each in feature.needs if not meaning.get(each)):
                raise ArgumentError(
                    f"a {name} clause needs the slot {slot!r}", fix="Add it to the meaning"
                )
            for setting, value in feature.set.items():
                filled = [said.get(x[1:]) if str(x).startswith("$") else x for x in _listed(value)]
                adds = setting in ("modifiers", "front")
                settings[setting] = (
                    settings[setting] + filled if adds else filled if filled[1:] else filled[0]
                )
        if not settings["verb"]:
            raise ArgumentError("the meaning gives the clause no verb", fix="Add its process")
        return Clause(**settings)

    def _check(self, meaning: Mapping[str, Any]) -> None:
        """A slot or a value that no feature reads would be dropped in silence."""
        if not isinstance(meaning, Mapping):
            raise ArgumentError(
                "the meaning is not a mapping", fix='Write {"process": "kick", ...}'
            )
        features = [each for system in self.systems for each in system.features.values()]
        free = {slot: None for each in features for slot in _slots(each)}
        for slot, value in meaning.items():
            values = [each.when[slot] for each in features if slot in each.when]
            check_setting("slot", slot, free | {x: None for each in features for x in each.when})
            named = [each for each in values if each != "*"]
            if value and named and slot not in free and value not in named:
                check_setting(slot, value, list(map(str, named)))

    def realise(self, meaning: Mapping[str, Any], features: str | Iterable[str] = ()) -> str:
        return realise(self.clause(meaning, features))

    def steps(
        self, meaning: Mapping[str, Any], features: str | Iterable[str] = ()
    ) -> Rows[Selection]:
        """Return each system that is entered, with the feature that is chosen there, and why."""
        self._check(meaning)
        rows: Rows[Selection] = Rows(Selection._fields)
        for system, name, why in self._traverse(meaning, features):
            sets = system.features[name].set.items()
            shown = ", ".join(f"{key}={' '.join(map(str, _listed(x)))}" for key, x in sets)
            rows.append(Selection(system.name, name, why, shown))
        return rows

    def to_svg(self, features: Iterable[str] = ()) -> str:
        """Return the network as a picture, with some features marked."""
        from syntagma.nlg.pictures import network_svg

        marked = set(_names(features))
        for name in sorted(marked - {self.root}):
            check_setting("feature", name, self._system_of)
        return network_svg(self, marked)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def draw(self, features: Iterable[str] = ()) -> Path:
        """Open the picture, or save it and say where if there is no screen."""
        from syntagma.core.screen import show

        return show(self.to_svg(features), "network")

    def __repr__(self) -> str:
        return f"<SystemNetwork of {len(self.systems)} systems and {len(self._system_of)} features>"
