"""Build the English transition parser: python training/parser DATA"""

import argparse
from pathlib import Path

import syntagma as sg
from syntagma.parse import TransitionParser, malt

if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    folder = arguments.parse_args().data / "ud"
    treebanks = [sg.read_conllu(folder / f"en_{name}-train.conllu.xz") for name in ("ewt", "gum")]
    TransitionParser.train(treebanks, tag="xpos", most_weights=300_000, report=print).save(
        malt.ENGLISH
    )
