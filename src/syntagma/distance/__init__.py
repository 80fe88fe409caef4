"""Distances by compression and by co-occurrence, and clustering by any distance."""

from syntagma.distance.compression import ncd, ncd_matrix
from syntagma.distance.cooccurrence import nwd, nwd_matrix
from syntagma.distance.dendrogram import Dendrogram, Merge
from syntagma.distance.matrix import DistanceMatrix, cluster

__all__ = [
    "Dendrogram",
    "DistanceMatrix",
    "Merge",
    "cluster",
    "ncd",
    "ncd_matrix",
    "nwd",
    "nwd_matrix",
]
