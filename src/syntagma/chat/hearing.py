"""Which slot each value in a turn is for, given what has been said before."""

import re
import string
from collections.abc import Iterable
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

from syntagma.chat import acts
from syntagma.chat.intents import Intent, spoken
from syntagma.doc import Doc
from syntagma.extract import Found
from syntagma.morphology.lexicon import english

_SHORT_ANSWER = 3  # Tokens.
_UNWANTED = (
    r"(?:change|replace|switch|not|instead of|rather than)"
    r"(?: (?:from|to|on|for))?"
)
_ADDING = re.compile(r"(?i) \w+(?:,| ?(?:,? and|,? plus|&|\+)) ")
_ASIDE = re.compile(r"(?i)\b(?:with|via|for|I'm|I am|name is|this is) $")


class Context(NamedTuple):
    values: dict[str, Any]
    asked: str | None
    latest: list[str]  # The slots that the turn before filled.
    today: date
    order: str | None


class Heard(NamedTuple):
    found: dict[str, Found]  # One that is unclear has a problem and no value.
    withdrawn: list[str]  # Slots that the user wants to change, with no new value yet.
    homeless: dict[str, Found]  # One value, under each of the slots that it may be for.


def hear(intent: Intent, doc: Doc, context: Context) -> Heard:
    """Slots that the user names come first, then the template's cues, and then bare values."""
    template, dating = intent.template, (context.today, context.order)
    assert template
    bare = {
        name: [_cased(each, doc) for each in slot.candidates(doc, *dating, cued=False)]
        for name, slot in template.slots.items()
    }
    found: dict[str, Found] = {}
    spent: list[tuple[int, int]] = []

    def free(name: str) -> list[Found]:
        return [each for each in bare[name] if not _overlaps(each, spent)]

    def take(name: str, value: Found) -> None:
        found[name] = value
        spent.append((value.start, value.end))

    mentions = {n: m for n in bare if (m := _mention(n, context.values.get(n), doc.text))}
    spent += (mention.span() for mention in mentions.values())
    form = template.fill(doc, reference=context.today, order=context.order)
    # A value with a slot's own cue is that slot's, unless it follows right after another's name.
    cued = {each.start: name for name, each in form.found.items() if template.slots[name].has_cue}
    for name, mention in mentions.items():
        fitting = [
            each
            for each in free(name)
            if cued.get(each.start, name) == name
            or doc.text[mention.end() : each.start].strip().lower() in ("to", "with")
        ]
        own = [each for each in fitting if cued.get(each.start) == name]
        if fitting := own or sorted(fitting, key=lambda each: each.start < mention.end()):
            take(name, fitting[0])
    for name in intent.counts:
        parts = template.slots[name].candidates(doc, *dating)
        if name not in found and (total := _total(parts, doc)):
            take(name, total)
    for name, each in form.found.items():
        if name not in found and not _overlaps(each, spent):
            take(name, _cased(each, doc))
    for name in form.problems.keys() - found.keys():
        rivals = [
            f for f in template.slots[name].candidates(doc, *dating) if not _overlaps(f, spent)
        ]
        if len(rivals) > 1 and acts.corrects(doc.text[rivals[0].end :].lstrip(" ,.")):
            rivals = rivals[-1:]  # As in "on Monday, sorry, Tuesday".
        if rivals:
            take(name, _one_of([_cased(each, doc) for each in rivals]))
            spent += ((each.start, each.end) for each in rivals)

    for name, slot in template.slots.items():
        if acts.asks(doc.text):  # A name in a question is no answer.
            bare[name] = []
        elif slot.after and name != context.asked:  # Nor is one with another cue than the slot's.
            bare[name] = [each for each in bare[name] if not _ASIDE.search(doc.text[: each.start])]
    missing = [n for n, slot in template.slots.items() if slot.required and n not in context.values]
    expected = [context.asked] if context.asked else []
    if found or not context.values:  # As in "Mumbai to Delhi".
        expected += missing if found else []
    elif acts.corrects(doc.text) and not mentions:
        latest = [name for name in context.latest if free(name)]
        expected = latest if len(latest) == 1 else [] if latest else expected
    for name in expected:
        if name not in found and (values := free(name)):
            take(name, _one_of(values))
            spent += ((each.start, each.end) for each in values)
    left = {name: values[-1] for name in bare if name not in found and (values := free(name))}
    left = {
        name: each for name, each in left.items() if each.value or not intent.slots[name].values
    }
    for name, each in list(left.items()):
        is_alone = sum(other.start == each.start for other in left.values()) == 1
        is_meant = not found and (acts.corrects(doc.text) or len(doc) <= _SHORT_ANSWER)
        if is_alone and (is_meant or doc.text[: each.start].lower().endswith("for ")):
            take(name, left.pop(name))
    withdrawn = [name for name in mentions if name not in found]
    is_news = not found and not any(each.value in context.values.values() for each in left.values())
    return Heard(found, withdrawn, left if is_news and len(left) > 1 else {})


def _mention(name: str, value: Any, text: str) -> re.Match[str] | None:
    """Find a slot's name, or its old value as one that is not wanted."""
    old = "" if value is None else rf"\b{_UNWANTED} {re.escape(str(value))}\b|"
    return re.search(rf"(?i){old}\b{re.escape(spoken(name))}\b", text)


def _overlaps(found: Found, spans: Iterable[tuple[int, int]]) -> bool:
    return any(start < found.end and found.start < end for start, end in spans)


def _one_of(values: list[Found]) -> Found:
    if len({str(each.value).casefold() for each in values}) == 1:
        return values[0]
    return values[0]._replace(text=" or ".join(f.text for f in values[:5]), value=None, problem="?")


def _total(counts: list[Found], doc: Doc) -> Found | None:
    """`Two adults and one child` are three, but `two tickets for two people` are not four."""
    gaps = [doc.text[one.end : other.start] for one, other in pairwise(counts)]
    if not gaps or not all(map(_ADDING.fullmatch, gaps)):
        return None
    if not all(isinstance(each.value, int) for each in counts):
        return None
    if len({doc.text[each.end :].split()[0].strip(",.") for each in counts}) < len(counts):
        return None  # "Two people, three people" is a correction.
    start, end = counts[0].start, counts[-1].end
    return Found(doc.text[start:end], sum(each.value for each in counts), start, end)


def _cased(found: Found, doc: Doc) -> Found:
    """Give capitals to a name that was typed without them."""
    names = (t for t in doc if found.start <= t.start < found.end and t.upos == "PROPN")
    # With no context, the tagger may take any noun for a name.
    is_name = any(t.entity or not english().readings(t.text) for t in names)
    if is_name and found.value == found.text and found.text.islower():
        return found._replace(value=string.capwords(found.text))
    return found
