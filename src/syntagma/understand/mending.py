"""Trees put into one shape, and the parser's commonest slips in plain prose undone."""

from collections.abc import Iterator

from syntagma.doc import Doc
from syntagma.extract.operators import RELATIVES
from syntagma.extract.parses import Parse
from syntagma.morphology.lexicon import english
from syntagma.understand import vocabulary as en
from syntagma.understand.tenses import FINITE
from syntagma.understand.words import Word, trees_of

_NOMINAL = en.listed("det amod compound nummod nmod:poss flat acl:relcl nmod det:predet")
_TOTAL = en.UNIVERSAL | en.NEGATIVE
_PENN = {"V+PAST": "VBD", "V+3SG": "VBZ", "V": "VBP"}


def sentences_of(doc: Doc) -> Iterator[list[Word]]:
    parse = Parse(doc)
    for sentence in trees_of(parse):
        _join_names(sentence, parse.entities)
        has_case = any(word.text.lower() != word.text.upper() for word in sentence)
        for word in sentence:
            if word.upos == "PROPN" and word.text.islower():
                word.upos = "NOUN"
            elif word.upos == "PROPN" and not has_case:  # It is in another language.
                word.upos = "X"
        for word in sentence:
            _raise_speech(word)
        for word in sentence:
            _raise_verb(word)
            _find_apposition(word)
            _reattach(word, sentence)
            _find_exception(word)
            _lower_exception(word)
            _raise_condition(word)
            _find_content(word)
            _undo_cleft(word)
            _find_gap(word, parse)
            _find_callee(word)
            _leave_alternatives(word)
        _check_either(sentence)
        for place, word in enumerate(sentence):
            _uncross_apposition(word)
            _find_none(sentence[place : place + 3])
            _find_condition(sentence[place : place + 3])
        for word in sentence:
            reported = word.role == "ccomp" and word.quoted
            if reported or (not word.head and sentence[-1].text in ".!"):
                _find_like(word)
                _find_verb(word)
        yield sentence


def _join_names(sentence: list[Word], tags: list[str]) -> None:
    """Make the capitalised words of an entity one flat name, however the tree has them."""
    names: list[list[Word]] = []
    for word in sentence:
        if (
            word.entity in ("PERSON", "ORG", "LOC")
            and word.text[0].isupper()
            and word.role != "iobj"
        ):
            if names and tags[word.index].startswith("I") and names[-1][-1].index == word.index - 1:
                names[-1].append(word)
            else:
                names.append([word])
    for name in names:
        head = min(name, key=_depth)
        if len(name) > 1 and not any(
            word.upos in ("VERB", "AUX") or word.all("cop") for word in name if word is not head
        ):
            for word in name:
                word.upos = "PROPN"
                if word is not head:
                    word.attach(head, "flat")
                    for kid in [kid for kid in word.kids if kid not in name]:
                        kid.attach(head, kid.rel)


def _depth(word: Word) -> int:
    depth = 0
    while word.head and depth < 100:
        word, depth = word.head, depth + 1
    return depth


def _raise_speech(verb: Word) -> None:
    """Make what is said the complement of the verb that reports it."""
    if verb.lemma not in en.SAYING or verb.upos != "VERB" or verb.all("ccomp", "xcomp"):
        return
    if (head := verb.head) and (verb.role == "parataxis" or (head.quoted and not verb.quoted)):
        verb.attach(head.head, head.rel)  # "It rained, he said."
        head.attach(verb, "ccomp")
    elif not verb.quoted:
        quoted = [kid for kid in verb.kids if kid.quoted and kid.upos != "PUNCT"]
        for kid in quoted:
            if kid is quoted[0]:
                kid.rel = "ccomp"
            else:
                kid.attach(quoted[0], kid.rel)
    said, speaker = verb.first("ccomp"), verb.first("obj")
    if said and speaker and said.index < verb.index and not verb.all("nsubj"):
        speaker.rel = "nsubj"


def _raise_verb(word: Word) -> None:
    """A finite verb between a subject and a noun is no adjective: "Who married Rose?"."""
    noun = word.head
    if noun and word.rel == "amod" and word.xpos in _PENN.values() and not noun.all("cop"):
        subject = word.first("nsubj") or noun.first("nsubj")
        if subject and subject.index < word.index:
            word.attach(noun.head, noun.rel)
            for kid in [kid for kid in noun.kids if kid.index < word.index or kid.role == "punct"]:
                kid.attach(word, kid.rel)
            noun.attach(word, "obj")


def _find_apposition(word: Word) -> None:
    if word.is_name and word.all("nmod:poss"):  # "His sister Mia", read as one compound
        for noun in [x for x in word.all("compound") if x.upos == "NOUN" and x.text.islower()][-1:]:
            noun.attach(word.head, word.rel)
            for kid in [kid for kid in word.kids if kid.index < noun.index]:
                kid.attach(noun, kid.rel)
            word.attach(noun, "appos")
    for kid in word.all("flat") if word.upos == "NOUN" else ():  # "Composer Amadeus Mozart"
        if kid.is_name and kid.head is word:
            for other in [each for each in word.all("flat") if each.index > kid.index]:
                other.attach(kid, "flat")
            kid.rel = "appos"
    for role in ("nsubj", "obj"):  # "His sister Mia", read as two subjects or two objects
        if len(pair := word.all(role)) == 2:
            first, second = pair
            is_named = second.is_name and second.index == first.index + 1
            is_described = first.is_name and second.upos == "NOUN" and not second.first("case")
            if is_named or (is_described and role == "nsubj"):
                second.attach(first, "appos")


def _uncross_apposition(name: Word) -> None:
    """What precedes a noun is its own, and not its apposition's."""
    if name.rel == "appos" and (noun := name.head):
        for kid in [kid for kid in name.kids if kid.index < noun.index < name.index]:
            kid.attach(noun, kid.rel)


def _reattach(word: Word, sentence: list[Word]) -> None:
    head = word.head
    if word.lower == "not" and word is not sentence[-1] and head and word.index < head.index:
        after = sentence[word.index - sentence[0].index + 1]
        noun = after.head if after.role == "det" else after
        if after.lower in en.UNIVERSAL and noun and noun.role == "nsubj" and not word.kids:
            word.attach(noun, "advmod")  # "Not all birds fly."
    verb = head.head if head and head.role == "obj" and word.rel == "nmod" else None
    if (
        verb
        and word.marker() == "to"
        and verb.lemma in en.GIVING | en.PUTTING
        and not verb.all("iobj")
    ):
        word.attach(verb, "obl")
    if verb and word.marker() == "by" and word.entity == "PERSON" and verb.all("aux:pass"):
        word.attach(verb, "obl:agent")  # "Tom was given a book by Ann."
    is_next = head and head.upos == "VERB" and word.index == head.index + 1
    if head and is_next and word.role == "vocative" and head.all("nsubj") and not head.all("obj"):
        word.rel = "obj"
    said = head.first("ccomp") if head and word.role == "conj" and word.all("nsubj") else None
    joined = any(cc.lower == "and" for cc in word.all("cc")) and not word.all("punct")
    if head and said and joined and head.index < said.index < word.index and not said.quoted:
        word.attach(said, "conj")  # "He said it rained and Ann left" may not say that she left.


def _find_exception(word: Word) -> None:
    """`Everyone but Tom` is no coordination."""
    but = next((cc for cc in word.all("cc", "case") if cc.lower == "but"), None)
    if not (but and word.head and word.head.index == but.index - 1) or word.is_clause:
        return
    if word.head.lower == "anything":
        word.rel = "dep"
    elif word.head.lower in _TOTAL or (word.head.lower == "one" and _is_total(word.head)):
        word.rel, but.rel = "nmod", "case"


def _lower_exception(word: Word) -> None:
    """In `everyone came except Tom`, or `apart from Tom`, it is `everyone` that is narrowed."""
    apart = word.head
    if apart and apart.lower == "apart" and apart.head and word.marker() == "from":
        mark = word.all("case", "mark")[0]
        word.attach(apart.head, "obl")
        apart.attach(mark, "fixed")
        mark.lower = "except"
    if word.head and word.role == "obl" and word.marker().startswith("except"):
        for noun in [kid for kid in word.head.all("nsubj", "obj", "obl") if _is_total(kid)][-1:]:
            if noun is not word:
                word.attach(noun, "nmod")


def _is_total(noun: Word) -> bool:
    return any(word.lower in _TOTAL for word in [noun, *noun.all("det")])


def _raise_condition(word: Word) -> None:
    """`Provided that` is `if`, and a condition that comes first covers the first verb too."""
    head, content = word.head, word.first("ccomp")
    if not head or word.role not in ("advcl", "xcomp"):
        return
    if word.lower in en.CONDITIONS and content and not word.all("nsubj", "obj", "aux"):
        content.attach(head, "advcl")
        word.attach(content, "mark")
    first = head.head if head.role == "conj" else None
    if first and word.index < first.index and word.marker() in en.CONDITIONS:
        word.attach(first, "advcl")


def _find_content(clause: Word) -> None:
    """`The rumour that Sam left` has no relative clause."""
    if clause.rel == "acl:relcl" and clause.head and clause.head.lemma in en.CLAIMS:
        that = clause.subtree()[0]
        whole = len(clause.all("obj")) > 1 or clause.lemma not in en.SAYING | en.GIVING
        if that.lower == "that" and that.role != "nsubj" and whole:
            clause.rel = "acl"
            that.attach(clause, "mark")


def _undo_cleft(focus: Word) -> None:
    """`It was not Tom who left` says that Tom did not leave, and describes no Tom who did."""
    is_named = focus.is_name and not focus.all("det")  # No relative clause narrows a name down.
    it = focus.first("expl", *["nsubj"] * is_named)
    verb = focus.first("acl:relcl", "advcl:relcl")
    if not (it and verb and it.lower == "it" and focus.all("cop")) or focus.all("case"):
        return
    pronoun = next((kid for kid in verb.all("nsubj", "obj") if kid.lower in RELATIVES), None)
    if not pronoun or (it.role == "nsubj" and verb.subtree()[0] is not pronoun):
        return
    if pronoun.lower == "that" and pronoun.role == "obj" and not is_named:
        if focus.lemma in en.VERDICTS:  # "It is no surprise that Tom left" is no cleft.
            verb.rel, pronoun.rel = "csubj", "mark"
        return
    verb.attach(focus.head, focus.rel)
    focus.attach(verb, pronoun.rel)
    for word in (it, pronoun, *focus.all("cop")):
        word.attach(verb, "fixed")
    for kid in focus.all("aux", "advmod", "advcl", "mark", "cc", "punct", "parataxis", "discourse"):
        if kid.rel != "cc:preconj" and kid.lower != "only":
            kid.attach(verb, kid.rel)


def _find_gap(word: Word, parse: Parse) -> None:
    """`Tom ate an apple and Ann a pear` has no list of three things that he ate."""
    if word.head and word.rel == "conj" and not word.is_clause and parse.is_gapped(word.index):
        word.rel = "orphan"
        for other in [kid for kid in word.head.all("conj") if kid.index > word.index]:
            other.attach(word, "orphan")


def _find_callee(verb: Word) -> None:
    """`Tom called Ann` gives nobody a name."""
    is_active = verb.all("nsubj") and not verb.all("aux:pass", "nsubj:pass", "obj", "iobj")
    if verb.lemma in en.NAMING and is_active and (name := verb.first("xcomp")) and name.is_name:
        name.rel = "obj"


def _leave_alternatives(word: Word) -> None:
    """`To Paris or to Rome` is left unread as a whole, so that the rest of its clause stands."""
    others = [kid for kid in word.all("conj") if any(cc.lower == "or" for cc in kid.all("cc"))]
    is_phrase = word.rel in ("obl", "nmod") and any(kid.marker() for kid in others)
    if is_phrase or (others and word.role == "advmod" and word.lower not in en.HEDGES):
        word.rel = "dep"


def _check_either(sentence: list[Word]) -> None:
    """An `either` that opens a clause is left unread, unless the tree has `or` join another."""
    either = sentence[0]
    joiner = next((word for word in sentence if word.lower == "or"), None)
    if either.rel != "cc:preconj" or either.lower != "either" or not (joiner and joiner.head):
        return
    verbs = [word for word in sentence if word.xpos in FINITE and word.index < joiner.index]
    is_clausal = any(word.clause.rel != "acl:relcl" for word in verbs)
    if is_clausal and not joiner.head.is_clause:
        either.attach(either.head.clause if either.head else None, "dep")
        for word in verbs:
            word.rel = word.rel.replace("amod", "dep")


def _find_none(words: list[Word]) -> None:
    """`Not one student`, `not a single student` and `zero students` are `no student`."""
    first, lower = words[0], [word.lower for word in words]
    if first.lower == "zero" and first.role in ("nummod", "det"):
        first.lower, first.rel = "no", "det"
    size = 3 if lower == ["not", "a", "single"] else 2 * (lower[:2] == ["not", "one"])
    if not size:
        return
    last = words[size - 1]
    noun = last if last.role == "nsubj" else last.head
    if not noun or noun.role != "nsubj" or not noun.head or noun.head.index < noun.index:
        return
    if noun is last:
        noun.lower, noun.upos = "none", "PRON"
        first.attach(noun, "fixed")
        return
    first.lower = "no"
    first.attach(noun, "det")
    for word in words[1:size]:
        word.attach(first, "fixed")


def _find_condition(words: list[Word]) -> None:
    """`As long as` is `if`."""
    if [word.lower for word in words[1:]] != ["long", "as"] or words[0].lower not in ("as", "so"):
        return
    first, long, mark = words
    clause = mark.head
    if clause and clause.head is long and long.head and clause.is_clause:
        clause.attach(long.head, "advcl")
        for word in (first, long):
            word.attach(mark, "fixed")
        mark.lower = "if"


def _find_like(root: Word) -> None:
    """`All students like Kim.` is no comparison."""
    for thing in [] if root.is_clause or root.xpos != "NNS" else root.all("nmod")[-1:]:
        if thing.marker() == "like":
            verb = thing.all("case")[0]
            verb.attach(root.head, root.rel)
            verb.upos, verb.xpos = "VERB", "VBP"
            thing.attach(verb, "obj")
            root.attach(verb, "nsubj")


def _find_verb(root: Word) -> None:
    """`No dog barks.` can be read as one noun phrase. With a full stop, it is a clause."""
    before = [kid for kid in root.kids if kid.index < root.index and kid.upos != "PUNCT"]
    if (
        not before
        or root.role == "nsubj"
        or root.all("cop", "aux", "expl", "csubj")
        or not root.text.islower()
    ):
        return
    subject = root.first("nsubj") or before[-1]
    if (
        subject.upos not in ("NOUN", "PROPN", "ADJ", "PRON")
        or subject.marker()
        or subject.role == "nmod:poss"
    ):
        return
    if root.upos == "VERB":
        if root.all("nsubj") or root.xpos not in ("VBZ", "VBD"):
            return
    else:
        lemmas = {reading.tag: reading.lemma for reading in english().readings(root.lower)}
        tags = ["V+PAST", "V" if subject.xpos == "NNS" else "V+3SG"]
        tag = next((tag for tag in tags if tag in lemmas), None)
        singular = any(kid.lower in ("every", "each", "a", "an") for kid in before)
        if not tag or (subject.upos == "ADJ" and not singular):
            return
        root.upos, root.lemma, root.xpos, root.entity = "VERB", lemmas[tag], _PENN[tag], ""
    for kid in list(root.kids):
        if kid.index < subject.index and kid.rel in _NOMINAL:
            kid.attach(subject, kid.rel)
        elif kid.index > root.index and kid.role in ("nmod", "appos", "vocative"):
            kid.rel = "obl" if kid.marker() else "obj"
    subject.rel, subject.upos = "nsubj", "NOUN" if subject.upos == "ADJ" else subject.upos
