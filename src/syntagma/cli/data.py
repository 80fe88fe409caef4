"""`syntagma data`."""

from typing import Annotated

from syntagma.cli.output import write_all
from syntagma.cli.signatures import Argument, Option
from syntagma.core.rows import Rows

Mirror = Annotated[
    str | None, Option(metavar="URL", help="A copy of NLTK's data index, or its folder.")
]


def list_packages(
    everything: Annotated[
        bool, Option("--all", help="Fetch the index, and list all of it.")
    ] = False,
    mirror: Mirror = None,
) -> None:
    """List the packages on this machine.

    \b
    Example:
      syntagma data list --all
    """
    from syntagma import data

    here = data.installed()
    rows: Rows[tuple[object, ...]] = Rows(("package", "place"), sorted(here.items()))
    if everything or mirror:
        packages = sorted(data.available(mirror).values())
        listed = ((p.name, "yes" * (p.name in here), p.size / 1e6, p.title) for p in packages)
        rows = Rows(("package", "here", "MB", "title"), listed)
    write_all([f"{rows!r}\n"], None)


def get(
    names: Annotated[
        list[str], Argument(metavar="NAME...", help="Packages, or collections such as book.")
    ],
    folder: Annotated[
        str | None, Option("--dir", metavar="DIR", help="[default: NLTK_DATA, or ~/nltk_data]")
    ] = None,
    force: Annotated[bool, Option("--force", help="Fetch even what is here already.")] = False,
    mirror: Mirror = None,
) -> None:
    """Download packages, check them and install them.

    \b
    Example:
      syntagma data get brown gutenberg
    """
    from syntagma import data

    data.download(names, folder, force=force, raise_on_error=True, mirror=mirror)


def path(name: Annotated[str | None, Argument(metavar="NAME", help="A package.")] = None) -> None:
    """Print where a package is, or else the folders that are searched.

    \b
    Example:
      syntagma data path brown
    """
    from syntagma import data

    if name is None:
        write_all([f"{folder}\n" for folder in dict.fromkeys(data.path)], None)
    else:
        place = data.installed().get(name) or data.find(name if "/" in name else f"corpora/{name}")
        write_all([f"{place}\n"], None)
