# %% [markdown]
# # 2. Corpora and counts
#
# A count means little until it is compared with what you expected. In this lab you count the words
# of the inaugural addresses of US presidents, and compare them with rank, time and chance.
#
# **Needs** `syntagma data get inaugural`.

# %%
import syntagma as sg
from syntagma.corpus import inaugural
from syntagma.text import keyness
from syntagma.util import show


def words_of(files):
    return [word.lower() for word in inaugural.words(files) if word.isalpha()]


files = inaugural.fileids()
counts = sg.FreqDist(words_of(files))
show(f"{len(files)} addresses have {counts.N():,} tokens of {counts.B():,} types.")

# %% [markdown]
# ## Against rank
#
# Zipf's law says that a word's count times its rank is roughly constant. A few words make up much
# of any text, and a large share of the types occur only once.

# %%
ranked = counts.most_common()
for rank in [1, 10, 100, 1000]:
    word, count = ranked[rank - 1]
    print(f"rank {rank:>4}  {word:<12} count {count:>6,}  product {rank * count:>6,}")
show(f"{len(counts.hapaxes()) / counts.B():.0%} of the types occur once.")
show(counts.zipf_plot(title="Count against rank", show=False))

# %% [markdown]
# ## Against time
#
# The addresses are in order, so a word's place in the corpus is also a date.

# %%
text = sg.Text(inaugural.words())
show(text.dispersion_plot(["duties", "Union", "freedom", "America", "jobs"], show=False))

# %% [markdown]
# Some half-centuries have more words than others, so divide before you compare.

# %%
periods = sg.ConditionalFreqDist(
    (int(file[:4]) // 50 * 50, word) for file in files for word in words_of(file)
)
print("In 10,000 words:")
for start, period in periods.items():
    rates = [f"{word} {10_000 * period.freq(word):5.1f}" for word in ["we", "shall", "freedom"]]
    print(f"from {start}", *rates, sep="   ")
print()

# %% [markdown]
# You had to guess those words. *Keyness* finds them for you: it ranks every word by how unlikely
# its two counts would be if both parts of the corpus used it at the same rate. (The "word" *s* is
# the end of *it's* and *nation's*: this corpus splits at apostrophes. Lab 1 matters.)

# %%
late = words_of([file for file in files if file >= "1945"])
early = words_of([file for file in files if file < "1945"])
keywords = keyness(late, early)
show("Typical since 1945:", keywords[:6])
show("Typical before:", keywords[-6:])

# %% [markdown]
# ## Against chance
#
# The commonest pairs of words are just pairs of common words. A *collocation* is a pair that occurs
# more often than its parts predict. Mutual information favours rare pairs that are never apart,
# while the likelihood ratio also asks how much evidence there is.

# %%
show("Commonest pairs:", sg.FreqDist(sg.bigrams(words_of(files))).most_common(4))
for measure in ["pmi", "likelihood_ratio"]:
    show(f"By {measure}:", sg.collocations.discover(inaugural.words(), measure, n=5))

# %% [markdown]
# Before you trust a number, read some of the lines behind it.

# %%
lines = text.concordance("jobs", lines=6)

# %% [markdown]
# ## Exercises
#
# 1. Plot the number of types against the number of tokens as the corpus grows. Does it level off?
# 2. Find the keywords of `1865-Lincoln.txt` against all the others. Which are about its subject,
#    and which about its style?
# 3. Open a folder of your own with `sg.corpus.PlaintextCorpusReader(folder, r".*\.txt")`, and find
#    its collocations. How does `min_count` change the list for `pmi`?
