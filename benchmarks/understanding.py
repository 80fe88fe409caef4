"""Entailment on RTE-3, and the coverage and speed of meanings, which no peer builds."""

import os
import random
from collections.abc import Iterator
from pathlib import Path

from timing import seconds

import syntagma as sg
from syntagma.understand import Meaning, Story, entails


def _entailment(split: str) -> list[str]:
    pairs = sg.corpus.rte.pairs([f"rte3_{split}.xml"])
    said = [pair.value for pair in pairs if entails(pair.text, pair.hyp)]
    precision, recall = sum(said) / len(said), sum(said) / sum(pair.value for pair in pairs)
    return [f"RTE-3 {split}", f"precision {precision:.1%}, recall {recall:.1%}", "75%, 15%"]


def _coverage(name: str) -> list[str]:
    gold = sg.read_conllu(Path(os.environ["SYNTAGMA_DATA"]) / f"ud/en_{name}-dev.conllu.xz")
    text = "\n\n".join(sentence.text for sentence in gold.sentences)
    meaning = Meaning(text)
    whole = 1 - len({each.sentence for each in meaning.omissions}) / len(meaning.doc.sentences)
    rate = len(meaning.doc) / seconds(lambda: Meaning(text).formula)
    result = f"{whole:.0%} of sentences with no omission, {rate:,.0f} words/s"
    return [f"Raw text to a formula, {name.upper()} dev", result, ""]


def _long_story() -> list[str]:
    rng = random.Random(0)
    names, things = ["Ann", "Bob", "Mia", "Ben", "Lucy"], ["box", "hat", "cake", "dog", "boat"]
    forms = ["{} saw a {} in the park.", "{} did not sell a {}.", "{} found a {}."]
    lines = [rng.choice(forms).format(rng.choice(names), rng.choice(things)) for _ in range(4000)]
    story = Story(" ".join([*lines, "Tom found a key under the bed."]))
    questions = ["Where did Tom find a key?", "Did Ann sell a hat?", "Who saw an animal?"]
    each = seconds(lambda: [story.ask(question) for question in questions]) / len(questions)
    return ["A question on 4,000 sentences", f"{each * 1000:.0f} ms", ""]


def rows() -> Iterator[list[str]]:
    yield ["Task", "Result", "Target"]
    yield from map(_entailment, ["dev", "test"])
    yield from map(_coverage, ["ewt", "gum"])
    yield _long_story()
