"""Realising the simple declarative clauses of EWT from unordered trees, beside pyrealb."""

import os
import random
import re
from collections.abc import Iterator
from pathlib import Path

from timing import HEADER, compare

import syntagma as sg
from syntagma.nlg import NP, PP, Clause, Node, realise
from syntagma.nlg._kernels.order import IN_GIVEN_ORDER

CLAUSAL = {"acl", "advcl", "ccomp", "csubj", "xcomp", "parataxis"}
MODIFIERS = {"obl", "advmod", "discourse", "vocative", "amod", "nmod", "appos", "compound"}
FULL = {
    "n't": "not",
    "'m": "am",
    "'re": "are",
    "'ve": "have",
    "'ll": "will",
    "ca": "can",
    "wo": "will",
}
FULL_BY_LEMMA = {
    ("'s", "be"): "is",
    ("'s", "have"): "has",
    ("'d", "have"): "had",
    ("'d", "would"): "would",
}


def is_simple_declarative(sentence) -> bool:
    """One clause, of any length, with a subject and a finite verb, that asks and orders nothing."""
    root = sentence.root
    group = [root, *(x for x in root.children if x.deprel in ("aux", "aux:pass", "cop"))]
    finite = [x for x in sentence if x.feats.get("VerbForm") == "Fin"]
    return (
        len(finite) == 1
        and finite[0] in group
        and finite[0].feats.get("Mood") != "Imp"
        and any(x.deprel.startswith("nsubj") for x in root.children)
        and not any(
            x.deprel.partition(":")[0] in CLAUSAL
            for x in sentence
            if x.upos == "VERB" or x.deprel != "xcomp"
        )
        and not any(x.deprel == "conj" and x.upos == "VERB" for x in sentence)
        and not any("?" in x.text or x.feats.get("PronType") == "Int" for x in sentence)
    )


def shuffled(node: Node, rng: random.Random) -> Node:
    """Lose the order of dependents, but for that among conjuncts and among the parts of a name."""
    children = [shuffled(child, rng) for child in node.children]
    group = lambda x: "placed" if x.place else x.deprel  # noqa: E731
    kept = {
        name: iter([x for x in children if group(x) == name])
        for name in [*IN_GIVEN_ORDER, "placed"]
    }
    rng.shuffle(children)
    node.children = [next(kept[group(x)]) if group(x) in kept else x for x in children]
    return node


def with_places(token, node: Node) -> Node:
    """Mark each modifier as front, middle or end, which is what the writer of a Clause decides."""
    children = [x for x in token.children if x.deprel != "goeswith"]
    subject = next((x.index for x in children if x.deprel.startswith(("nsubj", "expl"))), -1)
    for child, own in zip(children, node.children, strict=True):
        if child.deprel.partition(":")[0] in MODIFIERS and child.deprel not in (
            "nmod:poss",
            "compound:prt",
        ):
            early = "front" if child.index < subject else "middle"
            own.place = "end" if child.index > token.index else early
        with_places(child, own)
    return node


def is_spelled_right(sentence) -> bool:
    return not any(name in x.feats for x in sentence for name in ("Typo", "Abbr", "Style"))


def in_full(sentence) -> str:
    """The text with its contractions written out, since no lemma or feature tells of them."""
    pieces, end = [], sentence.start
    for token in sentence:
        form = token.text.lower().replace("’", "'")
        is_verbal = token.upos in ("AUX", "VERB") or token.lemma == "not"
        full = is_verbal and (FULL.get(form) or FULL_BY_LEMMA.get((form, token.lemma)))
        pieces += [" " * (token.start > end or bool(full)), full or token.text]
        end = token.end
    return "".join(pieces)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower().replace("cannot", "can not"))


def _tokens(text: str) -> list[str]:
    return re.findall(r"\w+|\S", text.lower().replace("cannot", "can not").replace("’", "'"))


MEASURES = {
    "Every word, in form and order": lambda text, gold: (
        text == gold.text or _words(text) == _words(in_full(gold))
    ),
    "And every punctuation mark": lambda text, gold: (
        text == gold.text or _tokens(text) == _tokens(in_full(gold))
    ),
    "And capitals, spaces and contractions": lambda text, gold: text == gold.text,
}


def clauses(path) -> tuple[list, list[Node]]:
    gold = list(filter(is_simple_declarative, sg.read_conllu(path).sentences))
    rng = random.Random(0)
    return gold, [shuffled(Node.from_token(each.root), rng) for each in gold]


def _for_pyrealb(node: Node, before: set[int]):
    """pyrealb does not order a tree, so it is told the side of each dependent, and their order."""
    import pyrealb as p

    feats, kind = node.feats, {"NOUN": "N", "VERB": "V", "AUX": "V", "ADJ": "A"}.get(node.upos)
    word = getattr(p, kind if kind in p.getLexicon().get(node.lemma, ()) else "Q")(node.lemma)
    countable = word.isA("N") and p.getLexicon()[node.lemma]["N"].get("cnt") != "no"
    if (countable or word.isA("V")) and feats.get("Number") == "Plur":
        word.n("p")
    if word.isA("V"):
        past = feats.get("Tense") == "Past"
        forms = {"Inf": "b", "Ger": "pr", "Part": "pp" if past else "pr"}
        word.t(forms.get(feats.get("VerbForm"), "ps" if past else "p"))
    relation = {"root": p.root, "nsubj": p.subj, "det": p.det, "obj": p.comp}.get(
        node.deprel, p.mod
    )
    made = relation(word, *(_for_pyrealb(child, before) for child in node.children))
    return made if node.deprel == "root" else made.pos("pre" if id(node) in before else "post")


def _preceding(token, node: Node) -> Iterator[int]:
    children = [x for x in token.children if x.deprel != "goeswith"]
    for child, own in zip(children, node.children, strict=True):
        yield from [id(own)] * (child.index < token.index)
        yield from _preceding(child, own)


def _rebuilt(node: Node) -> Node:
    return Node(node.lemma, node.upos, node.feats, node.deprel, map(_rebuilt, node.children))


def comparisons(gold, trees):
    import pyrealb as p

    p.loadEn()
    ordered = [Node.from_token(each.root) for each in gold]
    before = {
        x for each, node in zip(gold, ordered, strict=True) for x in _preceding(each.root, node)
    }
    yield compare(
        "Building and realising those trees",
        lambda: [realise(_rebuilt(tree)) for tree in trees],
        {"pyrealb": lambda: [_for_pyrealb(tree, before).realize() for tree in ordered]},
        rounds=7,
        target=5,
        amount=len(trees),
        unit="clauses",
    )
    rng = random.Random(0)
    nouns = "man woman child dog ball owl city box engineer apple beach hour".split()
    verbs = "kick see carry find watch take stop choose".split()
    specs = [(*rng.sample(nouns, 3), rng.choice(verbs), n % 2 == 0, n % 3 == 0) for n in range(500)]

    def ours(agent, patient, place, verb, negated, passive):
        where, voice = PP("near", NP(place, "the")), "passive" if passive else "active"
        settings = {"tense": "past", "negated": negated, "voice": voice}
        return realise(Clause(NP(agent, "the"), verb, NP(patient, "a"), where, **settings))

    def theirs(agent, patient, place, verb, negated, passive):
        where = p.PP(p.P("near"), p.NP(p.D("the"), p.N(place)))
        predicate = p.VP(p.V(verb).t("ps"), p.NP(p.D("a"), p.N(patient)), where)
        clause = p.S(p.NP(p.D("the"), p.N(agent)), predicate)
        return clause.typ({"neg": negated, "pas": passive}).realize()

    yield compare(
        "Building and realising clauses from phrases",
        lambda: [ours(*each) for each in specs],
        {"pyrealb": lambda: [theirs(*each) for each in specs]},
        rounds=7,
        target=5,
        amount=len(specs),
        unit="clauses",
    )


def accuracy(gold) -> Iterator[list[str]]:
    rng = random.Random(0)
    right = list(filter(is_spelled_right, gold))
    for name, sentences, prepared in [
        ("Unordered trees", gold, lambda _, node: node),
        ("The same, where no word is a typo or an abbreviation", right, lambda _, node: node),
        ("With each modifier's place given", gold, with_places),
        ("The same, where no word is a typo or an abbreviation", right, with_places),
    ]:
        trees = (prepared(each.root, Node.from_token(each.root)) for each in sentences)
        texts = [realise(shuffled(tree, rng), spelling="american") for tree in trees]
        yield _scored(name, texts, sentences)
    for name, settings in [
        ("Parsed sentences, keeping their word order", {"spelling": "american"}),
        ("Keeping also their capitals, spaces and spellings, which reads the text", {}),
    ]:
        yield _scored(name, [realise(each, **settings) for each in gold], gold)


def _scored(name: str, texts: list[str], sentences: list) -> list[str]:
    shares = [sum(map(same, texts, sentences)) / len(texts) for same in MEASURES.values()]
    return [name, str(len(texts)), *(f"{share:.1%}" for share in shares)]


def rows() -> Iterator[list[str]]:
    gold, trees = clauses(Path(os.environ["SYNTAGMA_DATA"], "ud/en_ewt-dev.conllu.xz"))
    yield HEADER
    yield from (comparison.cells() for comparison in comparisons(gold, trees))
    yield [f"**{each}**" for each in ["Given back exactly (target 85%)", "Clauses", *MEASURES]]
    yield from accuracy(gold)
