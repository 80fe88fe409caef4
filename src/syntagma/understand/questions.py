"""Questions turned into statements, which a parser reads far better.

`What did Tom give Mary?` becomes `Tom did give Mary something.` Where the subject ends and where
the gap is are not known, so each way is parsed, and kept if its tree is what that way predicts.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from syntagma.core.errors import ArgumentError, LimitError
from syntagma.doc import Doc
from syntagma.pipeline import analyze
from syntagma.tokenize import word_tokenize
from syntagma.understand import vocabulary as en
from syntagma.understand.mending import sentences_of
from syntagma.understand.words import Word

LONGEST = 60  # Words in a question.

_BE = en.listed("am is are was were")
_DO = en.listed("do does did")
_AUXILIARIES = _BE | _DO | en.listed("has have had") | set(en.MODALS)
_ADVERBS = en.listed("where when why how")
_PRONOUNS = {"who": "someone", "whom": "someone", "what": "something", "which": "something"}
_PREPOSITIONS = en.PLACES | en.listed("with for from of about")
_CONTRACTED = {"'s": "is", "'re": "are", "ca": "can", "wo": "will"}
_ATTRIBUTES = {"color": "colour", "colour": "colour", "size": "size"}
_ATTRIBUTES |= dict.fromkeys(["kind", "sort", "type"], "how")
_OWNERS = {"his": "he", "her": "she", "its": "it"}
OF_STATES = ("where", "how", "how old", "colour", "size")
_LONGEST_SUBJECT = 14


class Question(NamedTuple):
    kind: str  # "whether", or the question word.
    words: list[Word]
    wanted: Word | None
    past: bool


class _Draft(NamedTuple):
    tokens: list[str]
    subject: int  # Its length, where an auxiliary was moved to follow it.
    gap: int  # The place of the word that stands for the answer, or -1.


def readings(question: str) -> list[Question]:
    """Return the statements that a question may be about, likeliest first."""
    is_huge = len(question) > 40 * LONGEST
    if is_huge or len(tokens := word_tokenize(question.replace("’", "'"))) > LONGEST:
        raise LimitError(f"the question has over {LONGEST} words", fix="Ask one thing at a time")
    while tokens and not re.search(r"\w", tokens[-1]):
        tokens.pop()
    if not tokens:
        raise ArgumentError("the question has no words")
    if question.isupper():
        tokens = [token.lower() for token in tokens]
    kind, filler, rest = _opening(tokens)
    if kind in OF_STATES and rest[-1:] == ["now"]:  # Their answer is the latest anyway.
        rest = rest[: -2 if rest[-2:-1] == ["right"] else -1]
    past = any(token.lower() in ("did", "was", "were", "had", "could") for token in rest[:1])
    drafts = list(_drafts(kind, filler, rest))
    scored = [*_parses(drafts, kind, past, prop=False)] or [*_parses(drafts, kind, past, prop=True)]
    return [reading for _, reading in sorted(scored, key=lambda pair: -pair[0])]


def _parses(
    drafts: list[_Draft], kind: str, past: bool, *, prop: bool
) -> Iterator[tuple[float, Question]]:
    """With `prop`, a `not` shows the parser where the verb is, and is then taken out."""
    for draft in drafts:
        if prop:
            if not draft.subject:
                continue
            at = draft.subject + 1
            draft = _Draft(
                [*draft.tokens[:at], "not", *draft.tokens[at:]],
                draft.subject,
                draft.gap + (draft.gap >= at),
            )
        first, *others = draft.tokens
        doc = _parsed([first[0].upper() + first[1:], *others, "."])
        words = [word for sentence in sentences_of(doc) for word in sentence]
        if len(words) == len(draft.tokens) + 1 and (score := _plausibility(draft, words)) > 0:
            if first.islower() and words[0].upos != "PROPN":
                words[0].text = first
            elif draft.subject and words[0].upos == "NOUN":  # It had its capital after "Did".
                words[0].upos, words[0].xpos = "PROPN", "NNP"
            sure = min(float(each) for each in doc.columns.numbers["head_confidence"])
            wanted = _head_of(words[draft.gap]) if draft.gap >= 0 else None
            if prop:
                words.pop(draft.subject + 1).attach(None, "")
            yield score + sure / 2, Question(kind, words, wanted, past)


def _parsed(tokens: list[str]) -> Doc:
    return analyze(" ".join(tokens), "en", pretokenized=True)


def _head_of(word: Word) -> Word:
    return word.head if word.lower == "some" and word.head else word


def _opening(tokens: list[str]) -> tuple[str, list[str], list[str]]:
    """Return the kind of a question, the words to put in its gap, and the rest of it."""
    lower = [token.lower() for token in tokens]
    if lower[0] in _PREPOSITIONS and lower[1:2] and lower[1] in (*_PRONOUNS, "whose"):
        return _opening([*tokens[1:], lower[0]])
    if (
        len(tokens) > 1
        and lower[1] in _CONTRACTED
        and (lower[0] in _ADVERBS or lower[0] in _PRONOUNS)
    ):
        tokens, lower = ([each[0], _CONTRACTED[lower[1]], *each[2:]] for each in (tokens, lower))
    verb = next((i for i, word in enumerate(lower) if word in _AUXILIARIES), len(tokens))
    if lower[0] == "what" and lower[2:] and lower[1] in _BE:
        if lower[2:5] == ["the", "name", "of"]:
            return "name", [], [tokens[1], *tokens[5:]]
        if lower[-1] == "name" and lower[-2] in ("'s", "'", *_OWNERS):
            return "name", [], [*tokens[1:-2], *_OWNERS.get(lower[-2], "").split()]
    if lower[:2] == ["how", "many"] or lower[:2] == ["how", "much"]:
        if verb > 2:
            return "how many", ["some", *tokens[2:verb]], tokens[verb:]
        return " ".join(lower[:2]), ["something"], tokens[verb:]
    if lower[0] in ("what", "which") and lower[1:2] and verb == 2:
        if lower[1] in ("time", "day", "year", "month"):
            return "when", [], tokens[2:]
        if lower[1] in _ATTRIBUTES:
            return _ATTRIBUTES[lower[1]], [], tokens[2:]
    if lower[:2] == ["how", "old"]:
        return "how old", [], tokens[2:]
    if lower[0] in _ADVERBS:
        return lower[0], [], tokens[1:]
    if lower[0] == "whose":
        return "whose", ["someone", "'s", *tokens[1:verb]], tokens[verb:]
    if lower[0] in _PRONOUNS:
        kind = "who" if lower[0].startswith("who") else "what"
        if verb > 1 and (lower[0] == "which" or (kind == "what" and _is_noun(tokens))):
            return "which", ["some", *tokens[1:verb]], tokens[verb:]
        return kind, [_PRONOUNS[lower[0]]], tokens[1:]
    if lower[0] in _BE and lower[1:2] == ["it"] and "who" in lower[3:-1]:  # "Was it Tom who left?"
        at = lower.index("who", 3)
        return "whether", [], [*tokens[2:at], *tokens[at + 1 :]]
    return "whether", [], tokens


def _is_noun(tokens: list[str]) -> bool:
    """Tell `What animal barked?` from `What fell?`"""
    doc = _parsed([*tokens, "?"])
    return len(tokens) > 2 and doc[1].upos in ("NOUN", "ADJ")


def _drafts(kind: str, filler: list[str], rest: list[str]) -> Iterator[_Draft]:
    auxiliary = rest[0].lower() if rest else ""
    if filler:
        yield _Draft([*filler, *rest], 0, 0)
    elif auxiliary not in _AUXILIARIES and rest:
        yield _Draft(rest, 0, -1)
    if auxiliary not in _AUXILIARIES:
        return
    auxiliary, rest = _CONTRACTED.get(auxiliary, auxiliary), rest[1:]
    moved = [auxiliary]
    if rest[:1] == ["n't"]:  # "Didn't Tom come?" asks whether he did.
        moved, rest = [auxiliary] if kind == "whether" else [auxiliary, "not"], rest[1:]
    ends_clause = auxiliary in _BE and kind != "whether"
    for size in range(1, min(len(rest) + ends_clause, _LONGEST_SUBJECT + 1)):
        tokens = [*rest[:size], *moved, *rest[size:]]
        if not filler:
            yield _Draft(tokens + ["here"] * (size == len(rest)), size, -1)
            continue
        verb = size + len(moved)
        gaps = {len(tokens), verb + 1, verb + 2, verb + 3}
        gaps |= {i + 1 for i in range(verb, len(tokens)) if tokens[i] in _PREPOSITIONS}
        for gap in sorted((each for each in gaps if each <= len(tokens)), reverse=True):
            if (
                gap == len(tokens)
                or tokens[gap] in _PREPOSITIONS | en.OCCASIONS | en.TIMES | en.FACTUAL_LINKS
                or (kind == "who" and gap == verb + 1)
            ):
                yield _Draft([*tokens[:gap], *filler, *tokens[gap:]], size, gap)


def _plausibility(draft: _Draft, words: list[Word]) -> float:
    root = next(word for word in words if not word.head)
    subject = root.first("expl") or root.first("nsubj")
    if not subject or not root.is_clause or sum(not word.head for word in words) > 1:
        return 0
    extent = subject.subtree()
    if draft.subject:
        auxiliary = words[draft.subject]
        if (extent[0].index, extent[-1].index) != (0, draft.subject - 1):
            return 0
        if auxiliary is not root and auxiliary.head is not root:
            return 0
        needs_verb = auxiliary.lower in _DO or auxiliary.lower in en.MODALS
        if needs_verb and (auxiliary is root or (root.upos != "VERB" and not root.all("cop"))):
            return 0
        last = words[draft.subject - 1]
        is_open = last.xpos in ("DT", "IN", "POS", "PRP$", "CC", "TO") and draft.subject > 1
        if is_open or last.text.lower() == "the":
            return 0
        if words[0].lower in ("the", "a", "an") and extent[-1].upos == "ADJ":
            return 0.5
    if draft.gap < 0:
        return 2
    wanted = _head_of(words[draft.gap])
    if not draft.subject:  # "Someone did Tom see" is no statement.
        inverted = root.lower in _DO and root.all("obj", "ccomp", "xcomp") and len(words) > 5
        return 0 if wanted not in extent or len(root.all("nsubj")) > 1 else 1 if inverted else 2
    if subject.upos == "ADJ" and not subject.kids:  # Nor is "Hungry is someone".
        return 0
    return 2.2 if wanted.role in ("obj", "iobj", "obl", "nmod", "root") else 1
