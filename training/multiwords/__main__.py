"""Rebuild the English multiword lexicon: python training/multiwords DATA_FOLDER"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import streusle

import syntagma as sg
from syntagma.mwe import Entry, Lexicon

HERE = Path(__file__).parent
TYPES = {"N": "nominal", "V.VPC": "verb-particle", "V.LVC": "light verb"}
TYPES |= dict.fromkeys(["P", "PP", "V.IAV"], "prepositional")


def listed() -> Iterator[Entry]:
    for heading, body in re.findall(
        r"\[(.*)\]\n([^\[]*)", (HERE / "listed.txt").read_text("utf-8")
    ):
        for words in filter(str.strip, re.split(r"[|\n]", body)):
            yield Entry(tuple(words.split()), *heading.split(", "))


def compounds() -> Iterator[Entry]:
    """WordNet's common nouns of two or three words."""
    for line in sg.data.find("corpora/wordnet/data.noun").read_text("utf-8").splitlines():
        fields = line.split() if line[0] != " " else ["", "", "", "0"]
        for name in fields[4 : 4 + 2 * int(fields[3], 16) : 2]:
            if re.fullmatch(r"[a-z]+(?:_[a-z]+){1,2}", name):
                yield Entry(tuple(name.split("_")), "nominal")


def annotated(doc: sg.Doc, gold: streusle.Gold) -> Iterator[Entry]:
    for places, category in gold.items():
        tokens, kind = [doc[place] for place in places], TYPES.get(category[:5], "idiom")
        if not any(token.upos == "PROPN" for token in tokens):
            inflects = [
                t.upos in ("VERB", "AUX") or (t.upos == "NOUN" and kind != "idiom") for t in tokens
            ]
            words = (t.lemma if own else t.text for t, own in zip(tokens, inflects, strict=True))
            yield Entry(tuple(words), kind)


def main() -> None:
    data = Path(sys.argv[1])
    doc, gold = streusle.read(data / "mwe/streusle-train.vis.xz")
    everything = Lexicon([*compounds(), *annotated(doc, gold)])
    votes = Counter()
    for found in sg.mwe.find(doc, everything):
        votes[found.lemma] += 1 if streusle.places_of(found) in gold else -1
    kept = [entry for entry in everything if votes["_".join(entry.words)] >= 0]
    lexicon = Lexicon([*kept, *listed()])
    lexicon.save(HERE.parents[1] / "src/syntagma/models/en.mwe")
    print(lexicon, streusle.score(data / "mwe/streusle-dev.vis.xz"))


if __name__ == "__main__":
    main()
