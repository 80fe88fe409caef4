"""E-mail and web addresses."""

import re
from urllib.parse import urlsplit, urlunsplit

from syntagma.core.errors import FormatError
from syntagma.core.rows import Rows
from syntagma.extract.found import Found, find_all, tidied

_HOST = r"(?:[^\W_][\w-]{0,62}\.){1,10}[^\W\d_]{2,24}"
_EMAIL = re.compile(rf"(?<![\w.+%-])\w[\w.+%'-]{{0,63}}@{_HOST}\b")
_OUTSIDE = r"""\s<>"()“”«»—…`\u3001\u3002\u300c-\u300f\uff01\uff08\uff09\uff0c\uff1f"""
_PATH = rf"""(?:[^{_OUTSIDE}]|\([^{_OUTSIDE}]{{0,200}}\)){{1,1900}}(?<![.,;:!?'’*\]])"""
_URL = re.compile(rf"(?i)(?<![\w@.])(?:https?://|www\.){_PATH}")


def normalize_email(text: str) -> str:
    """Return the bare address, with its domain in lower case.

    >>> normalize_email("Asha Verma <Asha.V@Example.ORG>")
    'Asha.V@example.org'
    """
    spelled = re.sub(r"(?i) ?[\[(]at[\])] ?", "@", tidied(text))
    addresses = _EMAIL.findall(re.sub(r"(?i) ?[\[(]dot[\])] ?", ".", spelled))
    if len(addresses) != 1:
        raise FormatError(f"{text!r} is not one e-mail address", fix="Write it like a@example.org")
    name, _, domain = addresses[0].partition("@")
    return f"{name}@{domain.lower()}"


def normalize_url(text: str) -> str:
    """Return it with a scheme, a host in lower case, and no default port. Nothing is fetched.

    >>> normalize_url("WWW.Example.org:443/Docs")
    'https://www.example.org/Docs'
    """
    address = tidied(text).strip("<>")
    refusal = FormatError(f"{text!r} is not a web address", fix="Write it like https://example.org")
    try:
        parts = urlsplit(address if "://" in address else f"https://{address}")
        default = parts.port == {"http": 80, "https": 443}[parts.scheme]
    except (ValueError, KeyError):
        raise refusal from None
    named = "://" in address or re.fullmatch(_HOST, parts.netloc.partition(":")[0])
    if " " in address or not parts.hostname or not named:
        raise refusal
    user, at, host = parts.netloc.rpartition("@")
    host = host.rpartition(":")[0] if default else host
    return urlunsplit(parts._replace(netloc=user + at + host.lower(), path=parts.path or "/"))


def find_emails(text: str) -> Rows[Found]:
    return find_all(_EMAIL, text, normalize_email)


def find_urls(text: str) -> Rows[Found]:
    """Return the addresses that begin with `http://`, `https://` or `www.`."""
    return find_all(_URL, text, normalize_url)
