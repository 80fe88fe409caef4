"""Bots that talk: by patterns, ELIZA, task dialogues, and answers to common questions."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.chat.bots import Bot as Bot
    from syntagma.chat.dialogue import Dialogue as Dialogue
    from syntagma.chat.eliza import (
        Eliza as Eliza,
        eliza_chat as eliza_chat,
        eliza_chatbot as eliza_chatbot,
    )
    from syntagma.chat.faq import FAQ as FAQ
    from syntagma.chat.loading import load as load
    from syntagma.chat.util import Chat as Chat, reflections as reflections
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "bots": "Bot",
            "dialogue": "Dialogue",
            "eliza": "Eliza eliza_chat eliza_chatbot",
            "faq": "FAQ",
            "loading": "load",
            "util": "Chat reflections",
        },
    )
