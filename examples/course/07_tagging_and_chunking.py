# %% [markdown]
# # 7. Tagging and chunking
#
# Many problems come down to giving each word a label. In this lab you build a part-of-speech tagger
# one source of evidence at a time, and then use the same machinery to find noun phrases.
#
# **Needs** `syntagma data get conll2000`.

# %%
import syntagma as sg
from syntagma.chunk import TaggerChunker, tree2conlltags
from syntagma.corpus import conll2000
from syntagma.metrics import ConfusionMatrix
from syntagma.tag import PerceptronTagger
from syntagma.util import show

train = list(conll2000.tagged_sents("train.txt")[:3000])
test = list(conll2000.tagged_sents("test.txt")[:500])

# %% [markdown]
# ## One clue at a time
#
# Each tagger answers if it can, and otherwise *backs off* to the one before it.

# %%
noun = sg.DefaultTagger("NN")
ending = sg.AffixTagger(train, affix_length=-3, backoff=noun)
word = sg.UnigramTagger(train, backoff=ending)
context = sg.BigramTagger(train, backoff=word)
perceptron = PerceptronTagger(load=False).train(train)

print("Accuracy on new text:")
for clue, tagger in [
    ("everything is a noun", noun),
    ("the last three letters", ending),
    ("the word itself", word),
    ("the tag before it", context),
    ("all clues weighed at once", perceptron),
]:
    print(f"  {tagger.accuracy(test):6.1%}  {clue}")
print()

tokens = "They plan to report a plan for refloating the ferry .".split()
show("Who answered for each word:", context.steps(tokens))

# %% [markdown]
# ## Read the errors
#
# One number hides what goes wrong. A confusion matrix shows which tags are taken for which.

# %%
gold = [tag for sentence in test for _, tag in sentence]
guessed = [tag for sentence in test for _, tag in context.tag([w for w, _ in sentence])]
show("The commonest mistakes:", ConfusionMatrix(gold, guessed).most_confused()[:5])

# %% [markdown]
# ## Chunks by rule
#
# A *chunk* is a phrase with no phrase inside it. A pattern over tags finds many of them.

# %%
rules = sg.RegexpParser(r"""
    NP: {<DT|PRP$>?<JJ.*|CD>*<NN.*>+}  # A noun, with what comes before it
        {<PRP>}                        # A pronoun
""")
tagged = perceptron.tag(tokens)
show("Each rule in turn:", rules.steps(tagged))
show(rules.parse(tagged))

# %% [markdown]
# ## Chunks as tags
#
# Label each word as the **B**eginning of a chunk, **I**nside one or **O**utside, and chunking is
# tagging again. So any tagger can learn it. A chunk counts only if both its ends are right.

# %%
show(" ".join(f"{w}/{iob}" for w, _, iob in tree2conlltags(rules.parse(tagged))))

known = conll2000.chunked_sents("train.txt", chunk_types=["NP"])[:3000]
unseen = conll2000.chunked_sents("test.txt", chunk_types=["NP"])[:500]
for name, chunker in [
    ("two rules", rules),
    ("unigram tagger", TaggerChunker.train(known, tagger=sg.UnigramTagger)),
    ("perceptron", TaggerChunker.train(known)),
]:
    score = chunker.accuracy(unseen)
    print(f"{name:<15} precision {score.precision():.1%}  recall {score.recall():.1%}")

# %% [markdown]
# ## Exercises
#
# 1. Score `sg.BigramTagger(train)` with no backoff. Use `steps` to explain the result.
# 2. Score each tagger on only the words that are not in `train`. Which clue helps most there?
# 3. Read `rules.accuracy(unseen).missed()`, and add rules until recall passes 85%. Then score them
#    on sentences that you have not looked at.
