"""The texts that are timed. No model or rule of ours was fitted to them."""

from functools import cache

import syntagma as sg


@cache
def novel() -> str:
    return sg.data.find("corpora/gutenberg/melville-moby_dick.txt").read_text("latin-1")


@cache
def typeset_novel() -> str:
    """Return a novel with curly apostrophes, which double the width of a Python string."""
    return sg.data.find("corpora/gutenberg/austen-emma.txt").read_text("latin-1").replace("'", "’")


@cache
def news() -> list[str]:
    stories = sg.data.find("corpora/abc/rural.txt").read_text("latin-1")
    return [story for story in stories.split("\n\n") if story.strip()]


@cache
def speeches() -> str:
    """Return the State of the Union addresses, which only the table of interfaces reads."""
    return sg.corpus.state_union.raw()
