"""Train the roles or the coref layer of the shipped English model.

python training/meaning roles DATA_FOLDER
python training/meaning coref DATA_FOLDER
"""

import argparse
from functools import partial
from pathlib import Path

from clauses import clauses
from lexicon import lexicon, listed
from stories import stories

from syntagma import read_conllu
from syntagma.core.reading import read_text
from syntagma.corpus.propbank_spans import parse
from syntagma.neural.annotator import shipped_annotator
from syntagma.neural.heads import Head, shipped_file
from syntagma.neural.training import coref, roles
from syntagma.pipeline.meaning_scores import documents

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("layer", choices=["roles", "coref"])
parser.add_argument("data", type=Path, help="the folder that holds srl/ and ud/")
parser.add_argument("--epochs", type=int, help="28 for roles and 16 for coref")
parser.add_argument("--checkpoint", type=Path, help="a stopped run goes on from this file")
parser.add_argument("--output", type=Path)
arguments = parser.parse_args()

annotator = shipped_annotator("en")
words = lexicon(annotator.model.description.vocabulary)
report = partial(print, flush=True)
epochs = arguments.epochs or (28 if arguments.layer == "roles" else 16)
settings = {"epochs": epochs, "checkpoint": arguments.checkpoint, "report": report}
head: Head
if arguments.layer == "roles":
    ewt = read_text(arguments.data / "srl/propbank_ewt-train.conll.xz")
    propbank = parse(f"{ewt}\n{clauses(900)}", "PropBank")
    frames = {names: " ".join(rolesets) for names, rolesets in listed("frames.txt").items()}
    head = roles.train(annotator, propbank, words, frames, **settings)
else:
    gum = documents(read_conllu(arguments.data / "ud/en_gum-train.conllu.xz").columns)
    head = coref.train(annotator, [*gum, *stories(500)], words, **settings)
head.save(arguments.output or shipped_file(arguments.layer))
