# %% [markdown]
# # 5. Dynamic programming
#
# Two words have a vast number of alignments, and a sentence a vast number of taggings and trees.
# One trick deals with all three: solve each small part once, write its answer in a table, and build
# the larger answers from the table. For each algorithm here, ask what one cell stands for.
#
# **Needs** only Syntagma.

# %%
from itertools import product

import syntagma as sg
from syntagma.metrics import edit_alignment
from syntagma.parse import CKYParser
from syntagma.tag import HiddenMarkovModelTagger
from syntagma.util import show

# %% [markdown]
# ## Edit distance
#
# A cell holds the least cost of turning a prefix of one word into a prefix of the other. The last
# edit was a deletion, an insertion or a substitution, so a cell depends on just three neighbours:
# above, to the left, and on the diagonal. The cheapest path is in brackets.

# %%
edits = edit_alignment("parsley", "sparse")
show("Edit distance:", edits.chart())
show(f"The {edits.distance} edits:", str(edits))

# %% [markdown]
# ## Viterbi
#
# A hidden Markov model gives a probability to each step from tag to tag, and to each word given its
# tag. A cell holds the best score of any tagging that ends *at this word with this tag*, as a
# logarithm to base 2, and the tag that came before.

# %%
model = HiddenMarkovModelTagger.from_tables(
    start={"N": 0.8, "V": 0.2},
    transitions={"N": {"N": 0.3, "V": 0.7}, "V": {"N": 0.9, "V": 0.1}},
    outputs={
        "N": {"cooks": 0.3, "water": 0.4, "plants": 0.3},
        "V": {"cooks": 0.4, "water": 0.2, "plants": 0.4},
    },
)
words = ["cooks", "water", "plants"]
show("Viterbi's trellis:", model.steps(words))

# %% [markdown]
# Check it the slow way. Three words have 8 taggings. Thirty would have a billion, while their
# trellis would have 60 cells.

# %%
taggings = {
    tags: model.probability(list(zip(words, tags, strict=True))) for tags in product("NV", repeat=3)
}
best = max(taggings, key=taggings.get)
show(f"Best of all {len(taggings)}: {' '.join(best)}. Viterbi: {' '.join(model.best_path(words))}.")

# %% [markdown]
# Put a sum where Viterbi has a maximum, and the same table gives the probability of the words
# under all taggings together. That is the *forward* algorithm.

# %%
show(f"Sum of all: {sum(taggings.values()):.6f}. Forward: {model.probability(words):.6f}.")

# %% [markdown]
# ## CKY
#
# A cell holds the categories that can cover the words from one position to another. It is filled by
# trying each way to cut that stretch in two.

# %%
grammar = sg.CFG.fromstring("""
    S -> NP VP
    VP -> V NP | VP PP
    NP -> NP PP | 'cooks' | 'plants' | 'pots'
    PP -> P NP
    V -> 'water'
    P -> 'in'
""")
parser = CKYParser(grammar)
words = "cooks water plants in pots".split()
show("The CKY chart:", parser.steps(words).chart)
show(*parser.parse(words))

# %% [markdown]
# The two trees share most of their cells. Keep a count in each cell, and you can count trees that
# you could never list.

# %%
for phrases in [1, 2, 3, 10, 30]:
    longer = words[:3] + ["in", "pots"] * phrases
    print(f"{len(longer):>2} words: {parser.forest(longer).count():,} trees")

# %% [markdown]
# ## Exercises
#
# 1. Write edit distance as a recursive function, and count its calls on these two words. Add
#    `functools.cache`, and count again. Compare that with the size of the table.
# 2. Tag the words greedily, taking the best tag at each step. Change the model's numbers until
#    the greedy answer and Viterbi's differ.
# 3. Count the trees yourself, with a table `count[start, end, category]`.
