"""Showing a result in the form that suits a notebook or a terminal."""

import sys
from typing import Any


def show(*things: object) -> None:
    """Display each thing in a notebook, as its picture or table. Anywhere else, print it.

    Trees and boxes print as text art. No window is opened and no file is written.

    >>> from syntagma import Tree
    >>> show("A tree:", Tree.fromstring("(S (N Dogs) (V bark))"))  # doctest: +NORMALIZE_WHITESPACE
    A tree:
        S
     ┌──┴──┐
     N     V
     │     │
    Dogs  bark
    <BLANKLINE>
    """
    ipython = sys.modules.get("IPython")
    in_notebook = ipython is not None and hasattr(ipython.get_ipython(), "kernel")
    for thing in things:
        figure = _figure_of(thing)
        if in_notebook and (figure or _is_rich(thing)):
            sys.modules["IPython.display"].display(figure or thing)
        else:
            print("(A notebook shows a plot here.)" if figure else _text_of(thing))
        if figure and (pyplot := sys.modules.get("matplotlib.pyplot")):
            pyplot.close(figure)  # Or the next plot would be drawn over it.
    if not in_notebook:
        print()


def _figure_of(thing: object) -> Any:
    figure = getattr(thing, "figure", None)
    return figure if hasattr(figure, "savefig") else None


def _is_rich(thing: object) -> bool:
    """A formula with no box, or a machine too large to draw, declines to give a picture."""
    names = "_repr_html_", "_repr_svg_", "_repr_png_"
    return any(hasattr(type(thing), name) and getattr(thing, name)() for name in names)


def _text_of(thing: Any) -> str:
    if isinstance(thing, list) and hasattr(thing, "to_text"):
        return str(thing.to_text(unicodelines=True))
    return str(thing.pretty_format() if hasattr(type(thing), "pretty_format") else thing).rstrip()
