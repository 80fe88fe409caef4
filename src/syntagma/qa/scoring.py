"""The evidence for a candidate. The weights were set by judgement, not learned."""

from syntagma.qa import vocabulary as en
from syntagma.qa.alignment import Alignment
from syntagma.qa.candidates import Candidate
from syntagma.qa.questions import is_content
from syntagma.qa.vocabulary import Kind
from syntagma.understand.boxes import Kind as Class
from syntagma.understand.lexicon import Lexicon

WEIGHTS = {
    "words": 8.0,  # The sentence has the question's words,
    "pairs": 2.0,  # and has them together.
    "type": 6.0,
    "nearness": 3.0,
    "tree": 3.0,
    "role": 2.0,
    "neighbours": 1.5,
    "focus": 2.0,
    "shape": 1.0,
    "repetition": -3.0,
}
_SHAPES = {
    "name": 0.7,
    "quotation": 0.8,
    "list": 0.7,
    "noun phrase": 0.2,
    "part of a name": -0.7,
    "long noun phrase": -0.1,
    "bare noun phrase": -0.3,
}


def features(
    alignment: Alignment, candidate: Candidate, fit: float, lexicon: Lexicon
) -> dict[str, float]:
    question, passage = alignment.question, alignment.passage
    first, stop = candidate.first, candidate.stop
    distances = passage.distances(candidate.head)
    words = nearness = tree = total = 0.0
    for word, _, _, offset in question.keywords:
        weight = alignment.weights[word]
        found = [
            (at, worth)
            for at, worth in alignment.matches[word].items()
            if not first <= at < stop or not offset or word == question.focus
        ]
        words += weight * max((worth for _, worth in found), default=alignment.context(word))
        weight *= 1 + 1 / max(abs(offset), 1)
        total += weight
        nearness += weight * max((w * _near(at, candidate, offset) for at, w in found), default=0)
        steps = ((worth, max(distances.get(at, 9) - 1, 0)) for at, worth in found)
        tree += weight * max((worth * 0.7**far for worth, far in steps), default=0)
    return {
        "words": words,
        "pairs": alignment.pairs,
        "type": fit,
        "nearness": nearness / (total or 1),
        "tree": tree / (total or 1),
        "role": _role(alignment, candidate),
        "neighbours": _neighbours(alignment, candidate),
        "focus": _focus(alignment, candidate, lexicon),
        "shape": _shape(alignment, candidate),
        "repetition": _repetition(alignment, candidate),
    }


def _near(word: int, candidate: Candidate, offset: int) -> float:
    gap = max(candidate.first - word - 1, word - candidate.stop, 0)
    is_in_order = not offset or (offset < 0) == (word < candidate.first)
    return 0.9**gap * (1 if is_in_order else 0.75)


def _role(alignment: Alignment, candidate: Candidate) -> float:
    """Say how surely the candidate stands to the question's verb as the question word does."""
    question, passage, parse = alignment.question, alignment.passage, alignment.passage.parse
    head = candidate.head
    if question.kind is Kind.ACTION:
        subjects = passage.arguments(head)
        own = subjects["subject"] or subjects["object"]
        return float(not alignment.matched.isdisjoint(own))
    if question.word == "whose":
        return float(
            parse.relations[head] == "nmod:poss" and parse.heads[head] in alignment.matched
        )
    modifiers = ("nummod", "amod", "compound") if question.stop > question.first + 1 else ()
    if parse.relations[head] in ("nummod", *modifiers) and parse.heads[head] >= 0:
        head = parse.heads[head]
    if question.kind in (Kind.TIME, Kind.YEAR) and parse.marker(head, "case") == "of":
        head = parse.heads[head]  # As in `the spring of 1349`.
    if question.word == "where" and question.verb is None and "is" in question.parse.words:
        return 0.5 * (alignment.number + 1) / len(parse.sentences)  # The last place counts.
    best = 0.0
    for arguments in alignment.verbs.values():
        roles = {role for role, heads in arguments.items() if head in heads}
        wanted = question.preposition or question.role
        if wanted in roles or (wanted == "by" and "subject" in roles):
            return 1
        others = roles - {"subject", "object"}
        if question.role == "adjunct":
            best = max(best, bool(others))
        elif roles:
            best = max(best, 0.4 * bool(others or question.preposition))
    if not alignment.verbs and question.verb is not None:
        best = 0.6 * _has_the_role_elsewhere(alignment, head)
    verb = "be" if question.verb is None else question.parse.lemmas[question.verb]
    if verb == "be" or verb in en.NAMING:
        best = max(best, _equation(alignment, candidate, head))
    return best


def _has_the_role_elsewhere(alignment: Alignment, head: int) -> bool:
    """Say whether another verb, which may be a paraphrase, ties it to the question's words."""
    question, passage = alignment.question, alignment.passage
    verb = passage.parse.heads[head]
    if verb < 0 or passage.parse.upos[verb] != "VERB":
        return False
    arguments = passage.arguments(verb)
    other = arguments["object" if question.role == "subject" else "subject"]
    is_placed = head in arguments.get(question.preposition or question.role, ())
    return is_placed and not alignment.matched.isdisjoint(other)


def _equation(alignment: Alignment, candidate: Candidate, head: int) -> float:
    """Say whether the sentence gives the candidate as being, or naming, what is asked about."""
    passage, parse = alignment.passage, alignment.passage.parse
    above = parse.heads[head]
    same = passage.aliases(head) + parse.below(head, "nmod:desc", "compound")
    is_named = above >= 0 and parse.lemmas[above] in en.NAMING
    if parse.relations[head] == "nsubj" and parse.below(above, "cop"):
        same += passage.aliases(above)
    elif is_named:
        same += [each for heads in passage.arguments(above).values() for each in heads]
    if "verb" in candidate.shape:
        return 0
    outside = [word for word in same if not candidate.first <= word < candidate.stop]
    if not alignment.matched.isdisjoint(outside):
        return 1
    return 0.6 * (is_named and head > above)


def _neighbours(alignment: Alignment, candidate: Candidate) -> float:
    """Say whether the words at the candidate's sides are those at the sides of the gap."""
    question, passage, parse = alignment.question, alignment.passage, alignment.passage.parse
    asked, score = question.parse, 0.0
    sides = (
        (question.before[::-1], range(candidate.first - 1, alignment.first - 1, -1)),
        (question.after, range(candidate.stop, alignment.stop)),
    )
    for wanted, there in sides:
        ours = [w for w in wanted if asked.upos[w] not in ("DET", "PUNCT", "AUX")][:2]
        theirs = [w for w in there[:6] if parse.upos[w] not in ("DET", "PUNCT", "AUX", "PRON")]
        for word, other in zip(ours, theirs, strict=False):
            is_same = asked.lemmas[word] == parse.lemmas[other]
            if not (is_same or other in alignment.matches.get(word, ())):
                break
            score += 0.4
    has_preposition = question.preposition == passage.parse.marker(candidate.head, "case") != ""
    return min(score + 0.4 * has_preposition, 1)


def _focus(alignment: Alignment, candidate: Candidate, lexicon: Lexicon) -> float:
    """Say whether the candidate is called what the question calls it, or is a kind of that."""
    question, passage, parse = alignment.question, alignment.passage, alignment.passage.parse
    if question.focus is None or question.word == "whose":
        return 0
    found, head = alignment.matches.get(question.focus, {}), candidate.head
    is_own = question.focus < question.stop
    if question.kind is Kind.COUNT:
        return float(
            parse.heads[head] in found
            or not found.keys().isdisjoint(range(candidate.stop, candidate.stop + 2))
        )
    if head in found or (candidate.stop - 1 in found and candidate.shape == "name"):
        return 0.9 if is_own and not question.asks_sort else 0.5
    beside = [
        *passage.aliases(head),
        *parse.below(head, "nmod:desc", "compound"),
        candidate.first - 1,
    ]
    if parse.marker(head, "case") in ("of", "such as", "as", "like", "including"):
        beside.append(parse.heads[head])
    if not found.keys().isdisjoint(beside):
        return 0.7 if is_own else 0.4
    if candidate.stop in found and candidate.shape in ("modifier", "name", "part of a name"):
        return 1 if question.asks_sort else 0.7 if is_own else 0.3
    noun, focus = parse.lemmas[head].lower(), question.parse.lemmas[question.focus].lower()
    return 0.7 * (focus not in en.LIGHT and lexicon.implies(noun, focus, Class.NOUN))


def _shape(alignment: Alignment, candidate: Candidate) -> float:
    """Prefer whole phrases that are not long, and lists where several things are asked for."""
    question, parse = alignment.question, alignment.passage.parse
    score = _SHAPES.get(candidate.shape, 0) - 0.06 * max(candidate.stop - candidate.first - 5, 0)
    if question.focus is not None and candidate.shape == "list":
        score += 0.7 if question.parse.xpos[question.focus] in ("NNS", "NNPS") else -0.9
    before = parse.words[max(candidate.first - 1, 0)]
    score -= 0.3 * (before == "(") + (parse.words[candidate.first] in ("this", "these", "such"))
    is_modifier = parse.relations[candidate.head] in ("compound", "nmod:poss", "amod", "flat")
    return score - 0.7 * (
        is_modifier and candidate.shape[-4:] == "name" and question.word != "whose"
    )


def _repetition(alignment: Alignment, candidate: Candidate) -> float:
    """Return the share of the candidate that only repeats the question."""
    question, parse = alignment.question, alignment.passage.parse
    focus = alignment.matches.get(-1 if question.focus is None else question.focus, {})
    own = [word for word in range(candidate.first, candidate.stop) if is_content(parse, word)]
    old = [word for word in own if word in alignment.repeated and word not in focus]
    share = len(old) / max(len(own), 1) + 0.2 * (candidate.head in old) + 0.1 * bool(old)
    return share * (0.5 if candidate.shape in ("name", "quotation") else 1)
