"""The dialogue acts that every task shares, in English."""

import re

WELCOME = "You are welcome."

_YES = r"""yes|yeah|yep|yup|y|sure(?:\ thing)?|ok|okay|correct|right|fine|good|great|perfect
    |alright|confirm(?:ed)?|exactly|absolutely|definitely|certainly|of\ course|go\ ahead
    |(?:do|book|send|order)\ it|please\ do|no\ problem|why\ not"""
_FILLER = (
    r"please|thanks|thank\ you|that's|that\ is|it's|sounds|looks|all|very|oh|well|and|then|now"
    r"|book|order"
)
_NO = r"no|nope|nah|n|wrong|incorrect|not\ (?:quite|really|yet|right|correct|that)|don't"
_THANKS = r"(?:many\ )?thanks(?:\ a\ lot)?|thank\ you(?:\ (?:very|so)\ much)?|cheers|thx"


def _only(wanted: str, beside: str) -> re.Pattern[str]:
    """Match a turn that has one of `wanted`, and nothing but those and words `beside` them."""
    words = rf"(?=.*?\b(?:{wanted})\b)(?:\W*+(?>(?:{wanted}|{beside})\b))++\W*$"
    return re.compile(words, re.IGNORECASE | re.VERBOSE)


_COURTESIES = {
    "bye": _only(
        r"(?:good\ ?)?bye|quit|exit|see\ you|that's\ all|that\ is\ all",
        f"{_THANKS}|ok|okay|no|then",
    ),
    "thanks": _only(_THANKS, "ok|okay|great|good|perfect"),
    "hello": _only(r"hello|hi|hey|good\ (?:morning|afternoon|evening)", "there|again"),
}
says_yes = _only(_YES, _FILLER).match
says_no = _only(_NO, _FILLER).match
cancels = re.compile(
    r"""(?ix)(?<!n't\ )(?<!not\ )(?<!n't\ want\ to\ )(?<!not\ want\ to\ )
    \b(?:cancel|abort|never\ ?mind|forget\ (?:about\ )?(?:it|that)
    |do(?:n'?t|\ not)\ (?:(?:do|book|send|order)(?:\ it|\ that)?
    |(?:want|need)\ (?:it|this|to\ (?!cancel)\w+(?:\ an?\ \w+)?))(?:\ any\ ?more)?\W*$)
    |^\W*stop\W*$"""
).search
restarts = re.compile(r"(?i)\b(?:start (?:over|again)|restart|reset)\b").search
asks = re.compile(r"(?i)\W*(?:what|how|why|who|where|when|which)\b(?! about| if)").match
corrects = re.compile(
    r"(?i)^\W*(?:no|nope|not|oops|wait)\b"
    r"|\b(?:actually|sorry|i meant?|make (?:it|that)|instead|change)\b"
).search


def courtesy(text: str) -> str:
    """Return hello, thanks or bye if a turn is only that, and otherwise nothing."""
    return next((act for act, pattern in _COURTESIES.items() if pattern.match(text)), "")
