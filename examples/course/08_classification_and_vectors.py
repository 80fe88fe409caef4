# %% [markdown]
# # 8. Classification and vectors
#
# Forget the order of a text's words, count them, and the text is a point in space. In this lab you
# sort messages by those counts, see where that fails, and mend it by giving words places too.
#
# **Needs** only Syntagma.

# %%
from syntagma.classify import TextClassifier
from syntagma.corpus import stopwords
from syntagma.util import show
from syntagma.vectors import TfidfVectorizer, WordVectors, cosine

labelled = [
    ("Boil the rice in a pan", "kitchen"),
    ("Fry the onions in butter", "kitchen"),
    ("Boil the soup and add salt", "kitchen"),
    ("Plant the roses in the sun", "garden"),
    ("Water the roses and the hedge", "garden"),
    ("Plant the onions in a row", "garden"),
]
texts = [text for text, _ in labelled]

# %% [markdown]
# ## A text is a vector
#
# There is one dimension for each word. TF-IDF turns down the words that many texts have, and the
# cosine of the angle between two vectors says how alike they are: 0 if they share nothing.

# %%
vectorizer = TfidfVectorizer()
rows = vectorizer.fit_encode(texts)
weights = zip(vectorizer.terms_, rows.toarray()[0], strict=True)
show(f"{texts[0]!r} as a vector:", ", ".join(f"{word} {x:.2f}" for word, x in weights if x))
show("Its cosines:", *(f"{cosine(rows[0], rows[i]):.2f}  {text}" for i, text in enumerate(texts)))

# %% [markdown]
# ## A classifier weighs the dimensions
#
# Naive Bayes lets each word vote, by how much likelier it is in one class than in the other. The
# votes are natural logarithms and add up, so every decision can be read.

# %%
bayes = TextClassifier.train(labelled, model="naive_bayes")
message = "Boil the onions in water"
show(f"{message!r} is about the {bayes.classify(message)}:", bayes.steps(message))

# %% [markdown]
# But to this model, *simmer* is no nearer to *boil* than to *plant*. With words that it has never
# seen, it can only toss a coin.

# %%
new = ["Simmer pasta", "Prune tulips"]
for text, chances in zip(new, bayes.predict_proba(new), strict=True):
    print(text, *(f"{label} {p:.2f}" for label, p in zip(bayes.classes_, chances, strict=True)))
print()

# %% [markdown]
# ## A word is a vector too
#
# Labels are scarce, but plain text is not. Describe each word by the words around it, and those
# that keep the same company end up close together. These sentences have no labels.

# %%
plain = """
    we boil rice on the stove . we simmer soup on the stove . we boil pasta for dinner .
    we simmer rice for dinner . they fry onions on the stove . they serve soup for dinner .
    they serve pasta with butter . they fry rice with butter . we simmer pasta with salt .
    we plant roses by the fence . we prune roses in spring . we plant tulips in spring .
    they water tulips by the fence . they prune the hedge by the fence . they water roses at dusk .
    we plant onions in spring . we water the hedge at dusk . they prune tulips at dusk
"""
empty = stopwords.words("english")
sentences = [[word for word in line.split() if word not in empty] for line in plain.split(".")]
space = WordVectors.train(sentences, method="ppmi", dimensions=4)
show("Nearest to 'simmer':", space.neighbours("simmer", 4))
words = "boil simmer fry rice pasta soup onions plant prune water roses tulips hedge".split()
show(space.plot(words, title="Words by the company that they keep", show=False))

# %% [markdown]
# Now a text is the mean of its words' vectors, and a class is the mean of its texts. Give each new
# text to the nearest class. What was learned without labels carries the labels to new words.

# %%
centres = {
    label: sum(space.text_vector(text) for text, own in labelled if own == label)
    for label in ["kitchen", "garden"]
}
for text in new:
    nearness = {label: cosine(space.text_vector(text), at) for label, at in centres.items()}
    print(f"{text}: {max(nearness, key=nearness.get)}")

# %% [markdown]
# ## Exercises
#
# 1. Work out the vote of *boil* by hand, adding one to every count, and check it against `steps`.
# 2. Train the word vectors with the stop words left in, and `window=1`. What do neighbours share?
# 3. Write two texts with the same words and opposite meanings. Which setting of `TextClassifier`
#    could tell them apart, and what does it cost?
