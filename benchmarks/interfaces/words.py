"""Tokens, stems, word forms, WordNet, transducers, corpora and counts."""

import re

import syntagma as sg
from interfaces.cases import WRAPS, cases
from interfaces.inputs import (
    BITEXT,
    BRACKETED,
    CALLS,
    CONLLU,
    DISTINCT,
    DOC,
    GRAPHS,
    LABELLED,
    NOTHING,
    PARAGRAPHS,
    PLAIN_WORDS,
    SENTENCES,
    TAGGED,
    TEXT,
    TOKEN_LISTS,
    WORDS,
    drawn,
    made,
    mirror,
    slices,
    synset_names,
    tweets,
    written,
)

TWEETS = slices("tweets", tweets, 1, 100)
LINES = SENTENCES.to("\n\n".join)
UNSPACED = PLAIN_WORDS.at(4, 500).to("".join)
SYNSETS = slices("synsets", synset_names, 2, 50)
SYNSET_PAIRS = "[(wordnet.synset(a), wordnet.synset(b)) for a, b in itertools.pairwise(x)]"
NOUNS = DISTINCT.at(1, 100)
TAG_LINES = TAGGED.to(lambda x: "\n".join(" ".join(map("/".join, s)) for s in x))
COLUMNS = TAGGED.to(lambda x: "\n\n".join("\n".join(f"{w} {t} B-NP" for w, t in s) for s in x))
READER = "corpus.$(*os.path.split(x))"


def tokenize():
    yield from cases(
        TEXT,
        "tokenize.word_tokenize(x)",
        nltk="nltk.word_tokenize(x, preserve_line=True)",
        blingfire="blingfire.text_to_words(x).split()",
    )
    yield from cases(
        TEXT,
        "tokenize.sent_tokenize(x)",
        nltk=("it.tokenize(x)", "nltk.PunktSentenceTokenizer()"),
        sentencex="sentencex.segment('en', x)",
    )
    yield from cases(
        TEXT,
        "it.tokenize(x)",
        it="tokenize.SentenceTokenizer()",
        sentencex="sentencex.segment('en', x)",
    )
    yield from cases(
        TEXT,
        "it.tokenize(x)",
        "list(it.span_tokenize(x))",
        it="tokenize.$Tokenizer()",
        each="TreebankWord Whitespace WordPunct Space PunktSentence",
    )
    yield from cases(LINES, "it.tokenize(x)", it="tokenize.$Tokenizer()", each="Blankline Line")
    yield from cases(SENTENCES.to("\t".join), "it.tokenize(x)", it="tokenize.TabTokenizer()")
    yield from cases(LINES, "tokenize.$_tokenize(x)", each="blankline line wordpunct")
    yield from cases(TEXT, r"tokenize.regexp_tokenize(x, r'\w+')")
    yield from cases(TEXT, "it.tokenize(x)", it=r"tokenize.RegexpTokenizer(r'[A-Z]\w+|\d+')")
    yield from cases(TWEETS, "[it.tokenize(t) for t in x]", it="tokenize.TweetTokenizer()")
    yield from cases(TWEETS, "[tokenize.casual_tokenize(t) for t in x]")
    yield from cases(TEXT, "tokenize.PunktSentenceTokenizer(x)", fastnltk=None)
    yield from cases(
        TEXT, "tokenize.PunktSentenceTokenizer(tokenize.punkt.PunktParameters()).tokenize(x)"
    )
    yield from cases(TEXT, "tokenize.util.align_tokens(it, x)", it="x.split()")
    yield from cases(
        TOKEN_LISTS, "[it.detokenize(s) for s in x]", it="tokenize.TreebankWordDetokenizer()"
    )
    yield from cases(
        WORDS, "it.tokenize(x)", it="tokenize.MWETokenizer([('United', 'States'), ('of', 'the')])"
    )
    yield from cases(
        UNSPACED,
        "it.tokenize(x)",
        it="tokenize.MaxMatchTokenizer(vocabulary())",
        rustling=(
            "it.predict([x])[0]",
            "fitted(rustling.wordseg.LongestStringMatching(max_word_length=20),"
            " [tuple(vocabulary())])",
        ),
    )
    yield from cases(UNSPACED, "it.tokenize(x)", it="tokenize.UnigramTokenizer(word_counts())")
    yield from cases(DISTINCT.at(3, 500), "tokenize.$Tokenizer(x)", each="MaxMatch Unigram")


def stem():
    each_word = "[it.stem(w) for w in x]"
    pystemmer = ("[it.stemWord(w) for w in x]", "Stemmer.Stemmer('porter')")
    yield from cases(PLAIN_WORDS, each_word, it="stem.PorterStemmer()", pystemmer=pystemmer)
    yield from cases(
        PLAIN_WORDS,
        "it.stem_all(x)",
        it="stem.PorterStemmer()",
        nltk=None,
        fastnltk=None,
        pystemmer=("it.stemWords(x)", pystemmer[1]),
    )
    yield from cases(PLAIN_WORDS, each_word, it="stem.LancasterStemmer()")
    yield from cases(PLAIN_WORDS, each_word, it="stem.RegexpStemmer('ing$|ed$|s$', 4)")
    yield from cases(
        PLAIN_WORDS,
        each_word,
        it="stem.SnowballStemmer('english')",
        target=WRAPS,
        pystemmer=(pystemmer[0], "Stemmer.Stemmer('english')"),
    )
    yield from cases(PLAIN_WORDS, "[stem.$Stemmer().stem(w) for w in x]", each="Porter Lancaster")
    yield from cases(PLAIN_WORDS, "[it.lemmatize(w) for w in x]", it="stem.WordNetLemmatizer()")
    indonesian = slices("words", lambda: sg.corpus.udhr.words("Indonesian-Latin1")[:], 1, 50)
    yield from cases(
        indonesian,
        each_word,
        it="stem.IndonesianStemmer()",
        sastrawi=(each_word, "Sastrawi.Stemmer.StemmerFactory.StemmerFactory().create_stemmer()"),
    )


def morphology():
    yield from cases(
        NOUNS,
        "[morphology.analyze(w) for w in x]",
        "[morphology.segment(w) for w in x]",
        "[morphology.generate(w + '+N+PL') for w in x]",
        "[morphology.transducer().analyze(w) for w in x]",
        "[morphology.spelling_rules().generate(w + '+s') for w in x]",
    )
    yield from cases(
        NOUNS,
        "[morphology.inflect(w, 'VBD') for w in x]",
        lemminflect="[lemminflect.getInflection(w, 'VBD') for w in x]",
    )
    yield from cases(
        NOUNS,
        "[morphology.lemma_candidates(w, 'v') for w in x]",
        lemminflect="[lemminflect.getAllLemmas(w, 'VERB') for w in x]",
    )
    yield from cases(DOC, "mwe.find(x)")
    yield from cases(
        DISTINCT.at(2, 200), "mwe.Lexicon(mwe.Entry(pair) for pair in itertools.pairwise(x))"
    )


def wordnet():
    yield from cases(NOUNS, "[wordnet.$(w) for w in x]", each="synsets lemmas morphy opposites")
    yield from cases(NOUNS, "[it.synonyms(w) for w in x]", it="corpus.wordnet")
    yield from cases(SYNSETS, "[wordnet.synset(name) for name in x]")
    synsets = "[wordnet.synset(name) for name in x]"
    yield from cases(
        SYNSETS,
        "[s.$() for s in it]",
        it=synsets,
        each="definition lemma_names hypernyms hyponyms hypernym_paths max_depth",
    )
    yield from cases(
        SYNSETS,
        "[list(s.closure(lambda s: s.hypernyms())) for s in it]",
        "[s.acyclic_tree(lambda s: s.hypernyms()) for s in it]",
        "[s.mst(lambda s: s.hypernyms()) for s in it]",
        "[l.antonyms() for s in it for l in s.lemmas()]",
        it=synsets,
    )
    yield from cases(
        SYNSETS,
        "[a.$(b) for a, b in it]",
        it=SYNSET_PAIRS,
        each="path_similarity wup_similarity lch_similarity lowest_common_hypernyms",
    )
    yield from cases(
        SYNSETS,
        "[a.lin_similarity(b, it[1]) for a, b in it[0]]",
        it=f"{SYNSET_PAIRS}, once(corpus.wordnet_ic.ic, 'ic-brown.dat')",
    )
    yield from cases(
        SYNSETS.at(2, 20),
        "wordnet.similarity_matrix(it)",
        it=synsets,
        needs=100,
        nltk=(
            "[[a.path_similarity(b) for b in it] for a in it]",
            "list(map(nltk.corpus.wordnet.synset, x))",
        ),
    )
    yield from cases(
        SYNSETS,
        "[wordnet.lemma_from_key(key) for key in it]",
        it="[wordnet.synset(name).lemmas()[0].key() for name in x]",
    )
    yield from cases(
        SYNSETS,
        "[wordnet.lemma(name) for name in it]",
        it="[f'{name}.{wordnet.synset(name).lemma_names()[0]}' for name in x]",
    )
    yield from cases(CALLS.at(1, 500), "list(itertools.islice(wordnet.all_synsets('n'), len(x)))")
    yield from cases(
        NOTHING,
        "corpus.WordNetCorpusReader(it, None).synsets('dog')",
        it="str(data.find('corpora/wordnet'))",
        nltk=None,
        fastnltk=None,
    )
    yield from cases(
        NOTHING,
        "wordnet.WordNetICCorpusReader().ic('ic-semcor.dat')",
        nltk="nltk.corpus.wordnet_ic.ic('ic-semcor.dat')",
    )


def fst():
    lexicon = "fst.FST.from_words(x)"
    yield from cases(DISTINCT, lexicon, "fst.FST.from_pairs(zip(x, x[::-1]))")
    yield from cases(
        DISTINCT,
        "it.reverse().minimize()",
        "it.complement()",
        "list(it.words())",
        "it.to_att()",
        "fst.FST.load(saved(it))",
        it=lexicon,
    )
    yield from cases(DISTINCT, "it[0] @ it[1]", it=f"{lexicon}, fst.regex('a -> e || _ n')")
    yield from cases(
        DISTINCT.to(lambda x: " | ".join(f"{{{w}}}" for w in x)),
        "fst.regex(x)",
        "fst.definitions(f'define Word {x};')",
    )
    yield from cases(
        DISTINCT.to(lambda x: "LEXICON Root\n" + " # ;\n".join([*x, ""])), "fst.FST.from_lexc(x)"
    )
    yield from cases(PLAIN_WORDS, "[it.generate(w) for w in x]", it="fst.regex('a -> e || _ n')")
    yield from cases(
        NOUNS,
        "[it.generate(w + '+s') for w in x]",
        it="fst.TwoLevelRules.read(EXAMPLES / 'morphology/english.twolc')",
    )


def counts():
    yield from cases(
        WORDS,
        "util.ngrams(x, 4)",
        "util.bigrams(x)",
        "util.trigrams(x)",
        "util.everygrams(x, 1, 3)",
        "util.skipgrams(x, 2, 2)",
        "util.pad_sequence(x, 3, True, True)",
        "util.unique_list(x)",
        "util.Index((w[0], w) for w in x)",
        "probability.FreqDist(x)",
    )
    yield from cases(TOKEN_LISTS, "util.flatten(x)")
    yield from cases(
        WORDS,
        "it.most_common(20)",
        "it.hapaxes()",
        "[it.freq(w) for w in x]",
        "it.tabulate(20)",
        it="probability.FreqDist(x)",
    )
    pairs = WORDS.to(lambda x: [(len(w), w) for w in x])
    yield from cases(pairs, "probability.ConditionalFreqDist(x)")
    probabilities = "list(map(probability.$ProbDist(it, bins=len(it) + 1).prob, x))"
    yield from cases(
        WORDS,
        probabilities,
        it="probability.FreqDist(x)",
        each="MLE Laplace ELE WittenBell SimpleGoodTuring",
    )
    yield from cases(
        WORDS,
        "list(map(probability.LidstoneProbDist(it, 0.1).prob, x))",
        "list(map(probability.DictionaryProbDist(it, normalize=True).prob, x))",
        "list(map(probability.UniformProbDist(list(it)).prob, x))",
        "probability.entropy(probability.MLEProbDist(it))",
        it="probability.FreqDist(x)",
    )
    yield from cases(
        pairs,
        "[p[c].prob(w) for p in [probability.ConditionalProbDist(it,"
        " probability.MLEProbDist)] for c, w in x]",
        it="probability.ConditionalFreqDist(x)",
    )
    yield from cases(
        DISTINCT,
        "probability.DictionaryConditionalProbDist(it).conditions()",
        it="dict.fromkeys(x, probability.UniformProbDist('ab'))",
    )
    finder = "collocations.$CollocationFinder.from_words(x)"
    best = finder + ".nbest(collocations.$AssocMeasures.pmi, 10)"
    yield from cases(WORDS, best.replace("$", "Bigram"))
    yield from cases(WORDS, best.replace("$", "Trigram"), fastnltk=None)  # It scores them all 0.
    yield from cases(
        WORDS,
        finder + ".score_ngrams(collocations.$AssocMeasures.likelihood_ratio)",
        each="Bigram Trigram Quadgram",
        fastnltk=None,  # It gives NaN.
    )
    yield from cases(WORDS, "collocations.discover(x)")
    yield from cases(
        CALLS,
        "[it.chi_sq(8, 150, 46, 14_000) for _ in x]",
        it="metrics.ContingencyMeasures(metrics.BigramAssocMeasures())",
    )
    yield from cases(
        WORDS.at(10, 500),
        "list(map(probability.KneserNeyProbDist(it).prob, it))",
        it="probability.FreqDist(util.trigrams(x))",
        fastnltk=None,
    )


def text():
    yield from cases(
        WORDS,
        "text.Text(x)",
        "text.Text(x).concordance_list('the')",
        "text.Text(x).similar('the')",
        "text.Text(x).collocation_list()",
        "text.Text(x).findall('<the> <.*> <of>')",
        "text.Text(x).count('the')",
        "text.Text(x).vocab()",
        "text.lexical_diversity(x)",
    )
    yield from cases(WORDS, "it.common_contexts([next(filter(str.isalpha, x))])", it="text.Text(x)")
    yield from cases(WORDS, "it.generate(20)", it="text.Text(x)", nltk=None, fastnltk=None)
    yield from cases(
        TOKEN_LISTS.at(2, 100),
        "[c.tf_idf(w, x[0]) for c in [text.TextCollection(x)] for w in x[0]]",
    )
    yield from cases(WORDS.paired(), "text.keyness(*x)")
    yield from cases(TEXT, "text.readability(x)")
    yield from cases(DOC, "text.Profile([x]).to_dict()")
    yield from cases(CALLS.at(1, 2), "[book.$() for _ in x]", each="texts sents", nltk=None)
    yield from cases(
        DOC, 'x.match(\'[upos="ADJ"]+ [upos="NOUN"]\')', "x.match('[upos=\"VERB\"] >obj []')"
    )
    index = "query.CorpusIndex.build(written(x, '.conllu'), new_path())"
    yield from cases(CONLLU, "query.CorpusIndex.build(it, new_path())", it="written(x, '.conllu')")
    yield from cases(
        CONLLU,
        "it.query('[upos=\"NOUN\"]').$()",
        it=f"once(lambda given: {index.replace('(x,', '(given,')}, x)",
        each="count concordance frequencies collocates sketch",
    )
    few = PARAGRAPHS.at(3, 10)
    yield from cases(TEXT.paired(), "distance.ncd(*x)")
    yield from cases(few, "distance.ncd_matrix(x)", needs=100)
    yield from cases(
        PARAGRAPHS,
        "distance.nwd('the', 'and', corpus=x)",
        "distance.nwd_matrix(['the', 'and', 'of', 'to'], corpus=x)",
    )
    distances = drawn("items", lambda r, n: abs((p := r.random(n)) - p[:, None]), 3, 50)
    yield from cases(
        distances,
        "distance.cluster(x).merges",
        needs=100,
        fastcluster="fastcluster.linkage(scipy.spatial.distance.squareform(x), 'average')",
    )
    yield from cases(distances, "distance.DistanceMatrix(x).pairs(10)", needs=100)
    yield from cases(
        distances, "distance.Dendrogram(it.labels, it.merges).to_svg()", it="distance.cluster(x)"
    )
    tokens = (
        "patterns.Tokens({'word': patterns.Column(x, list('abcde'))}, *[numpy.array([0,"
        " len(x)])] * 2, None)"
    )
    yield from cases(
        drawn("tokens", lambda r, n: r.integers(0, 5, n, "int32"), 10, 10_000),
        "patterns.find(patterns.Pattern('a [] b'), it)",
        it=tokens,
    )


def corpus():
    def reading(given, reader, *methods, options=""):
        it = f"corpus.{reader}CorpusReader(os.path.dirname(x), [os.path.basename(x)]{options})"
        return cases(
            given.to(written), *(f"list({it}.{method})" for method in methods), fastnltk=None
        )

    yield from reading(LINES, "Plaintext", "words()")
    yield from reading(
        LINES, "Plaintext", "sents()", options=", sent_tokenizer=tokenize.PunktSentenceTokenizer()"
    )
    yield from reading(LINES, "CategorizedPlaintext", "words()", options=", cat_pattern='(.)'")
    yield from reading(TAG_LINES, "Tagged", "tagged_sents()")
    yield from reading(
        TAG_LINES, "CategorizedTagged", "tagged_words()", options=", cat_pattern='(.)'"
    )
    yield from reading(
        TAG_LINES.to(lambda x: "[ {} ]".format(re.sub(r"[][]", "-", x).replace("\n", " ]\n[ "))),
        "Chunked",
        "chunked_sents()",
    )
    yield from reading(COLUMNS, "Conll", "chunked_sents()", options=", ('words', 'pos', 'chunk')")
    yield from reading(GRAPHS.to("\n".join), "Dependency", "parsed_sents()")
    yield from reading(BRACKETED.to("\n".join), "BracketParse", "parsed_sents()")
    yield from reading(PLAIN_WORDS.to("\n".join), "WordList", "words()")
    yield from reading(
        BITEXT.to(
            lambda x: "".join(f"{' '.join(a)}\n{' '.join(b)}\n{links}\n" for a, b, links in x)
        ),
        "Aligned",
        "aligned_sents()",
    )
    yield from reading(
        PLAIN_WORDS.to(lambda x: f"<s><w>{'</w><w>'.join(x)}</w></s>"),
        "XML",
        "xml(os.path.basename(x))",
    )
    yield from cases(
        PLAIN_WORDS.to(lambda x: written("".join(f"\\lx {w}\n\\ps N\n\n" for w in x))),
        "corpus.ToolboxCorpusReader(*os.path.split(x)).entries(os.path.basename(x))",
    )
    yield from cases(
        LINES.to(written),
        "corpus.CorpusReader(os.path.dirname(x), [os.path.basename(x)]).raw()",
        "[d.read() for d in syntagma.read_documents(x)]",
        nltk=None,
    )
    yield from cases(
        BRACKETED.to("\n".join).to(written), "corpus.read_$(x)", each="trees bracketed"
    )
    yield from cases(TAG_LINES.to(written), "corpus.read_tagged(x)")
    yield from cases(COLUMNS.to(written), "corpus.read_chunked(x)")
    table = LABELLED.to(
        lambda x: written("text\tlabel\n" + "\n".join(map("\t".join, x)).replace('"', ""), ".tsv")
    )
    yield from cases(
        table, "corpus.read_labelled(x)", "[d.read() for d in syntagma.read_documents(x)]"
    )
    first = made("first items", range, 5, 500)
    yield from cases(
        first,
        "list(itertools.islice(corpus.$, len(x)))",
        each="""
        inaugural.words() webtext.words() genesis.words() brown.tagged_words() reuters.words()
        movie_reviews.words() treebank.tagged_words() conll2002.iob_words() nps_chat.tagged_words()
        indian.tagged_words() cmudict.entries() ppattach.attachments('training')
        sentence_polarity.words() semcor.words() mac_morpho.tagged_words()
        sinica_treebank.tagged_words() switchboard.tagged_words() conll2007.tagged_words()""",
    )
    yield from cases(
        first.at(1, 20),
        "list(itertools.islice(corpus.$, len(x)))",
        each="senseval.instances() propbank.instances() sentiwordnet.all_senti_synsets()",
    )
    yield from cases(
        CALLS.at(1, 2),
        "[corpus.$ for _ in x]",
        each=(
            "stopwords.words('english') names.words() swadesh.entries(['en','de'])"
            " verbnet.classids('give') brown.fileids('news')"
        ),
    )
    yield from cases(
        CALLS,
        "[data.find('corpora/inaugural') for _ in x]",
        "[data.shipped_model('en') for _ in x]",
        "[data.shipped_languages() for _ in x]",
    )
    yield from cases(
        CALLS.at(1, 2),
        "[data.installed() for _ in x]",
        "[data.load('grammars/book_grammars/feat1.fcfg', cache=False) for _ in x]",
        "[data.show_cfg('grammars/book_grammars/feat1.fcfg') for _ in x]",
    )
    roles = TOKEN_LISTS.to(
        lambda x: written(
            "\n".join("".join(f"a 0 {i} {w} NN * - -\n" for i, w in enumerate(s)) for s in x)
        )
    )
    yield from cases(roles, "corpus.read_roles(x)")
    mirrors = made("megabytes", mirror, 1, 2)
    yield from cases(
        mirrors,
        "data.available(x)",
        "data.download('toy', new_path(), True, raise_on_error=True, mirror=x)",
        nltk=None,
        fastnltk=None,
    )
