"""NLTK's corpora: each one's format, folder, files and encoding."""

from syntagma.corpus.reader import (
    bracket_parse,
    conll,
    dependency,
    markup,
    opinions,
    plaintext,
    records,
    tagged,
)
from syntagma.corpus.reader.base import Resource

_TEXTS, _LISTS = r".*\.txt", r"(?!README).*"
_LATIN_2, _CHUNKS = "ISO-8859-2", ("words", "pos", "chunk")
_GENESIS = [("finnish|french|german", "latin-1"), ("swedish", "cp865"), (".*", "utf-8")]
# Left out: the files in the encodings of private fonts, and those that are damaged.
_UDHR_FILES = r"""(?x)
    (?! Burmese | Chinese_Mandarin-UTF8 | Gujarati | Lao- | Magahi | Marathi | Tamil | Azeri )
    (?: Amahuaca | .*-(?:Latin[12]|UTF8|Cyrillic|Cyrillic\+Abkh|Arabic|Baltic|EUC|GB2312|Greek
                       |Hebrew|SJIS|Turkish) )
    | Azeri.*-UTF8
"""
_UDHR = [
    (r".*\+Abkh$", "cp1251"),
    ("Polish.*-Latin2$|Czech_Cesky-UTF8", "cp1250"),
    (".*-Arabic$", "cp1256"),
    (".*-Baltic$", "latin4"),
    (".*-EUC$", "EUC-JP"),
    (".*-Turkish$", "latin5"),
    *((f".*-{name}$", name) for name in "Cyrillic GB2312 Greek Hebrew Latin2 SJIS UTF8".split()),
    (".*", "latin-1"),
]


def _in(folder: str) -> Resource:
    return Resource(f"corpora/{folder}")


_Plain, _Conll = plaintext.PlaintextCorpusReader, conll.ConllCorpusReader

abc = _Plain(_in("abc"), _TEXTS, encoding=[("science", "latin-1"), ("rural", "utf-8")])
brown = tagged.TaggedCorpusReader(_in("brown"), r"c[a-z]\d\d", tagset="brown", cat_file="cats.txt")
cmudict = plaintext.CMUDictCorpusReader(_in("cmudict"), ["cmudict"])
comtrans = records.AlignedCorpusReader(_in("comtrans"), _TEXTS, "latin-1")
conll2000 = _Conll(
    _in("conll2000"), ["train.txt", "test.txt"], _CHUNKS, ("NP", "VP", "PP"), tagset="wsj"
)
conll2002 = _Conll(_in("conll2002"), r".*\.(test.|train)", _CHUNKS)
conll2007 = dependency.DependencyCorpusReader(
    _in("conll2007"), r".*\.(test|train)", [("eus", _LATIN_2), ("esp", "utf-8")]
)
dependency_treebank = dependency.DependencyCorpusReader(
    _in("dependency_treebank"), r".*\.dp", tagset="wsj"
)
genesis = _Plain(_in("genesis"), _TEXTS, encoding=_GENESIS)
gutenberg = _Plain(_in("gutenberg"), _TEXTS, encoding="latin-1")
ieer = markup.IEERCorpusReader(_in("ieer"), _LISTS)
inaugural = _Plain(_in("inaugural"), _TEXTS, encoding="latin-1")
indian = tagged.IndianCorpusReader(_in("indian"), r".*\.pos")
mac_morpho = tagged.MacMorphoCorpusReader(_in("mac_morpho"), _TEXTS, "latin-1")
movie_reviews = _Plain(_in("movie_reviews"), _TEXTS, cat_pattern="(neg|pos)/")
names = plaintext.WordListCorpusReader(_in("names"), _TEXTS)
nps_chat = markup.NPSChatCorpusReader(_in("nps_chat"), r".*\.xml", tagset="wsj")
opinion_lexicon = opinions.OpinionLexiconCorpusReader(
    _in("opinion_lexicon"), r".*-words\.txt", _LATIN_2
)
ppattach = records.PPAttachmentCorpusReader(_in("ppattach"), ["training", "test", "devset"])
propbank = records.PropbankCorpusReader(_in("propbank"), r"(prop|verbs)\.txt|frames/.*\.xml")
reuters = _Plain(_in("reuters"), "(training|test)/.*", encoding=_LATIN_2, cat_file="cats.txt")
rte = markup.RTECorpusReader(_in("rte"), r".*\.xml")
semcor = markup.SemcorCorpusReader(_in("semcor"), r"brown./tagfiles/br-.*\.xml")
senseval = markup.SensevalCorpusReader(_in("senseval"), r".*\.pos")
sentence_polarity = opinions.SentenceListCorpusReader(
    _in("sentence_polarity"), r"rt-polarity\..*", cat_pattern=r".*\.(neg|pos)"
)
sentiwordnet = opinions.SentiWordNetCorpusReader(_in("sentiwordnet"), r"Senti.*\.txt")
shakespeare = markup.XMLCorpusReader(_in("shakespeare"), r".*\.xml")
sinica_treebank = bracket_parse.SinicaTreebankCorpusReader(_in("sinica_treebank"), ["parsed"])
state_union = _Plain(_in("state_union"), _TEXTS, encoding=_LATIN_2)
stopwords = plaintext.StopwordsReader(_in("stopwords"), _LISTS)
subjectivity = opinions.SentenceListCorpusReader(
    _in("subjectivity"),
    r".*\.5000",
    "latin-1",
    cat_map={"plot.tok.gt9.5000": "obj", "quote.tok.gt9.5000": "subj"},
)
swadesh = plaintext.SwadeshCorpusReader(_in("swadesh"), _LISTS)
switchboard = tagged.SwitchboardCorpusReader(_in("switchboard"), ["tagged"], tagset="wsj")
toolbox = records.ToolboxCorpusReader(_in("toolbox"), r".*\.(dic|txt)")
treebank = bracket_parse.BracketParseCorpusReader(
    _in("treebank/combined"), r".*\.mrg", tagset="wsj"
)
treebank_chunk = tagged.ChunkedCorpusReader(_in("treebank/tagged"), r".*\.pos", tagset="wsj")
treebank_raw = _Plain(_in("treebank/raw"), "wsj_.*", encoding=_LATIN_2)
twitter_samples = opinions.TwitterCorpusReader(_in("twitter_samples"), r".*\.json")
udhr = _Plain(_in("udhr"), _UDHR_FILES, encoding=_UDHR)
verbnet = markup.VerbnetCorpusReader(_in("verbnet"), r".*\.xml")
webtext = _Plain(_in("webtext"), _TEXTS, encoding=_LATIN_2)
words = plaintext.WordListCorpusReader(_in("words"), _LISTS)
