"""Languages by code or by name."""

from syntagma.core.checks import check_text


def language_code(language: str) -> str:
    """
    >>> language_code("Indonesian"), language_code("pt_BR")
    ('id', 'pt-br')
    """
    given = check_text(language).strip().lower().replace("_", "-")
    if len(given.partition("-")[0]) <= 3:
        return given
    from syntagma.classify.language import LanguageIdentifier

    return {name.lower(): code for code, name in LanguageIdentifier().languages.items()}.get(
        given, given
    )


def language_name(language: str) -> str:
    """Return a language's English name in lower case, as stemmers and word lists know it."""
    if len(code := check_text(language).lower().replace("_", "-").partition("-")[0]) > 3:
        return code
    from syntagma.classify.language import LanguageIdentifier

    return LanguageIdentifier().languages.get(code, code).lower()
