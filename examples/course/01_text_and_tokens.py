# %% [markdown]
# # 1. Text and tokens
#
# Every count, tag and tree rests on a decision about where words begin and end. In this lab you
# make that decision in several ways, and see that a token is best kept as a *place* in the text.
#
# **Needs** only Syntagma.

# %%
import syntagma as sg
from syntagma.tokenize import MaxMatchTokenizer, UnigramTokenizer
from syntagma.util import show

text = "Dr. Okafor didn't pay $4.50 for the well-known ferry. “It's free on Sundays!” she said."

# %% [markdown]
# ## Three ideas of a word
#
# Splitting at spaces leaves punctuation stuck to words. Splitting at every change between letters
# and signs tears prices and contractions apart. Treebank rules lie between the two.

# %%
for tokenizer in [sg.WhitespaceTokenizer(), sg.WordPunctTokenizer(), sg.TreebankWordTokenizer()]:
    tokens = tokenizer.tokenize(text)
    show(f"{type(tokenizer).__name__} finds {len(tokens)} tokens:", " | ".join(tokens))

# %% [markdown]
# ## A full stop is not always the end
#
# This text has four full stops and an exclamation mark, but only two sentences.

# %%
show("Cut at each full stop:", text.split("."))
show("Sentences:", *sg.sent_tokenize(text))

# %% [markdown]
# ## A token is a slice
#
# With a start and an end for each token, whatever you learn later can be pinned to the text as it
# was written. Nothing has to be glued back together.

# %%
spans = list(sg.TreebankWordTokenizer().span_tokenize(text))
show("The first tokens:", *(f"text[{a}:{b}] = {text[a:b]!r}" for a, b in spans[:6]))

doc = sg.analyze(text)
show("Entities keep their places too:", doc, [(e.label, e.start, e.end) for e in doc.entities])

# %% [markdown]
# ## Text with no spaces
#
# Chinese and Thai are written without spaces, and so are hashtags. The simplest method takes the
# longest word in the dictionary at each step. It never looks back, so one greedy bite can spoil
# all that follows.

# %%
counts = {"the": 500, "them": 60, "theme": 5, "men": 30, "end": 25, "dine": 3, "here": 40}
hashtag = "themendinehere"
show("Longest match first:", MaxMatchTokenizer(counts).steps(hashtag))

# %% [markdown]
# A better method lists every word that fits anywhere, and chooses the path through them with the
# highest product of probabilities. Lab 5 shows how to find that path without trying them all.

# %%
likeliest = UnigramTokenizer(counts)
show("Every word that fits, and the likeliest path:", likeliest.steps(hashtag))
show(likeliest.tokenize(hashtag))

# %% [markdown]
# Nothing in either method is about English. This phrase means "to develop China's economy", but
# its first three characters also spell "developing".

# %%
words = {"发展": 80, "发展中": 10, "中国": 90, "国": 15, "经济": 70}
for method in [MaxMatchTokenizer, UnigramTokenizer]:
    show(f"{method.__name__}: {' | '.join(method(words).tokenize('发展中国经济'))}")

# %% [markdown]
# ## Exercises
#
# 1. Write a pattern for `sg.regexp_tokenize(text, pattern)` that keeps `$4.50`, `didn't` and
#    `well-known` whole. Then find a sentence on which it fails.
# 2. Run `MaxMatchTokenizer` with `direction="backward"` on both examples. Invent a hashtag that
#    defeats it in both directions.
# 3. Find a text that `sg.sent_tokenize` splits wrongly. What would it need to know to be right?
