"""Rebuild a small shipped pipeline: python training/pipelines {id,zh,ko} DATA_FOLDER"""

import argparse
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import torch
from common import CACHE, ROOT

import syntagma as sg
from syntagma.neural.annotator import Annotator
from syntagma.neural.training.trainer import train

RECIPES = {"id": "indonesian", "zh": "chinese", "ko": "korean"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=RECIPES)
    parser.add_argument("data", type=Path, help="the folder that holds ud/")
    parser.add_argument(
        "--fold",
        type=int,
        choices=range(5),
        help="where there is only a dev split, hold out this fifth of it and score on that",
    )
    parser.add_argument(
        "--output", type=Path, help="the default is the shipped file, or the fold's"
    )
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    CACHE.mkdir(parents=True, exist_ok=True)
    code, fold = arguments.language, arguments.fold
    shipped = ROOT / f"src/syntagma/models/{code}.model"
    output = arguments.output or (shipped if fold is None else CACHE / f"{code}-{fold}.model")
    recipe = import_module(RECIPES[code]).recipe(arguments.data / "ud", fold)
    model = train(
        recipe.corpora,
        language=code,
        settings=replace(recipe.settings, epochs=arguments.epochs or recipe.settings.epochs),
        vectors=recipe.vectors,
        dictionary=recipe.dictionary,
        words=recipe.words,
        checkpoint=CACHE / f"{output.stem}.checkpoint",
        report=lambda report: print(report, flush=True),
    )
    model.save(output)
    if recipe.held_out:
        print(sg.Pipeline(Annotator(model)).evaluate(sg.Doc(recipe.held_out)))


if __name__ == "__main__":
    main()
