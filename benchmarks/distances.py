"""Compression distance and clustering, beside textdistance, SciPy and fastcluster."""

from collections.abc import Iterator
from itertools import combinations

import fastcluster
import numpy as np
import textdistance
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform
from texts import news, novel
from timing import HEADER, Comparison, compare

from syntagma.distance import DistanceMatrix, ncd, ncd_matrix


def comparisons() -> Iterator[Comparison]:
    peer, stories = textdistance.lzma_ncd, news()[:25]
    yield compare(
        "`ncd_matrix` of 25 news stories, one thread",
        lambda: ncd_matrix(stories, threads=1),
        {"textdistance": lambda: [peer(x, y) for x, y in combinations(stories, 2)]},
        rounds=2,
    )
    x, y = novel()[:300_000], novel()[300_000:600_000]
    peers = {"textdistance": lambda: peer(x, y)}
    yield compare("`ncd` of two texts of 300 kB", lambda: ncd(x, y), peers, rounds=2)
    for size in (500, 5000):
        condensed = pdist(np.random.default_rng(0).random((size, 10)))
        matrix = DistanceMatrix(squareform(condensed))
        for way in ("single", "complete", "average"):
            peers = {
                name: lambda module=module, way=way, given=condensed: module.linkage(given, way)
                for name, module in [("SciPy", hierarchy), ("fastcluster", fastcluster)]
            }
            yield compare(
                f"Clustering a matrix of {size:,} items, {way} linkage",
                lambda matrix=matrix, way=way: matrix.cluster(linkage=way),
                peers,
                rounds=3,
            )


def rows() -> Iterator[list[str]]:
    yield HEADER
    yield from (comparison.cells() for comparison in comparisons())
