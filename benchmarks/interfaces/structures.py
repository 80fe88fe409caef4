"""Documents, trees, feature structures, grammars and scores."""

import re

from interfaces.cases import WRAPS, cases
from interfaces.inputs import (
    BRACKETED,
    CALLS,
    CHAINS,
    CONLLU,
    DISTINCT,
    DOC,
    LETTERS,
    PLAIN_WORDS,
    SENTENCES,
    TAGGED,
    TEXT,
    TREES,
    WORDS,
    corrupted,
    drawn,
    made,
    written,
)

OWN_TREES = "[tree.Tree.fromstring(t) for t in x]"
TAGS = TAGGED.to(lambda x: [tag for sentence in x for _, tag in sentence])
LABELLINGS = TAGS.to(lambda x: (x, corrupted(x)))
BOUNDARIES = drawn(
    "places", lambda r, n: ["1" + "".join(r.choice(list("00001"), n)) for _ in "ab"], 10, 500
)
RANKED = DISTINCT.at(5, 100).to(lambda x: (x, set(x[1::4])))
RANKINGS = DISTINCT.at(10, 500).to(
    lambda x: ([x[i : i + 10] for i in range(0, len(x), 10)], [{w} for w in x[3::10]])
)
FEATURES = made(
    "features",
    lambda n: [
        "[" + ", ".join(f"F{i}=[{v}, P={i}]" for i in range(n)) + "]" for v in ("N=sg", "G=?g")
    ],
    1,
    20,
)
RULES = made(
    "levels of rules",
    lambda n: (
        "\n".join(
            f"N{i} -> 'a{i}' N{i + 1} 'b' [0.5] | N{i + 1} N{i + 1} [0.25] | 'c{i}' [0.25]"
            for i in range(n)
        )
        + f"\nN{n} -> 'z' [1.0]"
    ),
    1,
    30,
)
PLAIN_RULES = RULES.to(lambda x: re.sub(r" \[.*?\]", "", x))


def doc():
    yield from cases(
        CONLLU.to(lambda x: re.sub(r"(?m)^# sent_id.*\n", "", x)),
        "doc.Doc.from_conllu(x)",
        udapi="fitted(udapi.core.document.Document(), x, by='from_conllu_string')",
    )
    yield from cases(CONLLU.to(written), "doc.read_conllu(x)")
    yield from cases(
        DOC,
        "x.to_conllu()",
        "x.to_jsonl()",
        "x.to_dataframe()",
        "x.to_html()",
        "[s.to_svg() for s in x.sentences]",
        "pickle.loads(pickle.dumps(x))",
    )
    yield from cases(DOC.to(lambda x: x.to_jsonl()), "doc.Doc.from_jsonl(x)")
    theirs = "spacy_doc(x)"
    yield from cases(
        DOC,
        "[(t.text, t.lemma, t.upos) for t in x]",
        spacy=("[(t.text, t.lemma_, t.pos_) for t in it]", theirs),
    )
    yield from cases(  # spaCy's root is its own head.
        DOC, "[(t.head or t).text for t in x]", spacy=("[t.head.text for t in it]", theirs)
    )
    for walk in [
        "[list(t.children) for t in {}]",
        "[list(t.subtree) for t in {}]",
        "[c.text for c in {}.noun_chunks]",
    ]:
        yield from cases(DOC, walk.format("x"), spacy=(walk.format("it"), theirs))
    yield from cases(
        DOC, "[s.text for s in x.sentences]", spacy=("[s.text for s in it.sents]", theirs)
    )
    yield from cases(
        CONLLU,
        "[t.feats.get('Number') for s in it.sentences for t in s]",
        it="doc.Doc.from_conllu(x)",
    )
    yield from cases(
        TAGS,
        "list(map(tagsets.tag_map('en-ptb', 'universal'), x))",
        "list(map(tagsets.universal_tag, x))",
        "[tagsets.penn_tag('word', tag) for tag in x]",
    )
    iob = TAGS.to(lambda x: ["B-N" if tag[0] == "N" else "O" for tag in x])
    yield from cases(iob, "tagsets.iob_to_chunks(x)")
    yield from cases(iob, "tagsets.chunks_to_iob(it, len(x))", it="tagsets.iob_to_chunks(x)")
    yield from cases(TEXT, "syntagma.core.errors.Place('a.txt', x, len(x) - 1).excerpt()")
    yield from cases(DISTINCT, "syntagma.core.errors.choices('natoin', x)")


def tree():
    yield from cases(
        BRACKETED,
        "[tree.$Tree.fromstring(t) for t in x]",
        each="Immutable Parented MultiParented Probabilistic",
    )
    yield from cases(BRACKETED, OWN_TREES)
    yield from cases(
        BRACKETED,
        "[t.$() for t in it]",
        it=OWN_TREES,
        each="leaves pos height productions treepositions pformat flatten freeze pretty_print",
    )
    yield from cases(BRACKETED, "[tree.TreePrettyPrinter(t).text() for t in it]", it=OWN_TREES)
    yield from cases(
        BRACKETED,
        "[list(t.subtrees()) for t in it]",
        "[t.copy(deep=True) for t in it]",
        it=OWN_TREES,
    )
    yield from cases(
        BRACKETED,
        "[tree.ParentedTree.convert(t) for t in it]",
        "[tree.chomsky_normal_form(t) for t in it]",
        "[tree.collapse_unary(t) for t in it]",
        "[tree.un_chomsky_normal_form(t) for t in it]",
        it=OWN_TREES,
        fastnltk=None,  # It leaves the tree as it was.
    )
    yield from cases(
        BRACKETED,
        "[s.treeposition() for t in it for s in t.subtrees()]",
        it="[tree.ParentedTree.fromstring(t) for t in x]",
    )
    yield from cases(
        TREES, "[t.to_svg() for t in x]", "[tree.SYNTACTIC_HEADS.lexicalise(t) for t in x]"
    )
    yield from cases(
        TREES, "[it.head_word(t) for t in x]", it=r"tree.HeadRules('S: left VP\n*: right')"
    )


def grammar():
    yield from cases(FEATURES, "featstruct.FeatStruct(x[0])")
    yield from cases(
        FEATURES,
        "featstruct.unify(*it)",
        "featstruct.subsumes(*it)",
        "it[0].copy()",
        "repr(it[0])",
        it="[featstruct.FeatStruct(f) for f in x]",
    )
    yield from cases(
        PLAIN_WORDS, "featstruct.$(x)", each="FeatList FeatureValueSet FeatureValueTuple"
    )
    yield from cases(
        PLAIN_RULES,
        "grammar.CFG.fromstring(x)",
        "grammar.FeatureGrammar.fromstring(x)",
        "grammar.lint(x)",
        "grammar.chomsky_class(x)",
    )
    yield from cases(
        PLAIN_RULES,
        "grammar.read_grammar(x)",
        nltk="nltk.grammar.read_grammar(x, nltk.grammar.standard_nonterm_parser)",
    )
    yield from cases(RULES, "grammar.PCFG.fromstring(x)")
    lexicon = DISTINCT.to(lambda x: CHAINS + "".join(f"N -> '{w}'\n" for w in x))
    yield from cases(
        lexicon, "it.$_normal_form()", it="grammar.CFG.fromstring(x)", each="chomsky greibach"
    )
    yield from cases(
        PLAIN_RULES,
        "[grammar.is_terminal(s) for p in it.productions() for s in p.rhs()]",
        "[grammar.is_nonterminal(s) for p in it.productions() for s in p.rhs()]",
        "grammar.CFG(it.start(), it.productions())",
        it="grammar.CFG.fromstring(x)",
        needs=10,
    )
    yield from cases(
        DISTINCT,
        "[grammar.Production(grammar.Nonterminal('N'), [w]) for w in x]",
        "[grammar.ProbabilisticProduction(grammar.Nonterminal('N'), [w], prob=0.5) for w in x]",
        "grammar.nonterminals(', '.join(x))",
        "[grammar.FeatStructNonterminal(f'N[LEX={w}]') for w in x]",
        "grammar.DependencyGrammar.fromstring('\\n'.join(f\"'{w}' -> 'the' | 'a'\" for w in x))",
    )
    yield from cases(
        BRACKETED,
        "grammar.induce_pcfg(it[0].lhs(), it)",
        it="[p for t in x for p in tree.Tree.fromstring(t).productions()]",
    )
    yield from cases(
        CALLS.at(1, 100),
        "parse.generate.generate(it, depth=8, n=len(x))",
        it="grammar.CFG.fromstring(CHAINS)",
    )


def metrics():
    strings = LETTERS.paired()
    yield from cases(
        strings,
        "metrics.edit_distance(*x)",
        needs=100,
        target=WRAPS,
        rapidfuzz=("it(*x)", "rapidfuzz.distance.Levenshtein.distance"),
    )
    yield from cases(
        strings,
        "metrics.edit_distance(*x, substitution_cost=2, transpositions=True)",
        "metrics.edit_distance_align(*x)",
        "metrics.edit_alignment(*x)",
        needs=100,
    )
    yield from cases(
        strings,
        "metrics.distance.jaro_similarity(*x)",
        needs=100,
        target=WRAPS,
        rapidfuzz=("it(*x)", "rapidfuzz.distance.Jaro.similarity"),
    )
    yield from cases(
        strings,
        "metrics.distance.jaro_winkler_similarity(*x)",
        needs=100,
        target=WRAPS,
        rapidfuzz=("it(*x)", "rapidfuzz.distance.JaroWinkler.similarity"),
    )
    sets = WORDS.to(set).paired()
    yield from cases(
        sets, "metrics.$(*x)", each="precision recall f_measure jaccard_distance masi_distance"
    )
    yield from cases(
        CALLS.at(1, 500), "[metrics.$_distance(n, 3) for n in x]", each="binary interval"
    )
    yield from cases(
        LABELLINGS,
        "metrics.accuracy(*x)",
        "metrics.ConfusionMatrix(*x)",
        "metrics.ConfusionMatrix(*x).evaluate()",
        "metrics.fleiss_kappa(x)",
        "metrics.ConfusionMatrix(*x).scores().macro()",
    )
    yield from cases(
        LABELLINGS, "metrics.kappa(*x)", sklearn="sklearn.metrics.cohen_kappa_score(*x)"
    )
    judgements = LABELLINGS.at(1, 20).to(
        lambda x: [(coder, i, tag) for coder in (0, 1) for i, tag in enumerate(x[coder])]
    )
    yield from cases(judgements, "metrics.AnnotationTask(x).$()", each="alpha kappa pi")
    yield from cases(BOUNDARIES, "metrics.pk(*x, 3)", "metrics.windowdiff(*x, 3)")
    yield from cases(
        DISTINCT.at(5, 200),
        "metrics.ranks_from_sequence(x)",
        "metrics.ranks_from_scores((w, -i) for i, w in enumerate(x))",
        "metrics.spearman_correlation(metrics.ranks_from_sequence(x),"
        " metrics.ranks_from_sequence(sorted(x)))",
    )
    yield from cases(RANKED, "metrics.$(*x)", each="average_precision ndcg reciprocal_rank")
    yield from cases(
        RANKINGS, "metrics.$(*x)", each="mean_average_precision mean_reciprocal_rank ranking_scores"
    )
    yield from cases(
        SENTENCES.at(1, 5).to(" ".join).paired(),
        "metrics.rouge(*x)",
        needs=100,
        rouge_score=(
            "it.score(*x)",
            "rouge_score.rouge_scorer.RougeScorer(['rouge1', 'rouge2', 'rougeL'])",
        ),
    )
    yield from cases(
        SENTENCES.paired(),
        "metrics.corpus_rouge(*x)",
        "metrics.word_errors(*x)",
        "metrics.word_error_rate(*x)",
        "metrics.answer_scores([[a] for a in x[0]], x[1])",
        "[metrics.answer_f1([a], b) for a, b in zip(*x)]",
    )
    yield from cases(TREES, "metrics.parseval(x, x)")
    yield from cases(
        DOC,
        "metrics.attachment_scores(it, it)",
        it="[parse.DependencyGraph.of(s) for s in x.sentences]",
    )
    yield from cases(
        TAGGED,
        "metrics.span_scores(it, it)",
        it="[['B-N' if tag[0] == 'N' else 'O' for _, tag in s] for s in x]",
    )
    yield from cases(
        made("chains", lambda n: [[(i, j) for j in range(3)] for i in range(n)], 2, 50),
        "metrics.coreference_scores(x, x[1:])",
    )
    yield from cases(
        drawn("results", lambda r, n: r.integers(0, 2, n).tolist(), 10, 200),
        "metrics.bootstrap(x)",
        scipy=(
            "scipy.stats.bootstrap([x], numpy.mean, n_resamples=2000,"
            " method='percentile').confidence_interval"
        ),
    )
    yield from cases(
        TAGGED.at(3, 100),
        "metrics.split_folds(x, 3)",
        "metrics.cross_validate(tag.UnigramTagger, x, 3)",
    )
