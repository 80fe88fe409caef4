"""Saying neighbouring clauses as one."""

import re
from collections.abc import Iterable
from dataclasses import fields
from itertools import groupby

from syntagma.core.checks import check_count
from syntagma.morphology.numerals import cardinal
from syntagma.nlg.phrases import (
    NP,
    PP,
    Adjective,
    Clause,
    Coordination,
    Entity,
    Given,
    Part,
    parts,
    walk,
)
from syntagma.nlg.words import pronoun_in

_SETTINGS = [each.name for each in fields(Clause)]
_INDEFINITE = frozenset(
    "a an some no any someone somebody nobody something nothing few only none neither".split()
)
_DENYING = ("never", "no longer", "rarely", "seldom", "hardly")
_POSSESSIVES = ("his ", "her ", "its ", "their ")


def is_statement(message: object) -> bool:
    return isinstance(message, Clause) and message.form == "finite" and not message.question


def _is_shareable(phrase: Part | None) -> bool:
    """`A man sang` and `a man danced` need not be one man."""
    if isinstance(phrase, NP):
        return phrase.determiner not in _INDEFINITE and (
            phrase.count is None or phrase.determiner == "the"
        )
    if isinstance(phrase, str):
        first = phrase.split()[0].lower()
        is_counted = first[0].isdigit() or cardinal([first]) is not None
        return first not in _INDEFINITE | {"there"} and not is_counted
    return isinstance(phrase, Entity | Coordination)


def _is_denied(clause: Clause) -> bool:
    return clause.negated or clause.adverb in _DENYING


def _has_value(clause: Clause, role: str) -> bool:
    return getattr(clause, role) is not None and not isinstance(getattr(clause, role), Clause)


def _is_one_only(clause: Clause) -> bool:
    """Say whether its subject reads badly in a list: `Kim and we`, `Kim and Sam are the boss`."""
    subject, said = getattr(clause, clause.grammatical_subject), clause.object or clause.complement
    if isinstance(subject, str) and subject != "I" and pronoun_in(subject):
        return True
    if re.match("(?i)(?:no|none|nobody|nothing|only|every(?:one|body|thing))\\b", str(subject)):
        return True
    if any(isinstance(x, str) and x.startswith(_POSSESSIVES) for x in (said, clause.recipient)):
        return True
    return clause.verb in ("be", "become") and (
        isinstance(said, NP | Entity) or str(said).startswith("the ")
    )


def _merged(messages: list[Part], role: str, most: int) -> list[Part]:
    """Join each run of clauses that differ only in one role."""

    def rest(message: Part) -> object:
        if not (
            isinstance(message, Clause) and is_statement(message) and _has_value(message, role)
        ):
            return object()
        subject = message.grammatical_subject
        if role == subject:  # Two who each have a dog, or like themselves, do not do so together.
            others = [message.object, message.recipient, message.complement]
            others += [x.object for x in message.modifiers if isinstance(x, PP)]
            is_safe = not any(
                x
                and x is not getattr(message, role)
                and not (_is_shareable(x) or isinstance(x, Adjective))
                for x in others
            )
            is_safe = (
                is_safe and "self" not in others and not (message.negated or _is_one_only(message))
            )
        else:
            is_safe = _is_shareable(getattr(message, subject))
        return [getattr(message, x) for x in _SETTINGS if x != role] if is_safe else object()

    result: list[Part] = []
    for _, run in groupby(messages, rest):
        group = list(run)
        for start in range(0, len(group), most):
            first, *others = batch = group[start : start + most]
            if others and isinstance(first, Clause):
                items: list[Part] = []
                for value in (getattr(each, role) for each in batch):
                    is_list = isinstance(value, Coordination) and value.conjunction == "and"
                    items += value.items if is_list and not _is_denied(first) else [value]
                items.sort(key=lambda x: isinstance(x, str) and pronoun_in(x) == pronoun_in("I"))
                is_under_denial = _is_denied(first) and role != first.grammatical_subject
                joined = Coordination(tuple(items), "or" if is_under_denial else "and")
                first = first.replace(**{role: joined})
            result.append(first)
    return result


def _embeds(clause: Clause) -> bool:
    return any(isinstance(each, Clause) and each is not clause for each in walk(clause))


def _subject(message: Part) -> object:
    if isinstance(message, Clause) and is_statement(message):
        subject = getattr(message, message.grammatical_subject)
        if _is_shareable(subject):
            return subject
    return object()


def aggregate(clauses: Iterable[Given], *, predicates: int = 2, items: int = 6) -> list[Part]:
    """Join neighbours that differ in one participant, and then those that share a subject.

    A sentence gets at most `predicates` verbs and `items` things in a list. Repeats are dropped.

    >>> print(*aggregate([Clause("Sam", "like", "tea"), Clause("Sam", "like", "coffee")]))
    Sam likes tea and coffee.
    """
    predicates, items = check_count("predicates", predicates), check_count("items", items)
    messages = [message for message, _ in groupby(parts(clauses))]
    for role in ("object", "complement", "recipient", "subject"):
        messages = _merged(messages, role, items)
    result: list[Part] = []
    for _, run in groupby(messages, _subject):
        batches: list[list[Part]] = []
        for each in run:
            # What opens a clause would cover both verbs, and an inner clause would take the second.
            last = batches[-1][-1] if batches else None
            fits = (
                isinstance(each, Clause)
                and isinstance(last, Clause)
                and not (each.front or last.front or _embeds(last))
                and (each.negated or not _is_denied(last))  # So would `not`.
            )
            if fits and isinstance(each, Clause) and len(batches[-1]) < predicates:
                batches[-1].append(each.replace(form="predicate"))
            else:
                batches.append([each])
        result += [Coordination(tuple(batch)) if batch[1:] else batch[0] for batch in batches]
    return result
