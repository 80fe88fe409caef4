"""Fetching packages from NLTK's data index, or from a mirror of it."""

import hashlib
import os
import re
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from urllib.parse import urljoin

from syntagma.core.errors import (
    FileError,
    FormatError,
    MissingResourceError,
    SyntagmaError,
    choices,
)
from syntagma.core.progress import progress
from syntagma.core.reading import read_blocks
from syntagma.core.web import is_url
from syntagma.core.writing import StrPath
from syntagma.data.resources import SECTIONS, own_folders, search_path

INDEX = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/index.xml"
LARGEST_PACKAGE = 20 << 30  # Bytes, unpacked.

# What NLTK downloads for jobs that need no download here.
BUILT_IN = frozenset("""
    averaged_perceptron_tagger averaged_perceptron_tagger_eng maxent_ne_chunker
    maxent_ne_chunker_tab punkt punkt_tab universal_tagset vader_lexicon
""".split())  # fmt: skip
# Known here, so that asking for them needs no network once they are on disk.
_COLLECTIONS = {
    "book": """
        abc book_grammars brown chat80 city_database cmudict conll2000 conll2002 dependency_treebank
        genesis gutenberg ieer inaugural movie_reviews names nps_chat panlex_swadesh ppattach
        reuters senseval state_union stopwords swadesh timit toolbox treebank udhr udhr2
        unicode_samples webtext wordnet wordnet_ic words
    """,
    "popular": """
        cmudict gazetteers genesis gutenberg inaugural movie_reviews names omw-1.4 shakespeare
        stopwords treebank twitter_samples wordnet wordnet_ic words
    """,
}
_SAFE_NAME = re.compile(r"\w[\w.+-]*")


class Package(NamedTuple):
    name: str
    section: str
    title: str
    size: int
    url: str
    checksum: str  # SHA-256, or MD5 where the index has no other.


def installed(*more: StrPath) -> dict[str, Path]:
    """Return the place of each package on this machine, looking in any `more` folders too."""
    found: dict[str, Path] = {}
    for folder in [*more, *search_path()]:
        for section in SECTIONS:
            for place in sorted(Path(folder, section).glob("[!.]*")):
                if place.is_dir() or place.suffix == ".zip":
                    found.setdefault(place.name.removesuffix(".zip"), place)
    return found


def available(mirror: str | None = None) -> dict[str, Package]:
    """Fetch the index, and return its packages."""
    return _index(mirror)[0]


def _index(mirror: str | None) -> tuple[dict[str, Package], dict[str, list[str]]]:
    from xml.etree import ElementTree

    url = mirror or os.environ.get("SYNTAGMA_MIRROR") or INDEX
    url = url if url.endswith(".xml") else f"{url.rstrip('/')}/index.xml"
    try:
        root = ElementTree.fromstring(b"".join(read_blocks(url)))
        packages = [_package(each.attrib, url) for each in root.iter("package")]
    except (ElementTree.ParseError, KeyError, ValueError) as error:
        raise FormatError(f"this is not a data index ({error})", at=url) from error
    collections = {
        each.get("id", ""): [item.get("ref", "") for item in each]
        for each in root.iter("collection")
    }
    return {package.name: package for package in packages}, collections


def _package(fields: dict[str, str], index: str) -> Package:
    name, section = fields["id"], fields["subdir"]
    if not all(map(_SAFE_NAME.fullmatch, [name, *section.split("/")])):
        raise ValueError(f"{section}/{name} is no safe name")
    # A mirror's copy of the index still has the original addresses.
    address = fields["url"].removeprefix(INDEX.removesuffix("index.xml"))
    url = (
        urljoin(index, address)
        if is_url(index) or is_url(address)
        else str(Path(index).parent / address)
    )
    if is_url(index) and not is_url(url):
        raise ValueError(f"{url} is no web address")
    checksum = fields.get("sha256_checksum") or fields["checksum"]
    return Package(name, section, fields.get("name", ""), int(fields.get("size", 0)), url, checksum)


def download(
    info_or_id: str | Iterable[str] = (),
    download_dir: StrPath | None = None,
    quiet: bool = False,
    force: bool = False,
    *,
    raise_on_error: bool = False,
    mirror: str | None = None,
) -> bool:
    """Fetch packages or collections, and say whether all are now here.

    What is built in or on disk needs no network, unless you `force` it.

    >>> download("punkt_tab")
    True
    """
    asked = [info_or_id] if isinstance(info_or_id, str) else list(info_or_id)
    if not asked and not quiet:
        print("Name a package, as in download('brown'), or a collection such as book.")
    names = [name for each in asked for name in _COLLECTIONS.get(each, each).split()]
    folder = Path(download_dir or own_folders()[0])
    here = {*BUILT_IN, *(() if force else installed(*filter(None, [download_dir])))}
    try:
        if missing := [name for name in names if name not in here]:
            packages, collections = _index(mirror)
            for name in missing:
                if name not in packages and name not in collections:
                    near = choices(name, [*packages, *collections])
                    fix = near if near.endswith("?") else "See `syntagma data list --all`"
                    raise MissingResourceError(f"the index has no package {name!r}", fix=fix)
                missing += [each for each in collections.get(name, ()) if each not in missing]
            for name in (name for name in missing if name in packages and name not in here):
                _install(packages[name], folder, quiet)
    except SyntagmaError as error:
        if raise_on_error:
            raise
        print(f"syntagma: {error}", file=sys.stderr)
        return False
    if (missing or download_dir) and str(folder) not in search_path():
        search_path().append(str(folder))
    return True


def _install(package: Package, folder: Path, quiet: bool) -> None:
    """Unpack beside the target, and rename, so that nobody sees half a package."""
    target = folder / package.section / package.name
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as draft:
            unpacked = Path(draft, "new")
            with Path(draft, "archive").open("w+b") as archive:
                _fetch(package, archive, quiet)
                _unpack(archive, unpacked, package.url)
            if target.exists():
                target.rename(Path(draft, "old"))
            inner = unpacked / package.name
            (inner if inner.is_dir() else unpacked).rename(target)
    except OSError as error:
        if isinstance(error, SyntagmaError):
            raise
        raise FileError(f"cannot write it: {error.strerror}", at=target) from error
    if not quiet:
        print(f"Installed {target}", file=sys.stderr)


def _fetch(package: Package, archive: IO[bytes], quiet: bool) -> None:
    digest = hashlib.new("sha256" if len(package.checksum) == 64 else "md5", usedforsecurity=False)
    with progress(package.size or None, hidden=quiet) as advance:
        for block in read_blocks(package.url, advance):
            digest.update(block)
            archive.write(block)
    if digest.hexdigest() != package.checksum.lower():
        fix = "Try again, or name another mirror"
        raise FormatError("its checksum is not the index's", at=package.url, fix=fix)


def _unpack(stream: IO[bytes], folder: Path, url: str) -> None:
    try:
        with zipfile.ZipFile(stream) as archive:
            for name in archive.namelist():
                member = PurePosixPath(name.replace("\\", "/"))
                if member.is_absolute() or ".." in member.parts or name[1:2] == ":":
                    raise FormatError(f"{name!r} would land outside the package's folder", at=url)
            if sum(member.file_size for member in archive.infolist()) > LARGEST_PACKAGE:
                raise FormatError("it would unpack to over 20 GB", at=url)
            folder.mkdir()
            archive.extractall(folder)  # This makes no links.
    except zipfile.BadZipFile as error:
        raise FormatError(f"this is not a zip file ({error})", at=url) from error
