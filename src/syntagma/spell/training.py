"""Making the parts of a speller from text."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from syntagma.core.checks import check_tokens
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.spell import channel, storage
from syntagma.spell._kernels.prose import MARKS, Tokens
from syntagma.spell.confusions import Confusions
from syntagma.spell.context import Context
from syntagma.spell.lexicon import LONGEST, Lexicon
from syntagma.spell.tokens import folded, tokens_of

Parts = tuple[Lexicon, Context, Confusions]

_CLITICS = frozenset(["n't", "'s", "'m", "'d", "'re", "'ve", "'ll"])


def read(data: Iterable[str | Sequence[str]]) -> Tokens:
    """Return the tokens of all the texts and sentences in `data`."""
    if isinstance(data, str | bytes) or not isinstance(data, Iterable):
        cause = f"expected texts or sentences, but got one {type(data).__name__}"
        raise ArgumentTypeError(cause, fix="Put it in a list")
    texts = []
    for number, row in enumerate(data, 1):
        if isinstance(row, str):
            texts.append(row)
            continue
        words = list(row) if isinstance(row, Iterable) else [row]
        if strays := [word for word in words if not isinstance(word, str)]:
            cause = f"expected a text or a list of words, but found {strays[0]!r:.40}"
            raise ArgumentTypeError(cause, at=f"row {number}", fix="Pass strings, without tags")
        texts.append("".join(w if w.lower() in _CLITICS else f" {w}" for w in words))
    # A list of single words, such as a corpus's `words()`, is running text too.
    is_running = all(len(text.split(None, 1)) < 2 for text in texts)
    return tokens_of((" " if is_running else "\n\n").join(texts).replace("`", '"'))


def count_words(tokens: Tokens) -> Counter[str]:
    """Count each word under its usual spelling, which has a capital only if it is a name."""
    size, codes = len(tokens.names), np.asarray(tokens.codes())
    everywhere = np.bincount(codes, minlength=size).tolist()
    inside = np.bincount(codes[1:][codes[:-1] > 0], minlength=size).tolist()
    counts: Counter[str] = Counter()
    usual: dict[str, tuple[float, str]] = {}
    for code in range(len(MARKS), size):
        name = tokens.names[code]
        key = folded(name)
        if 0 < len(key) <= LONGEST:
            counts[key] += everywhere[code]
            form = unicodedata.normalize("NFC", name).replace("’", "'")
            votes = 5 * everywhere[code] if form == key else inside[code]
            if form.lower() != key or not votes:
                form = key
            usual[key] = max(usual.get(key, (0, key)), (votes, form))
    return Counter({usual[key][1]: count for key, count in counts.items()})


def _own_words(words: Iterable[str]) -> dict[str, str]:
    """Return the words in a user's list by their folded forms. A phrase gives each of its own."""
    own = {}
    for name in tokens_of("\n".join(check_tokens(words))).names[len(MARKS) :]:
        if 0 < len(key := folded(name)) <= LONGEST:
            own[key] = name if name.lower() == key else key
    return own


def _pairs(errors: Iterable[tuple[str, str]]) -> Counter[tuple[str, str]]:
    pairs: Counter[tuple[str, str]] = Counter()
    for number, pair in enumerate(errors, 1):
        is_pair = isinstance(pair, Sequence) and not isinstance(pair, str) and len(pair) == 2
        if not is_pair or not all(isinstance(word, str) and word.strip() for word in pair):
            cause = f"expected a misspelling and its word, but got {pair!r:.60}"
            raise ArgumentError(cause, at=f"row {number} of errors", fix='Pass ("teh", "the")')
        wrong, right = (folded(word.strip()) for word in pair)
        if wrong != right and max(len(wrong), len(right)) <= LONGEST:
            pairs[wrong, right] += 1
    return pairs


def train(
    data: Iterable[str | Sequence[str]],
    words: Iterable[str],
    errors: Iterable[tuple[str, str]],
    sets: Iterable[Sequence[str]] | None,
    min_count: int,
    report: Callable[[str], object] | None,
) -> Parts:
    if not isinstance(min_count, int) or min_count < 1:
        raise ArgumentError(f"min_count is {min_count!r}", fix="Pass 1 or more")
    say = report or (lambda _: None)
    own, pairs = _own_words(words), _pairs(errors)
    edits, english_sets = storage.english_errors()
    sets = english_sets if sets is None else [check_tokens(each) for each in sets]
    if pairs:
        edits = channel.learn(pairs, edits)
    tokens = read(data)
    seen = count_words(tokens)
    if not seen:
        raise ArgumentError("the training data has no words", fix="Pass some texts or sentences")
    kept = {w.lower(): (w, n) for w, n in seen.items() if n >= min_count or w.lower() in own}
    kept |= {key: (word, kept.get(key, ("", 1))[1]) for key, word in own.items()}
    if not kept:
        raise ArgumentError(f"no word is seen {min_count} times", fix="Lower min_count")
    lexicon = Lexicon.of(dict(kept.values()), edits)
    say(f"{len(kept):,} words in {seen.total():,} of text")
    context = Context.train(tokens, lexicon)
    say("Trained the language model")
    confusions = Confusions.find(lexicon, sets, own)
    say(f"{len(confusions.meant):,} confusions of real words")
    return lexicon, context, confusions


def extend(lexicon: Lexicon, context: Context, confusions: Confusions, words: list[str]) -> Parts:
    own = _own_words(words)
    larger = lexicon.with_words(own)
    new = [larger.find(key) for key in own if lexicon.find(key) < 0]
    numbers = np.delete(np.arange(len(larger.words), dtype=np.int32), new)
    accepted = np.array([larger.find(key) for key in own], np.intp)
    moved = confusions.renumbered(numbers, len(larger.words), accepted)
    return larger, Context(context.model, larger), moved
