"""Model-written plain clauses. The parser often hangs their prepositions from the wrong word."""

import random

from lexicon import listed

_THINGS = """
    ball letter cake box hat bicycle cup lamp phone ring basket bottle flower card coin picture
    toy ticket bag note plate jar map shirt parcel gift message pen newspaper sandwich
"""
_FILLERS = {
    "thing": _THINGS,
    "person": "teacher doctor farmer student driver nurse baker boy girl child man woman king dog",
    "tool": "stone stick rock knife spoon brick wrench club shovel key bat axe",
    "surface": "table shelf chair desk bench floor bed counter roof",
    "place": "park kitchen garden shop library house school forest station market village room",
}
_GIVING = """
    give.01/gave/gives send.01/sent/sends hand.01/handed/hands lend.01/lent/lends sell.01/sold/sells
    offer.01/offered/offers show.01/showed/shows bring.01/brought/brings mail.01/mailed/mails
    pass.05/passed/passes throw.01/threw/throws
"""
_PLAIN = """
    find.01/found/finds see.01/saw/sees lose.02/lost/loses buy.01/bought/buys wash.01/washed/washes
    drop.05/dropped/drops make.01/made/makes
"""
_BREAKING = "break.01/broke/breaks hit.01/hit/hits smash.01/smashed/smashes open.01/opened/opens"
# What follows each group of verbs. A part with no label belongs to the argument before it.
_FRAMES = [
    (_GIVING, "ARG1 thing, ARG2 to person"),
    (_GIVING, "ARG1 thing, ARG2 to person"),
    (_GIVING, "ARG2 person, ARG1 thing"),
    (
        "put.01/put/puts place.01/placed/places lay.01/laid/lays",
        "ARG1 thing, ARG2 on/under surface",
    ),
    ("put.01/put/puts place.01/placed/places", "ARG1 thing, ARG2 in place"),
    (
        "buy.01/bought/buys borrow.01/borrowed/borrows steal.01/stole/steals",
        "ARG1 thing, ARG2 from person",
    ),
    (
        "take.01/took/takes get.01/got/gets receive.01/received/receives",
        "ARG1 thing, ARG2 from person",
    ),
    (_BREAKING, "ARG1 thing, ARG2 with tool"),
    (_PLAIN, "ARG1 thing, ARGM-LOC in/at place"),
    (_PLAIN, "ARG1 thing, of person"),
    ("like.01/liked/likes want.01/wanted/wants", "ARG1 thing, on/near surface"),
]
_TIMES = ["yesterday", "today", "on Friday", "last week", "in the morning", "at noon"]


def _phrase(rng: random.Random, kind: str, names: list[str]) -> str:
    if kind == "person" and rng.random() < 0.6:
        return rng.choice(names).title()
    noun = rng.choice(_FILLERS[kind].split())
    article = "an" if noun[0] in "aeiou" else "a"
    return f"{rng.choice([article, article, 'the', 'the', 'the', 'his', 'her'])} {noun}"


def clauses(count: int) -> str:
    """Return sentences in the format of PropBank's release files."""
    rng, words, lines = random.Random(0), listed("words.txt"), []
    names = words["name person he"] + words["name person she"]
    for _ in range(count):
        verbs, frame = rng.choice(_FRAMES)
        roleset, *forms = rng.choice(verbs.split()).split("/")
        subject = _phrase(rng, "person", names) if rng.random() < 0.8 else rng.choice(["he", "she"])
        parts = [["ARG0", subject[0].upper() + subject[1:]], ["V", rng.choice([forms[0], *forms])]]
        for *before, kind in map(str.split, frame.split(", ")):
            if before[0].startswith("ARG"):
                parts.append([before.pop(0), ""])
            preposition = rng.choice(before[0].split("/")) if before else ""
            parts[-1][1] += f" {preposition} {_phrase(rng, kind, names)}"
        if rng.random() < 0.2:
            parts.append(["ARGM-TMP", rng.choice(_TIMES)])
        for label, text in parts:
            for i, word in enumerate(own := text.split()):
                bracket = f"({label}" * (i == 0) + "*" + ")" * (i == len(own) - 1)
                lines.append(f"- - - {word} - - - {roleset if label == 'V' else '-'} {bracket}")
        lines += "- - - . - - - - *", ""
    return "\n".join(lines)
