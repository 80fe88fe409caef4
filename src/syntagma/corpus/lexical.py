"""WordNet under NLTK's names. It is apart from the other corpora so that it opens quickly."""

from syntagma.wordnet import WordNet, WordNetICCorpusReader, standard

wordnet, wordnet31, wordnet2021 = standard, WordNet("3.1"), WordNet("2021")
wordnet_ic = WordNetICCorpusReader()
