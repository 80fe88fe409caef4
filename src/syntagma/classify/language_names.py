"""The codes and the English names of the languages that we can identify."""

from functools import cache

from syntagma.classify.language import LanguageIdentifier
from syntagma.core.checks import check_text

_LONG_CODES = (
    "ara:ar ben:bn ces:cs cmn:zh dan:da deu:de deutsch:de ell:el eng:en fin:fi fra:fr fre:fr "
    "ger:de hin:hi hun:hu ind:id ita:it jpn:ja kor:ko mar:mr nld:nl pol:pl por:pt ron:ro rus:ru "
    "spa:es swe:sv tur:tr ukr:uk vie:vi zho:zh"
)
identifier = cache(LanguageIdentifier)


@cache
def _codes() -> dict[str, str]:
    names = identifier().languages
    codes = {key.casefold(): code for code, name in names.items() for key in (code, name)}
    return codes | dict(each.split(":") for each in _LONG_CODES.split())


def _parts(name: str) -> tuple[str, str, str]:
    return check_text(name).strip().casefold().replace("_", "-").partition("-")


def known_code(name: str) -> str | None:
    """Return `de` for `German`, `deu` or `de-CH`, and `None` for what is not a language."""
    return _codes().get(_parts(name)[0])


def code_of(name: str, *, region: bool = False) -> str:
    """Return a language's code. What we do not know stays as it is.

    >>> code_of("Indonesian"), code_of("pt_BR"), code_of("pt_BR", region=True), code_of("tlh")
    ('id', 'pt', 'pt-br', 'tlh')
    """
    language, *rest = _parts(name)
    code = language if len(language) == 2 else known_code(language)
    return "".join([code or language, *rest]) if region else code or name


def name_of(code: str | None) -> str:
    return identifier().languages.get(code or "", code or "?")
