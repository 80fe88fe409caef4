"""Quotations, which may run over several sentences."""

_MARKS = frozenset("\" “ ” « » `` '' ‘ ’ ' `".split())
_OPENING = frozenset("“ ‘ « `` `".split())
_SINGLE = frozenset("‘ ’ ' `".split())


def in_quotes(
    text: str, words: list[str], xpos: list[str], starts: list[int], ends: list[int]
) -> list[bool]:
    """Say of each word whether it is quoted. A quotation left open ends at a blank line."""
    quoted = [False] * len(words)
    if _MARKS.isdisjoint(words):
        return quoted
    opened: list[bool] = []  # Whether each open mark is a single one.
    for at, word in enumerate(words):
        if opened and text.count("\n", ends[at - 1], starts[at]) > 1:
            opened.clear()
        if word in _MARKS:
            single = word in _SINGLE
            before, after = text[starts[at] - 1 : starts[at]], text[ends[at] : ends[at] + 1]
            if xpos[at] == "POS":  # It may be a closing mark with the wrong tag.
                opened = [] if opened == [True] and before != "s" else opened
            elif opened and opened[-1] == single and word not in _OPENING:
                opened.pop()
            elif word in _OPENING or (not before.isalnum() and after.strip()):
                opened.append(single)
        quoted[at] = bool(opened)
    return quoted
