"""`That is a lie` and `it is true that`: clauses that settle another's truth."""

from syntagma.understand import vocabulary as en
from syntagma.understand.boxes import Box, Condition, Not, Ref, Scope
from syntagma.understand.words import Word

_TELLING = en.SAYING | en.CLAIMS | en.listed("read hear news statement answer tale")
_PLAIN = en.NEGATIONS | en.FILLERS | en.listed("simply completely absolutely all actually but")


def truth_of(word: Word) -> bool | None:
    """Return whether a predicate calls its subject true, or false. Most do neither."""
    if not word.all("cop") or word.marker() not in ("", "that"):
        return None
    is_the_case = word.lower == "case" and not word.all("amod", "compound", "nmod", "acl")
    if word.lemma in en.TRUE or (is_the_case and any(k.lower == "the" for k in word.all("det"))):
        return True
    return False if word.lemma in en.FALSE else None


def verdict_in(root: Word) -> tuple[Word, bool] | None:
    """Find a clause such as `but that was not true`, and whether it upholds what came before."""
    for word in [root, *root.all("conj", "parataxis", "advcl:relcl")]:
        subject, truth = word.first("nsubj"), truth_of(word)
        if truth is None or not subject or word.quoted:
            continue
        adverbs = {kid.lower for kid in word.all("advmod", "det") if kid.lower not in ("a", "the")}
        is_bare = adverbs <= _PLAIN and not word.all(
            "aux", "obl", "nmod", "advcl", "ccomp", "csubj"
        )
        asks = any("?" in kid.text for kid in root.all("punct"))
        if subject.lower in ("that", "this", "it", "which") and is_bare and not asks:
            return word, truth == adverbs.isdisjoint(en.NEGATIONS)
    return None


def settle(claim: Box, said: Box, word: Word, *, upheld: bool) -> bool:
    """Apply a verdict to a sentence that `said` has absorbed, or to what that sentence reports.

    Return false if it is unclear what the verdict is on.
    """
    scopes = [cond for cond in claim.conds if isinstance(cond, Scope)]
    if reports := [each for each in scopes if each.governor in en.SAYING]:
        content = _unquoted(reports[-1].box)
        if upheld:
            said.refs += content.refs
            said.conds += content.conds
        else:
            said.conds.append(Not(content, word))
        return True
    is_it = word.all("nsubj")[0].lower == "it"
    if is_it or any(atom.word.lemma in _TELLING for atom in claim.atoms()):
        return False  # "Tom told a story. That was a lie."
    if not upheld and claim.conds:
        _withdraw(said.refs, claim.refs)
        _withdraw(said.conds, claim.conds)
        said.negated(word).absorb(_unquoted(claim))
    return bool(claim.conds)


def _unquoted(box: Box) -> Box:
    first = box.conds[0] if len(box.conds) == 2 else None
    return first.box if isinstance(first, Scope) and first.governor == "quotation" else box


def _withdraw(whole: list[Ref] | list[Condition], part: list[Ref] | list[Condition]) -> None:
    """The part is at or near the end."""
    if part:
        start = next(at for at in reversed(range(len(whole))) if whole[at] is part[0])
        del whole[start : start + len(part)]
