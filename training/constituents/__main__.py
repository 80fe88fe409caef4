"""Give the shipped English model its constituents: python training/constituents DATA_FOLDER"""

import argparse
from pathlib import Path

from conventions import mend

from syntagma import Tree, read_conllu
from syntagma.core.reading import read_text
from syntagma.core.strings import Labels
from syntagma.doc.brackets import bits_of
from syntagma.neural.annotator import Annotator
from syntagma.neural.training import spans
from syntagma.parse.treebank.cleaning import cleaned

MODEL = Path(__file__).parents[2] / "src/syntagma/models/en.model"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path, help="the folder that holds ud/ and const/")
parser.add_argument("--model", type=Path, default=MODEL)
parser.add_argument("--output", type=Path, default=MODEL)
arguments = parser.parse_args()

gum = read_conllu(arguments.data / "ud/en_gum-train.conllu.xz").columns
lines = read_text(arguments.data / "const/en_gum-train.ptb.xz").splitlines()
bits = []
for tree, (start, _) in zip(
    cleaned(map(Tree.fromstring, lines)), gum.sentence_bounds(), strict=True
):
    mend(tree, gum, start)
    bits += bits_of(tree)
gum.labels["brackets"] = Labels.of(bits)
annotator = Annotator.load(arguments.model)
model = spans.train(annotator.model, [spans.encode(annotator, gum)], epochs=12, report=print)
model.save(arguments.output)
