"""Rebuild the shipped English models: python training/english DATA_FOLDER WEB_VECTORS"""

import argparse
from functools import partial
from pathlib import Path

import names
import plain
import sources
import student
import teacher
import torch
import vectors
from labelling import Labeller

from syntagma.neural.annotator import Annotator
from syntagma.neural.training.pruning import pruned
from syntagma.neural.training.settings import Report
from syntagma.neural.training.trainer import train

ROOT = Path(__file__).parents[2]
CACHE = ROOT / "build" / "training"


def show(report: Report) -> None:
    print(report, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds ud/, ner/ and classify/")
    parser.add_argument("web", type=Path, help="spaCy's en_core_web_lg folder, for its vectors")
    parser.add_argument("--output", type=Path, default=ROOT / "src/syntagma/models")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    CACHE.mkdir(parents=True, exist_ok=True)

    gold, dictionary = sources.gold(arguments.data), sources.wordnet_dictionary()
    model, scorer = teacher.train(gold, dictionary, CACHE / "teacher.checkpoint", show)
    annotator = Annotator(model, scorer)

    labeller, held_out = Labeller(annotator, CACHE), plain.held_out(arguments.data)
    gold = gold._replace(gum=labeller.with_entities("gum", gold.gum))
    labelled = {
        name: labeller.analysed(name, *plain.passages(text, annotator.segmenter, held_out))
        for name, text in plain.texts(arguments.data).items()
    }

    common = student.starting_vectors([*gold, *labelled.values()], model, scorer, CACHE)
    web = vectors.with_web_vectors(common, arguments.web)
    trained = partial(train, language="en", vectors=web, report=show)

    first = trained(
        student.corpora(gold, labelled, dictionary),
        settings=student.SETTINGS,
        dictionary=dictionary,
        finishing=student.finishing(gold, labelled, dictionary),
        checkpoint=CACHE / "student.checkpoint",
    )
    pruned(first, {*common.words}).save(arguments.output / "en.model")

    second = trained(
        names.mixture(gold, labelled),
        settings=student.PARTNER,
        checkpoint=CACHE / "partner.checkpoint",
    )
    second = second._replace(description=second.description._replace(partner_of="en"))
    pruned(second, {*common.words}).save(arguments.output / "en-accurate.model")


if __name__ == "__main__":
    main()
