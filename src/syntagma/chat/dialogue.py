"""A task dialogue with frames, after GUS: find the intent, ask for its slots, and confirm."""

import copy
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from syntagma.chat import acts
from syntagma.chat.bots import Bot, check_table, check_turn, read_toml
from syntagma.chat.hearing import Context, Heard, hear
from syntagma.chat.intents import Intent, spoken
from syntagma.chat.retrieval import Retriever
from syntagma.core.reading import read_text, source_name
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.doc import Doc
from syntagma.extract import Found
from syntagma.extract.dates import Reference, settings
from syntagma.pipeline import Pipeline

Steps = list[tuple[str, str]]

FLIGHT = Path(__file__).parent / "data" / "flight.toml"

_SAYINGS = {
    "greeting": "Hello. How can I help?",
    "unknown": "Sorry, I cannot help with that.",
    "cancelled": "All right, I have dropped that.",
    "farewell": "Goodbye.",
}
_SETTINGS = {**dict.fromkeys([*_SAYINGS, "order"], str), "intents": dict, "lists": dict}
_NEAR, _SURE = 0.42, 0.7  # Scores against an intent's examples.


class Task(NamedTuple):
    """What a user has asked for, and confirmed if the intent wants that."""

    intent: str
    values: dict[str, Any]


@cache
def _english() -> Pipeline:
    """A turn is too short to tell its language by."""
    return Pipeline.load("en")


class Dialogue(Bot):
    """`intent` and `values` are the frame being filled, and `completed` the tasks that are done.

    Words such as `tomorrow` count from `reference`, which is today unless given.

    >>> bot = Dialogue.load("flight")
    >>> bot.respond("Book a flight from Mumbai to Delhi"), bot.values
    ('On what date?', {'origin': 'Mumbai', 'destination': 'Delhi'})
    """

    def __init__(
        self, definition: dict[str, Any], source: str = "<dialogue>", *, reference: Reference = None
    ) -> None:
        own_keys = {"intents", "intent", *_SAYINGS}
        if isinstance(definition, dict) and own_keys.isdisjoint(definition):
            definition = _of_template(definition, Path(source).stem)
        top = check_table(definition, _SETTINGS, source, ["intents"])
        self._says = {key: top.get(key, text) for key, text in _SAYINGS.items()}
        self._reference, self._order = settings(reference, top.get("order"))
        self._intents = {
            name: Intent(name, own, top.get("lists", {}), source)
            for name, own in top["intents"].items()
        }
        self._examples = [(e, own) for own in self._intents.values() for e in own.examples]
        self._retriever = Retriever([example for example, _ in self._examples])
        self.greeting = self._says["greeting"]
        self.reset()

    @classmethod
    def fromstring(
        cls, text: str, source: str = "<string>", *, reference: Reference = None
    ) -> Self:
        return cls(read_toml(text, source), source, reference=reference)

    @classmethod
    def load(cls, path: StrPath, *, reference: Reference = None) -> Self:
        """Read a dialogue or an extraction template. `flight` is the example that ships."""
        path = FLIGHT if path == "flight" else path
        return cls.fromstring(read_text(path), source_name(path), reference=reference)

    def reset(self) -> None:
        """Start a new conversation."""
        self.completed: list[Task] = []
        self.finished = False
        self._begin(None)

    def _begin(self, intent: str | None) -> None:
        self.intent = intent
        self.values: dict[str, Any] = {}
        self._asked: str | None = None
        self._latest: list[str] = []
        self._homeless: dict[str, Found] = {}

    def respond(self, text: str) -> str:
        return self._answer(check_turn(text), [])

    def steps(self, text: str) -> Rows[tuple[str, str]]:
        """Return how `respond` would answer now. The conversation does not move on."""
        twin, steps = copy.copy(self), Rows[tuple[str, str]](["step", "result"])
        twin.values, twin.completed = dict(self.values), list(self.completed)
        steps.append(("reply", twin._answer(check_turn(text), steps)))
        return steps

    def farewell(self, text: str) -> str:
        dropped = [self._says["cancelled"]] if self.values else []
        self._begin(None)
        return " ".join([*dropped, self._says["farewell"]])

    def _answer(self, text: str, steps: Steps) -> str:
        active = self._intents.get(self.intent or "")
        is_ready = not (self._asked or self._homeless)
        if active and is_ready and acts.says_yes(text) and "?" not in text:
            steps.append(("act", "yes"))
            return self._finish(active)
        if act := acts.courtesy(text):
            steps.append(("act", act))
            self.finished = act == "bye"
            if self.finished:
                return self.farewell(text)
            if act == "thanks":
                return f"{acts.WELCOME} {self._prompt(active)}" if active else acts.WELCOME
            return f"Hello. {self._prompt(active)}" if active else self.greeting
        doc = _english()(text)
        wanted, score = self._intent_of(doc)
        if wanted:
            steps.append(("intent", f"{wanted.name} ({score:.2f})"))
        is_own = wanted and any(map(acts.cancels, wanted.examples))  # As "cancel my order" may be.
        if acts.cancels(text) and (active or not is_own):
            steps.append(("act", "cancel"))
            self._begin(None)
            return str(self._says["cancelled"]) if active else "There is nothing open to cancel."
        if active and acts.restarts(text):
            self._begin(active.name)
            return f"Let us start again. {self._go_on(active, doc, steps, is_new=True)}"
        if wanted and not wanted.slots and not self._heard(active, doc).found:
            aside = wanted.done or "Done."
            return f"{aside} {self._prompt(active)}" if active else aside
        if wanted and wanted.slots and wanted is not active and (not active or score >= _SURE):
            self._begin(wanted.name)
            return self._go_on(wanted, doc, steps, is_new=True)
        if active:
            return self._go_on(active, doc, steps, is_new=wanted is active)
        return "All right." if acts.says_no(text) or acts.says_yes(text) else self._says["unknown"]

    def _intent_of(self, doc: Doc) -> tuple[Intent | None, float]:
        """Go by examples and triggers, or else by the only intent whose cues are there."""
        intents = self._intents.values()
        forms = [(i, i.template.fill(doc, reference=self._today)) for i in intents if i.template]
        spans = [(f.start, f.end) for _, form in forms for f in form.found.values()]
        rest = " ".join(t.text for t in doc if not any(a <= t.start < b for a, b in spans))
        scores = np.maximum(self._retriever.scores(rest), self._retriever.scores(doc.text))
        triggered = [own for own in intents if own.trigger and doc.match(own.trigger)]
        scores += [_NEAR * (own in triggered) for _, own in self._examples]
        if scores.max() >= _NEAR:
            return self._examples[int(scores.argmax())][1], float(scores.max())
        # One cue, such as "from", says too little in a turn that is about some other thing.
        nouns = (t for t in doc if t.upos == "NOUN" and not any(b == t.start - 1 for _, b in spans))
        least = 1 + any(not any(a <= t.start < b for a, b in spans) for t in nouns)
        cued = [own for own, form in forms if sum(own.slots[n].has_cue for n in form) >= least]
        return (cued[0], _NEAR) if len(cued) == 1 else (None, 0)

    @property
    def _today(self) -> date:
        return self._reference or date.today()

    def _heard(self, intent: Intent | None, doc: Doc) -> Heard:
        context = Context(self.values, self._asked, self._latest, self._today, self._order)
        return hear(intent, doc, context) if intent and intent.template else Heard({}, [], {})

    def _go_on(self, intent: Intent, doc: Doc, steps: Steps, *, is_new: bool) -> str:
        found, withdrawn, homeless = self._heard(intent, doc)
        if self._homeless and not found:  # This turn may say which slot the last value was for.
            named = withdrawn or [n for n in self._homeless if _is_cue(intent, n, doc)]
            found = {name: self._homeless[name] for name in named[:1] if name in self._homeless}
            withdrawn = [name for name in withdrawn if name not in found]
        self._homeless = homeless if self.values else {}
        if self._homeless:
            return self._prompt(intent)
        is_question = doc.text.endswith("?") and "change" not in doc.text.lower()
        reopened = [] if is_question or is_new else withdrawn
        notes = self._fill(intent, found, reopened, steps)
        if not (found or withdrawn or is_new):
            if not self._asked and (acts.says_no(doc.text) or acts.corrects(doc.text)):
                return "What would you like to change?"
            return f"Sorry, I did not catch that. {self._prompt(intent)}"
        missing = [n for n, slot in intent.slots.items() if slot.required and n not in self.values]
        self._asked = next(iter([*reopened, *missing]), None)
        steps.append(("missing", ", ".join(missing)))
        if notes and notes[-1].endswith("?"):
            return " ".join(notes)
        is_ready = not self._asked and not intent.confirm
        return " ".join([*notes, self._finish(intent) if is_ready else self._prompt(intent)])

    def _fill(
        self, intent: Intent, found: dict[str, Found], reopened: list[str], steps: Steps
    ) -> list[str]:
        """Store values, and return what to say of them. A slot with a bad one joins `reopened`."""
        problems, before = [], dict(self.values)
        for name, each in found.items():
            if each.problem == "?":
                problem = f"Is that {each.text}?"
            elif each.problem and intent.slots[name].values:
                problem = each.problem
            elif each.problem:
                problem = f'I cannot be sure of "{each.text}".'
            else:
                problem = (each := intent.checked(name, each, self._today)).problem
            steps.append(("slot", f"{name} = {problem or each.value}"))
            if problem:
                problems.append(problem)
                reopened.append(name)
            else:
                self.values[name] = each.value
        for name in reopened:
            self.values.pop(name, None)
        for name in reversed([n for n in found if n in intent.different and n in self.values]):
            value = str(self.values[name]).casefold()
            for other in intent.different:
                if other != name and str(self.values.get(other)).casefold() == value:
                    problems.append(
                        f"The {spoken(name)} cannot be the same as the {spoken(other)}."
                    )
                    reopened.append(name)
                    del self.values[name]
                    break
        self.values = {name: self.values[name] for name in intent.slots if name in self.values}
        self._latest = [name for name in found if name in self.values] or self._latest
        changed = {n: v for n, v in self.values.items() if before.get(n, v) != v}
        changes = [f"OK, {intent.summary(changed)}."] if changed else []
        return changes + problems

    def _prompt(self, intent: Intent) -> str:
        if self._homeless:
            value = next(iter(self._homeless.values()))
            return f"Is {value.value} the {' or the '.join(map(spoken, self._homeless))}?"
        if self._asked:
            return intent.question(self._asked)
        return intent.filled(intent.confirm or "", intent.defaults | self.values)

    def _finish(self, intent: Intent) -> str:
        given = intent.defaults | self.values
        values = {name: given[name] for name in intent.slots if name in given}
        self.completed.append(Task(intent.name, values))
        self._begin(None)
        return (
            intent.filled(intent.done, values)
            if intent.done
            else f"Done: {intent.summary(values)}."
        )

    def __repr__(self) -> str:
        return f"<Dialogue of {', '.join(self._intents)}>"


def _is_cue(intent: Intent, name: str, doc: Doc) -> bool:
    cue = intent.slots[name].after
    return bool(cue and doc.match(cue))


def _of_template(template: dict[str, Any], name: str) -> dict[str, Any]:
    """An extraction template is a dialogue with one intent."""
    slots = {key: value for key, value in template.items() if key != "trigger"}
    trigger = {"trigger": template["trigger"]} if "trigger" in template else {}
    return {"intents": {name: {"examples": [name], "slots": slots, **trigger}} if slots else {}}
