"""Run features beside their peers, and print Markdown tables: python benchmarks [PART...]

`python benchmarks interfaces` times every interface, and writes benchmarks/interfaces.md. Words
after it choose the rows to renew: the name of an area, or a piece of a case's code.
"""

import argparse
import os
from importlib import import_module
from pathlib import Path

from timing import show

PARTS = """
    tokenizing pipelines accuracy memory parsing corpora queries transducers morphology stemming
    segmenting distances senses tagging chunking language_models spelling classifying sentiment
    vectors dependencies constituents treebanks lexicalised karaka languages logic proving
    databases roles extracting understanding generation searching answering summaries translating
    pretrained_models speaking sharding serving
""".split()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--no-save", action="store_true", help="leave interfaces.md as it is")
    options = parser.parse_intermixed_args()
    parts = options.parts or PARTS
    if parts[0] != "interfaces" and (unknown := set(parts) - set(PARTS)):
        parser.error(f"there is no part {unknown.pop()}")
    for name in (
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "BLIS_NUM_THREADS",
        "RAYON_NUM_THREADS",
    ):
        os.environ[name] = "1"
    if parts[0] == "interfaces":
        import_module("interfaces.running").run(parts[1:], save=not options.no_save)
        return
    for part in parts:
        if part != "accuracy":
            show(import_module(part).rows())
        elif "SYNTAGMA_DATA" in os.environ:
            accuracy, data = import_module(part), Path(os.environ["SYNTAGMA_DATA"])
            pipeline = import_module("syntagma").Pipeline.load()
            show(accuracy.rows(pipeline, data))
            show(accuracy.entity_rows(data))
            show(accuracy.garden_path_rows(pipeline))
        else:
            print("Accuracy was not measured: set SYNTAGMA_DATA to the folder of treebanks.\n")


if __name__ == "__main__":
    main()
