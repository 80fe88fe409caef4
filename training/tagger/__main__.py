"""Rebuild the English perceptron tagger: python training/tagger DATA_FOLDER"""

import sys
from pathlib import Path

import numpy as np

from syntagma.doc.columns import Columns
from syntagma.neural.annotator import shipped_annotator
from syntagma.tag import PerceptronTagger, pos_tag_sents
from syntagma.tag.perceptron import PATH
from syntagma.tag.util import Tagged
from syntagma.tagsets import penn_tag

sys.path.append(str(Path(__file__).parents[1] / "english"))
import plain
from sources import treebank

TREEBANKS = ("en_ewt", "en_gum")
PLAIN = ("masc", "speeches", "fiction")
MOST_FEATURES = 43_000


def by_sentence(columns: Columns, items: list) -> list[list]:
    return [items[start:stop] for start, stop in columns.sentence_bounds()]


def gold(data: Path, name: str) -> list[Tagged]:
    columns = treebank(data / f"ud/{name}.conllu.xz")
    words = columns.words.forms.strings()
    pairs = zip(words, map(penn_tag, words, columns.strings("xpos")), strict=True)
    return by_sentence(columns, list(pairs))


def in_treebank_style(sentence: Tagged) -> Tagged:
    """As `word_tokenize` gives it in NLTK, with its own quotes."""
    return [(tag if tag in ("``", "''") and word in '"“”' else word, tag) for word, tag in sentence]


def plain_sentences(data: Path) -> list[list[str]]:
    annotator, texts = shipped_annotator("en"), plain.texts(data)
    paragraphs = [paragraph for name in PLAIN for paragraph in texts[name]]
    text = plain.passages(paragraphs, annotator.segmenter, plain.held_out(data))
    (found,) = annotator.annotate([text], ())
    return by_sentence(found, found.words.forms.strings())


def pruned(tagger: PerceptronTagger) -> PerceptronTagger:
    """Keep the features with the largest weights, and round those to half precision."""
    keys, sizes, states, values = tagger._model.weights
    owners = np.repeat(np.arange(len(keys)), sizes)
    strengths = np.bincount(owners, values**2)
    kept = strengths[owners] >= np.sort(strengths)[-MOST_FEATURES]
    rows, sizes = np.unique(owners[kept], return_counts=True)
    rounded = values[kept].astype(np.float16).astype(np.float32)
    weights = keys[rows], sizes.astype(np.int32), states[kept], rounded
    return tagger._adopt(tagger._model._replace(weights=weights))


def main(data: Path) -> None:
    sentences = [sentence for name in TREEBANKS for sentence in gold(data, f"{name}-train")]
    sentences += [new for old in sentences if (new := in_treebank_style(old)) != old]
    labelled = pos_tag_sents(plain_sentences(data))
    sizes = (sum(map(len, each)) for each in (sentences, labelled))
    print("{:,} tokens from treebanks, and {:,} model-labelled".format(*sizes))
    tagger = PerceptronTagger(load=False).train(sentences + labelled, nr_iter=10, report=print)
    pruned(tagger).save(PATH)
    print(tagger, f"{PATH.stat().st_size:,} bytes")
    for name in TREEBANKS:
        print(f"{name} dev: {tagger.accuracy(gold(data, f'{name}-dev')):.2%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
