"""The base forms from which a word could come by regular inflection."""

import re

_VERB = r"ed$|ing$"
_RULES = {
    "n": [(r"(?<=[^su])s$|(?<=[aeo]u)s$", ""), ("(?<=[sxzo])es$|(?<=[cs]h)es$", ""), ("ies$", "y"),
          ("ves$", "f"), ("ves$", "fe"), ("men$", "man"), ("us$", "u")],
    "v": [(r"(?<=[^s])s$", ""), ("(?<=[sxzo])es$|(?<=[cs]h)es$", ""), ("ie[sd]$", "y"),
          ("ying$", "ie"), (_VERB, "e"), (_VERB, ""), (r"(.)\1(ed|ing)$", r"\1")],
    "a": [("ie(r|st)$", "y"), ("e(r|st)$", "e"), ("e(r|st)$", ""), (r"(.)\1e(r|st)$", r"\1")],
}  # fmt: skip


def lemma_candidates(word: str, pos: str) -> list[str]:
    """Return the base forms from which a lower-case word could come, likeliest first."""
    rules = _RULES["a" if pos == "r" else pos]
    bases = (re.sub(old, new, word) for old, new in rules)
    return list(dict.fromkeys(base for base in bases if base and base != word))
