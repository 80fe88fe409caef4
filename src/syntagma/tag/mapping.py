"""Maps between tag sets, at the path that NLTK has them."""

from syntagma.tagsets import map_tag as map_tag
