"""A speller's file."""

import zlib
from pathlib import Path

import numpy as np

from syntagma.core import container
from syntagma.core.arrays import offsets_of
from syntagma.core.writing import StrPath
from syntagma.lm import LanguageModel
from syntagma.spell.channel import Edits
from syntagma.spell.confusions import Confusions
from syntagma.spell.context import Context
from syntagma.spell.lexicon import LONGEST, Lexicon

ENGLISH = Path(__file__).parents[1] / "models" / "en.speller"
_KIND, _VERSION = "speller", 1
_CONTEXT, _SHAPES = "context.", "shapes."


def save(
    path: StrPath,
    lexicon: Lexicon,
    context: Context,
    confusions: Confusions,
    bits: int | None = None,
    **extra: object,
) -> None:
    about, grams = context.model.to_arrays(bits=bits, prefix=_CONTEXT)
    letters, shapes = lexicon.shapes.to_arrays(bits=bits, prefix=_SHAPES)
    arrays: container.Arrays = {
        "words": np.frombuffer(zlib.compress(lexicon.text.encode(), 9), np.uint8),
        "word costs": lexicon.costs,
        "confusion counts": np.diff(confusions.firsts).astype(np.uint16),
        "confused with": confusions.meant,
        "confusion costs": confusions.costs,
        **grams,
        **shapes,
    }
    data = {"lexicon": lexicon.facts, "context": about, "shapes": letters, **extra}
    container.save(path, _KIND, _VERSION, data, arrays)


def load(path: StrPath) -> tuple[Lexicon, Context, Confusions]:
    with container.load(path, _KIND, _VERSION) as (data, arrays):
        costs = arrays["word costs"]
        try:
            packed = arrays["words"].tobytes()
            words = zlib.decompressobj().decompress(packed, 4 * LONGEST * len(costs) + 9)
        except zlib.error as error:
            raise ValueError(error) from error
        shapes = LanguageModel.from_arrays(data["shapes"], arrays, prefix=_SHAPES)
        lexicon = Lexicon(words.decode(), costs, shapes, data["lexicon"])
        firsts = offsets_of(arrays["confusion counts"])
        confusions = Confusions(firsts, arrays["confused with"], arrays["confusion costs"])
        confusions.check(len(costs))
        model = LanguageModel.from_arrays(data["context"], arrays, prefix=_CONTEXT)
        return lexicon, Context(model, lexicon), confusions


def english_errors() -> tuple[Edits, list[list[str]]]:
    """Return the English speller's edits, and its sets of words that writers mix up."""
    with container.load(ENGLISH, _KIND, _VERSION) as (data, _):
        return data["lexicon"]["edits"], data["sets"]
