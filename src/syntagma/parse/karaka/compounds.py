"""Noun groups of several words: modifiers, compounds, names and lists."""

from collections.abc import Collection, Sequence

from syntagma.parse.karaka.charts import NONE
from syntagma.parse.karaka.grammar import Join, KarakaGrammar
from syntagma.parse.karaka.groups import Unit, modifies


def join_rule(left: Unit, right: Unit, grammar: KarakaGrammar) -> Join | None:
    if not (left.is_nominal and right.is_nominal and left.vibhakti == NONE):
        return None
    if "focus" in left.features and left.features.isdisjoint(["pronoun", "intensifier", "number"]):
        return None
    fitting = (j for j in grammar.joins if j.left <= left.features and j.right <= right.features)
    return next(fitting, None)


def _joined(left: Unit, right: Unit) -> Unit:
    features = right.features
    if "title" in left.features and {"unknown", "name"} & features:
        features |= left.features - {"title", "listed"}
    if not left.features.isdisjoint(["determiner", "oblique-determiner", "number", "determined"]):
        features |= {"determined"}
    if "number" in features:  # As in `mārc 2004`.
        features |= left.features & {"time"}
    features |= left.features & {"relative", "correlative", "conjunct", "demonstrative"}
    head = left.head if "listed" in left.features else right.head
    return right._replace(start=left.start, head=head, features=features)


def certain(units: Sequence[Unit], grammar: KarakaGrammar) -> list[Unit]:
    """Make the joins that need no verb to decide them, and mark the members of lists."""
    done: list[Unit] = []
    for unit in units:
        is_hyphen = len(done) > 1 and done[-1].lemma == "-" and unit.is_nominal
        if is_hyphen and done[-2].is_nominal and done[-2].vibhakti == NONE:
            done.pop()
            unit = _joined(done.pop(), unit)
        while done and (rule := join_rule(done[-1], unit, grammar)) and rule.cost is None:
            unit = _joined(done.pop(), unit)
        done.append(unit)
    return _listed(done, grammar)


def _listed(units: list[Unit], grammar: KarakaGrammar) -> list[Unit]:
    """Let each member of a list but the last swallow its comma or conjunction."""
    done: list[Unit] = []
    is_open = False  # A list goes on to the right, so a comma is part of it.
    closing = NONE
    for unit in units[::-1]:
        link = done[-1] if len(done) > 1 and done[-2].is_nominal and unit.is_nominal else None
        is_and = link is not None and "coordinating" in link.features
        if (
            link
            and (is_and or (is_open and link.lemma == ","))
            and unit.vibhakti in (NONE, closing)
        ):
            done.pop()
            # A list has a number and gender of its own.
            done[-1] = done[-1]._replace(features=done[-1].features.difference(*grammar.dimensions))
            unit, is_open = unit._replace(end=link.end, features=unit.features | {"listed"}), True
        elif unit.vibhakti != NONE and unit.is_nominal:
            is_open, closing = is_open and modifies(unit, grammar), unit.vibhakti
        elif unit.kind == "verb":
            is_open, closing = False, NONE
        is_open |= "and-so-on" in unit.features
        done.append(unit)
    return done[::-1]


def merged(units: Sequence[Unit], joining: Collection[int], grammar: KarakaGrammar) -> list[Unit]:
    """Join the units at `joining` to the next. A list is headed by its first member."""
    plain: list[Unit] = []
    for i, unit in enumerate(units):
        joins = i - 1 in joining and "listed" not in units[i - 1].features
        plain.append(_joined(plain.pop(), unit) if joins else unit)
    done: list[Unit] = []
    for i, unit in enumerate(plain):
        if done and "listed" in done[-1].features and unit.is_nominal:
            # In `rām aur uskā bhāī`, or if both members have an owner, the list goes on.
            is_owner = modifies(unit, grammar) and plain[i + 1 :] and plain[i + 1].is_nominal
            owned = "pronoun" in unit.features or (len(done) > 1 and modifies(done[-2], grammar))
            if is_owner and owned and done[-1].vibhakti == NONE:
                done[-1] = done[-1]._replace(end=unit.end)
                continue
            unit = _joined(done.pop(), unit)
            unit = unit._replace(features=unit.features.difference(*grammar.dimensions))
        done.append(unit)
    return done
