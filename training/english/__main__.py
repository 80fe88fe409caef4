"""Rebuild the shipped English model: python training/english DATA_FOLDER"""

import argparse
from pathlib import Path

import plain
import sources
import student
import teacher
import torch
from labelling import Labeller

from syntagma.neural.annotator import Annotator
from syntagma.neural.training.settings import Report
from syntagma.neural.training.trainer import train

ROOT = Path(__file__).parents[2]
CACHE = ROOT / "build" / "training"


def show(report: Report) -> None:
    print(report, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds ud/, ner/ and classify/")
    parser.add_argument("--output", type=Path, default=ROOT / "src/syntagma/models/en.model")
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

    train(
        student.corpora(gold, labelled, dictionary),
        language="en",
        settings=student.SETTINGS,
        dev=sources.treebank(arguments.data / "ud/en_ewt-dev.conllu.xz"),
        vectors=student.starting_vectors([*gold, *labelled.values()], model, scorer, CACHE),
        dictionary=dictionary,
        finishing=student.finishing(gold, labelled, dictionary),
        checkpoint=CACHE / f"{arguments.output.stem}.checkpoint",
        report=show,
    ).save(arguments.output)


if __name__ == "__main__":
    main()
