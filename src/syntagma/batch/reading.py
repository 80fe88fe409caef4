"""A batch's documents, read back."""

from collections.abc import Iterator

from syntagma.core.errors import FileError
from syntagma.core.reading import find_files
from syntagma.core.writing import StrPath
from syntagma.doc import Doc
from syntagma.doc.shards.reading import gathered


def read_shards(*paths: StrPath) -> Iterator[Doc]:
    """Stream the documents of a finished batch, or of some of its shards, with their analysis.

    A long document comes in parts, each with its `offset`.
    """
    groups = [shards for shards in gathered(find_files(paths)).values() if shards]
    if not groups:
        fix = "Name a folder that `syntagma batch` wrote"
        raise FileError("there are no shards here", at=", ".join(map(str, paths)), fix=fix)
    return (doc for shards in groups for doc in shards.docs())
