"""The Hindi karaka grammar against the subjects and objects of the Hindi treebank's dev file.

A simple clause is a whole sentence with exactly one word tagged VERB: copulas and passives count,
and length does not matter. The best solution's k1 must have the very word that is `nsubj` or
`nsubjpass` as its head, and its k2 the `dobj`. The grammar was adjusted on the first half only.

Two further rows go with each: the clauses of up to 15 words, and all of them scored by role. That
allows for two places where Panini and the treebank differ: what exists is the k1 of "there is",
and the patient of a passive is its k2.
"""

import os
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from timing import seconds

import syntagma as sg
from syntagma.parse.karaka import KarakaParser

KARAKAS = {"nsubj": "k1", "nsubjpass": "k1", "dobj": "k2"}
INPUTS = {
    "words": lambda token: token.text,
    "gold tags": lambda token: (token.text, token.upos, token.lemma),
}


def halves(folder: Path) -> dict[str, list]:
    sentences = list(sg.read_conllu(folder / "ud" / "hi_hdtb2015-nc-dev.conllu.xz").sentences)
    middle = (len(sentences) + 1) // 2
    parts = {"first": sentences[:middle], "held out": sentences[middle:]}
    return {
        name: [each for each in part if sum(token.upos == "VERB" for token in each) == 1]
        for name, part in parts.items()
    }


def gold_arcs(sentence) -> set[tuple[int, str]]:
    return {(i, KARAKAS[t.deprel]) for i, t in enumerate(sentence) if t.deprel in KARAKAS}


def existential(sentence) -> set[tuple[int, str]]:
    """In "there is a temple" the treebank makes the temple the root, and has no subject."""
    labels = [token.deprel for token in sentence]
    return {(labels.index("root"), "k1")} if "cop" in labels and "nsubj" not in labels else set()


def role_arcs(sentence) -> set[tuple[int, str]]:
    """The treebank's `nsubjpass` is now the agent of a passive, and now its patient."""
    arcs = gold_arcs(sentence) | existential(sentence)
    for i, token in enumerate(sentence):
        markers = {t.text for t in sentence if t.deprel == "case" and t.head == token}
        if token.deprel == "nsubjpass" and markers <= {"को"}:
            arcs = arcs - {(i, "k1")} | {(i, "k2")}
    return arcs


def found_arcs(solution) -> set[tuple[int, str]]:
    arcs = (arc for arc in solution.arcs if arc.karaka in ("k1", "k2") and not arc.shared)
    return {(arc.dependent.position, arc.karaka) for arc in arcs}


def scores(parser: KarakaParser, sentences: list, given, arcs=gold_arcs) -> dict[str, float]:
    """Precision and recall are over the clauses that have a solution, and `overall` over all."""
    counts: Counter[str] = Counter()
    for sentence in sentences:
        gold = arcs(sentence)
        counts["all"] += len(gold)
        if solution := parser.parse_one(map(given, sentence)):
            found = found_arcs(solution)
            counts.update(solved=1, gold=len(gold), found=len(found), right=len(gold & found))
    return {
        "coverage": counts["solved"] / len(sentences),
        "precision": counts["right"] / counts["found"],
        "recall": counts["right"] / counts["gold"],
        "overall": counts["right"] / counts["all"],
    }


def rows() -> Iterator[list[str]]:
    parser = KarakaParser()
    figures = ["Coverage", "Precision", "Recall", "Recall of all", "Sentences/s"]
    yield ["Half of HDTB dev", "Scored", "Clauses", "From", *figures]
    for half, whole in halves(Path(os.environ["SYNTAGMA_DATA"])).items():
        short = [each for each in whole if sum(t.upos != "PUNCT" for t in each) <= 15]
        views = [
            ("strictly", whole, gold_arcs),
            ("strictly, up to 15 words", short, gold_arcs),
            ("by role", whole, role_arcs),
        ]
        for (view, sentences, arcs), (name, given) in product(views, INPUTS.items()):
            found = [f"{100 * x:.1f}" for x in scores(parser, sentences, given, arcs).values()]
            inputs = [[*map(given, sentence)] for sentence in sentences]
            time = seconds(lambda inputs=inputs: [*map(parser.parse_one, inputs)])
            yield [half, view, str(len(sentences)), name, *found, f"{len(sentences) / time:,.0f}"]
