"""Triples beside textacy, and dates beside dateutil and dateparser."""

import random
from collections.abc import Iterator
from datetime import date, timedelta

import dateparser.search
import dateutil.parser
import spacy
import texts
from pipelines import SPACY_MODEL
from textacy.extract import subject_verb_object_triples
from timing import HEADER, Comparison, compare

import syntagma as sg
from syntagma import extract


def comparisons() -> Iterator[Comparison]:
    stories = texts.news()[:100]
    theirs = spacy.load(SPACY_MODEL, exclude=["ner"])
    docs, parsed = [*map(sg.analyze, stories)], list(theirs.pipe(stories))
    details = {"rounds": 2, "amount": sum(map(len, docs)), "unit": "tokens"}

    def textacy(docs):
        return [list(subject_verb_object_triples(doc)) for doc in docs]

    for task, pronouns in (
        ("Triples from text", False),
        ("The same, with pronouns, which textacy leaves", True),
    ):
        yield compare(
            task,
            lambda pronouns=pronouns: [extract.triples(x, pronouns=pronouns) for x in stories],
            {"textacy": lambda: textacy(theirs.pipe(stories))},
            **details,
        )
    yield compare(
        "Triples from parsed text",
        lambda: [*map(extract.triples, docs)],
        {"textacy": lambda: textacy(parsed)},
        **details,
    )
    chance = random.Random(0)
    forms = ["%d %B %Y", "%A, %B %d, %Y", "%b %d %Y at 5:30 pm", "%Y-%m-%d"]
    days = [date(1950, 1, 1) + timedelta(chance.randrange(30_000)) for _ in range(2000)]
    written = [day.strftime(chance.choice(forms)) for day in days]
    yield compare(
        "`normalize_date`",
        lambda: [*map(extract.normalize_date, written)],
        {"dateutil": lambda: [*map(dateutil.parser.parse, written)]},
        rounds=3,
        amount=len(written),
        unit="dates",
    )
    yield compare(
        "`find_dates` in news",
        lambda: [*map(extract.find_dates, stories)],
        {"dateparser": lambda: [dateparser.search.search_dates(x, ["en"]) for x in stories]},
        **details,
    )


def rows() -> Iterator[list[str]]:
    yield HEADER
    yield from (comparison.cells() for comparison in comparisons())
