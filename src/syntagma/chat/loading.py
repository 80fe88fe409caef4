"""Opening a bot of any kind."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from syntagma.chat.bots import Bot, read_toml
from syntagma.core.errors import FileError
from syntagma.core.reading import ending_of, read_text, source_name
from syntagma.core.writing import StrPath

if TYPE_CHECKING:
    from syntagma.extract.dates import Reference


def load(
    bot: StrPath = "eliza", *, seed: int | None = None, reference: "Reference" = None, **table: Any
) -> Bot:
    """Open `eliza`, `flight`, a TOML file with a script or a dialogue, or a table of questions.

    `seed` is for ELIZA, `reference` for a dialogue, and other settings are those of `FAQ.read`.
    """
    name = bot.lower() if isinstance(bot, str) else None
    if name not in ("eliza", "flight") and not Path(bot).is_file():
        fix = "Name eliza, flight, a .toml file, or a table of questions and answers"
        raise FileError("there is no such bot or file", at=bot, fix=fix)
    is_toml = ending_of(bot) == "toml"
    if name == "eliza" or (is_toml and "keywords" in read_toml(read_text(bot), source_name(bot))):
        from syntagma.chat.eliza import Eliza

        return Eliza.load(bot, seed=seed) if is_toml else Eliza(seed=seed)
    if name == "flight" or is_toml:
        from syntagma.chat.dialogue import Dialogue

        return Dialogue.load(bot if is_toml else "flight", reference=reference)
    from syntagma.chat.faq import FAQ, is_saved

    return FAQ.load(bot) if is_saved(bot) else FAQ.read(bot, **table)
