"""What the scanners need to know about a language."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from syntagma.core.errors import ArgumentError, choices
from syntagma.tokenize import wordlists
from syntagma.tokenize._kernels.source import Lexicon, Role
from syntagma.tokenize._kernels.words import Style


class Language(NamedTuple):
    name: str
    code: str
    words: wordlists.WordLists = {}  # noqa: RUF012
    style: int = 0
    dotted_ordinals: bool = False  # As in "am 3. Oktober".
    multiword_tokens: str = ""  # For a pipeline, beside those that its treebank teaches.

    def roles(self, abbreviations: Iterable[str] = ()) -> dict[str, int]:
        """Return the role bits of each special word, with further `abbreviations`."""
        roles = dict.fromkeys(abbreviations, int(Role.ABBREVIATION))
        for role, words in [*wordlists.COMMON.items(), *self.words.items()]:
            for word in words.split():
                roles[word] = roles.get(word, 0) | int(role)
        return roles


_WITH_ORDINALS = "czech:cs danish:da estonian:et finnish:fi norwegian:no polish:pl slovene:sl"
_BY_SCRIPT_ALONE = """
    arabic:ar bengali:bn chinese:zh greek:el hindi:hi japanese:ja korean:ko malayalam:ml marathi:mr
    persian:fa swedish:sv tamil:ta telugu:te thai:th turkish:tr urdu:ur other:und
"""
UNSPACED = ("zh", "ja", "ko", "th")  # `word_tokenize` leaves their words to `asian`.
LANGUAGES = [
    Language(
        "english", "en", wordlists.ENGLISH, int(Style.CLITICS), False, wordlists.ENGLISH_UNMARKED
    ),
    Language("dutch", "nl", wordlists.DUTCH),
    Language("french", "fr", wordlists.FRENCH, int(Style.ELISIONS)),
    Language("german", "de", wordlists.GERMAN, dotted_ordinals=True),
    Language("indonesian", "id", wordlists.INDONESIAN),
    Language("italian", "it", wordlists.ITALIAN, int(Style.ELISIONS)),
    Language("portuguese", "pt", wordlists.PORTUGUESE),
    Language("russian", "ru", wordlists.RUSSIAN),
    Language("spanish", "es", wordlists.SPANISH),
    *(Language(entry[:-3], entry[-2:], dotted_ordinals=True) for entry in _WITH_ORDINALS.split()),
    *(Language(*entry.partition(":")[::2]) for entry in _BY_SCRIPT_ALONE.split()),
]


def find_language(name: str) -> Language:
    """Return a language by its English name or its ISO 639 code, with any region: `zh-CN`."""
    plain = str(name).lower().replace("_", "-").partition("-")[0]
    for language in LANGUAGES:
        if plain in (language.name, language.code):
            return language
    names = sorted(language.name for language in LANGUAGES)
    raise ArgumentError(f"there are no tokenizer rules for {name!r}", fix=choices(str(name), names))


def language_code(name: str) -> str:
    """Return the code of a language, or its name in lower case if we have no rules for it."""
    return next((each.code for each in LANGUAGES if each.name == name.lower()), name.lower())


def likeliest_language(first_words: Iterable[str]) -> str:
    """Return the code of the language whose sentences start like these, or `und` for none."""
    counts = Counter(word.lower().rstrip("'’") for word in first_words)
    hits = {
        language.code: sum(counts[word] for word in language.words.get(Role.STARTER, "").split())
        for language in LANGUAGES
    }
    best = max(hits, key=hits.__getitem__)
    return best if 4 * hits[best] > counts.total() else "und"


@cache
def rules(name: str) -> tuple[Lexicon, int]:
    """Return the compiled lexicon and the word style of a language."""
    language = find_language(name)
    return Lexicon(language.roles(), language.dotted_ordinals), language.style
